"""The rules for many games at once, on numpy arrays.

A set of squares is one number for each row, with a bit for each column. So a set for every game is an array of
`size` rows by `count` games, and a step up or down the board is a slice.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.rules.geometry import DIRECTIONS

Rows = NDArray[Any]

_ROWS_OF_A_STEP = {1: (np.s_[:-1], np.s_[1:]), 0: (np.s_[:], np.s_[:]), -1: (np.s_[1:], np.s_[:-1])}  # from, and to


def rows_of(masks: Sequence[int], size: int) -> Rows:
    full_row = (1 << size) - 1
    by_mask = {mask: [mask >> row * size & full_row for row in range(size)] for mask in set(masks)}
    return np.array([by_mask[mask] for mask in masks], np.uint8 if size <= 8 else np.uint16).T.copy()


def masks_of(rows: Rows) -> list[int]:
    return [int.from_bytes(mask, "little") for mask in np.packbits(squares_of(rows), axis=1, bitorder="little")]


def squares_of(rows: Rows) -> NDArray[np.bool_]:
    """A row for each game, with a column for each square."""
    size, count = rows.shape
    bits = np.unpackbits(np.ascontiguousarray(rows.T).view(np.uint8), bitorder="little")
    return bits.reshape(count, size, -1)[:, :, :size].reshape(count, -1).view(bool)


@cache
def _single_squares(size: int) -> Rows:
    return rows_of([0, *(1 << square for square in range(size * size))], size)


def rows_with(squares: NDArray[np.integer], size: int) -> Rows:
    """One square for each game, or none for a negative number."""
    return _single_squares(size).take(squares + 1, axis=1, mode="clip")


def moves_of(own: Rows, other: Rows) -> Rows:
    moves = np.zeros_like(own)
    for _, onward in _runs(own, other):
        moves |= onward
    empty: Rows = ~(own | other) & (1 << len(own)) - 1
    return moves & empty


def flips_of(own: Rows, other: Rows, placed: Rows) -> Rows:
    flipped = np.zeros_like(placed)
    for run, onward in _runs(placed, other):
        flipped |= run * (np.bitwise_or.reduce(onward & own) != 0).astype(run.dtype)
    return flipped


def _runs(start: Rows, other: Rows) -> Iterator[tuple[Rows, Rows]]:
    """For each direction, the discs of `other` in an unbroken line from `start`, and all squares one step on."""
    for down, right in DIRECTIONS:
        source, target = _ROWS_OF_A_STEP[down]
        run = np.zeros_like(start)
        run[target] = _sideways(start[source], right) & other[target]
        before, after, passable = run[source], run[target], other[target]
        for _ in range(len(start) - 3):
            after |= _sideways(before, right) & passable
        onward = np.zeros_like(start)
        onward[target] = _sideways(before, right)
        yield run, onward


def _sideways(rows: Rows, right: int) -> Rows:
    """A bit may be left beyond the last column, where there is never a disc or an empty square for it to meet."""
    return rows + rows if right > 0 else rows >> 1 if right < 0 else rows
