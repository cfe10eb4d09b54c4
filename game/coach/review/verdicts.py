"""Grades a game's moves by the discs that each loses, and sums it up."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum
from functools import cached_property
from statistics import median
from threading import Event
from typing import NamedTuple, Self

from game.board_manager import Position
from game.coach.reasons.explain import explain_mistake
from game.coach.reasons.facts import Fact, Reason
from game.coach.reasons.lookahead import Lookahead
from game.coach.reasons.praise import early_win, merit_of
from game.coach.reasons.simplify import simplified
from game.coach.reasons.wording import STARRED, THIS_MOVE, marks_of, say, terms_of
from game.engine.analysis import Analysis, Line
from game.engine.engine import Engine
from game.engine.limit import Limit
from game.gameplay.picture import Ink, Mark, Shape
from game.records.record import Record
from game.tile import PASS, Color, move_number, square_name

_LEVEL_DISCS = 2.0  # an estimate nearer to zero than this names no winner
_CLOSE_DISCS = 8.0
_PRAISED_DISCS = 3.0
_ROUGH_DISCS = 7.0  # the cause of a larger loss shows in a shallower search
_NODES_A_MOVE, _SPARE_NODES = 150_000, 1_500_000  # a review that stays within these is not hurried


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


def review_limit(position: Position, hurried: bool = False) -> Limit:
    """A depth and no time, so that a game gets the same review on every machine."""
    depth, exact_from = {10: (10, 18), 12: (8, 18)}.get(position.size, (12 if hurried else 16, 20))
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
    praise: Fact | None = None  # what is good about a best move that was not easy to find
    lead_over_others: float = 0.0  # of a praised move, in discs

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
    def facts(self) -> tuple[Fact, ...]:
        return self.reason.facts if self.reason else (self.praise,) if self.praise else ()

    @property
    def terms(self) -> list[str]:
        return terms_of(self.facts)

    @property
    def marks(self) -> tuple[Mark, ...]:
        """The reason or the praise, drawn on the board after the move."""
        if self.reason:
            cross = Mark(self.played.move, Shape.CROSS, FAULTS[self.grade])
            others = (mark for mark in self.fault_marks if (mark.square, mark.shape) != (self.best.move, Shape.TILE))
            return (*others, cross, Mark(self.best.move, Shape.STAR, "accent"))
        star = Mark(self.best.move, Shape.STAR, "accent")
        return (*marks_of(self.facts, self.color, False), star) if self.praise else ()

    @property
    def marks_without_the_answer(self) -> tuple[Mark, ...]:
        """For a fault that the player may want to try again."""
        faults = marks_of(self.reason.fault, self.color, True) if self.reason else ()
        others = (mark for mark in faults if mark.square != self.best.move)
        return (*others, Mark(self.played.move, Shape.CROSS, FAULTS[self.grade]))

    @property
    def fault_marks(self) -> tuple[Mark, ...]:
        """Where the fault names nothing to point at, the advice does."""
        reason = self.reason
        return marks_of(reason.fault, self.color, True) or marks_of(reason.advice, self.color, False) if reason else ()

    @property
    def misses_a_win(self) -> bool:
        return self.exact and self.best.value > 0 >= self.played.value

    def worded(self, plain: bool) -> Self:
        """For plain words, with less to its reason."""
        if not plain or not self.reason:
            return self
        return replace(self, reason=simplified(self.reason, self.position, self.played.move, self.best.move))

    def explanation(self, plain: bool = False, on_a_board: bool = False, is_you: bool = False) -> str:
        """For a beginner `on_a_board`, the moves are pointed at and not named."""
        return self._say(self.worded(plain).facts, plain, on_a_board, is_you)

    def fault_text(self, plain: bool, is_you: bool) -> str:
        """The half of the explanation that keeps the better move secret."""
        reason = self.worded(plain).reason
        return self._say(reason.fault if reason else (), plain, True, is_you)

    def advice_text(self, plain: bool, is_you: bool) -> str:
        reason = self.worded(plain).reason
        return self._say(
            (reason and reason.advice) or (Fact("better", self.color, self.best.move),), plain, True, is_you
        )

    def _say(self, facts: tuple[Fact, ...], plain: bool, on_a_board: bool, is_you: bool) -> str:
        pointers = {self.best.move: STARRED, self.played.move: THIS_MOVE} if plain and on_a_board else {}
        return say(facts, self.position.size, plain, self.color, pointers, is_you)


def grade_move(position: Position, move: int, analysis: Analysis, ply: int = 0, number: int = 0) -> Verdict:
    """A verdict with no reason yet. `analysis` must hold a value for `move`."""
    played = analysis.line_for(move)
    assert played is not None
    misses_early_win = analysis.best.wins_early and not played.wins_early
    is_as_good = played.value == analysis.best.value and not played.loses_early and not misses_early_win
    best = played if is_as_good else analysis.best
    loss = max(0, best.value - played.value) / max(1, position.size / 8)  # a large board has more discs to lose
    grade = next(grade for grade, least in _MIN_LOSS.items() if loss >= least)
    if position.selectable.bit_count() == 1:
        grade = Grade.FORCED
    elif played.loses_early:
        grade = Grade.BLUNDER  # it loses the game, however few discs it costs
    elif misses_early_win and grade not in FAULTS:
        grade = Grade.INACCURACY  # it gives up a certain win for a likely one
    elif analysis.exact and best.value >= 0 and best.value > played.value <= 0 and grade is not Grade.BLUNDER:
        grade = Grade.MISTAKE  # it changes the result, however little it costs
    return Verdict(ply, number, position, played, best, analysis.exact, grade)


def explained(engine: Engine, verdict: Verdict, hurried: bool = False) -> Verdict:
    """With the reason for a fault, or the merit of a good find. It is quickest just after the position's analysis."""
    position = verdict.position
    more_plies = -2 if hurried or not 0 < verdict.loss < _ROUGH_DISCS else 0
    look = Lookahead(engine.prober(), position.size, verdict.exact, more_plies)
    if verdict.grade in FAULTS:
        reason = explain_mistake(look, position, verdict.played, verdict.best)
        if reason.kind == "line" and not hurried:  # a shallow value may have made a poorer move pass for a good one
            look = Lookahead(engine.prober(), position.size, verdict.exact, more_plies + 2)
            reason = explain_mistake(look, position, verdict.played, verdict.best)
        return replace(verdict, reason=reason)
    if verdict.grade is Grade.BEST:
        look.learn(position, verdict.played)
        losses = [loss for other, loss in look.losses(position).items() if other != verdict.played.move]
        if (lead := (losses[0] + median(losses)) / 2) >= _PRAISED_DISCS:
            praise = early_win(position, verdict.played) or merit_of(look, position, verdict.played.move)
            return replace(verdict, praise=praise, lead_over_others=lead)
    return verdict


