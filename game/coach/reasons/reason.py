"""A reason as data. The words, the marks on the board and the claims in the JSON all come from it."""

from typing import Literal, NamedTuple

from game.rules.geometry import geometry
from game.tile import Color

Prize = Literal["corner", "last move", "move", "discs", "win", "draw"]


class Claim(NamedTuple):
    """What a side gets after a move. It is certain if it is there at once, or forced while both play perfectly."""

    what: Prize
    squares: int
    side: Color
    after: int
    certain: bool


class Evidence(NamedTuple):
    """What an idea's test has found. A sentence names these fields in braces."""

    reply: int | None = None  # a move of the other side
    second_reply: int | None = None
    corner: int | None = None
    square: int | None = None  # a later move of the mover
    discs: int = 0
    area: int = 0  # an edge or a region
    number: int = 0  # of something after the move played
    better_number: int = 0  # of the same after the best move
    remark: str = ""  # the name of a further sentence, on why the reply is strong
    claims: tuple[Claim, ...] = ()

    @property
    def squares(self) -> dict[str, int]:
        named = {"reply": self.reply, "second_reply": self.second_reply, "corner": self.corner, "square": self.square}
        return {name: square for name, square in named.items() if square is not None}


class Finding(NamedTuple):
    """An idea that has passed its test."""

    idea: str
    evidence: Evidence = Evidence()


class Reason(NamedTuple):
    """Why `best` is a better move for `side` than `played`. In a hint or praise, `played` is the runner-up."""

    size: int
    side: Color
    played: int
    best: int
    cause: Finding
    other_half: Finding | None = None  # a merit of the best move beside a fault of the move played, or the reverse
    result: str = ""  # the name of a further sentence, on the outcome
    margin: int = 0

    @property
    def findings(self) -> tuple[Finding, ...]:
        return (self.cause, self.other_half) if self.other_half else (self.cause,)

    @property
    def misses_a_corner(self) -> bool:
        corners = geometry(self.size).corner_squares
        return self.best in corners and self.played not in corners

    @property
    def claims(self) -> tuple[Claim, ...]:
        return tuple(dict.fromkeys(claim for finding in self.findings for claim in finding.evidence.claims))
