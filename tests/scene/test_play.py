import os
import re
import subprocess
import sys
from itertools import pairwise

import psutil
import pytest
from PIL import ImageChops, ImageStat

from game.scene.ui.theme import BOARD_SETS
from game.tile import square_name
from tests.app.copy import Copy
from tests.helpers import BLACK_MUST_PASS, COMMAND, WIPE_OUT, eventually, only_on, run, squares
from tests.scene.x11 import virtual_screen


def patch(game, square, image, reach=12):
    x, y = game.place_of(square)
    return image.crop((x - reach, y - reach - 8, x + reach, y + reach - 8))


def brightness(game, square, image):
    return ImageStat.Stat(patch(game, square, image, 6).convert("L")).mean[0]


@pytest.mark.parametrize(("black", "white"), [("HUMAN", "AI"), ("HUMAN", "HUMAN"), ("AI", "AI")])
def test_each_mode_from_the_constants_file_to_the_end_and_play_again(launch, home, black, white):
    home.mkdir()
    (home / "constants.py").write_text(f'PLAYER1 = "{black}"\nPLAYER2 = "{white}"\nBOARD_SIZE = 4')
    game = launch("--seed", 3, "--mirror")
    assert game.look().seats == [{"HUMAN": "human", "AI": "flips"}[who] for who in (black, white)]
    game.play_to_the_end()
    game.key("space")
    seen = game.until(lambda seen: "play-again" in seen.buttons)
    assert ("Flips wins with " in seen.text) == (black == "AI")
    assert bool(re.search(r"White · \d\.\d\d s", seen.text)) == (white == "AI")
    assert ["-XO"[disc] for disc in game.wait_until_still().discs] == list("".join(seen.rows))
    assert f"Result: Black {seen.discs.count(1)}, White {seen.discs.count(-1)}." in game.output
    assert "".join(re.findall(r"(?:Black|White) ([a-h][1-8]) ", game.output)) == seen.transcript
    assert f" 4 {' '.join(seen.rows[3].replace('-', '.'))}" in game.output

    game.press("play-again")
    again = game.until(lambda seen: seen.status != "OVER")
    assert (again.seats, again.size) == (seen.seats, 4)


def test_hover_refusal_pass_undo_and_looking_back(launch):
    game = launch("--white", "human", "--pass-time", 30)
    game.hover("f5")
    seen = game.look()
    assert (seen.marks, seen.ghosts) == ([["c4", "DOT"], ["d3", "DOT"], ["e5", "RING"], ["e6", "DOT"]], ["f5"])
    game.click("a1")
    game.wait_for_text("a1 would not flip any white disc")
    game.click(*squares(BLACK_MUST_PASS))
    assert "Every move must flip a disc" in game.wait_for_text("Black passes").text
    game.press("undo")
    assert game.transcript == BLACK_MUST_PASS[:-2]
    game.press("redo")
    assert game.transcript == BLACK_MUST_PASS
    game.press("moves", "move:e6f6c4")
    assert game.transcript == BLACK_MUST_PASS[:6]
    game.key("Right")
    game.click("c6")
    assert game.wait_for_text("You are only looking").transcript == BLACK_MUST_PASS[:8]
    game.press("move-slider", share=0.01)
    assert game.transcript == ""
    game.press("main-line")
    assert game.transcript == BLACK_MUST_PASS


@pytest.mark.slow
def test_clicks_land_under_the_pointer_in_any_view_and_window(launch):
    game = launch("--white", "human")
    moves = iter(squares("f5d6c3d3c4f4f6f3e6e7d7c5"))
    changes = [
        lambda: game.drag((400, 400), (640, 330), button=3),
        lambda: game.desktop.mouse((400, 400), 5, -5),
        lambda: game.resize(800, 600),
        lambda: game.key("t"),
        lambda: game.resize(2560, 1080),
        lambda: game.key("r"),
    ]
    for change in changes:
        before = game.place_of("a1")
        change()
        seen = game.wait_until_still()
        assert game.place_of("a1") != before
        width, height = seen.window_size
        for x, y in map(game.place_of, ("a1", "h1", "a8", "h8")):
            assert 0 < x < width and 0 < y < height
            assert not any(
                0 <= x - left <= wide and 0 <= y - top <= high for left, top, wide, high in seen.spots.values()
            )
        # Two clicks and a move away, all inside one frame.
        black, white = next(moves), next(moves)
        burst = [game.place_of(black), 1, -1, game.place_of(white), 1, -1, (5, 5)]
        with game.one_frame():
            game.desktop.mouse(*burst)
        assert squares(game.transcript)[-2:] == [black, white]
        image = game.screenshot()
        assert game.marked("DIAMOND") == [square_name(white)]
        game.key("u")
        whitest = [patch(game, white, shot).convert("L").getextrema()[1] for shot in (image, game.screenshot())]
        assert whitest[0] > 230 > whitest[1]
        game.key("y")


