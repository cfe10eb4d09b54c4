"""The work that is handed to a runner, and what lasts from one job to the next."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from threading import Event
from typing import TYPE_CHECKING

from game.jobs.messages import Done, Failed, Preparing, SendReply, Started
from game.opponents.choice import Choice
from game.opponents.roster import Seat
from game.player import Player
from game.records.record import Record
from game.support.error_log import where_logged, write_error_log
from game.support.errors import ForfeitError, OthelloError

if TYPE_CHECKING:
    from game.engine.loading import KeptEngine


class WorkerState:
    """What lasts from one job to the next: the players, with their trees, tables and processes."""

    def __init__(self) -> None:
        self._players: dict[Seat, Player] = {}

    @cached_property
    def engine(self) -> KeptEngine:
        """The coach's own."""
        from game.engine.loading import KeptEngine

        return KeptEngine()

    def player(self, seat: Seat) -> Player:
        """The two players that were used last are kept."""
        self._players[seat] = self._players.pop(seat) if seat in self._players else Player(seat)
        if len(self._players) > 2:
            self._players.pop(next(iter(self._players))).close()
        return self._players[seat]

    def run(self, job: Job, stop: Event, send: SendReply) -> None:
        try:
            send(Done(job.run(self, stop, send)))
        except OthelloError as error:
            send(Failed(str(error), forfeit=isinstance(error, ForfeitError)))
        except Exception as error:  # a fault in one job must not end the game
            send(Failed(f"it met an unexpected error. {where_logged(error, write_error_log(error))}"))

    def close(self) -> None:
        while self._players:
            self._players.popitem()[1].close()


class Job(ABC):
    """A piece of thinking. It is pickled on its way to the worker, and so is what it returns."""

    @abstractmethod
    def run(self, state: WorkerState, stop: Event, send: SendReply) -> object:
        """Do the work, and return soon after `stop` is set."""


@dataclass(frozen=True)
class MoveJob(Job):
    seat: Seat
    game: Record
    seed: str | None

    def run(self, state: WorkerState, stop: Event, send: SendReply) -> Choice:
        player = state.player(self.seat)
        player.prepare(self.game.variant, stop, lambda message: send(Preparing(message)))
        send(Started())
        return player.select_tile(self.game, self.seed, stop)
