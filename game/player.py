"""Who can sit at the board, and how an AI is asked for its move (Player.cs)."""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from importlib import import_module
from random import Random
from threading import Event
from typing import NamedTuple

from game.choice import Choice, Limit, Opponent, Turn
from game.errors import ForfeitError, IllegalMoveError, SettingsError
from game.records.record import Record
from game.text import listed, quoted
from game.tile import PASS
from game.variant import Variant

HUMAN = "human"


class Profile(NamedTuple):
    """A built-in opponent. Its class is named, not imported, so that only those who play are loaded."""

    label: str
    description: str
    class_path: str


ROSTER = {
    "random": Profile("Random", "Plays any legal move.", "opponents.random_mover.RandomMover"),
    "flips": Profile("Flips", "Looks four moves ahead for the most flips.", "opponents.flips.Flips"),
}


def parse_who(text: str) -> str:
    """The proper spelling of a player's name. Raises SettingsError, which lists the choices."""
    who = text.strip().lower()
    if who == HUMAN or who in ROSTER:
        return who
    raise SettingsError(f"{quoted(text)} is not a player. Choose {listed(['human', 'ai', *ROSTER], 'or')}")


@dataclass(frozen=True)
class Seat:
    """Who plays one side, and within what limits. `who` is spelled as for `--black`."""

    who: str = HUMAN
    limit: Limit = field(default_factory=Limit)

    def __post_init__(self) -> None:
        object.__setattr__(self, "who", parse_who(self.who))

    @property
    def is_human(self) -> bool:
        return self.who == HUMAN

    @property
    def label(self) -> str:
        return "Human" if self.is_human else ROSTER[self.who].label

    @property
    def description(self) -> str:
        return "A person at this computer." if self.is_human else ROSTER[self.who].description


def make_opponent(seat: Seat) -> Opponent:
    if seat.is_human:
        raise SettingsError("A computer player is needed here, not human")
    module, _, name = ROSTER[seat.who].class_path.rpartition(".")
    opponent: Opponent = getattr(import_module(f"game.{module}"), name)()
    return opponent


class Player:
    """An AI at the board. Close it when done, or use it in a `with` block."""

    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self.opponent = make_opponent(seat)

    def prepare(
        self, variant: Variant, stop: Event | None = None, announce: Callable[[str], None] = lambda _: None
    ) -> None:
        """Do slow one-off work now, so that it is not charged to a move."""
        self.opponent.prepare(variant, stop or Event(), announce)

    def select_tile(self, game: Record, seed: int | str | None = None, stop: Event | None = None) -> Choice:
        """Choose a legal move, or PASS where there is none. Setting `stop` gets an answer at once.

        Raises ForfeitError if the opponent fails, and IllegalMoveError if the game is over.
        """
        position = game.position
        moves = position.find_selectable_tiles()
        if not moves:
            position.move(PASS)
            return Choice(PASS, note="forced")
        self.prepare(game.variant, stop)
        started = time.monotonic()
        if len(moves) == 1:
            choice = Choice(moves[0], note="forced")
        else:
            choice = self.opponent.choose(Turn(game, self.seat.limit, Random(seed), stop or Event()))
        try:
            position.move(choice.square)
        except IllegalMoveError as error:
            raise ForfeitError(f"{self.seat.label} played an illegal move ({error})") from None
        return replace(choice, seconds=time.monotonic() - started)

    def close(self) -> None:
        self.opponent.close()

    def __enter__(self) -> Player:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
