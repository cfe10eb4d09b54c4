"""Graphics drivers that refuse things, sound devices, touchpads, input methods and logouts."""

import json
import os
import signal
import subprocess
import sys

import pytest
from PIL import ImageGrab

from game.records.formats import read_games
from game.scene.ui.theme import CLASSIC
from game.scene.wheel import WheelLimit
from tests.helpers import eventually, only_on
from tests.scene.driver import Game
from tests.scene.test_play import brightness
from tests.scene.x11 import virtual_screen

ON_X = only_on("linux", "it sets up an X screen, or Linux's sound")
slow, desktop_test = pytest.mark.slow, pytest.mark.desktop


def prefer(home, **preferences):
    home.mkdir(exist_ok=True)
    (home / "preferences.json").write_text(json.dumps(preferences))


def assert_a_move_is_seen(game):
    game.click("f5")
    image = game.screenshot()
    assert brightness(game, "d4", image) > 200 > brightness(game, "a4", image) > 70 > brightness(game, "e5", image)


@slow
@desktop_test
def test_a_good_driver_keeps_the_finest_look_in_a_buffer_with_alpha(launch, home):
    prefer(home, graphics="high")
    game = launch("--white", "human")
    assert_a_move_is_seen(game)
    assert (game.ask("quality"), game.ask("buffer_channels"), list(home.glob("logs/*"))) == ("SMOOTH", 4, [])


@slow
@pytest.mark.parametrize(
    ("fault", "quality", "reason"),
    [
        ("no_buffer", "FINE", "no multisampled buffer"),
        ("black_buffer", "FINE", "came out blank"),
        ("errors_while_buffered", "FINE", "invalid enumerant"),
        ("bad_fine_shader", "PLAIN", "compiling GLSL"),
    ],
)
def test_what_a_driver_refuses_costs_only_looks_and_is_logged(launch, home, fault, quality, reason):
    prefer(home, graphics="high")
    game = launch("--white", "human", PROBE_FAULTS=fault)
    eventually(lambda: game.ask("redraw_all") or game.ask("quality") == quality, 30)
    assert_a_move_is_seen(game)
    assert reason in (home / "logs" / "graphics.log").read_text("utf-8")
    assert json.loads((home / "preferences.json").read_text())["graphics"] == "high"  # a new driver gets another try


@slow
def test_a_refusal_of_what_a_player_has_just_chosen_is_told(launch):
    game = launch("--white", "human", PROBE_FAULTS="black_buffer")
    game.press("menu", "settings", "graphics:low", "graphics:high")
    game.wait_for_text("the board is plainer")


@slow
@ON_X
def test_memory_stays_level_while_graphics_contrast_and_full_screen_are_switched():
    with virtual_screen("1920x1080") as desktop, Game(desktop, in_place=True) as game:
        readings = []
        for _ in range(48):
            game.ask("switch_looks")
            game.look()
            readings.append(game.system_process.memory_info().rss)
    assert min(readings[-8:]) < 1.15 * max(readings[:16])


@slow
@ON_X
def test_on_a_mac_a_comment_keeps_its_first_letter_and_full_screen_has_a_key(launch, home):
    game = launch("--white", "human", PROBE_FAULTS="as_on_a_mac")
    game.click("f5")
    game.key("w")
    game.type("well")
    assert game.until(lambda seen: seen.field and seen.field[0].endswith("ell")).field[0] == "well"
    game.key("ctrl+super+f")
    eventually(lambda: '"full_screen": true' in "".join(path.read_text() for path in home.glob("preferences.json")), 20)


def test_a_swipe_is_a_few_steps_and_a_mouses_notches_all_count():
    def steps(times, way=1):
        return sum(limit.allows(way, now) for now in times)

    limit = WheelLimit(steps_a_second=4)
    assert steps(10 + frame / 120 for frame in range(60)) == 4
    assert steps([10.5], way=-1) == 1
    assert steps(20 + notch * 0.02 for notch in range(3)) == 3
    assert steps(30 + notch * 0.25 for notch in range(20)) == 20


@slow
def test_a_swipe_does_not_zoom_all_the_way(launch):
    game = launch()
    before = game.ask("zoom")
    game.hover("d4")
    game.desktop.mouse(4, -4)
    step = eventually(lambda: game.ask("zoom") != before and game.ask("zoom") / before)
    with game.one_frame():
        game.desktop.mouse(*[4, -4] * 30)
    game.look()
    assert game.ask("zoom") / before in [pytest.approx(step**steps) for steps in (3, 4)]


@slow
@ON_X
def test_the_sound_device_is_open_only_round_a_sound(launch, tmp_path):
    """OpenAL is given a file for a device."""
    (settings := tmp_path / "alsoft.conf").write_text(f"[general]\ndrivers=wave\n[wave]\nfile={tmp_path}/out.wav\n")
    game = launch("--white", "human", PROBE_FAULTS="impatient_audio", ALSOFT_CONF=str(settings))

    def is_open():
        game.look()
        return any(file.path.endswith("out.wav") for file in game.system_process.open_files())

    assert not is_open()
    for square in ("f5", "d6"):
        game.click(square)
        eventually(is_open, 20)
        eventually(lambda: not is_open(), 20)
        assert any((tmp_path / "out.wav").read_bytes()[100:])
    game.key("m")
    game.click("c3")
    assert game.transcript == "f5d6c3" and not is_open()


@slow
@desktop_test
@only_on("win32", "elsewhere Panda3D leaves input methods to the system")
def test_an_input_method_shows_what_it_composes_and_then_types_it(launch):
    game = launch()
    game.key("ctrl+o")
    eventually(lambda: game.ask("has_input_method"))
    game.ask("compose", "棋")
    assert game.wait_for_text("棋").field[0] == ""
    game.ask("commit_composition")
    assert game.until(lambda seen: seen.field[0]).field[0] == "棋"


@slow
@ON_X
@pytest.mark.parametrize("is_asked", [False, True])
def test_a_logout_saves_the_game_and_ends_quietly(home, is_asked):
    with virtual_screen("1400x900") as desktop, Game(desktop, "--white", "human") as game:
        game.click("f5")
        game.key("t")
        game.wait_until_still()
        with game.one_frame():
            desktop.server.terminate()
            desktop.server.wait()
            if is_asked:
                game.process.terminate()
        assert game.process.wait(30) in (128 + signal.SIGHUP, 128 + signal.SIGTERM)
    assert next(read_games(*home.glob("playing/*.json"))).transcript == "f5"
    assert "view" in json.loads((home / "preferences.json").read_text())


@slow
@ON_X
def test_a_slow_start_shows_the_games_name_and_no_black_window():
    script = (
        "import time; from game.scene import launch; "
        "launch.desktop.when_display_goes = lambda close: time.sleep(60); from game.cli import main; main()"
    )
    green = tuple(round(255 * part) for part in CLASSIC.felt[:3])
    with virtual_screen("1400x900") as desktop:
        display = desktop.environment["DISPLAY"]
        with subprocess.Popen([sys.executable, "-c", script], env=os.environ | desktop.environment) as process:
            try:
                eventually(lambda: ImageGrab.grab(xdisplay=display).getpixel((200, 700)) == green, 30)
                assert ImageGrab.grab((500, 400, 900, 500), xdisplay=display).convert("L").getextrema()[1] > 200
            finally:
                process.kill()
