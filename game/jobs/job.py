"""The work that is handed to a runner, and the replies that come back."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from threading import Event
from typing import TYPE_CHECKING

from game.opponents.choice import Choice
from game.player import Player, Seat
from game.records.record import Record
from game.rules.variant import Variant
from game.support.errors import OthelloError

if TYPE_CHECKING:
    from game.engine.engine import Engine


@dataclass(frozen=True)
class Preparing:
    """A long wait that is off the clock."""

    message: str


@dataclass(frozen=True)
class Started:
    """The thinking has begun, so the clock runs."""


@dataclass(frozen=True)
class Interim:
    value: object


@dataclass(frozen=True)
class Done:
    value: object


@dataclass(frozen=True)
class Failed:
    message: str


@dataclass(frozen=True)
class Lost:
    """The worker died with the job unfinished. The job may be submitted again."""


Reply = Preparing | Started | Interim | Done | Failed | Lost
SendReply = Callable[[Reply], None]


class WorkerState:
    """What lasts from one job to the next: the players, with their trees, tables and processes."""

    def __init__(self) -> None:
        self._players: dict[Seat, Player] = {}
        self._engine: Engine | None = None

    def player(self, seat: Seat) -> Player:
        """The two players that were used last are kept."""
        self._players[seat] = self._players.pop(seat) if seat in self._players else Player(seat)
        if len(self._players) > 2:
            self._players.pop(next(iter(self._players))).close()
        return self._players[seat]

    def engine(self, variant: Variant, stop: Event, announce: Callable[[str], None]) -> Engine | None:
        """The coach's own engine; None if stopped while it compiles."""
        from game.engine.loading import wait_for_engine

        if not wait_for_engine(variant, stop, announce):
            return None
        if self._engine is None or self._engine.variant != variant:
            from game.engine.engine import Engine

            self._engine = Engine(variant)
        return self._engine

    def run(self, job: Job, stop: Event, send: SendReply) -> None:
        try:
            send(Done(job.run(self, stop, send)))
        except OthelloError as error:
            send(Failed(str(error)))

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
