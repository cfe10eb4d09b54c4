import hashlib

import pytest
from hypothesis import given, strategies

from game import BoardManager, Position, read_games, standard
from game.engine.book import Book, Entry, PackedEntries, Search, book_key, packed, shipped_book
from game.engine.data_files import data_path
from game.opponents.named_openings import read_lines
from game.rules.geometry import geometry, transformed
from tests.helpers import VARIANTS, game_of, random_game, squares
from tools.book_coverage import share_in_the_book


@given(strategies.sampled_from(VARIANTS), strategies.integers(0, 10**6))
def test_a_key_is_as_saved_progress_has_it(variant, seed):
    position = random_game(variant, seed, empties=seed % 12).position
    own, other = position.sides
    least = min((transformed(own, way), transformed(other, way)) for way in geometry(variant.size).symmetries)
    assert book_key(position) == int.from_bytes(hashlib.sha256(repr(least).encode()).digest()[:7])


entries = strategies.builds(
    Entry,
    strategies.integers(-6400, 6400).map(lambda steps: steps / 100),
    strategies.integers(0, 60),
    strategies.booleans(),
    strategies.just(False),
)


@given(strategies.dictionaries(strategies.integers(1, 2**56 - 1), entries))
def test_a_packed_book_reads_back(book):
    read = PackedEntries(packed(book))
    assert dict(read) == book and 0 not in read and 2**56 not in read


def test_a_deeper_search_replaces_a_value_and_is_carried_back():
    start, after_f5, after_d6 = game_of("f5d6").positions
    d6, f6, c3 = squares("d6f6c3")
    book = Book({})
    book.learn(Search(after_f5, 10, [(d6, 0.5), (f6, -1.0)]))
    book.learn(Search(after_f5, 8, [(d6, 9.0)]))
    book.carry_back([start, after_f5])
    assert (book.entry(start), book.value(after_d6)) == (Entry(-0.5, 11, True), -0.5)
    book.learn(Search(after_d6, 12, [(c3, 3.0)]))
    book.carry_back([start, after_f5, after_d6])
    assert [(line.move, line.value) for line in book.lines(after_f5)] == [(f6, -1.0), (d6, -3.0)]
    assert book.value(start) == 1.0


def test_the_book_values_every_move_of_every_named_opening():
    book = shipped_book(standard())
    for moves in read_lines().values():
        for position in BoardManager(Position.start(standard()), moves).positions:
            assert sorted(line.move for line in book.lines(position)) == position.find_selectable_tiles()


@pytest.mark.parametrize(("moves", "least"), [(12, 0.7), (16, 0.4)])
def test_the_book_holds_the_openings_of_a_year_that_it_has_not_seen(corpus, moves, least):
    assert share_in_the_book(list(read_games(corpus / "wthor" / "WTH_2019.wtb")), moves) > least


def test_the_engines_data_stays_under_15_megabytes():
    assert sum(path.stat().st_size for path in data_path(standard(), "").parent.rglob("*.*")) < 15_000_000
