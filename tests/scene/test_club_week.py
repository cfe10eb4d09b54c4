"""A club player's five jobs, by mouse and keys. Their rules are tested with no window."""

import re

import pytest

from game import format_game, read_games
from tests.helpers import THROWN_AWAY, WIPE_OUT, eventually, game_of, squares
from tests.scene.test_study import type_path

pytestmark = pytest.mark.slow


def test_a_tournament_game_is_entered_kept_reviewed_with_others_and_shared(launch, tmp_path):
    others = [game_of(WIPE_OUT, black=name, white="Lee Ann") for name in ("Cy", "Di")]
    (path := tmp_path / "club.pgn").write_text("".join(format_game(game, "pgn") for game in others))
    game = launch()
    game.press("menu", "enter-game")
    game.click(*squares(WIPE_OUT))
    game.press("comment")
    game.type("Never <b>again")
    game.press("comment-done", "details")
    game.type("Bo\tAnn Lee\tParis Open\t2026-12-20\tRound 3")
    game.press("me:white", "keep-game", "menu", "save", "format:html", "with-coach")
    game.wait_for_text("One .html file")
    type_path(game, tmp_path / "round")
    game.wait_for_text("Saved round.html")
    page = (tmp_path / "round.html").read_text("utf-8")
    assert all(text in page for text in ("<h1>Round 3", "Never &lt;b&gt;again", "Coach: blunder", "Paris Open"))

    game.press("menu", "survey", "own:tournament")
    game.wait_for_text("Reviewed 1 of 1 game")
    game.press("back", "menu", "survey", "place:file")
    type_path(game, path)
    game.press("player:Lee Ann")
    game.wait_for_text("Reviewed 2 of 2 games")
    game.press("page:repeats", "repeat:0", "example:1")
    (mistake,) = eventually(lambda: game.marked("CROSS"))
    game.press("open-game")
    assert WIPE_OUT.startswith(game.wait_for_text("Di Black").transcript + mistake)
    game.press("end-visit", "practise")
    game.wait_for_text(f"Find a better move than {mistake}")
    game.ask("go_home")
    game.press("menu", "library")
    game.wait_for_text("Round 3 · Bo against Ann Lee")


def test_a_repertoire_is_edited_exported_and_drilled_to_its_summary(launch, tmp_path):
    game = launch()
    game.press("menu", "study", "tools", "tool:repertoire", "show:white")
    game.click("f5", "d6", "c3", "d3")
    game.press("page:lines")
    game.wait_for_text("f5 d6 c3 d3")
    game.press("export")
    type_path(game, tmp_path / "white")
    game.wait_for_text("Saved white.pgn")
    assert next(read_games(tmp_path / "white.pgn")).transcript == "f5d6c3d3"
    game.press("drill")
    for move in ("f6", "d6", "d3"):
        game.until(lambda seen: seen.playable)
        game.click(move)
    game.press("finish")
    game.wait_for_text("You knew 0 of 1 line")
    assert eventually(lambda: game.marked("STAR")) == ["d6"]


def test_counting_the_best_line_and_a_tournament_game(launch):
    game = launch("--seed", 1)
    game.press("menu", "learn", "endgames", "task:count", "start")
    assert game.wait_for_text("How many discs").text.count("? ") == 3  # both totals, and the question
    game.press("digit:0", "check")
    game.wait_for_text("Not 0")
    game.press("help")
    assert re.search(r"It is ([0-9]+) .* makes \1 ", game.wait_for_text("It is").text)

    game.ask("go_home")
    game.paste(THROWN_AWAY[:96])
    game.press("analysis")
    game.wait_for_text("exact")
    game.press(f"line:{game.listed('line:')[-1]}")
    game.until(lambda seen: "-" not in "".join(seen.rows))
    assert game.transcript == THROWN_AWAY[:96]
    game.press("line:2", "add-line")
    game.wait_for_text("Move 50 of 60")

    game.ask("go_home")
    game.press("new-game", "tournament-game", "start")
    seen = game.wait_for_text("Each side has 20:00")
    assert not {"hint", "undo"} & set(seen.buttons) and not game.marked("DOT")
