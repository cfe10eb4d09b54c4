import os
import re
import subprocess
import sys
from itertools import pairwise

import psutil
import pytest
from PIL import ImageChops, ImageStat

from game.scene.ui.theme import BOARD_SETS
from tests.helpers import BLACK_MUST_PASS, COMMAND, WIPE_OUT, eventually, only_on, run, squares
from tests.scene.x11 import virtual_screen

DISCS_SHOWN = "[int(tile.piece.side or 0) for tile in board.tiles]"
DISCS_IN_PLAY = "snapshot.position.to_array().ravel().tolist()"
MARKS = "sorted((board.tiles[mark.square].name, mark.shape.name) for mark in marks())"


def patch(game, square, image, reach=12):
    x, y = game.place_of(square)
    return image.crop((x - reach, y - reach - 8, x + reach, y + reach - 8))


def brightness(game, square, image):
    return ImageStat.Stat(patch(game, square, image, 6).convert("L")).mean[0]


def test_a_whole_game_by_mouse_against_the_ai_then_play_again(launch):
    game = launch("--black", "human", "--white", "flips", "--seed", 3, "--mirror")
    game.play_to_the_end()
    game.wait_for("not board.moving")
    assert game.ask(DISCS_SHOWN) == game.ask(DISCS_IN_PLAY)
    black, white = game.ask("snapshot.position.count_pieces()")
    assert f"Result: Black {black}, White {white}." in game.output
    assert "".join(re.findall(r"(?:Black|White) ([a-h][1-8]) ", game.output)) == game.transcript

    game.press("play-again")
    game.click("f5")
    game.wait_for("snapshot.ply == 2 and not board.moving")
    assert sum(map(abs, game.ask(DISCS_SHOWN))) == 6


def test_hover_refusal_pass_undo_and_the_move_list(launch):
    game = launch("--white", "human", "--pass-time", 30)
    game.hover("f5")
    assert game.ask(MARKS) == [["c4", "DOT"], ["d3", "DOT"], ["e5", "RING"], ["e6", "DOT"]]
    assert game.ask("not board.tiles[37].ghost.is_hidden()")  # the ghost
    game.click("a1")
    game.wait_for_text("a1 would not flip any white disc")
    game.click(*squares(BLACK_MUST_PASS))
    game.wait_for_text("Black has no move, and passes")
    game.press("undo")
    assert game.transcript == BLACK_MUST_PASS[:-2]
    game.press("redo")
    assert game.transcript == BLACK_MUST_PASS
    game.press("move:e6f6c4")
    assert game.transcript == BLACK_MUST_PASS[:6]
    game.key("Right")
    assert game.transcript == BLACK_MUST_PASS[:8]
    game.press("move-slider", share=0.01)
    assert game.transcript == ""


def test_clicks_land_under_the_pointer_in_any_view_and_window(launch):
    game = launch("--white", "human")
    moves = iter(squares("f5d6c3d3c4f4f6f3e6e7d7c5"))
    changes = [
        lambda: game.drag((400, 400), (640, 330)),
        lambda: game.desktop.mouse((400, 400), 5, -5),
        lambda: game.resize(800, 600),
        lambda: game.key("t"),
        lambda: game.resize(2560, 1080),
        lambda: game.key("r"),
    ]
    for change in changes:
        before = game.place_of("a1")
        change()
        game.wait_for("window.rig._glide is None")
        assert game.place_of("a1") != before
        width, height = game.ask("list(window.window.size)")
        for x, y in map(game.place_of, ("a1", "h1", "a8", "h8")):
            assert 0 < x < width and 0 < y < height
            assert game.ask(f"ui.hotspot_at({x} / ui.canvas.scale, {y} / ui.canvas.scale)") is None
        # Two clicks and a move away, all inside one frame.
        black, white = next(moves), next(moves)
        burst = [game.place_of(black), 1, -1, game.place_of(white), 1, -1, (5, 5)]
        with game.one_frame():
            game.desktop.mouse(*burst)
        assert game.ask("snapshot.moves[-2:]") == [black, white]
        image = game.screenshot()
        assert game.ask(MARKS).count([game.ask(f"board.tiles[{white}].name"), "DIAMOND"]) == 1
        game.key("u")
        whitest = [patch(game, white, shot).convert("L").getextrema()[1] for shot in (image, game.screenshot())]
        assert whitest[0] > 230 > whitest[1]
        game.key("y")


