"""Watches a Controller, and saves its game, with the whole tree, after every change."""

from __future__ import annotations

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from game.controller import Controller
from game.records.record import Record
from game.storage.library import GameFile, Library, SavedGame
from game.support.folders import data_folder, reason_for
from game.support.signals import Signal

_CLOCK_SECONDS = 10  # a running clock is saved this often, so that a kill gives little time back
_RETRY_SECONDS = 2


@dataclass
class _Tracked:
    """A game that has been on the board since the launch."""

    file: GameFile | None = None
    record: Record | None = None  # as it should be on disk
    on_board: bool = False
    is_saved: bool = True
    ending: object = None  # how its main line ended when that was last announced


class Autosave:
    """Call `update` often, and `close` at the end. A save that fails is tried again until it works."""

    def __init__(self, controller: Controller, warn: Callable[[str], object]) -> None:
        self.finished: Signal[[Record]] = Signal()  # a game played here has ended, or has ended anew
        self.library = Library(warn)
        self.offer: SavedGame | None = None
        self._controller, self._warn = controller, warn
        self._games: dict[int, _Tracked] = {}  # by serial
        self._changed = self._failing = False
        self._due = 0.0
        controller.changed.connect(self._note_change)
        controller.leaving.connect(lambda: self._collect(leaving=True))

    def look_for_interrupted(self) -> None:
        """The latest interrupted game is offered, and any others go to the library."""
        self.library.tidy()
        interrupted = self.library.interrupted()
        self.offer = interrupted[0] if interrupted else None
        with suppress(OSError):
            for saved in interrupted[1:]:
                self.library.shelve(saved)

    def adopt(self, saved: SavedGame) -> None:
        """Say that the game on the board came from a file of ours, which its next save replaces."""
        self._games[self._controller.snapshot().serial] = _Tracked(saved.file, ending=_ending(saved.record))
        if self.offer and self.offer.file.path == saved.file.path:
            self.offer = None

    def decline(self) -> None:
        """Stop offering the interrupted game. It stays in the library."""
        if self.offer:
            with suppress(OSError):
                self.library.shelve(self.offer)
        self.offer = None

    def delete(self, file: GameFile) -> None:
        """Delete a game from the library. Raises OSError."""
        self.library.delete(file)
        if self.offer and self.offer.file.path == file.path:
            self.offer = None

    def update(self) -> None:
        if self._changed or time.perf_counter() >= self._due:
            self.save()

    def save(self) -> bool:
        """Whether everything is now on disk."""
        self._collect()
        failure = None
        for game in self._games.values():
            if game.record and not game.is_saved:
                try:
                    game.file, game.is_saved = self.library.save(game.record, game.on_board, game.file), True
                except OSError as error:
                    failure = error
        if failure and not self._failing:
            self._warn(f"Games cannot be saved in {data_folder()}: {reason_for(failure)}. You can play on.")
        self._failing, self._changed = failure is not None, False
        self._due = time.perf_counter() + (_RETRY_SECONDS if failure else _CLOCK_SECONDS)
        return not failure

    def close(self) -> None:
        self.save()
        self.library.close()

    def _note_change(self) -> None:
        self._changed = True

    def _collect(self, leaving: bool = False) -> None:
        """Work out what should be on disk for the game on the board."""
        snapshot = self._controller.snapshot()
        game = self._games.setdefault(snapshot.serial, _Tracked())
        set_up = snapshot.played_here and snapshot.positions[0] != self._controller.usual_start
        resumed = game.file is not None and not snapshot.is_finished
        if not (snapshot.edits or set_up or resumed):
            return  # a new game with no move yet, or an opened one that has only been looked at
        record = self._controller.record()
        on_board = not leaving and (not record.result or record.playing_at is not None)
        if (record, on_board) != (game.record, game.on_board):
            game.record, game.on_board, game.is_saved = record, on_board, False
        if record.result and snapshot.played_here and game.ending != _ending(record):
            game.ending = _ending(record)
            self.finished.emit(record.line())


def _ending(game: Record) -> object:
    return game.moves, game.loss
