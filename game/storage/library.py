"""The games that are kept in the user's data folder, one to a file.

`playing/` holds the game that each running copy has on its board, with a lock that the system frees when that copy
ends, however it ends. `library/` holds the games that are over or were left. `favourites/` has an empty file for
each game that is marked, and `deleted/` keeps a deleted game for a month.
"""

from __future__ import annotations

import hashlib
import os
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from filelock import BaseFileLock, FileLock, Timeout

from game.records.formats import format_game, native
from game.records.formats.json_text import NewerVersionError, check_version, parse_json
from game.records.record import Record
from game.support.errors import UnreadableError
from game.support.folders import data_folder, remove_stale_drafts, set_aside, write_atomically
from game.support.text import decode

_DELETED_SECONDS = 30 * 86_400


class GameFile(NamedTuple):
    """A file as it was when it was read or written."""

    path: Path
    stamp: tuple[int, int]

    @classmethod
    def at(cls, path: Path) -> GameFile:
        found = path.stat()
        return cls(path, (found.st_mtime_ns, found.st_size))


class SavedGame(NamedTuple):
    record: Record
    file: GameFile


def _new_name() -> str:
    """Names sort by time, and never collide."""
    return f"{time.time_ns():020}-{os.urandom(3).hex()}.json"


def key_of(game: Record) -> str:
    """By its id where it has one, so that it stays the same game when it is taken back or played on."""
    text = f"{game.start.cells()} {game.transcript} {game.seats} {game.date}"
    return f"game-{game.id or hashlib.sha256(text.encode()).hexdigest()[:16]}"


class Library:
    """Writing raises OSError. Reading never does: it tells `warn` about files that it cannot use."""

    def __init__(self, warn: Callable[[str], object]) -> None:
        self._warn = warn
        self._playing = data_folder() / "playing"
        self._library = data_folder() / "library"
        self._favourites, self._deleted = data_folder() / "favourites", data_folder() / "deleted"
        self._own: set[str] = set()  # the names that this copy has made
        self._locks: dict[Path, BaseFileLock] = {}

    def save(self, game: Record, on_board: bool, replacing: GameFile | None) -> GameFile:
        """Write a game, and only then remove its earlier file, unless another copy of the game has changed that."""
        name = replacing.path.name if replacing and replacing.path.name in self._own else _new_name()
        path = (self._playing if on_board else self._library) / name
        self._own.add(name)
        if on_board and path not in self._locks:
            self._playing.mkdir(parents=True, exist_ok=True)
            (lock := FileLock(path.with_suffix(".lock"), timeout=1)).acquire()
            self._locks[path] = lock
        write_atomically(path, format_game(game).encode())
        if replacing and replacing.path != path:
            with suppress(OSError):
                if GameFile.at(replacing.path) == replacing:
                    replacing.path.unlink()
            self._unlock(replacing.path)
        return GameFile.at(path)

    def shelve(self, saved: SavedGame) -> None:
        """Move an interrupted game into the library, so that it is not offered again."""
        self._library.mkdir(exist_ok=True)
        with suppress(FileNotFoundError):  # another copy was quicker
            saved.file.path.rename(self._library / saved.file.path.name)

    def interrupted(self) -> list[SavedGame]:
        """The games that were being played when a copy ended, the latest first."""
        return list(self._read(path for path in _latest_first(self._playing) if not _is_in_use(path)))

    def games(self) -> Iterator[SavedGame]:
        yield from self.interrupted()
        yield from self._read(iter(_latest_first(self._library)))

    def favourites(self) -> set[str]:
        """The keys of the games that are marked."""
        with suppress(OSError):
            return {path.name for path in self._favourites.iterdir()}
        return set()

    def set_favourite(self, key: str, marked: bool) -> None:
        if marked:
            write_atomically(self._favourites / key, b"")
        else:
            (self._favourites / key).unlink(missing_ok=True)

    def delete(self, file: GameFile) -> None:
        self._deleted.mkdir(exist_ok=True)
        file.path.replace(self._deleted / file.path.name).touch()

    def restore(self, file: GameFile) -> None:
        """Put a deleted game back in its place in the list."""
        (self._deleted / file.path.name).replace(file.path)
        os.utime(file.path, ns=(file.stamp[0], file.stamp[0]))

    def tidy(self) -> None:
        """Remove the drafts and locks that killed copies have left, and games that were deleted long ago."""
        with suppress(OSError):
            for path in self._deleted.glob("*.json"):
                if time.time() - path.stat().st_mtime > _DELETED_SECONDS:
                    path.unlink()
        for folder in (self._playing, self._library):
            remove_stale_drafts(folder)
        with suppress(OSError):
            for lock in self._playing.glob("*.lock"):
                _is_in_use(lock)

    def close(self) -> None:
        for path in list(self._locks):
            self._unlock(path)

    def _unlock(self, path: Path) -> None:
        if lock := self._locks.pop(path, None):
            lock.release()
            with suppress(OSError):
                path.with_suffix(".lock").unlink()

    def _read(self, paths: Iterator[Path]) -> Iterator[SavedGame]:
        for path in paths:
            with suppress(OSError):
                try:
                    file, document = GameFile.at(path), parse_json(decode(path.read_bytes()))
                    games = check_version(document, native.FORMAT, native.VERSION).get("games")
                    game = native.from_json(games[0] if isinstance(games, list) and games else None)
                except NewerVersionError:
                    self._warn("A saved game comes from a newer Othello 3D, and was left alone.")
                except UnreadableError:
                    self._warn(f"A saved game was damaged, and was set aside as {set_aside(path)}")
                else:
                    yield SavedGame(game, file)


def _is_in_use(path: Path) -> bool:
    """A lock that nobody holds is removed."""
    lock = path.with_suffix(".lock")
    try:
        if lock.exists():
            with FileLock(lock, timeout=0):
                pass
            lock.unlink()
    except Timeout:
        return True
    except OSError:
        pass
    return False


def _latest_first(folder: Path) -> list[Path]:
    dated = []
    with suppress(OSError):
        for path in folder.glob("*.json"):
            with suppress(OSError):
                dated.append((path.stat().st_mtime_ns, path))
    return [path for _, path in sorted(dated, reverse=True)]
