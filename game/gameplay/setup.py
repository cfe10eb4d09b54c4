"""How a game begins: its board, its players and its pace."""

import os
from dataclasses import dataclass, field, replace
from datetime import date
from random import Random
from typing import Self

from game.board_manager import Position
from game.opponents.roster import Seat
from game.records.record import Record
from game.rules.geometry import geometry
from game.rules.variant import Variant, standard

Seats = tuple[Seat, Seat]


def new_game_id() -> str:
    return os.urandom(8).hex()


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
    pass_time: float = 0.0
    is_tournament_game: bool = False

    @classmethod
    def like(cls, game: Record, seats: Seats, pass_time: float) -> Self:
        """For another game on the same board. A head start is kept, but a position that was set up is not."""
        usual = Position.start(game.variant)
        corners = geometry(usual.size).corners
        inner = game.start._replace(black=game.start.black & ~corners, white=game.start.white & ~corners)
        start = game.start if inner in (usual, usual.with_colors_swapped()) else usual
        return cls(game.variant, *seats, game.clock, start, (), game.increment, pass_time, game.is_tournament_game)

    @property
    def seats(self) -> Seats:
        return self.black, self.white

    def with_seats(self, seats: Seats) -> Self:
        return replace(self, black=seats[0], white=seats[1])

    def with_colors_swapped(self) -> Self:
        """A head start goes with its player."""
        start = self.start or Position.start(self.variant)
        given = (start.black | start.white) & geometry(start.size).corners
        start = start._replace(black=start.black ^ given, white=start.white ^ given)
        return replace(self, black=self.white, white=self.black, start=start)

    def new_game(self, random: Random) -> Record:
        opening = random.choice(self.openings) if self.openings else ()
        start = self.start or Position.start(self.variant)
        today = date.today().isoformat()
        game = Record(self.variant, start, opening, date=today, preset=len(opening), id=new_game_id())
        return replace(game, is_tournament_game=self.is_tournament_game).with_clock(self.clock, self.increment)


@dataclass(frozen=True)
class Pace:
    """Waits in seconds, so that a person can follow the game. No clock runs during them."""

    move: float = 0.0  # after every move, while the discs turn
    before_ai: float = 0.0
    watching: float = 0.0  # in place of before_ai, when two AIs play
    ponders: bool = False  # against a person, a level also sits over its moves, and that is on its clock
