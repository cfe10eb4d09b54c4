"""A child's first minute, coming back, and a second evening for two, all by real clicks."""

import time

import pytest

from game.app.table_talk import LINES
from game.engine.limit import Limit
from game.practice.lessons import lessons
from game.records.formats import format_game
from game.rules.variant import standard
from tests.app.copy import Copy
from tests.helpers import BEGINNERS_GAME, WIPE_OUT, engine_for, game_of, picture, squares


def play_well(game):
    game.ask("hurry")
    while (now := game.until(lambda seen: seen.status in ("HUMAN", "OVER"))).legal:
        game.click(engine_for(standard()).analyse(picture(" ".join(now.rows)), Limit(depth=4)).best.move)
        game.until(lambda seen: seen.ply > now.ply)


def test_the_first_screen_is_a_live_board_with_the_goal_and_two_offers(launch):
    game = launch()
    seen = game.look()
    assert "Trap and flip discs" in seen.text and seen.trays == [30, 30]
    offers = {"start-lessons", "play-pip", "dismiss-welcome"}
    assert set(seen.buttons) == {*offers, "new-game", "menu", "moves", "hint", "plate:black"}
    game.click("f5")
    assert game.until(lambda seen: seen.ply == 2).trays == [29, 29]
    game.press("play-pip")
    seen = game.wait_for_text("Peep")
    assert (seen.seats, seen.ply, seen.figures) == (["human", "1"], 0, [["1", "glad"]])


@pytest.mark.slow
def test_the_first_minute_leads_through_a_lesson_to_a_win_a_kind_review_and_the_next_opponent(launch):
    game = launch("--seed", 1)
    game.press("start-lessons")
    for step in lessons()[0].steps:
        assert len(step.task.split()) <= 10
        game.click(game.look().legal[0])
        game.press("finish" if step is lessons()[0].steps[-1] else "next")
    game.wait_for_text("You did it!")
    game.press("play-now")
    assert game.look().seats == ["human", "1"]
    play_well(game)
    seen = game.until(lambda seen: seen.displaced)
    assert "You win" not in seen.text
    seen = game.wait_for_text("You win!")
    assert "Your first rating is" in seen.text and "depth" not in seen.text
    assert game.look().figures == [["1", "sheepish"]]
    game.press("review")
    assert "mistake" not in game.wait_for_text("What went well You won").text
    game.press("back", "next-opponent")
    seen = game.look()
    assert (seen.seats, seen.ply, seen.displaced) == (["human", "2"], 0, 0)
    game.quit()

    again = launch()
    again.wait_for_text("Nibbles")
    again.press("menu", "progress")
    assert all(text in again.wait_for_text("Beat Pip").text for text in ("2 of 45", "1 of 19", "Play Nibbles"))


@pytest.mark.slow
def test_a_beginner_gets_one_idea_and_three_buttons_and_the_answer_only_after_a_try(launch, tmp_path):
    (path := tmp_path / "game.json").write_text(format_game(game_of(BEGINNERS_GAME, seats=("human", "3"))))
    game = launch("play", path)
    game.press("review")
    assert len(game.wait_for_text("What went well You took 1 corner.").buttons) == 3
    game.press("idea")
    seen = game.wait_until_still()
    assert (seen.buttons, seen.marks) == (["back", "answer", "try-again"], [["a1", "TILE"], ["b2", "CROSS"]])
    assert "Your move in the game" in seen.text and "You keep putting a disc next to an empty corner" in seen.text
    game.press("try-again")
    assert game.marked("STAR") == []
    game.click("g6")
    game.press("done", "review", "idea", "answer")
    assert "The better move" in game.look().text and game.marked("STAR") == ["g6"]
    game.press("next-lesson")
    game.wait_for_text("1 of")


@pytest.mark.desktop
def test_a_later_launch_is_the_game_that_was_left(launch):
    game = launch("--white", "random", "--size", 6, "--clock", 500)
    game.click("c2")
    left = game.until(lambda seen: seen.ply == 2)
    game.quit()
    again = launch()
    seen = again.wait_for_text("Welcome back")
    assert (seen.transcript, seen.seats, seen.playable) == (left.transcript, ["human", "random"], True)
    again.press("menu", "close")
    assert again.look().clocks == seen.clocks
    again.click(seen.legal[0])
    assert again.until(lambda seen: seen.ply == 4).transcript.startswith(left.transcript)


