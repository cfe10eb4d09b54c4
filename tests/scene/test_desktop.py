"""The window on anyone's desktop: its size and scaling, keyboard layouts, scripts, and unexpected errors."""

import ctypes
import os
import shutil
import signal
import subprocess
import sys
from contextlib import ExitStack
from ctypes import wintypes
from pathlib import Path

import pytest
from PIL import ImageChops

from game.records.formats import format_game, read_games
from tests.helpers import eventually, game_of, missing, only_on, run, without_streams
from tests.scene.driver import Game
from tests.scene.x11 import virtual_screen

ON_X = only_on("linux", "it sets up an X screen; Windows has tests of its own")
pytestmark = [pytest.mark.slow, pytest.mark.desktop]

ON_WINDOWS = only_on("win32", "it is about Windows alone")
PYTHONW = Path(sys.executable).with_name("pythonw.exe")
NAMES = ("山田たろう", "刘伟龙", "김민준", "محمد")


@pytest.mark.parametrize("python", [sys.executable, pytest.param(PYTHONW, marks=ON_WINDOWS)], ids=["python", "pythonw"])
def test_a_hint_a_whole_game_by_mouse_against_a_level_and_a_review(launch, python):
    game = launch("--white", 3, "--size", 6, "--seed", 1, python=python)
    game.press("hint")
    assert eventually(lambda: game.marked("STAR"))[0] in ("c2", "b3", "e4", "d5")
    game.play_to_the_end()
    game.press("review", "in-full", "begin")
    game.quit()


@ON_X
@pytest.mark.parametrize(
    ("screen", "dpi", "size", "scale"),
    [("1366x768", 96, [1280, 648], 0.95), ("2560x1440", 144, [1920, 1200], 1.5), ("1920x1080", 144, [1800, 900], 1.31)],
)
def test_the_window_fits_the_screen_and_follows_its_scaling(tmp_path, screen, dpi, size, scale):
    (resources := tmp_path / "resources").write_text(f"Xft.dpi: {dpi}\n")
    with virtual_screen(screen) as desktop, Game(desktop, in_place=True, XENVIRONMENT=str(resources)) as game:
        assert (game.look().window_size, round(game.look().scale, 2)) == (size, scale)
        found = desktop.run("xdotool", "getwindowgeometry", "--shell", game.id, capture_output=True, text=True)
        top = int(dict(line.split("=") for line in found.split())["Y"])
        title_bar, taskbar = 40 * dpi / 96, 48 * dpi / 96
        assert title_bar <= top <= desktop.size[1] - taskbar - size[1]


@ON_X
@pytest.mark.parametrize(
    ("layout", "undo", "dead"), [("ru", 30, 59), ("gr", 30, 59), ("fr", 30, 58), ("us(dvorak)", 41, 30)]
)
def test_shortcuts_under_other_layouts(layout, undo, dead):
    """Keys are pressed by their X codes: 30 is the US keyboard's U, 41 its F, 58 its M and 59 its comma."""
    with virtual_screen() as desktop:
        desktop.key("shift")  # X makes the test keyboard at its first key
        desktop.run(shutil.which("setxkbmap") or missing("apt install x11-xkb-utils"), layout)
        with Game(desktop, "--white", "human") as game:
            game.click("f5", "d6")
            game.key(dead)
            assert game.transcript == "f5d6" and "Sound off" not in game.look().text
            game.key(undo)
            assert game.transcript == "f5"
            game.key(f"ctrl+{47 if 'dvorak' in layout else 39}")  # Ctrl+S
            game.wait_for_text("Save As")


def test_a_request_to_end_waits_for_the_end_of_the_frame(launch):
    game = launch("--white", "human")
    assert game.ask("ask_to_end") == "undisturbed"
    assert game.process.wait(30) == 128 + signal.SIGTERM


@only_on("linux", "Windows ends a process without asking")
def test_a_request_to_end_is_obeyed_even_if_the_clean_up_is_stuck(launch):
    game = launch("--white", "human")
    game.ask("jam_the_clean_up")
    game.process.terminate()
    assert game.process.wait(30) == -signal.SIGALRM


@ON_WINDOWS
def test_an_input_method_gets_the_keys_only_in_a_text_field(launch):
    game = launch()
    assert not game.ask("has_input_method")
    game.key("ctrl+s")
    eventually(lambda: game.ask("has_input_method"))


