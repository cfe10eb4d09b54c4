"""Positions with a right answer: the shipped endgames, and a player's own mistakes."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from game.board_manager import Position
from game.coach.features import line_sentence, line_text
from game.coach.review.reasons import outcome_text
from game.engine.analysis import Analysis
from game.gameplay.picture import Mark, Shape
from game.records.formats import board
from game.rules.variant import Variant, standard
from game.support.text import counted
from game.tile import BLACK, parse_square, square_name

GRADES = {"easy": range(4, 7), "medium": range(7, 10), "hard": range(10, 13), "expert": range(13, 17)}  # empty squares
_AS_GOOD_DISCS = 2.0


@dataclass(frozen=True)
class Puzzle:
    variant: Variant
    position: Position
    values: Mapping[int, float]  # of every legal move
    line: tuple[int, ...]  # the best play
    exact: bool = True
    played: int | None = None  # the mistake that was made here
    reason: str = ""  # why it was one

    @classmethod
    def of(
        cls, variant: Variant, position: Position, analysis: Analysis, played: int | None = None, reason: str = ""
    ) -> Puzzle:
        values = {line.move: -float(variant.size**2) if line.loses_early else line.value for line in analysis.lines}
        return cls(variant, position, values, analysis.best.moves, analysis.exact, played, reason)

    @cached_property
    def key(self) -> str:
        text = f"{self.position.cells()} {self.position.turn.id.capitalize()}"
        return f"puzzle-{hashlib.sha256(text.encode()).hexdigest()[:16]}"

    @property
    def task(self) -> str:
        side = self.position.turn.label
        if self.played is None:
            return (
                f"{side} to move and win, with {self.position.empty.bit_count()} squares left. Only one move does it."
            )
        return f"In the game, {side} played {square_name(self.played, self.position.size)} here. Find a better move."

    def marks(self, move: int | None) -> tuple[Mark, ...]:
        return (Mark(self.played, Shape.TILE, "warning"),) if move is None and self.played is not None else ()

    @property
    def best_value(self) -> float:
        return self.values[self.line[0]]

    def accepts(self, move: int) -> bool:
        """A move about as good as the best, which where the values are exact must also keep the result."""
        value, best = self.values[move], self.best_value
        same_result = not self.exact or (value > 0, value < 0) == (best > 0, best < 0)
        return value == best or (move != self.played and best - value <= _AS_GOOD_DISCS and same_result)

    def comment(self, move: int) -> str:
        """On an attempt. It never names the answer to one that fails."""
        name, value = square_name(move, self.position.size), self.values[move]
        if self.accepts(move):
            text = f"{name} is {'the best move' if value == self.best_value else 'about as good as the best move'}"
            return f"{text}, and {outcome_text(value)}." if self.exact else f"{text}."
        if move == self.played and self.reason:
            return f"That is the move from the game. {self.reason}"
        if self.exact and self.best_value > 0 >= value:
            return f"{name} {'only draws' if not value else outcome_text(value)} against the best defence."
        if not self.exact and value == -(self.variant.size**2):
            return f"{name} loses the game within a few moves."
        return f"{name} costs {'' if self.exact else 'about '}{counted(round(self.best_value - value), 'disc')}."

    @property
    def answer(self) -> str:
        name = square_name(self.line[0], self.position.size)
        merit = outcome_text(self.best_value) if self.exact else "is best"
        return f"{name} {merit}: {line_sentence(self.line, self.position.size, 8)}"


def puzzle_line(puzzle: Puzzle) -> str:
    """An OBF line, with the best play as a comment."""
    position, size = puzzle.position, puzzle.position.size
    values = "".join(f" {square_name(move, size)}:{round(value):+};" for move, value in puzzle.values.items())
    return f"{position.cells()} {'X' if position.turn is BLACK else 'O'};{values} % {line_text(puzzle.line, size, 99)}"


@cache
def shipped_puzzles() -> dict[str, list[Puzzle]]:
    """By grade."""
    puzzles = []
    for text in Path(__file__).with_name("puzzles.obf").read_text(encoding="ascii").splitlines():
        position = board.parse_position(text.partition(";")[0])
        assert position is not None
        values = {parse_square(name): float(value) for name, value in re.findall(r"(\w+):([-+0-9]+)", text)}
        puzzles.append(Puzzle(standard(), position, values, tuple(map(parse_square, text.partition("%")[2].split()))))
    return {name: [p for p in puzzles if p.position.empty.bit_count() in empties] for name, empties in GRADES.items()}
