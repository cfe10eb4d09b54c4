"""The patterns that the evaluation reads, and how their features are numbered."""

from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from game.engine.layout import ACCESS_LANES, CODE_LANES, FIRST_PATTERN, LANES_A_GROUP, NO_FEATURE, word_kind
from game.rules.geometry import geometry

Cells = list[tuple[int, int]]  # rows and columns, at most ten so that a code fits in 16 bits


def _block(top: int, left: int, height: int, width: int) -> Cells:
    return [(top + row, left + column) for row in range(height) for column in range(width)]


def _diagonal(left: int, length: int) -> Cells:
    return [(step, left + step) for step in range(length)]


def _triangle(side: int) -> Cells:
    return [(row, column) for row in range(side) for column in range(side - row)]


def _disc_shapes(size: int) -> list[Cells]:
    """Each shape is given once, and is read in all its orientations."""
    corner = _block(0, 0, 3, 3)
    triangle = _triangle(4)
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


def _access_shapes(size: int) -> list[Cells]:
    """Who can play where: round a corner, and along the middle of an edge."""
    return [_triangle(3), _block(0, size // 2 - 2, 2, 4)]


class Patterns:
    """The placements for one board size. Get it from `patterns(size)`."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._kind = word_kind(size)
        self.feature_count = FIRST_PATTERN
        self.group_starts = np.full(self._kind.groups, NO_FEATURE)
        self._mirrors: list[tuple[int, int, list[int]]] = []  # a shape's first feature, its base, and its mirror image
        self.powers = self._place(_disc_shapes(size), base=3, lanes=CODE_LANES, first_lane=0)
        by_square = self._place(_access_shapes(size), base=4, lanes=ACCESS_LANES, first_lane=self._kind.lanes)
        bits = np.arange(256)[:, None] >> np.arange(8) & 1
        self.access_powers = (bits @ by_square.reshape(-1, 8, ACCESS_LANES)).reshape(-1, ACCESS_LANES)

    def _place(self, shapes: list[Cells], base: int, lanes: int, first_lane: int) -> NDArray[np.uint16]:
        """Give each shape its features and its lanes. Returns what each square adds to each lane's code."""
        powers = np.zeros((self._kind.stride * self._kind.rows, lanes), np.uint16)
        lane = 0
        for shape in shapes:
            squares = [row * self._size + column for row, column in shape]
            images = [[symmetry[square] for square in squares] for symmetry in geometry(self._size).symmetries]
            mirrored = [image for image in images[1:] if set(image) == set(squares) and image != squares]
            self._mirrors.append((self.feature_count, base, [squares.index(at) for at in (mirrored or [squares])[0]]))
            placements = list({frozenset(image): image for image in images}.values())
            for placement in placements * max(1, LANES_A_GROUP // len(placements)):
                for digit, square in enumerate(placement):
                    powers[self._kind.place(square, self._size), lane] = base**digit
                self.group_starts[(first_lane + lane) // LANES_A_GROUP] = self.feature_count
                lane += 1
            self.feature_count += base ** len(squares)
        return powers

    @cached_property
    def learned_as(self) -> NDArray[np.int32]:
        """For each feature, its number among those that are learned: mirror images share one."""
        twin = np.arange(self.feature_count)
        for start, base, mirror in self._mirrors:
            codes = np.arange(base ** len(mirror)).reshape((base,) * len(mirror), order="F")
            twin[start : start + codes.size] = start + codes.transpose(mirror).ravel(order="F")
        is_first = twin >= np.arange(self.feature_count)
        numbers = np.cumsum(is_first) - 1
        return np.where(is_first, numbers, numbers[twin]).astype(np.int32)


@cache
def patterns(size: int) -> Patterns:
    return Patterns(size)