def test_names_and_folders_in_other_scripts_are_drawn_with_the_systems_fonts(launch, tmp_path):
    (folder := tmp_path / "棋譜 기보").mkdir()
    game = launch()
    if not game.ask("has_fonts", "".join(NAMES)):
        missing(
            "the test needs fonts for Japanese, Chinese, Korean and Arabic: apt install fonts-noto-cjk fonts-dejavu"
        )
    for name in NAMES:
        cards = []
        for number, shown in enumerate((name, name[::-1])):  # as empty boxes, the two would look the same
            (folder / f"{number}.pgn").write_text(format_game(game_of("f5d6", black=shown), "pgn"), "utf-8")
            game.key("ctrl+o")
            game.paste(str(folder / f"{number}.pgn"))
            game.key("Return")
            game.wait_for_text(shown)
            cards.append(game.screenshot().crop((0, 0, 300, 82)))
        assert ImageChops.difference(*cards).getbbox()
    game.key("ctrl+o")
    game.wait_for_text(folder.name)


def test_an_unexpected_error_saves_the_game_and_names_its_log(launch, home):
    game = launch("--white", "human")
    game.expected_errors = "Othello 3D met an unexpected error.\nThe details are in .*"
    game.click("f5", "d6")
    game.ask("break_redo")
    game.key("y")
    game.wait_for_text("Your game is saved")
    (log,) = home.glob("logs/*")
    assert "ZeroDivisionError" in log.read_text("utf-8") and log.name in game.look().text.replace(" ", "")
    assert next(read_games(*home.glob("playing/*.json"))).transcript == "f5d6"
    game.press("copy-path", "play-on")
    assert game.desktop.clipboard == str(log)
    game.click("c3")
    assert game.transcript == "f5d6c3"


def test_an_error_that_stops_all_drawing_ends_the_game_with_a_message(launch, home):
    game = launch("--white", "human")
    game.expected_errors = "Othello 3D met an unexpected error.\nThe details are in .*"
    game.click("f5")
    game.ask("break_drawing")
    game.key("F1")
    assert game.process.wait(60) == 1
    assert str(max(home.glob("logs/*"))) in game.errors
    assert next(read_games(*home.glob("playing/*.json"))).transcript == "f5"


@ON_WINDOWS
def test_without_a_terminal_a_failure_to_start_comes_in_a_box(desktop, tmp_path):
    user32, text = ctypes.WinDLL("user32"), ctypes.create_unicode_buffer(1000)
    command = [PYTHONW, "-m", "game", "play", tmp_path / "gone.sgf"]
    with subprocess.Popen(command, **without_streams()) as process, ExitStack() as stack:
        stack.callback(process.kill)
        box = wintypes.HWND(eventually(lambda: user32.FindWindowW("#32770", "Othello 3D")))
        eventually(lambda: user32.GetDlgItemTextW(box, 0xFFFF, text, len(text)))
        assert "gone.sgf: no such file" in text.value
        user32.PostMessageW(box, 0x10, 0, 0)  # WM_CLOSE
        assert process.wait(30) == 10


@ON_WINDOWS
def test_the_file_dialog_reaches_other_drives_and_leaves_out_hidden_files(launch, tmp_path):
    from game.support import windows

    (tmp_path / "shown.txt").touch()
    (tmp_path / "hidden.txt").touch()
    ctypes.windll.kernel32.SetFileAttributesW(str(tmp_path / "hidden.txt"), 2)
    game = launch()
    game.key("ctrl+o")
    game.type(f"{tmp_path}\n")
    game.wait_for_text("shown.txt")
    assert "hidden.txt" not in game.look().text
    game.type(f"{tmp_path.anchor}\n")
    game.until(lambda seen: "shown.txt" not in seen.text)
    assert [drive for drive in windows.drives() if drive not in game.look().text] == []


@only_on("linux", "the command is for Linux")
def test_the_menu_entry_is_valid_starts_the_game_and_can_be_removed(desktop, tmp_path):
    if not (shutil.which("desktop-file-validate") and shutil.which("gio")):
        missing("apt install desktop-file-utils libglib2.0-bin")
    shared = tmp_path / "my data"
    assert run("menu-entry", XDG_DATA_HOME=str(shared)).returncode == 0
    entry, icon = sorted(path for path in shared.rglob("*") if path.is_file())
    assert desktop.run("desktop-file-validate", entry, capture_output=True) == b""
    assert f"Icon={icon}" in entry.read_text() and icon.read_bytes().startswith(b"\x89PNG")

    desktop.run("gio", "launch", entry, stdout=subprocess.DEVNULL)
    search = ["xdotool", "search", "--onlyvisible", "--class", "othello3d"]

    def window():
        return subprocess.run(search, env=os.environ | desktop.environment, capture_output=True, text=True).stdout

    desktop.focus(eventually(window).strip())
    eventually(lambda: desktop.key("ctrl+q") or not window())

    run("menu-entry", "--remove", XDG_DATA_HOME=str(shared))
    assert not entry.exists() and not icon.exists()
