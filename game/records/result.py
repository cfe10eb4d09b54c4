"""How a game ended, and who won."""

from dataclasses import dataclass
from typing import Literal

from game.board_manager import Position
from game.rules.variant import Variant
from game.tile import BLACK, WHITE, Color

Cause = Literal["time", "forfeit", "resignation", "unstated"]  # a file may say who won, but not how


@dataclass(frozen=True)
class Loss:
    """A game lost off the board."""

    loser: Color
    cause: Cause
    detail: str = ""

    def __str__(self) -> str:
        verbs = {"time": "ran out of time", "forfeit": "forfeits", "resignation": "resigned"}
        verb = verbs.get(self.cause, "lost before the end")
        return f"{self.loser.label} {verb}{': ' + self.detail.rstrip('.') if self.detail else ''}."


@dataclass(frozen=True)
class Result:
    """`black` and `white` are the discs on the board; `margin` is Black's lead by the variant's count, before komi."""

    black: int
    white: int
    winner: Color | None
    margin: int
    explanation: str = ""

    @property
    def headline(self) -> str:
        return f"{self.winner.label} wins" if self.winner else "Draw"

    def __str__(self) -> str:
        return f"Result: Black {self.black}, White {self.white}. {self.headline}. {self.explanation}".rstrip()


def judge(
    variant: Variant,
    position: Position,
    time_left: tuple[float, float] | None = None,
    loss: Loss | None = None,
    komi: float = 0.0,
) -> Result | None:
    """The result of a game that stands at `position`, or None if it goes on."""
    black, white = position.count_pieces()
    if loss:
        winner = loss.loser.opponent
        return Result(black, white, winner, winner * variant.size**2, str(loss))
    if not position.is_over():
        return None
    points = variant.score(black, white)
    margin = points[0] - points[1]
    notes = []
    if variant.black_bonus:
        notes.append(f"Black's bonus of {variant.black_bonus} makes it {points[0]}-{points[1]}.")
    elif points != (black, white):
        notes.append(f"With the empty squares it counts as {points[0]}-{points[1]}.")
    if komi:
        notes.append(f"{'White' if komi > 0 else 'Black'} gets a komi of {abs(komi):g}.")
    leader = BLACK if margin > komi else WHITE if margin < komi else None
    if leader is None and variant.ties_by_clock:
        black_time, white_time = time_left or (0.0, 0.0)
        leader = WHITE if white_time > black_time else BLACK
        reason = "as the clocks are level too" if black_time == white_time else "who has more time left"
        notes.append(f"The tie goes to {leader.label}, {reason}.")
    return Result(black, white, leader, margin, " ".join(notes))
