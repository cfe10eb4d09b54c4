"""Counting, the best line, and tournament games."""

import re
from dataclasses import replace

import pytest

from game.app.listing import LibraryListing
from game.gameplay.start_list import add_start_list
from game.support.errors import IllegalMoveError, OthelloError
from game.tile import PASS
from tests.app.copy import Copy, two_people
from tests.helpers import WIPE_OUT, game_of, lines_of, run, solved_margin, squares


def counting():
    copy = Copy()
    copy.courses.endgame(6, from_database=False, is_counting=True)
    copy.update(0)
    return copy.rooms.current.attempt


def test_a_count_can_be_tried_again_before_the_answer_shows():
    attempt = counting()
    line = attempt.game
    count = line.position.discs(attempt.side).bit_count()
    assert attempt.side * line.result.margin == solved_margin(line.variant, line.start)
    assert [tag.square for tag in attempt.tags] == [move for move in line.moves if move != PASS]
    with pytest.raises(IllegalMoveError, match="in your head"):
        attempt.play(line.moves[0])
    for text in ("", "x", "65", "-1", "²³⁴", "9" * 5000):
        with pytest.raises(OthelloError, match="from 0 to 64"):
            attempt.answer(text)
    attempt.answer(str(count + 1))
    assert attempt.is_asking and not attempt.replay and not re.search("[0-9]", attempt.feedback.text)
    attempt.answer(f" {count} ")
    first, *changes = map(int, re.findall(r"(?:with |: )([-+]?[0-9]+)", attempt.feedback.text))
    assert (first + sum(changes), attempt.replay.moves, attempt.feedback.is_bad_news) == (count, line.moves, False)


def test_a_best_line_is_added_as_one_change():
    copy = two_people()
    study = copy.studies.enter()
    copy.click("f5d6").board.go_to(1)
    study.add_line(tuple(squares("f6e6f4")), shown=2)
    assert (copy.shown, copy.transcripts, "f5f6e6f4" in copy.lines) == ("f5f6e6", ["f5d6"], True)
    study.undo()
    assert lines_of(study.document.record) == {"", "f5", "f5d6"}


def tournament_game(**choices):
    copy = two_people()
    copy.matchmaker.new_game(replace(copy.matchmaker.choices.settings, tournament_game=True, **choices))
    return copy


def test_a_tournament_game_has_a_clock_and_no_help_even_after_a_restart():
    tournament_game().click(WIPE_OUT[:4]).close()
    copy = Copy(resume=True)
    play = copy.play
    assert play.time_left == (1200, 1200) and not (play.picture().show_legal or play.picture().show_flips)
    assert "from the usual start" in play.tournament_rules
    helps = [play.undo, play.coach.ask_for_hint, play.coach.toggle_analysis, copy.review, copy.studies.enter]
    helps += [lambda: copy.matchmaker.open_game(game_of(WIPE_OUT[:4]), only_to_look=True), lambda: copy.lab.watch(play)]
    for ask in (*helps, lambda: copy.studies.open_position(game_of("")), lambda: copy.studies.visit(game_of("f5"), 1)):
        with pytest.raises(OthelloError, match="tournament game"):
            ask()
    copy.click(WIPE_OUT[4:6]).play.go_to(1)
    play.advance(5)
    assert play.time_left == (1200, 1195)
    play.back_to_game()
    copy.click(WIPE_OUT[6:]).reviewed()
    assert not copy.standing().encounters[0].advantage
    copy.matchmaker.play_again()
    assert copy.play.is_tournament_game and copy.matchmaker.choices.filled_in.tournament_game


def test_a_tournament_game_says_that_its_opening_was_drawn(tmp_path):
    (path := tmp_path / "starts.txt").write_text("f5d6c3d3\n")
    add_start_list(Copy().store, path)
    copy = tournament_game(listed=True, clock=600)
    assert "10:00" in copy.play.tournament_rules and "drawn from a list: f5 d6 c3 d3." in copy.play.tournament_rules
    copy.click("c4").close()
    assert "opening drawn from a list" in LibraryListing({}).row(1, Copy().saved[0]).event


def test_the_constant_asks_for_a_tournament_game_in_the_console_too(home):
    home.mkdir()
    (home / "constants.py").write_text("TOURNAMENT_GAME = True")
    said = run("console", "--white", "human", typed="f5\nhint\nundo\n").stdout
    assert "Each side has 20:00" in said and "no hints and no analysis" in said and "Moves:" not in said
