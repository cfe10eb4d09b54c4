"""The named openings: what `otto` and the middle levels open with, and the name that is shown during play."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from game.board_manager import Position
from game.rules.geometry import geometry
from game.rules.variant import standard
from game.support.text import searchable
from game.tile import parse_square

_FILLER_WORDS = {"opening", "variation", "the"}


class Opening(NamedTuple):
    name: str
    other_names: list[str]
    moves: list[int]

    def is_called(self, text: str, exactly: bool = False) -> bool:
        """By any of its names. Unless `exactly`, that has only to contain each word."""
        words = _words(text)
        names = map(_words, (self.name, *self.other_names))
        return words in names if exactly else any(all(word in " ".join(name) for word in words) for name in names)


def _words(name: str) -> list[str]:
    words = re.findall(r"\w+", searchable(name).replace("'", ""))
    return [word for word in words if word not in _FILLER_WORDS]


def read_openings() -> list[Opening]:
    openings: dict[str, Opening] = {}
    for line in Path(__file__).with_suffix(".txt").read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            names, _, recipe = line.partition(": ")
            name, *other_names = names.split(" / ")
            parent, _, moves = recipe.rpartition(" + ")
            earlier = openings[parent].moves if parent else []
            openings[name] = Opening(name, other_names, earlier + [parse_square(move) for move in moves.split()])
    return list(openings.values())


def read_lines() -> dict[str, list[int]]:
    return {opening.name: opening.moves for opening in read_openings()}


@cache
def _index() -> tuple[dict[tuple[int, int], str], dict[tuple[int, int], Counter[int]]]:
    """Names and replies, keyed by the mover's and the opponent's discs, so that either colour may start."""
    names = {}
    replies = defaultdict[tuple[int, int], Counter[int]](Counter)
    start = Position.start(standard())
    lines = read_lines()
    for symmetry in geometry(start.size).symmetries:
        for name, moves in lines.items():
            position = start.transformed(symmetry)
            for move in moves:
                replies[position.sides][symmetry[move]] += 1
                position = position.move(symmetry[move])
            names[position.sides] = name
    return names, dict(replies)


def lines_after(position: Position) -> Mapping[int, int]:
    """The moves that stay in a named opening, each with how many named lines go through it."""
    return _index()[1].get(position.sides, {}) if position.size == 8 else {}


def book_moves(position: Position) -> list[int]:
    return sorted(lines_after(position))


def opening_name(positions: Sequence[Position]) -> str:
    """The name of the last named position that a game went through, or an empty string."""
    if positions[0].size != 8:
        return ""
    names = _index()[0]
    return next((names[position.sides] for position in reversed(positions) if position.sides in names), "")
