import time
from dataclasses import replace

import pytest
from PIL import ImageChops

from game.records.formats import format_game
from tests.helpers import (
    BLACK_MUST_PASS,
    THROWN_AWAY,
    WIPE_OUT,
    eventually,
    game_of,
    only_on,
    squares,
)


@pytest.mark.slow
def test_two_profiles_across_a_restart(launch):
    game = launch()
    game.press("menu", "people")
    game.type("Anna")
    game.press("aid:undo", "add")
    game.type("Ben")
    game.press("color:teal", "done")
    assert game.look().seats == ["Ben", "flips"]
    game.press("new-game", "mode:people", "start")
    game.click("e6", "d6")
    game.press("undo")
    assert game.transcript == ""
    game.click(*squares(WIPE_OUT))
    game.press("skip")
    game.wait_for_text("Ben wins!")
    game.wait_for_text("So far, Ben won 1, Anna won 0.")
    game.press("swap")
    assert game.look().seats == ["Anna", "Ben"]
    game.click("f5")
    game.key("u")
    game.wait_for_text("Undo is switched off")
    game.press("menu", "resign")
    game.wait_for_text("Ben, do you resign?")
    game.kill()

    again = launch()
    assert (again.look().seats, again.transcript) == (["Anna", "Ben"], "f5")
    again.press("menu", "library")
    again.wait_for_text("Ben against Anna")
    again.press("close", "menu", "people", "person:first", "done", "menu", "progress", "chart:people")
    again.wait_for_text("Anna's progress")
    again.wait_for_text("Lost to Ben")
    again.press("close", "menu", "people")
    again.press(f"person:{again.listed('person:')[1]}", "remove", "remove")
    again.wait_for_text("Ben is removed")
    again.press("put-back", "menu", "people")
    assert len(again.listed("person:")) == 3


@pytest.mark.slow
def test_more_takes_any_clock_and_whatever_is_unusual_is_in_sight(launch):
    game = launch()
    game.press("new-game", "mode:computer", "side:white", "head-start:white", "corners:2", "more", "board:6", "clock")
    game.type("soon\n")
    game.wait_for_text("'soon' is not a time")
    game.key("ctrl+a")
    game.type("7:30")
    game.press("increment")
    game.type("4")
    game.press("back")
    assert all(text in game.look().text for text in ("6×6 board", "Clock 7:30 + 4 s", "2 corners"))
    game.press("unusual:board", "side:black", "start")
    assert (game.look().rows[0], game.look().clocks[1]) == ("X-------", 450)
    game.click("f5")
    assert game.look().clocks[0] > 450
    game.press("new-game", "mode:people", "start")  # the head start was meant for another match
    assert game.look().rows[0] == "--------"


@pytest.mark.slow
def test_a_pass_is_explained_only_the_first_time_and_reduced_motion_has_no_count(launch):
    game = launch("--white", "human", "--pass-time", 0.5)
    game.press("menu", "settings", "reduced_motion", "close")
    for is_first in (True, False):
        game.click(*squares(BLACK_MUST_PASS))
        game.wait_for_text("White Your move again")
        assert ("Every move must flip a disc" in game.look().text) == is_first
        game.press("new-game", "mode:people", "start")
    game.click(*squares(WIPE_OUT))
    assert "Black wins!" in game.look().text and not game.look().displaced


@pytest.mark.slow
def test_a_click_that_slips_still_plays_and_the_view_is_remembered(launch):
    game = launch("--white", "human")
    game.press("dismiss-welcome")
    game.look()
    game.resize(800, 600)
    x, y = game.place_of("f5")
    game.drag((x, y), (x + 10, y + 10))
    assert (game.transcript, game.place_of("f5"), game.listed("reset-view")) == ("f5", [x, y], [])
    game.drag((20, 300), (120, 300))
    game.press("reset-view")
    game.wait_until_still()
    assert game.place_of("f5") == [x, y]
    game.press("menu", "settings", "top-down", "close")
    game.wait_until_still()
    from_above = game.place_of("a1")
    game.quit()
    again = launch()
    assert (again.place_of("a1"), again.look().window_size) == (from_above, [800, 600])


