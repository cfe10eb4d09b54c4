"""Watches a Controller, and saves its game after every move."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from game.controller import Controller
from game.gameplay.settings import Settings
from game.gameplay.snapshot import Status
from game.records.record import Record
from game.storage.library import Library, SavedGame
from game.support.folders import data_folder, reason_for

_CLOCK_STEP_SECONDS = 10  # a running clock is saved this often, so that a kill gives little time back


class Autosave:
    """Call `update` whenever the game may have changed, and `close` at the end."""

    def __init__(self, controller: Controller, warn: Callable[[str], object]) -> None:
        self._controller = controller
        self._warn = warn
        self._has_warned = False
        self.library = Library(warn)
        self.on_finish: list[Callable[[Record], object]] = []  # told once of each game that ends here
        self._seen: object = None
        self._playing: tuple[int, Record] | None = None  # the unfinished game that was saved last, by serial
        self._copies: dict[int, Path] = {}  # earlier files of unfinished games, to be replaced
        self._endings: set[object] = set()
        self._ended: set[int] = set()
        interrupted = self.library.interrupted()
        self.offer = interrupted[0] if interrupted else None
        with suppress(OSError):
            for kept in interrupted[1:]:
                self.library.shelve(kept)

    def resume(self, kept: SavedGame, settings: Settings) -> None:
        """Put a kept game on the board. An unfinished one goes on where it stopped."""
        seats = settings.seats_for(kept.record)
        if kept.record.result:
            self._controller.load(kept.record, seats)
            return
        self._controller.resume(kept.record, seats)
        self._copies[self._controller.snapshot().serial] = kept.path
        if self.offer and self.offer.path == kept.path:
            self.offer = None

    def decline(self) -> None:
        """Stop offering the interrupted game. It stays in the library."""
        if self.offer:
            with suppress(OSError):
                self.library.shelve(self.offer)
        self.offer = None

    def update(self, closing: bool = False) -> bool:
        """False if saving failed."""
        snapshot = self._controller.snapshot()
        whole = snapshot.status is Status.BROWSING
        moves = snapshot.moves if whole else snapshot.moves[: snapshot.ply]
        clock_step = sum(snapshot.time_left or ()) // _CLOCK_STEP_SECONDS
        seen = (snapshot.serial, moves, snapshot.played_here, snapshot.seats, clock_step, snapshot.result)
        if seen == self._seen and not closing:
            return True
        self._seen = seen
        with self._warning_once():
            if self._playing and self._playing[0] != snapshot.serial:
                self._copies[self._playing[0]] = self.library.add(self._playing[1])
                self._clear()
            if snapshot.played_here:
                self._save(snapshot.serial, self._controller.record(whole))
            return True
        return False

    def _save(self, serial: int, game: Record) -> None:
        if game.result:
            if serial not in self._ended:
                self._ended.add(serial)
                for listener in self.on_finish:
                    listener(game)
            if (ending := (serial, game.moves, game.loss)) not in self._endings:
                self.library.add(game)
                self._endings.add(ending)
            self._clear()
        elif len(game.moves) > game.preset or (not game.moves and game.start != self._controller.usual_start):
            self.library.save_playing(game)
            self._playing = (serial, game)
        else:
            self._clear()
        if serial in self._copies:
            self._copies.pop(serial).unlink(missing_ok=True)

    def _clear(self) -> None:
        if self._playing:
            self._playing = None
            self.library.clear_playing()

    @contextmanager
    def _warning_once(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            if not self._has_warned:
                self._warn(f"Games cannot be saved in {data_folder()}: {reason_for(error)}. You can play on.")
            self._has_warned = True

    def close(self) -> None:
        self.update(closing=True)
        self.library.close()
