"""Grades a game's moves by the discs that each loses, and sums it up."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from threading import Event
from typing import TYPE_CHECKING, NamedTuple

from game.board_manager import Position
from game.coach.review.reasons import Reason, explain_mistake
from game.engine.analysis import Analysis, Line
from game.engine.limit import Limit
from game.gameplay.narrator import move_number
from game.gameplay.picture import Ink, Mark, Shape
from game.records.record import Record
from game.tile import PASS, Color, square_name

if TYPE_CHECKING:
    from game.engine.engine import Engine

_LEVEL_DISCS = 2.0  # an estimate nearer to zero than this names no winner
_CLOSE_DISCS = 8.0
WORST_MOVES = 3


class Grade(Enum):
    PRESET = "preset"
    FORCED = "forced"
    BEST = "best"
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


FAULTS: dict[Grade, Ink] = {Grade.INACCURACY: "info", Grade.MISTAKE: "warning", Grade.BLUNDER: "bad"}
_MIN_LOSS = {Grade.BLUNDER: 10, Grade.MISTAKE: 5, Grade.INACCURACY: 2, Grade.GOOD: 0.25, Grade.BEST: 0}


def review_limit(position: Position) -> Limit:
    """A depth and no time, so that a game gets the same review on every machine."""
    depth, exact_from = {10: (10, 18), 12: (8, 18)}.get(position.size, (16, 20))
    empties = position.empty.bit_count()
    return Limit(depth=None if empties <= exact_from else depth)


@dataclass(frozen=True)
class Verdict:
    """The judgement of the move that is played in `position`. The lines' values are for its mover."""

    ply: int
    number: int
    position: Position
    played: Line
    best: Line
    exact: bool
    grade: Grade
    reason: Reason | None = None

    @property
    def color(self) -> Color:
        return self.position.turn

    @property
    def loss(self) -> float:
        return 0.0 if self.grade is Grade.PRESET else max(0.0, self.best.value - self.played.value)

    @property
    def black_lead(self) -> float:
        """After the move."""
        return self.color * self.played.value + 0.0

    @property
    def name(self) -> str:
        """As in `23. White g7`."""
        return f"{self.number}. {self.color.label} {square_name(self.played.move, self.position.size)}"

    @property
    def marks(self) -> tuple[Mark, ...]:
        """The reason, drawn on the board after the move."""
        if not self.reason:
            return ()
        both = (Mark(self.played.move, Shape.CROSS, FAULTS[self.grade]), Mark(self.best.move, Shape.STAR, "good"))
        return (*self.reason.marks, *both)


def judge_move(position: Position, move: int, analysis: Analysis, ply: int = 0, number: int = 0) -> Verdict:
    """`analysis` must hold a value for `move`."""
    played = analysis.line_for(move)
    assert played is not None
    best = played if played.value == analysis.best.value and not played.loses_early else analysis.best
    loss = max(0, best.value - played.value) / max(1, position.size / 8)  # a large board has more discs to lose
    grade = next(grade for grade, least in _MIN_LOSS.items() if loss >= least)
    if position.selectable.bit_count() == 1:
        grade = Grade.FORCED
    elif played.loses_early:
        grade = Grade.BLUNDER  # it loses the game, however few discs it costs
    elif analysis.exact and best.value >= 0 and best.value > played.value <= 0 and grade is not Grade.BLUNDER:
        grade = Grade.MISTAKE  # it changes the result, however little it costs
    reason = explain_mistake(position, played, best, analysis.exact) if grade in FAULTS else None
    return Verdict(ply, number, position, played, best, analysis.exact, grade, reason)


def judge_game(engine: Engine, game: Record, stop: Event) -> Iterator[Verdict]:
    """A verdict for each disc placed, until stopped."""
    for ply, (position, move) in enumerate(zip(game.positions, game.moves, strict=False)):
        if move == PASS:
            continue
        number, preset = move_number(game.moves, ply + 1), ply < game.preset
        only = [move] if preset else []
        analysis = engine.analyse(position, review_limit(position), also=[move], only=only, stop=stop)
        if stop.is_set():
            return
        if preset:
            yield Verdict(ply, number, position, analysis.best, analysis.best, analysis.exact, Grade.PRESET)
        else:
            yield judge_move(position, move, analysis, ply, number)


class Summary(NamedTuple):
    choices: int  # moves that were neither preset nor forced
    loss: float
    grades: dict[Grade, int]

    @property
    def loss_a_move(self) -> float:
        return self.loss / max(1, self.choices)


@dataclass(frozen=True)
class Review:
    game: Record
    verdicts: tuple[Verdict, ...] = ()

    @property
    def complete(self) -> bool:
        return len(self.verdicts) == self.game.discs_placed

    def verdict_at(self, ply: int) -> Verdict | None:
        return next((verdict for verdict in self.verdicts if verdict.ply == ply), None)

    def summary(self, color: Color) -> Summary:
        own = [v for v in self.verdicts if v.color is color and v.grade not in (Grade.PRESET, Grade.FORCED)]
        grades = {grade: sum(verdict.grade is grade for verdict in own) for grade in (Grade.BEST, *FAULTS)}
        return Summary(len(own), sum(verdict.loss for verdict in own), grades)

    def worst(self, colors: list[Color]) -> list[Verdict]:
        """The moves most worth a second try: those that changed the result, then the costliest."""
        deciding, faults = self.deciding_move, [v for v in self.verdicts if v.reason and v.color in colors]
        return sorted(faults, key=lambda verdict: (verdict is not deciding, -verdict.loss))[:WORST_MOVES]

    @property
    def deciding_move(self) -> Verdict | None:
        """The last mistake that changed the result, or else the loser's costliest while the game was close."""
        if not self.verdicts or not self.complete:
            return None
        last = self.verdicts[-1]
        outcome = _sign(last.black_lead, last.exact or self.game.position.is_over())
        if not outcome and not last.exact:
            return None
        slips = []
        for verdict in reversed(self.verdicts):
            before, final = _sign(verdict.best.value, verdict.exact), outcome * verdict.color
            if verdict.grade in (Grade.MISTAKE, Grade.BLUNDER) and verdict.played.value <= 0:
                if before > final or (final < 0 and not verdict.loss):  # one that costs no disc is an early loss
                    return verdict
                if final < 0 and not verdict.exact and verdict.best.value >= -_CLOSE_DISCS:
                    slips.append(verdict)
            if _sign(verdict.black_lead, verdict.exact) == -outcome != 0 or (verdict.exact and before < final):
                break  # what came earlier was made good again
        return max(slips, key=lambda verdict: verdict.loss, default=None)

    @property
    def turning_point(self) -> str:
        if deciding := self.deciding_move:
            square = square_name(deciding.played.move, self.game.variant.size)
            move = f"{deciding.color.label}'s {square}, at move {deciding.number},"
            return f"{move} decided the game." if self.game.result else f"{move} is the turning point so far."
        return "No single move decided the game." if self.game.result else "There is no turning point yet."


def _sign(value: float, exact: bool) -> int:
    return 0 if not value or (not exact and abs(value) < _LEVEL_DISCS) else 1 if value > 0 else -1