@only_on("linux", "on Windows it would take over the screen that the other tests share")
@pytest.mark.slow
@pytest.mark.desktop
def test_full_screen_and_back(launch):
    game = launch()
    game.press("menu", "settings", "full-screen")
    game.until(lambda seen: tuple(seen.window_size) == game.desktop.size)
    game.key("F11")
    game.until(lambda seen: seen.window_size == [1280, 800])


def test_the_library_has_favourites_and_delete_with_undo_and_keeps_brief_games_apart(launch, home):
    (home / "library").mkdir(parents=True)
    for number, moves in enumerate((THROWN_AWAY, "f5d6", WIPE_OUT)):
        (home / "library" / f"{number}.json").write_text(format_game(game_of(moves, seats=("human", "3"))))
        time.sleep(0.03)  # the list goes by their times
    game = launch()
    game.press("menu", "library")
    game.wait_for_text("2 games.")
    assert game.listed("game:") == ["1", "3"] and "You against Puddle" in game.look().text
    game.press("favourite:3", "delete:1")
    assert game.listed("delete:") == ["3"] and not (home / "library" / "2.json").exists()
    game.wait_for_text("Deleted: You against Puddle")
    game.press("bring-back:1", "delete:1", "close", "menu", "library", "shelf:deleted", "bring-back:3")
    game.press("close", "menu", "library")
    game.wait_for_text("2 games.")
    game.press("brief")
    assert game.listed("game:") == ["2"]
    game.press("shelf:favourites", "game:3")
    assert game.transcript == THROWN_AWAY and "delete" not in game.look().buttons
    game.press("play-again")
    assert game.look().seats == ["human", "3"]


@pytest.mark.slow
def test_open_remembers_its_folder_and_its_search(launch, tmp_path):
    for name, player in (("1990", "Zoë"), ("1991", "Zoë"), ("1992", "Max")):
        games = [replace(game_of("f5d6"), black="Ida"), replace(game_of("f5f6"), black=player)]
        (tmp_path / f"{name}.pgn").write_text("".join(format_game(game, "pgn") for game in games), "utf-8")
    game = launch("play", tmp_path / "1990.pgn")
    game.type("zoe")
    game.press("game:2")
    assert game.transcript == "f5f6"
    again = launch()
    again.press("menu", "open", "file:1991.pgn")
    again.wait_for_text("1 of 2 games.")
    again.press("close", "menu", "open", "file:1992.pgn")
    again.until(lambda seen: {"game:1", "game:2"} <= set(seen.buttons))


@pytest.mark.slow
@pytest.mark.desktop
def test_frames_that_redraw_only_the_moving_discs_leave_no_trace(launch):
    game = launch("--white", "human")
    game.drag((400, 500), (470, 400), button=3)
    game.click(*squares(THROWN_AWAY[:40]))
    game.desktop.mouse((2, 2))
    game.key("Home")
    game.wait_until_still()
    game.key("End")
    game.until(lambda seen: {mood for _, mood in seen.figures} <= {"calm", "thinking"})  # their faces have settled
    partial = game.screenshot()
    game.ask("redraw_all")
    assert ImageChops.difference(partial, game.screenshot()).getbbox() is None


@pytest.mark.slow
def test_the_engine_compiles_at_the_first_launch_before_it_is_needed(launch, tmp_path):
    game = launch(XDG_CACHE_HOME=str(tmp_path / "cache"))
    game.click("f5")
    game.until(lambda seen: seen.ply == 2)
    assert "Getting ready" not in game.look().text
    eventually(lambda: list(tmp_path.glob("cache/**/search-narrow-*.code")))
