"""A key for every position of many games at once. Positions that differ by a turn or a mirror share a key.

Replaying a whole database move by move in Python takes minutes, so the games are played side by side in arrays.
"""

import hashlib
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.board_manager import Position
from game.records.record import Record
from game.rules.geometry import DIRECTIONS, geometry
from game.rules.variant import Variant
from game.tile import PASS, Color, Tile, squares_in

END = -2  # in place of a move, at a game's last position
_KEY_BITS = 45  # of each square's number. Sums of them are still exact as floats, which multiply fastest


class Keyed(NamedTuple):
    """One row for each game that is still going at a ply."""

    games: NDArray[np.intp]
    keys: NDArray[np.int64]
    ways: NDArray[np.intp]  # the symmetry that gives the key
    moves: NDArray[np.int16]


def _number(*name: object) -> int:
    return int.from_bytes(hashlib.sha256(" ".join(map(str, name)).encode()).digest()[:8]) >> 64 - _KEY_BITS


@cache
def _square_numbers(size: int) -> NDArray[np.float64]:
    """By square and symmetry."""
    numbers = np.array([_number(size, square) for square in range(size * size)], np.float64)
    return np.asarray(numbers[np.array(geometry(size).symmetries).T])


@cache
def _rays(size: int) -> NDArray[np.intp]:
    """By square, direction and distance. Beyond the rim lies one more cell, which is always empty."""
    rays = np.full((size * size, len(DIRECTIONS), size), size * size)
    for square in range(size * size):
        row, column = Tile.at(square, size)
        for way, (down, right) in enumerate(DIRECTIONS):
            tiles = [Tile(row + step * down, column + step * right) for step in range(1, size)]
            found = [tile.square(size) for tile in tiles if tile.is_on_board(size)]
            rays[square, way, : len(found)] = found
    return rays


@cache
def _cells(position: Position) -> NDArray[np.int8]:
    cells = np.zeros(position.size**2 + 1, np.int8)
    for color in Color:
        cells[list(squares_in(position.discs(color)))] = color
    return cells


def _all_keys(variant: Variant, boards: NDArray[np.int8], turns: NDArray[np.int8]) -> NDArray[np.int64]:
    sums = boards[:, :-1].astype(np.float64) @ _square_numbers(variant.size)
    return sums.astype(np.int64) + turns[:, None].astype(np.int64) * _number(variant.key)


def key_of(variant: Variant, position: Position) -> tuple[int, list[int]]:
    """The key, and the symmetries that give it: several, if the position is symmetrical itself."""
    (keys,) = _all_keys(variant, _cells.__wrapped__(position)[None], np.array([position.turn], np.int8))
    return int(keys.min()), np.flatnonzero(keys == keys.min()).tolist()


def keys_by_ply(variant: Variant, games: Sequence[Record]) -> Iterator[Keyed]:
    moves = np.full((len(games), max(len(game.moves) for game in games) + 1), END, np.int16)
    for row, game in zip(moves, games, strict=True):
        row[: len(game.moves)] = game.moves
    going = np.arange(len(games))
    boards = np.array([_cells(game.start) for game in games])
    turns = np.array([game.start.turn for game in games], np.int8)
    _cells.cache_clear()
    for column in moves.T:
        keys = _all_keys(variant, boards, turns)
        played = column[going]
        yield Keyed(going, keys.min(1), keys.argmin(1), played)
        going, boards, turns, played = (part[played != END] for part in (going, boards, turns, played))
        (placing,) = np.nonzero(played != PASS)
        _place(boards, placing, played[placing], turns[placing], _rays(variant.size))
        turns = -turns


def _place(
    boards: NDArray[np.int8],
    rows: NDArray[np.intp],
    squares: NDArray[np.int16],
    turns: NDArray[np.int8],
    rays: NDArray[np.intp],
) -> None:
    places = rays[squares] + (rows * boards.shape[1])[:, None, None]
    seen = boards.take(places) * turns[:, None, None]
    length = (seen != -1).argmax(2)[..., None]
    is_flipped = (np.arange(seen.shape[2]) < length) & (np.take_along_axis(seen, length, 2) == 1)
    boards.ravel()[places[is_flipped]] *= -1
    boards[rows, squares] = turns
