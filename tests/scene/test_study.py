"""The study room's wiring. Its rules are tested with no window, in tests/app."""

import pytest
from PIL import Image

from game import format_game
from tests.helpers import THROWN_AWAY, eventually, game_of, squares

GAMES = [
    game_of(THROWN_AWAY, black="Bo", white="Ann Lee", date="1999"),
    game_of("e6f4c3c4d3d6e3", black="Cy", white="Ann Lee", date="2010", recorded_margin=-8),
    game_of("f5d6c3d3c4b3", black="Di", white="Ann Lee", date="2021", recorded_margin=4),
    game_of("f5d6c3d3c4b5", black="Ann Lee", white="Bo", date="2021", recorded_margin=4),
]


def type_path(game, path):
    game.key("ctrl+a")
    game.type(f"{path}\n")


@pytest.mark.slow
def test_what_one_player_answers_to_the_tiger_and_how_it_scores(launch, tmp_path):
    (folder := tmp_path / "years").mkdir()
    for number, record in enumerate(GAMES):
        (folder / f"{number}.json").write_text(format_game(record))
    game = launch("--white", "human")
    game.click("d3")
    game.press("menu", "study", "tools", "afresh", "add-games")
    type_path(game, folder)
    game.press("whole-folder")
    game.wait_for_text("Added 4 games")
    game.press("dismiss-added", "explore:f5", "explore:d6")
    game.click("c3", "d3", "c4")
    game.press("filter")
    game.type("ann lee")
    game.press("color:white", "done")
    text = game.wait_for_text("Tiger 3 games · ann lee as White").text
    assert game.listed("explore:")[:2] == ["f4", "b3"] and "White 100%" in text and "Aubrey" in text

    game.press("page:games", "found:1")
    assert game.wait_for_text("Move 5 of 7").transcript == "f5d6c3d3c4"
    game.press("tools", "move_numbers", "tool:picture")
    type_path(game, tmp_path / "tiger")
    assert game.wait_for_text("Saved tiger.png").text.startswith("1 2 3 4 5")
    assert Image.open(tmp_path / "tiger.png").width > 600

    game.press("tools", "tool:guess")
    game.click("f4")
    game.wait_for_text("Ann Lee played f4 too")
    game.press("back", "end-visit")
    assert game.listed("found:") == ["0", "1", "2"]
    game.press("leave-study")
    assert game.transcript == "d3"


@pytest.mark.slow
def test_a_repertoire_is_added_to_taken_from_shown_and_drilled(launch, tmp_path):
    (path := tmp_path / "lines.pgn").write_text("1. f5 d6 (1... f6 2. e6) 2. c3 *")
    game = launch("--seed", 1)
    game.key("x")
    game.click("f5", "f4", "e3")
    game.press("mark", "unmark")
    game.wait_for_text("e3 is out of your Black repertoire")
    game.press("undo", "tools", "tool:repertoire", "import:black")
    type_path(game, path)
    game.wait_for_text("3 lines")
    game.press("show:black", "move:f5f6", "delete", "tools", "tool:repertoire")
    game.wait_for_text("2 lines")
    game.press("drill:black")
    game.click("f5")
    game.until(lambda seen: seen.playable and sum(map(abs, seen.discs)) == 6)
    game.press("help")
    game.click(*eventually(lambda: game.marked("STAR")))
    game.wait_for_text("1 slip")


@pytest.mark.slow
def test_an_endgame_to_the_last_move_and_a_game_from_an_opening(launch):
    game = launch("--seed", 1)
    game.press("menu", "learn", "endgames", "empties:4", "start")
    game.wait_for_text("You can")
    while (
        "study-it"
        not in (now := game.until(lambda seen: seen.playable or {"retry", "study-it"} & set(seen.buttons))).buttons
    ):
        game.press("help", "retry") if "retry" in now.buttons else game.click(now.legal[0])
    game.press("study-it")
    assert "".join(game.wait_for_text("to follow").rows).count("-") == 4
    game.press("tools", "tool:openings")
    game.type("buffalo hok")
    game.wait_for_text("1 opening.")
    game.press("play", "side:white", "more", "clock")
    game.type("3\n")
    seen = game.until(lambda seen: seen.ply == 7)
    assert seen.transcript.startswith("f5f6e6f4c3c4") and seen.clocks[1] > 170 and seen.layer == "PlayScreen"


def test_a_deep_analysis_is_marked_as_the_players_own_and_can_be_forgotten(launch):
    game = launch()
    game.press("menu", "study", "analysis")
    game.wait_for_text("book, depth")
    game.click(*squares("f5f6f7g7c4f4f3e7f8c5"))
    game.wait_for_text("yours, depth")
    game.press("tools", "forget")
    game.wait_for_text("Analyses forgotten")
    assert "yours" not in game.look().text
    game.press("tools", "bring-back")
    game.wait_for_text("back in your book")