def judge_game(engine: Engine, game: Record, stop: Event) -> Iterator[Verdict]:
    """A verdict for each disc placed, until stopped. A wild game has many more moves to search, and gets less depth."""
    nodes = 0
    for ply, (position, move) in enumerate(zip(game.positions, game.moves, strict=False)):
        if move == PASS:
            continue
        number = move_number(game.moves, ply + 1)
        preset = ply < game.preset
        only = [move] if preset else []
        hurried = position.size == 8 and nodes > _SPARE_NODES + _NODES_A_MOVE * number
        analysis = engine.analyse(position, review_limit(position, hurried), also=[move], only=only, stop=stop)
        nodes += analysis.nodes
        if stop.is_set():
            return
        if preset:
            yield Verdict(ply, number, position, analysis.best, analysis.best, analysis.exact, Grade.PRESET)
        else:
            yield explained(engine, grade_move(position, move, analysis, ply, number), hurried)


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

    def summary(self, color: Color) -> Summary:
        own = [v for v in self.verdicts if v.color is color and v.grade not in (Grade.PRESET, Grade.FORCED)]
        grades = {grade: sum(verdict.grade is grade for verdict in own) for grade in (Grade.BEST, *FAULTS)}
        return Summary(len(own), sum(verdict.loss for verdict in own), grades)

    @cached_property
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
            before = _sign(verdict.best.value, verdict.exact)
            final = outcome * verdict.color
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
