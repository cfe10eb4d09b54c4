"""Who can sit at the board, and how an AI is asked for its move (Player.cs)."""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import replace
from random import Random
from threading import Event

from game.opponents.choice import Choice, Turn
from game.opponents.roster import Seat, make_opponent
from game.records.record import Record
from game.rules.variant import Variant
from game.tile import PASS


class Player:
    """An AI at the board. Close it when done, or use it in a `with` block."""

    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self.opponent = make_opponent(seat)

    def prepare(
        self, variant: Variant, stop: Event | None = None, announce: Callable[[str], None] = lambda _: None
    ) -> None:
        """Do slow one-off work now, so that it is not charged to a move."""
        self.opponent.prepare(variant, self.seat.limit, stop or Event(), announce)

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
        started = time.perf_counter()
        if len(moves) == 1:
            choice = Choice(moves[0], note="forced")
        else:
            choice = self.opponent.choose(Turn(game, self.seat.limit, Random(seed), stop or Event()))
        return replace(choice, seconds=time.perf_counter() - started)

    def close(self) -> None:
        self.opponent.close()

    def __enter__(self) -> Player:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
