"""Carries letters to and from the relays, on a thread of its own. Nothing here waits, apart from `close`."""

from collections import deque
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from threading import Thread
from typing import NamedTuple

from game.remote.letters import Letter
from game.remote.shared_game import Side

_MOST_WAITING = 1000
_CLOSING_SECONDS = 3


class Reach(IntEnum):
    """How a relay is doing, the best last."""

    UNREACHABLE = auto()
    REFUSING = auto()
    CONNECTING = auto()
    READY = auto()


class Box(NamedTuple):
    """The place on a relay for one side's letter."""

    code: str
    side: Side


class Found(NamedTuple):
    """A letter that a relay holds: one of the friend's, or one of this side's that it has taken."""

    box: Box
    letter: Letter | None  # None if a newer release has written it


class Errands(NamedTuple):
    codes: frozenset[str]  # to listen for
    letters: Mapping[Box, Letter]  # to leave on every relay


@dataclass
class RelayState:
    address: str
    reach: Reach = Reach.CONNECTING
    read_codes: frozenset[str] = frozenset()  # for which it has handed over all that it holds


class Courier:
    """The two threads share only values that are replaced whole, and the queue of what was found."""

    def __init__(self, addresses: Sequence[str], errands: Errands) -> None:
        self.relays = [RelayState(address) for address in addresses]
        self.errands = errands
        self.found: deque[Found] = deque(maxlen=_MOST_WAITING)
        self.is_closing = False
        self.wake: Callable[[], object] = bool  # the thread puts its own here, once it runs
        self._thread = Thread(target=self._run, daemon=True)
        self._thread.start()

    def _run(self) -> None:
        try:
            from game.remote.connection import serve  # only here, since the library takes a few frames to load

            serve(self)
        finally:
            for relay in self.relays:
                relay.reach = Reach.UNREACHABLE

    @property
    def reach(self) -> Reach:
        return max((relay.reach for relay in self.relays), default=Reach.UNREACHABLE)

    def give(self, errands: Errands) -> None:
        if errands != self.errands:
            self.errands = errands
            self.wake()

    def stop(self) -> None:
        self.is_closing = True
        self.wake()

    def close(self) -> None:
        self.stop()
        self._thread.join(_CLOSING_SECONDS)