@pytest.mark.slow
def test_a_second_evening_for_two_has_their_names_board_head_start_and_score(launch):
    game = launch()
    game.press("plate:black")
    game.type("Anna")
    game.press("emblem:koala", "add")
    game.type("Ben")
    game.press("emblem:dragon", "close", "new-game", "mode:people", "head-start:white", "corners:2", "more", "board:6")
    game.press("start", "menu", "settings", "light:evening", "close")
    first = game.look()
    assert (first.seats, first.rows[0], [name for name, _ in first.figures]) == (
        ["Anna", "Ben"],
        "O-----",
        ["koala", "dragon"],
    )
    game.click("c2", "b2")
    game.press("menu", "resign")
    game.wait_for_text("Anna, do you resign? Ben will win")
    game.press("confirm")
    game.wait_for_text("So far, Anna won 0, Ben won 1.")
    game.press("new-game", "mode:computer", "experience:new", "opponent:2", "start")
    assert (game.look().seats, game.look().rows[0]) == (["Anna", "2"], "--------")
    game.quit()

    again = launch()
    again.press("new-game", "mode:people")
    again.wait_for_text("So far, Anna won 0, Ben won 1.")
    again.press("white:first", "start")
    assert (again.look().seats, again.look().rows[0]) == (["Ben", "Anna"], "X-----")
    again.press("new-game", "mode:computer", "start")
    assert (again.look().seats, again.look().size) == (["Anna", "2"], 8)


def test_a_new_player_says_how_well_they_play_and_can_silence_the_opponent(launch):
    game = launch()
    game.press("new-game")
    assert game.listed("opponent:") == [str(level) for level in range(1, 11)]
    game.press("experience:club", "start")
    assert game.look().seats == ["human", "7"]
    greetings = [line.split()[0] for line in LINES["7"]["greets"]]
    game.until(lambda seen: any(word in seen.text for word in greetings))
    game.press("menu", "settings", "opponents_talk", "close", "new-game", "start")
    seen = game.look()
    assert seen.figures == [["7", "glad"]] and not any(word in seen.text for word in greetings)


def test_a_finger_previews_a_move_slips_on_its_square_and_drags_a_page(launch):
    game = launch("--white", "human")
    x, y = game.place_of("f5")
    game.drag((x - 25, y - 15), (x + 25, y + 15))
    assert (game.transcript, game.listed("reset-view")) == ("f5", [])
    game.press("undo")
    game.drag((215, 400), (x, y))  # from Black's tray
    assert (game.transcript, game.listed("reset-view")) == ("f5", [])
    game.resize(800, 600)
    game.press("menu", "settings")
    x, y, *_ = before = game.look().spots["volume"]
    game.drag((round(x + 30), round(y + 9)), (round(x + 30), round(y - 91)))
    assert before[1] - game.look().spots["volume"][1] == pytest.approx(100, abs=2)
    assert Copy().preferences.now.volume == 0.75
    game.press("taps_twice", "close")
    for square in ("f6", "d6"):
        game.click(square)
        game.desktop.mouse((2, 2))
        assert (game.look().ghosts, game.transcript) == ([square], "f5")
    assert game.marked("RING") == ["d5"]
    game.click("d6")
    assert game.transcript == "f5d6"


def test_a_drag_in_the_editor_paints_and_is_one_step_to_undo(launch):
    game = launch()
    game.press("menu", "edit")
    for step in (game.place_of("a1"), 1, *map(game.place_of, ("b1", "c1")), -1):
        game.desktop.mouse(step)
        game.look()
    assert (game.look().rows[0], game.listed("reset-view")) == ("XXX-----", [])
    game.press("undo")
    assert game.look().rows[0] == "--------"


@pytest.mark.slow
def test_each_text_size_is_what_it_says_and_the_board_fills_any_shape_of_window(launch):
    game = launch("--white", "human")
    game.press("dismiss-welcome")
    game.look()
    for width, height in ((1280, 800), (800, 600), (620, 1000)):
        game.resize(width, height)
        scales = []
        for size in ("larger", "large", "normal"):
            game.press("menu", "settings", f"text:{size}", "close")
            scales.append(game.look().scale)
        assert [round(scale / scales[-1], 1) for scale in scales] == [1.6, 1.3, 1.0]
        (left, bottom), (right, _), (_, top) = map(game.place_of, ("a8", "h8", "a1"))
        assert max((right - left) / width, (bottom - top) / height) > 0.52


@pytest.mark.slow
def test_a_click_that_was_meant_for_the_board_does_not_start_another_game(launch):
    game = launch("--white", "human")
    game.click(*squares(WIPE_OUT))
    game.press("skip")
    assert "play-again" in game.look().spots and "play-again" not in game.look().buttons
    game.press("dismiss-result", "result", "play-again")
    assert game.transcript == ""


def test_a_double_click_is_one_click(launch):
    def press_twice(name):
        x, y, width, height = game.until(lambda seen: name in seen.buttons).spots[name]
        time.sleep(0.5)
        game.desktop.mouse((round(x + 0.8 * width), round(y + height / 2)), 1, -1, 1, -1)
        return game.look()

    game = launch("--white", "human")
    assert press_twice("menu").layer == "MenuDialog"
    assert press_twice("people").layer == "PeopleDialog"
    press_twice("add")
    assert len(game.listed("person:")) == 3
    game.press("close", "start-lessons")
    game.click("f5")
    assert "2 of 4" in press_twice("next").text
    game.press("back", "moves")
    game.click("f5", "d6", "c3", "d3")
    assert press_twice("undo").transcript == "f5d6c3"
    assert press_twice("step-back").transcript == "f5"
