"""Lists the games of a file, a text or the library in a worker process, so that a long list never stalls the window."""

from __future__ import annotations

import pickle
import time
import unicodedata
from abc import abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from threading import Event
from typing import NamedTuple

from game.jobs.job import Job, WorkerState
from game.jobs.messages import Interim, SendReply
from game.opponents.named_openings import opening_name
from game.records.formats import read_items
from game.records.record import Record
from game.records.source import Source, open_source
from game.records.summary import summary
from game.storage.library import Library, SavedGame
from game.support.errors import UnreadableError

MAX_GAMES = 150_000
_BATCH_SECONDS = 0.2
_SEARCHED_CHARS = 100  # of each cell

Listed = Record | SavedGame


class Row(NamedTuple):
    number: int
    date: str
    black: str
    white: str
    result: str
    event: str
    words: str  # as `searchable` gives them
    pickled: bytes  # the game itself, which is left so until it is chosen

    def game(self) -> Listed:
        listed: Listed = pickle.loads(self.pickled)
        return listed


class Batch(NamedTuple):
    rows: list[Row]
    skipped: list[str]
    warnings: list[str]


def searchable(text: str) -> str:
    """Case and accents make no difference to a search."""
    if text.isascii():
        return text.lower()
    parts = (unicodedata.normalize("NFKD", character) for character in text.casefold())
    return "".join(character for character in "".join(parts) if not unicodedata.combining(character))


def _row(number: int, listed: Listed) -> Row:
    game = listed.record if isinstance(listed, SavedGame) else listed
    day, event = game.date, game.event
    if isinstance(listed, SavedGame):
        day = day or date.fromtimestamp(listed.file.stamp[0] / 1e9).isoformat()
        event = event or opening_name(game.positions) or ""
    event = ("Study: " if game.is_annotated and not game.seats else "") + (event or game.variant.title)
    cells = (day, game.black or "Black", game.white or "White", summary(game), event)
    words = searchable(" ".join([str(number), *(cell[:_SEARCHED_CHARS] for cell in cells)]))
    return Row(number, *cells, words, pickle.dumps(listed))


class Listing(Job):
    """Sends Batches, and returns whether it reached the end."""

    @abstractmethod
    def items(self, warn: Callable[[str], object]) -> Iterator[Listed | UnreadableError]: ...

    def run(self, state: WorkerState, stop: Event, send: SendReply) -> bool:
        batch, due = Batch([], [], []), 0.0

        def warn(text: str) -> None:
            batch.warnings.append(text)

        try:
            for number, item in enumerate(self.items(warn), 1):
                if stop.is_set() or number > MAX_GAMES:
                    return False
                if isinstance(item, UnreadableError):
                    batch.skipped.append(str(item))
                else:
                    batch.rows.append(_row(number, item))
                if time.perf_counter() > due:
                    send(Interim(batch))
                    batch, due = Batch([], [], []), time.perf_counter() + _BATCH_SECONDS
        finally:
            send(Interim(batch))
        return True


@dataclass(frozen=True)
class FileListing(Listing):
    path: Path

    def items(self, warn: Callable[[str], object]) -> Iterator[Listed | UnreadableError]:
        with open_source(self.path) as source:
            yield from read_items(source)


@dataclass(frozen=True)
class TextListing(Listing):
    text: str

    def items(self, warn: Callable[[str], object]) -> Iterator[Listed | UnreadableError]:
        return read_items(Source.of_text(self.text))


class LibraryListing(Listing):
    def items(self, warn: Callable[[str], object]) -> Iterator[Listed | UnreadableError]:
        return Library(warn).games()
