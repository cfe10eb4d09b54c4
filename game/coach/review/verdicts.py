"""The judgement of one move, and of a whole game."""

from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from typing import NamedTuple

from game.board_manager import Position
from game.coach.reasons.catalogue import IDEAS, fault_of, terms_of
from game.coach.reasons.marks import fault_marks, marks_of
from game.coach.reasons.reason import Reason
from game.coach.reasons.wording import Voice, mistake_text, praise_text
from game.engine.analysis import Line
from game.gameplay.picture import Ink, Mark, Shape
from game.records.record import Record
from game.tile import Color, square_name

_LEVEL_DISCS = 2.0  # an estimate nearer to zero than this names no winner
_CLOSE_DISCS = 8.0


class Grade(Enum):
    PRESET = "preset"
    FORCED = "forced"
    BEST = "best"
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


FAULTS: dict[Grade, Ink] = {Grade.INACCURACY: "info", Grade.MISTAKE: "warning", Grade.BLUNDER: "bad"}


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
    praise: Reason | None = None  # what is good about a best move that was not easy to find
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
    def terms(self) -> list[str]:
        """The ideas that a lesson teaches, in its reason or praise. That of the fault is first."""
        reason = self.reason or self.praise
        findings = (fault_of(reason), *reason.findings) if reason else ()
        return terms_of(findings)

    @property
    def is_easy_to_see(self) -> bool:
        """By a beginner: a corner is lost or missed, or the game ends."""
        reason = self.reason
        return reason is not None and (IDEAS[fault_of(reason).idea].is_easy_to_see or reason.misses_a_corner)

    @property
    def misses_a_win(self) -> bool:
        return self.exact and self.best.value > 0 >= self.played.value

    @property
    def marks(self) -> tuple[Mark, ...]:
        """The reason or the praise, drawn on the board after the move."""
        star = Mark(self.best.move, Shape.STAR, "accent")
        if self.reason:
            return (*marks_of(self.reason), self._cross, star)
        return (*marks_of(self.praise), star) if self.praise else ()

    @property
    def marks_without_the_answer(self) -> tuple[Mark, ...]:
        """For a fault that the player may want to try again."""
        return (*fault_marks(self.reason), self._cross) if self.reason else ()

    @property
    def _cross(self) -> Mark:
        return Mark(self.played.move, Shape.CROSS, FAULTS[self.grade])

    def explanation(self, voice: Voice) -> str:
        if self.reason:
            return mistake_text(self.reason, voice)
        return praise_text(self.praise, voice) if self.praise else ""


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
