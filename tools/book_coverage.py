"""How long the games of some files stay in the 8x8 book: `python -m tools.book_coverage FILE...`."""

import sys
from collections.abc import Sequence

from game import Record, read_games, standard
from game.engine.book import shipped_book


def share_in_the_book(games: Sequence[Record], moves: int) -> float:
    """Of the games that go on after so many moves: those for which the book then has moves to offer."""
    book = shipped_book(standard())
    positions = [game.positions[moves] for game in games if len(game.moves) > moves]
    return sum(map(book.has_searched, positions)) / len(positions)


if __name__ == "__main__":
    for path in sys.argv[1:]:
        games = list(read_games(path))
        print(path, *(f"{share_in_the_book(games, moves):.1%} after {moves};" for moves in (12, 16, 20)))
