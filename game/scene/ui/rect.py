"""Rectangles, and the cuts from which every layout is made."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from game.scene.ui.theme import GAP


class Rect(NamedTuple):
    """In points, from the window's top left."""

    x: float
    y: float
    width: float
    height: float

    @classmethod
    def around(cls, x: float, y: float, width: float, height: float) -> Rect:
        return cls(x - width / 2, y - height / 2, width, height)

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre_x(self) -> float:
        return self.x + self.width / 2

    @property
    def centre_y(self) -> float:
        return self.y + self.height / 2

    def contains(self, x: float, y: float) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom

    def centred(self, width: float, height: float) -> Rect:
        return Rect.around(self.centre_x, self.centre_y, width, height)

    def inset(self, sides: float, ends: float | None = None) -> Rect:
        return self.centred(self.width - 2 * sides, self.height - 2 * (sides if ends is None else ends))

    # Each cut returns the piece that was cut off, then the rest.

    def cut_top(self, height: float, gap: float = GAP) -> tuple[Rect, Rect]:
        rest = Rect(self.x, self.y + height + gap, self.width, self.height - height - gap)
        return self._replace(height=height), rest

    def cut_bottom(self, height: float, gap: float = GAP) -> tuple[Rect, Rect]:
        return Rect(self.x, self.bottom - height, self.width, height), self._replace(height=self.height - height - gap)

    def cut_left(self, width: float, gap: float = GAP) -> tuple[Rect, Rect]:
        rest = Rect(self.x + width + gap, self.y, self.width - width - gap, self.height)
        return self._replace(width=width), rest

    def cut_right(self, width: float, gap: float = GAP) -> tuple[Rect, Rect]:
        return Rect(self.right - width, self.y, width, self.height), self._replace(width=self.width - width - gap)

    def columns(self, count: int, gap: float = GAP) -> list[Rect]:
        width = (self.width - gap * (count - 1)) / count
        return [Rect(self.x + index * (width + gap), self.y, width, self.height) for index in range(count)]

    def shared_out(self, widths: Sequence[float], gap: float = GAP) -> list[Rect]:
        """Columns of at least these widths, with what is left over shared evenly."""
        spare = (self.width - gap * (len(widths) - 1) - sum(widths)) / len(widths)
        rest = self
        cells = []
        for width in widths:
            cell, rest = rest.cut_left(width + spare, gap)
            cells.append(cell)
        return cells


class Stack:
    """Hands out the rows of a rectangle from the top down."""

    def __init__(self, rect: Rect) -> None:
        self.rest = rect

    def row(self, height: float, gap: float = GAP) -> Rect:
        row, self.rest = self.rest.cut_top(height, gap)
        return row

    def last_row(self, height: float, gap: float = GAP) -> Rect:
        row, self.rest = self.rest.cut_bottom(height, gap)
        return row

    def fill(self, least_height: float) -> Rect:
        """All that is left. On a page that scrolls, it can be more."""
        return self.row(max(least_height, self.rest.height))

    def grid(self, count: int, least_width: float, height: float, gap: float = GAP) -> list[Rect]:
        """Equal cells, in as few rows as hold them."""
        most_across = max(1, int((self.rest.width + gap) / (least_width + gap)))
        rows = math.ceil(count / most_across)
        return [cell for _ in range(rows) for cell in self.row(height, gap).columns(math.ceil(count / rows), gap)][
            :count
        ]

    def flow(self, widths: Sequence[float], height: float, gap: float = GAP) -> list[Rect]:
        """Cells of at least these widths, which run on into further rows as words do."""
        rows: list[list[float]] = []
        for width in widths:
            if not rows or sum(rows[-1]) + gap * len(rows[-1]) + width > self.rest.width:
                rows.append([])
            rows[-1].append(width)
        return [cell for row in rows for cell in self.row(height, gap).shared_out(row, gap)]

    @contextmanager
    def columns(self, count: int, least_width: float, gap: float = 3 * GAP) -> Iterator[list[Stack]]:
        """Side by side where there is room, and otherwise each below the last. Draw them in their order."""
        if self.rest.width < count * least_width + (count - 1) * gap:
            yield [self] * count
            return
        stacks = [Stack(column) for column in self.rest.columns(count, gap)]
        yield stacks
        self.row(max(stack.rest.y for stack in stacks) - self.rest.y, gap=0)
