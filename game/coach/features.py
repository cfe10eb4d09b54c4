"""The things that a coach points at on a board."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

from game.board_manager import Position
from game.rules.geometry import geometry
from game.tile import PASS, Color, mask_of, square_name


def frontier(position: Position, color: Color) -> int:
    """The discs that touch an empty square."""
    return position.discs(color) & geometry(position.size).neighbours(position.empty)


def regions(position: Position) -> list[int]:
    """The groups of empty squares that touch each other."""
    shape, left, found = geometry(position.size), position.empty, []
    while left:
        region = left & -left
        while (grown := region | shape.neighbours(region) & left) != region:
            region = grown
        found.append(region)
        left ^= region
    return found


@cache
def edges(size: int) -> dict[str, int]:
    """Each edge's squares, by a name that does not depend on how the board is turned."""
    area = size * size
    lines = (range(size), range(area - size, area), range(0, area, size), range(size - 1, area, size))
    return {f"{square_name(line[0], size)}–{square_name(line[-1], size)}": mask_of(line) for line in lines}


def open_corners(position: Position) -> list[int]:
    return [corner for corner in geometry(position.size).corner_squares if position.empty >> corner & 1]


def line_text(moves: Sequence[int], size: int, most: int = 6) -> str:
    return " ".join(square_name(move, size) for move in moves[:most]) + (" …" if len(moves) > most else "")


def line_sentence(moves: Sequence[int], size: int, most: int = 6) -> str:
    """A line that ends a sentence."""
    return line_text(moves, size, most) + ("." if len(moves) <= most else "")


def last_mover(start: Position, moves: Sequence[int], region: int) -> Color | None:
    """Who fills the last square of `region` in a line; None if the line leaves one empty."""
    plies = [ply for ply, move in enumerate(moves) if move != PASS and region >> move & 1]
    if len(plies) < region.bit_count():
        return None
    return start.turn.opponent if plies[-1] % 2 else start.turn
