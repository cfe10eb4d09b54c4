"""A reason as data. `sentences.toml` has the words for each fact."""

from typing import Literal, NamedTuple

from game.tile import Color

Prize = Literal["corner", "last move", "move", "discs", "win", "draw"]
_EASY_TO_SEE = (
    "corner", "corner-and-stable", "corner-at-once", "corner-falls", "x-square-risk", "wedge-to-corner", "saves-corner",
    "early-end", "wipe-out", "wipes-out", "ends-behind", "ends-ahead", "forces-early-win",
)  # fmt: skip


class Outcome(NamedTuple):
    """What a side gets. It is certain if the side can take it at once, or force it while both play perfectly."""

    what: Prize
    squares: int
    side: Color
    certain: bool


class Fact(NamedTuple):
    """One sentence about `move`, which is a move of `side`."""

    id: str
    side: Color
    move: int
    at: tuple[int, ...] = ()  # the squares that it names
    discs: int = 0
    area: int = 0  # an edge, a diagonal or a region
    numbers: tuple[int, ...] = ()
    outcomes: tuple[Outcome, ...] = ()


class Claim(NamedTuple):
    outcome: Outcome
    after: int


class Reason(NamedTuple):
    """`fault` is about the move that was played. It does not give the better move away, as `advice` does."""

    kind: str
    fault: tuple[Fact, ...]
    advice: tuple[Fact, ...]
    share: float = 0.0  # of the loss, that it accounts for

    @property
    def facts(self) -> tuple[Fact, ...]:
        return (*self.fault, *self.advice)

    def claims(self, played: int, best: int) -> list[Claim]:
        parts = ((self.fault, played), (self.advice, best))
        return list(dict.fromkeys(Claim(at, move) for facts, move in parts for fact in facts for at in fact.outcomes))


def is_easy_to_see(reason: Reason) -> bool:
    """Whether a beginner can see the fault on the board: a corner goes, or the game ends."""
    return any(fact.id in _EASY_TO_SEE for fact in reason.facts)


def uncertain(fact: Fact) -> Fact:
    """What a move can force is not certain to come unless the move itself is a perfect one."""
    return fact._replace(outcomes=tuple(outcome._replace(certain=False) for outcome in fact.outcomes))
