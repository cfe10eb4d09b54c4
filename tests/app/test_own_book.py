"""A deep analysis of an opening goes into the player's book."""

import pytest

from game import Limit, parse_square, standard
from game.app.analysis_tags import analysis_tags
from game.coach.live import book_analysis, live_analysis
from game.engine.book import Search, shipped_book
from game.people.profiles import FIRST
from tests.app.copy import Copy, two_people
from tests.helpers import THROWN_AWAY, game_of

ODD_LINE = "f5f6f7g7c4f4f3e7f8c5"


@pytest.fixture(autouse=True)
def shallow(monkeypatch):
    monkeypatch.setattr(book_analysis, "_USUAL_DEPTHS", (6, 4))
    monkeypatch.setattr(live_analysis, "_ANALYSIS_LIMIT", Limit(depth=7))


def analysing(moves, copy=None):
    copy = copy or two_people()
    copy.studies.open_game(game_of(moves)).coach.toggle_analysis()
    copy.board.coach.update()
    return copy


def book_of(copy):
    return copy.people.progress().books.of(standard())


def test_analysis_shows_the_books_values_and_marks_them():
    board = analysing("f5d6").board
    values = {line.move: line.value for line in shipped_book(standard()).lines(board.position)}
    shown = board.coach.shown_analysis(board.position)
    assert {line.move: line.value for line in shown.analysis.lines} == values
    assert shown.analysis.best.value == max(values.values()) and len(shown.analysis.best.moves) > 1
    assert {tag.caption for tag in analysis_tags(*shown)} == {"book"}


def test_what_the_book_knows_better_is_left_as_it_is(home):
    copy = analysing("f5d6")
    copy.close()
    assert not book_of(copy).learned and not list(home.rglob("book-*"))


def test_an_analysis_is_carried_back_up_its_line_and_kept():
    game = game_of(ODD_LINE)
    assert not shipped_book(standard()).has_searched(game.positions[-2])
    copy = analysing(ODD_LINE)
    found = copy.board.coach.live.analysis
    assert {tag.caption for tag in analysis_tags(*copy.board.coach.shown_analysis(game.position))} == {"yours"}
    copy.close()
    book = book_of(Copy())
    assert book.lines(game.position)[0].value == found.best.value == book.value(game.position)
    for position, move in zip(game.positions, game.moves, strict=False):
        values = {line.move: line.value for line in book.lines(position)}
        assert values[move] == -book.value(position.move(move)) and book.value(position) == max(values.values())
    assert not shipped_book(standard()).has_searched(game.position)


def test_a_refutation_reaches_the_explorer_at_an_earlier_move():
    copy = two_people()
    line = game_of("f5d6c3").positions

    def value_of_d6():
        rows = copy.collection.findings(standard(), line[1]).rows
        return next(row.value for row in rows if row.counts.move == parse_square("d6"))

    assert abs(value_of_d6()) < 2
    refuted = Search(line[-1], 60, [(move, -20.0) for move in line[-1].find_selectable_tiles()])
    copy.people.progress().books.learn(standard(), line, [refuted])
    assert value_of_d6() == -20


@pytest.mark.parametrize(("moves", "depth"), [(ODD_LINE, 5), (THROWN_AWAY[:60], 7)])
def test_a_shallow_analysis_and_a_middle_game_are_not_kept(monkeypatch, moves, depth):
    monkeypatch.setattr(live_analysis, "_ANALYSIS_LIMIT", Limit(depth=depth))
    copy = analysing(moves)
    shown = copy.board.coach.shown_analysis(copy.board.position)
    assert (shown.analysis.depth, shown.from_the_book, book_of(copy).learned) == (depth, {}, {})


def test_each_player_has_a_book_and_two_copies_add_to_it():
    first, second = two_people(), two_people()
    assert not book_of(second).learned
    other = first.people.profiles.add()
    for copy, moves in ((first, ODD_LINE), (second, ODD_LINE[:-2] + "c3")):
        analysing(moves, copy).close()
    later = Copy()
    assert book_of(later).learned.keys() == book_of(first).learned.keys() | book_of(second).learned.keys()
    assert later.people.current == FIRST and not later.people.progress(other).books.of(standard()).learned


def test_stepping_on_does_not_cost_a_much_deeper_value():
    copy = two_people()
    *line, after = game_of(ODD_LINE).positions
    move = game_of(ODD_LINE).moves[-1]
    books = copy.people.progress().books
    books.learn(standard(), line, [Search(line[-1], 40, [(move, 7.0)])])
    for depth, expected in ((25, -7.0), (41, 3.0)):
        books.learn(standard(), [*line, after], [Search(after, depth, [(after.find_selectable_tiles()[0], 3.0)])])
        assert book_of(copy).value(after) == expected and book_of(copy).lines(after)[0].value == 3


def test_what_is_forgotten_can_be_brought_back_at_once_or_after_a_restart():
    copy = analysing(ODD_LINE)
    learned = dict(book_of(copy).learned)
    copy.people.progress().books.forget(standard())
    assert not book_of(copy).learned and "set aside" in copy.notices.undoables[-1].text
    copy.notices.undo_latest()
    assert book_of(copy).learned == learned != {}
    for _ in range(2):
        copy.people.progress().books.forget(standard())
    books = Copy().people.progress().books
    assert books.has_forgotten(standard()) and not books.of(standard()).learned
    books.bring_back(standard())
    assert book_of(Copy()).learned == learned and not books.has_forgotten(standard())
