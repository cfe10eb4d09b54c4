"""The patterns that the evaluation reads, and where their weights lie."""

from __future__ import annotations

from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from game.engine.layout import CODE_LANES, FIRST_PATTERN, LANES_A_GROUP, UNUSED_WEIGHT, word_kind
from game.rules.geometry import geometry

Cells = list[tuple[int, int]]  # rows and columns, at most ten so that a code fits in 16 bits


def _block(top: int, left: int, height: int, width: int) -> Cells:
    return [(top + row, left + column) for row in range(height) for column in range(width)]


def _diagonal(left: int, length: int) -> Cells:
    return [(step, left + step) for step in range(length)]


def _shapes(size: int) -> list[Cells]:
    """Each shape is given once, and is read in all its orientations."""
    corner = _block(0, 0, 3, 3)
    triangle = [(row, column) for row in range(4) for column in range(4 - row)]
    if size <= 8:
        edge_with_x_squares = [*_block(0, 0, 1, size), (1, 1), (1, size - 2)]
        rows = [_block(row, 0, 1, size) for row in range(1, size // 2)]
        diagonals = [_diagonal(left, size - left) for left in range(size // 2)]
        return [corner, edge_with_x_squares, *rows, *diagonals, *([triangle, _block(0, 0, 2, 5)] if size > 4 else [])]
    middle = size // 2
    whole_edge = [(0, column) for column in range(size) if size == 10 or column not in (middle - 1, middle)]
    return [
        corner, triangle, whole_edge, _block(0, 0, 2, 4), _block(0, middle - 2, 2, 4), _block(0, 2, 1, size - 4),
        _block(1, middle - 4, 1, 8), _diagonal(0, 8), _block(1, 2, 2, 4), _block(2, 2, 3, 3),
        _block(2, middle - 2, 2, 4), _block(middle - 2, middle - 2, 2, 4),
        [(0, 0), *_block(1, 0, 1, 2), *_block(0, 1, 1, 5)],
    ]  # fmt: skip


class Patterns:
    """The placements for one board size. Get it from `patterns(size)`."""

    def __init__(self, size: int) -> None:
        kind = word_kind(size)
        self.powers = np.zeros((kind.stride * kind.rows, CODE_LANES), np.uint16)
        self.group_offsets = np.full(kind.lanes // LANES_A_GROUP, UNUSED_WEIGHT)
        self.weight_count = FIRST_PATTERN
        self._mirrors: list[tuple[int, list[int]]] = []  # a shape's offset, and how it maps onto itself
        lane = 0
        for shape in _shapes(size):
            squares = [row * size + column for row, column in shape]
            images = [[symmetry[square] for square in squares] for symmetry in geometry(size).symmetries]
            mirrored = [image for image in images[1:] if set(image) == set(squares) and image != squares]
            self._mirrors.append((self.weight_count, [squares.index(at) for at in (mirrored or [squares])[0]]))
            placements = list({frozenset(image): image for image in images}.values())
            for placement in placements * max(1, LANES_A_GROUP // len(placements)):
                for digit, square in enumerate(placement):
                    self.powers[kind.place(square, size), lane] = 3**digit
                self.group_offsets[lane // LANES_A_GROUP] = self.weight_count
                lane += 1
            self.weight_count += 3 ** len(squares)

    @cached_property
    def shared_weight(self) -> NDArray[np.int32]:
        """For each weight, its number among those that are learned: mirror images share one."""
        twin = np.arange(self.weight_count)
        for offset, mirror in self._mirrors:
            codes = np.arange(3 ** len(mirror)).reshape((3,) * len(mirror), order="F")
            twin[offset : offset + codes.size] = offset + codes.transpose(mirror).ravel(order="F")
        is_first = twin >= np.arange(self.weight_count)
        numbers = np.cumsum(is_first) - 1
        return np.where(is_first, numbers, numbers[twin]).astype(np.int32)


@cache
def patterns(size: int) -> Patterns:
    return Patterns(size)
