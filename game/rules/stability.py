"""Stable discs: those that can never be flipped again."""

from functools import cache

from game.rules.geometry import geometry
from game.tile import mask_of

_AXES = ((0, 1), (1, 0), (1, 1), (1, -1))


@cache
def _axes(size: int) -> list[tuple[int, int, set[int]]]:
    """For each axis: the step between neighbours, the squares at the end of a line, and the lines."""
    shape = geometry(size)
    axes = []
    for down, right in _AXES:
        rays = [(shape.ray(at, (down, right)), shape.ray(at, (-down, -right))) for at in range(shape.area)]
        ends = mask_of(at for at, (ahead, behind) in enumerate(rays) if not ahead or not behind)
        axes.append((down * size + right, ends, {ahead | behind | 1 << at for at, (ahead, behind) in enumerate(rays)}))
    return axes


def stable_mask(own: int, empty: int, size: int) -> int:
    """A true lower bound: every disc in the set is stable, though a few more may be.

    A disc is safe along an axis if its line is full, or if it has the rim or a stable disc of its own
    colour on one side. It is stable once it is safe along all four.
    """
    anchors = [(step, ends | sum(line for line in lines if not line & empty)) for step, ends, lines in _axes(size)]
    stable = 0
    while True:
        found = own
        for step, anchored in anchors:
            found &= anchored | stable << step | stable >> step  # a shift can wrap only onto a line's end
        if found == stable:
            return stable
        stable = found