@pytest.mark.desktop
def test_keyboard_alone(launch):
    game = launch("--white", "human")
    game.key("Down", "Down", "Left", "Return")
    assert game.transcript == "c4"
    game.key("l", "space")
    assert game.transcript == "c4c5"
    game.key("F1")
    game.wait_for_text("How to play")
    game.key("Escape", "n")
    for button in ("more", "board:6", "start"):
        while game.look().focused != button:
            game.key("Tab")
        game.key("space")
    assert game.look().size == 6
    game.quit()


def test_two_ais_from_the_new_game_panel_pause_and_step(launch):
    game = launch()
    game.press(
        "new-game", "mode:watch", "black-shelf:classics", "black:random", "white:flips", "more", "board:6", "start"
    )
    assert game.until(lambda seen: seen.ply).seats == ["random", "flips"]
    game.press("pause")
    paused = game.look()
    game.press("step")
    game.until(lambda seen: (seen.ply, seen.status) == (paused.ply + 1, "PAUSED"))


@pytest.mark.slow
@pytest.mark.desktop
def test_the_window_lives_while_the_ai_thinks_and_takes_its_worker_along(launch):
    game = launch("--white", "flips", "--depth", 40)
    game.click("f5")
    game.wait_for_text("Flips Thinking…")
    game.click("d6")
    game.wait_for_text("Wait for White's move")
    game.press("move-now")
    game.click(game.until(lambda seen: seen.ply == 2).legal[0])
    game.until(lambda seen: "move-now" in seen.buttons)
    (worker,) = game.workers
    assert not any("panda" in region.path for region in worker.memory_maps())
    game.kill()
    eventually(lambda: not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE)


@pytest.mark.slow
def test_a_hundred_games_grow_nothing_and_a_still_board_is_not_redrawn(launch):
    game = launch("--white", "human")
    readings = []
    for games in (15, 100):
        for _ in range(games):
            game.ask("play", squares(WIPE_OUT))
            game.key("Return")
        game.until(lambda seen: seen.is_still and not seen.ply)
        readings.append((game.ask("scene_size"), game.system_process.memory_info().rss))
    assert readings[1][0] == readings[0][0]
    assert readings[1][1] - readings[0][1] < 6_000_000
    frames = [game.look().frames for _ in range(10)]
    assert frames[-1] - frames[0] <= 2


@pytest.mark.slow
def test_every_look_works_on_opengl_2_1_and_is_remembered(launch):
    game = launch("--white", "human", MESA_GL_VERSION_OVERRIDE="2.1", MESA_GLSL_VERSION_OVERRIDE="120")
    driver = game.ask("driver")
    assert driver.startswith("2.1") or sys.platform != "linux"  # only Mesa can be told to be older
    images = []
    sets = [f"set:{name}" for name in BOARD_SETS][::-1]
    for choice in ("graphics:low", "graphics:high", *sets, "light:evening", "high_contrast"):
        game.press("menu", "settings", choice, "close")
        images.append(image := game.screenshot())
        assert brightness(game, "d4", image) > 200 > brightness(game, "a4", image) > 70 > brightness(game, "e4", image)
        assert (
            brightness(game, "c4", image.transform(image.size, 0, (1, 0, 0, 0, 1, 8)))
            > brightness(game, "b4", image) + 20
        )
    assert all(ImageChops.difference(*pair).getbbox() for pair in pairwise(images))
    game.press("menu", "settings", "reduced_motion", "muted", "close")
    game.click("f5")
    assert (game.look().is_still, game.transcript) == (True, "f5")
    game.close()
    kept = Copy().preferences.now
    assert (kept.high_contrast, kept.muted, kept.graphics) == (True, True, "high")


@only_on("linux", "only X can be started without a display or without OpenGL")
def test_no_display_or_no_opengl_gets_a_plain_message():
    with virtual_screen("800x600", "-extension", "GLX") as screen:
        for name, words in (("", "no display"), (screen.environment["DISPLAY"], "OpenGL")):
            done = run("play", DISPLAY=name)
            assert (done.returncode, len(done.stderr.splitlines()), words in done.stderr) == (1, 2, True)


@pytest.mark.slow
@pytest.mark.desktop
def test_the_command_writes_nothing_into_the_current_folder(desktop, tmp_path):
    folder = tmp_path / "Zoë [x] 日本"
    folder.mkdir()
    arguments = ["--black", "random", "--white", "random", "--size", "4", "--pass-time", "0", "--mirror"]
    environment = os.environ | desktop.environment
    with subprocess.Popen([*COMMAND, *arguments], cwd=folder, env=environment, stdout=subprocess.PIPE) as process:
        assert any(b" 2. White" in line for line in process.stdout)
        process.terminate()
    assert list(folder.iterdir()) == []


def test_a_click_keeps_its_place_when_keys_follow_in_the_same_frame(launch):
    game = launch("--white", "human")
    for square, keys in (("f5", ["j"]), ("d6", ["ctrl+b", "shift+j", "j"]), ("c3", ["ctrl+b"])):
        place = game.place_of(square)
        with game.one_frame():
            game.click_at(*place)
            game.key(*keys)
        assert game.transcript.endswith(square)
