"""How a game begins: its board, its players and its pace."""

from __future__ import annotations

from dataclasses import dataclass, field

from game.board_manager import Position
from game.opponents.roster import Seat
from game.rules.variant import Variant, standard

Seats = tuple[Seat, Seat]


@dataclass(frozen=True)
class Setup:
    """`start` defaults to the variant's own; one of `openings` is played first."""

    variant: Variant = field(default_factory=standard)
    black: Seat = field(default_factory=Seat)
    white: Seat = field(default_factory=Seat)
    clock: float | None = None
    start: Position | None = None
    openings: tuple[tuple[int, ...], ...] = ()
    increment: float = 0.0

    @property
    def seats(self) -> Seats:
        return self.black, self.white


@dataclass(frozen=True)
class Pace:
    """Waits in seconds, so that a person can follow the game. No clock runs during them."""

    move: float = 0.0  # after every move, while the discs turn
    before_ai: float = 0.0
    watching: float = 0.0  # in place of before_ai, when two AIs play
    announce_pass: float = 0.0
