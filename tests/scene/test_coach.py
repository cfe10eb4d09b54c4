import pytest

from game import format_game
from game.rules.variant import DUO
from tests.helpers import BEGINNERS_GAME, DUO_WIN_IN_ONE, THROWN_AWAY, WIPE_OUT, eventually, game_of, squares


@pytest.mark.slow
def test_review_a_reason_a_second_try_exploring_and_the_page(launch, tmp_path):
    (path := tmp_path / "game.txt").write_text(THROWN_AWAY)
    game = launch("play", path)
    game.press("review", "moment:53")
    game.wait_for_text("h7 throws away a win")
    assert eventually(lambda: game.marked("CROSS")) == ["h7"] and game.marked("STAR") == []
    game.press("answer")
    assert game.marked("STAR") == ["g2"]
    game.press("page:all", "deciding-move")
    game.wait_for_text("The best line")
    places = [game.look().spots[name] for name in ("try-again", "next-mistake")]
    assert len(game.listed("move:")) > 20
    game.press("graph", share=18 / 60)
    game.wait_for_text("b2 is an X-square")
    assert [game.look().spots[name] for name in ("try-again", "next-mistake")] == places
    game.press("link:lesson-x-squares")
    game.wait_for_text("It is risky")
    game.press("back", "page:all", "deciding-move", "try-again")
    game.click("h7")
    game.wait_for_text("The move from the game")
    assert game.marked("STAR") == []
    game.press("retry")
    game.click("g2")
    game.wait_for_text("g2 takes the whole diagonal")

    game.press("back", "page:all", "save-page")
    game.key("ctrl+a")
    game.type(f"{tmp_path}/page\n")
    game.wait_for_text("Saved page.html")
    assert "throws away a win" in (tmp_path / "page.html").read_text("utf-8")

    game.key("End", "Up", "Up", "a")
    game.wait_for_text("Black wins by 10")
    assert game.look().tags == {"g1": ["-12", True], "g2": ["+10", True], "g7": ["-12", True], "h7": ["-2", True]}
    game.press("stable")
    assert "a1" in game.marked("SQUARE")


@pytest.mark.slow
def test_a_beginner_gets_a_short_story_in_plain_words_and_it_is_kept(launch, tmp_path, home):
    (path := tmp_path / "game.json").write_text(format_game(game_of(BEGINNERS_GAME, seats=("human", "3"))))
    game = launch("play", path)
    game.press("review", "in-full", "moment:17")
    game.wait_for_text("diagonally next to the empty corner")
    game.wait_for_text("You keep putting a disc next to an empty corner")
    assert len(game.listed("moment:")) == 5
    game.press("example:11")
    game.wait_for_text("11. Black h2")
    assert eventually(lambda: game.marked("CROSS")) == ["h2"] and game.marked("STAR") == []
    game.press("previous-mistake")  # an example has its habit's place in the story
    game.wait_for_text("A good move")
    assert "discs lost" not in game.look().text.lower()
    game.press("page:story", "wording", "begin", "next-mistake")
    game.wait_for_text("discs lost")
    game.press("back", "review")
    assert game.listed("moment:")
    game.press("next-lesson")
    game.wait_for_text("1 of")


@pytest.mark.slow
def test_each_player_has_their_own_help(launch):
    game = launch("--white", "human")
    game.press("menu", "people", "aid:legal", "aid:hints", "aid:undo", "person:guest", "aid:warning")
    game.wait_for_text("only for a lost corner or an early end, and only while the game is close")
    game.press("close")
    assert game.marked("DOT") == []
    game.key("h")
    game.wait_for_text("Hints are switched off")
    game.click("e6")
    game.key("u")
    game.wait_for_text("Undo is switched off")
    game.key("v")
    game.wait_for_text("the review waits until the game is over")
    assert len(game.marked("DOT")) == 3
    game.press("hint")
    assert len(eventually(lambda: game.marked("STAR"))) == 1

    for ply, square in enumerate(squares(WIPE_OUT)[1:-1], 2):
        game.click(square)
        seen = game.until(lambda seen, ply=ply: seen.ply == ply or "play-anyway" in seen.buttons)
        if seen.ply < ply < 8:
            game.press("play-anyway")
    game.wait_for_text("This move lets Black end the game")
    game.press("think-again")
    assert game.transcript == WIPE_OUT[:-4]
    game.click("f5")
    game.press("play-anyway")
    assert game.transcript == WIPE_OUT[:-2]

    game.press("new-game", "mode:people", "head-start:white", "corners:2", "start")
    assert game.look().rows[0] == "O-------"


@pytest.mark.slow
def test_lessons_puzzles_and_progress_are_remembered(launch):
    game = launch("--white", "2")
    game.press("start-lessons")
    game.press("skip", "skip", "skip")
    game.click("h8")
    game.press("finish", "next-lesson")
    game.click("b3")
    game.wait_for_text("After b3, White still has a move")
    game.press("retry")
    game.click("a8")
    game.wait_for_text("White has no move, and passes")
    game.press("back", "menu", "learn", "lesson-x-squares")
    game.click("g2")
    game.until(lambda seen: seen.rows[0][7] == "O")
    game.press("back", "puzzles:next", "help")
    assert "Show the answer" in game.look().text and game.marked("TILE")
    game.press("help")
    game.wait_for_text("Your puzzle rating is")
    game.press("back", "lesson-parity", "skip")
    game.click("b7")
    game.press("finish", "back", "close", "new-game", "opponent:2", "start")
    game.click("f5")
    game.until(lambda seen: seen.ply == 2)
    game.press("menu", "resign", "confirm")
    game.wait_for_text("You resigned")

    again = launch()
    assert "Learn in a minute" not in again.look().text
    again.press("menu", "learn")
    again.wait_for_text("rating ")
    again.press("close", "menu", "progress")
    assert "2 of 19" in again.wait_for_text("Lost to Nibbles").text
    again.press("chart:losses")
    again.wait_for_text("Lower is better")
    again.press("play-level", "start")
    assert again.look().seats[1] == "1"


@pytest.mark.slow
def test_duos_early_win_is_tagged_and_is_the_hint(launch, tmp_path):
    (path := tmp_path / "game.json").write_text(format_game(game_of(DUO_WIN_IN_ONE, DUO), "json"))
    game = launch("play", path)
    game.key("a")
    game.wait_for_text("Black wins by 3")
    assert game.look().tags["h11"] == ["wins", True]
    game.press("hint")
    game.wait_for_text("Try the move in the gold frame. It ends the game")
    assert game.marked("BRACKETS") == ["h11"]