def test_keyboard_alone(launch):
    game = launch("--white", "human")
    game.key("Down", "Down", "Left", "Return")
    assert game.transcript == "c4"
    game.key("l", "space")
    assert game.transcript == "c4c5"
    game.key("F1")
    game.wait_for_text("How to play")
    game.key("Escape", "n", "Return")
    for button in ("more", "board:6", "start"):
        while game.ask("ui.focused") != button:
            game.key("Tab")
        game.key("space")
    assert game.ask("board.size") == 6
    game.key("ctrl+q")
    assert game.process.wait(30) == 0


def test_two_ais_from_the_new_game_panel_pause_and_step(launch):
    game = launch()
    game.press("new-game", "mode:computer", "more", "own-player:forward", "board:duo", "start")
    game.wait_for("snapshot.ply >= 1")
    game.press("pause")
    ply, clocks = game.ask("snapshot.ply, snapshot.time_left")
    assert game.ask("board.size, snapshot.time_left") == [12, clocks]
    game.press("step")
    game.wait_for(f"snapshot.ply == {ply + 1} and snapshot.status.name == 'PAUSED'")


def test_the_window_lives_while_the_ai_thinks_and_takes_its_worker_along(launch):
    game = launch("--white", "flips", "--depth", 40)
    game.click("f5")
    game.wait_for_text("Flips is thinking")
    game.click("d6")
    game.wait_for_text("Wait for White's move")
    game.press("move-now")
    game.wait_for("snapshot.ply == 2")
    game.click(game.ask("snapshot.position.find_selectable_tiles()[0]"))
    game.wait_for("spot_pixels('move-now')")
    (worker,) = game.workers
    assert not any("panda" in region.path for region in worker.memory_maps())
    game.process.kill()
    eventually(lambda: not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE)


@pytest.mark.slow
def test_a_hundred_games_grow_nothing_and_a_still_board_is_not_redrawn(launch):
    game = launch("--white", "human")
    whole_game = f"[(controller.click_on_tile(at), window.refresh()) for at in {squares(WIPE_OUT)}] and 0"
    count = "len(ursina.scene.entities), ursina.scene.count_num_descendants(), ui.canvas.root.count_num_descendants()"
    readings = []
    for games in (15, 100):
        for _ in range(games):
            game.ask(whole_game)
            game.key("Return")
        game.wait_for("not board.moving and not snapshot.ply")
        readings.append((game.ask(count), game.system_process.memory_info().rss))
    assert readings[1][0] == readings[0][0]
    assert readings[1][1] - readings[0][1] < 6_000_000
    frames = [game.ask("window.frames") for _ in range(10)]
    assert frames[-1] - frames[0] <= 2


def test_every_look_works_on_opengl_2_1_and_is_remembered(launch):
    game = launch("--white", "human", MESA_GL_VERSION_OVERRIDE="2.1", MESA_GLSL_VERSION_OVERRIDE="120")
    driver = game.ask("window.window.get_gsg().get_driver_version()")
    assert driver.startswith("2.1") or sys.platform != "linux"  # only Mesa can be told to be older
    images = []
    sets = [f"set:{name}" for name in BOARD_SETS][::-1]
    for choice in ("graphics:low", "graphics:high", *sets, "high_contrast"):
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
    assert game.ask("board.moving, snapshot.ply") == [False, 1]
    game.close()
    assert launch().ask("[getattr(app.preferences, name) for name in ('high_contrast', 'muted', 'graphics')]") == [
        True, True, "high",
    ]  # fmt: skip


@only_on("linux", "only X can be started without a display or without OpenGL")
def test_no_display_or_no_opengl_gets_a_plain_message():
    with virtual_screen("800x600", "-extension", "GLX") as screen:
        for name, words in (("", "no display"), (screen.environment["DISPLAY"], "OpenGL")):
            done = run("play", DISPLAY=name)
            assert (done.returncode, len(done.stderr.splitlines()), words in done.stderr) == (1, 2, True)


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
    for square, keys in (("f5", ["x"]), ("d6", ["ctrl+b", "shift+x", "x"]), ("c3", ["ctrl+b"])):
        place = game.place_of(square)
        with game.one_frame():
            game.click_at(*place)
            game.key(*keys)
        assert game.transcript.endswith(square)
