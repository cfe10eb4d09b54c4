"""A key for every position of many games at once. Positions that differ by a turn or a mirror share a key.

Each square has an arbitrary number. A board's sum adds those of Black's discs and takes off White's, and its key is
the least sum among its mirror images. Keys are stored, so they must never change.
"""

import hashlib
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.board_manager import Position
from game.records.record import Record
from game.rules.geometry import geometry
from game.rules.rows import Rows, flips_of, rows_of, rows_with
from game.rules.variant import Variant

END = -2  # in place of a move, at a game's last position
_KEY_BITS = 45  # of each square's number
_WAY_BITS = 3


class Keyed(NamedTuple):
    """One row for each game that is still going at a ply."""

    games: NDArray[np.intp]
    keys: NDArray[np.int64]
    ways: NDArray[np.int64]  # the symmetry that gives the key
    moves: NDArray[np.int16]


@cache
def _number(*name: object) -> int:
    return int.from_bytes(hashlib.sha256(" ".join(map(str, name)).encode()).digest()[:8]) >> 64 - _KEY_BITS


@cache
def _row_sums(size: int) -> NDArray[np.int64]:
    """By row, its discs and symmetry."""
    numbers = np.array([_number(size, square) for square in range(size * size)], np.int64)
    by_square = numbers[np.array(geometry(size).symmetries).T].reshape(size, size, -1)
    has_disc = np.arange(1 << size)[:, None] >> np.arange(size) & 1
    return np.asarray(has_disc @ by_square)


def _sums(own: Rows, other: Rows, turns: NDArray[np.int64], variant: Variant) -> NDArray[np.int64]:
    """By symmetry and game."""
    tables = _row_sums(variant.size)
    sums = np.full((len(turns), tables.shape[2]), _number(variant.key), np.int64)
    for table, own_row, other_row in zip(tables, own, other, strict=True):
        sums += table.take(own_row, axis=0)
        sums -= table.take(other_row, axis=0)
    return np.ascontiguousarray(sums.T) * turns


def key_of(variant: Variant, position: Position) -> tuple[int, list[int]]:
    """The key, and the symmetries that give it: several, if the position is symmetrical itself."""
    own, other = (rows_of([discs], variant.size) for discs in position.sides)
    sums = _sums(own, other, np.array([position.turn], np.int64), variant)
    return int(sums.min()), np.flatnonzero(sums == sums.min()).tolist()


def keys_by_ply(variant: Variant, games: Sequence[Record]) -> Iterator[Keyed]:
    moves = np.full((len(games), max(len(game.moves) for game in games) + 1), END, np.int16)
    for row, game in zip(moves, games, strict=True):
        row[: len(game.moves)] = game.moves
    going = np.arange(len(games))
    own, other = (rows_of(side, variant.size) for side in zip(*(game.start.sides for game in games), strict=True))
    turns = np.array([game.start.turn for game in games], np.int64)
    ways = np.arange(1 << _WAY_BITS)[:, None]
    for column in moves.T:
        least = (_sums(own, other, turns, variant) << _WAY_BITS | ways).min(axis=0)  # its way comes along with it
        played = column[going]
        yield Keyed(going, least >> _WAY_BITS, least & (1 << _WAY_BITS) - 1, played)
        if not (goes_on := played != END).all():
            going, own, other, turns, played = (at.compress(goes_on, -1) for at in (going, own, other, turns, played))
        placed = rows_with(played, variant.size)
        flipped = flips_of(own, other, placed)
        own, other = other ^ flipped, own | flipped | placed
        turns = -turns
