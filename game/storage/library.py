"""The games that are kept in the user's data folder.

`playing/` holds one file for each running copy of the game, with a lock that the system frees when that copy
ends, however it ends. `library/` holds one file for each game that is over or was left.
"""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

from game.records.formats import format_game, native
from game.records.record import Record
from game.records.source import Source
from game.support.errors import UnreadableError
from game.support.folders import data_folder, set_aside, try_lock, write_atomically


class SavedGame(NamedTuple):
    record: Record
    path: Path


def _new_name() -> str:
    """Names sort by time, and never collide."""
    return f"{time.time_ns():020}-{os.urandom(3).hex()}.json"


class Library:
    """Writing raises OSError. Reading never does: it tells `warn` about files that it cannot use."""

    def __init__(self, warn: Callable[[str], object]) -> None:
        self._warn = warn
        self._playing = data_folder() / "playing"
        self._library = data_folder() / "library"
        self._own = self._playing / _new_name()
        self._lock: BinaryIO | None = None

    def save_playing(self, game: Record) -> None:
        if self._lock is None:
            self._playing.mkdir(parents=True, exist_ok=True)
            self._lock = try_lock(self._own.with_suffix(".lock"))
        write_atomically(self._own, format_game(game).encode())

    def clear_playing(self) -> None:
        self._own.unlink(missing_ok=True)

    def add(self, game: Record) -> Path:
        path = self._library / _new_name()
        write_atomically(path, format_game(game).encode())
        return path

    def shelve(self, kept: SavedGame) -> None:
        """Move an interrupted game into the library, so that it is not offered again."""
        self._library.mkdir(exist_ok=True)
        with suppress(FileNotFoundError):  # another copy was quicker
            kept.path.rename(self._library / kept.path.name)

    def interrupted(self) -> list[SavedGame]:
        """The games that were being played when a copy ended, the latest first."""
        return list(self._read(path for path in _latest_first(self._playing) if not self._is_in_use(path)))

    def games(self) -> Iterator[SavedGame]:
        yield from self.interrupted()
        yield from self._read(iter(_latest_first(self._library)))

    def close(self) -> None:
        if self._lock:
            self._lock.close()
            with suppress(OSError):
                self._own.with_suffix(".lock").unlink()

    def _is_in_use(self, path: Path) -> bool:
        lock_path = path.with_suffix(".lock")
        with suppress(OSError):
            if lock_path.exists():
                lock = try_lock(lock_path)
                if lock is None:
                    return True
                lock.close()
                lock_path.unlink()
        return False

    def _read(self, paths: Iterator[Path]) -> Iterator[SavedGame]:
        for path in paths:
            with suppress(OSError):
                try:
                    with path.open("rb") as file:
                        item = next(native.read(Source(file)), UnreadableError("it holds no game"))
                    if isinstance(item, UnreadableError):
                        raise item
                except native.NewerVersionError:
                    self._warn("A saved game comes from a newer Othello 3D, and was left alone.")
                except UnreadableError:
                    self._warn(f"A saved game was damaged, and was set aside as {set_aside(path)}")
                else:
                    yield SavedGame(item, path)


def _latest_first(folder: Path) -> list[Path]:
    dated = []
    with suppress(OSError):
        for path in folder.glob("*.json"):
            with suppress(OSError):
                dated.append((path.stat().st_mtime_ns, path))
    return [path for _, path in sorted(dated, reverse=True)]
