"""Bringing games onto the board from files, the clipboard and the library, and sending them out."""

from __future__ import annotations

import os
import sys
from functools import partial
from itertools import islice
from pathlib import Path

from game.app.application import Application
from game.app.listing import FileListing, Listed, Listing, TextListing
from game.records.formats import board, format_for, shortest_text
from game.scene.dialogs.chooser import GameChooser
from game.scene.dialogs.library import LibraryDialog
from game.scene.messages import Messages
from game.scene.navigation import Navigator
from game.scene.platform import clipboard
from game.storage.library import SavedGame
from game.support.errors import UnreadableError
from game.support.folders import documents_folder
from game.support.streams import is_terminal
from game.support.text import printable


class Sharing:
    def __init__(self, app: Application, navigator: Navigator, messages: Messages) -> None:
        self._app, self._navigator, self._messages = app, navigator, messages
        self.format_id = "json"  # the one that was last saved in
        self._folder = app.launch.file and app.launch.file.absolute().parent

    @property
    def folder(self) -> Path:
        """Where a file dialog opens: where one last looked."""
        if not self._folder and os.path.isdir(remembered := self._app.preferences.folder):  # noqa: PTH112
            return Path(remembered)
        return self._folder or (Path.cwd() if is_terminal(sys.stdin) else documents_folder())

    @folder.setter
    def folder(self, folder: Path) -> None:
        self._folder = folder
        if str(folder) != self._app.preferences.folder:
            self._app.prefer(folder=str(folder))

    def _keep_search(self, search: str) -> None:
        if search != self._app.preferences.search:
            self._app.prefer(search=search)

    def open_file(self, path: Path, by_flags: bool = False) -> None:
        self.folder, name = path.absolute().parent, printable(path.name)
        if self._offer(name, FileListing(path.absolute()), by_flags):
            self._messages.say(f"Opened {name}")

    def paste(self) -> None:
        if self._offer("the pasted text", TextListing(clipboard.paste())):
            restores = self._app.controller.snapshot().undo_restores
            self._messages.say("Pasted. Undo brings back your game." if restores else "Pasted.")

    def open_library(self) -> None:
        self._navigator.open(LibraryDialog(self._app, self._put_on_board, self._messages.warn))

    def _offer(self, title: str, listing: Listing, by_flags: bool = False) -> bool:
        """Open a lone game at once, and say so; several get a list."""
        try:
            first = list(islice(listing.items(self._messages.warn), 2))
        except UnreadableError as error:
            raise (
                error if isinstance(listing, FileListing) else UnreadableError(f"Cannot read {title}: {error}")
            ) from None
        if len(first) > 1:
            choose = partial(self._put_on_board, by_flags=by_flags)
            search = (
                (self._app.preferences.search, self._keep_search) if isinstance(listing, FileListing) else ("", None)
            )
            self._navigator.open(GameChooser(f"Games in {title}", listing, choose, self._messages.warn, *search))
            return False
        if isinstance(first[0], UnreadableError):
            raise UnreadableError(f"Cannot read {title}: {first[0]}")
        self._put_on_board(first[0], by_flags)
        return True

    def _put_on_board(self, game: Listed, by_flags: bool = False) -> None:
        if isinstance(game, SavedGame):
            self._app.open_saved(game)
        else:
            self._app.open_game(game, by_flags, waiting=True)
        self._navigator.go_home()

    def copy_game(self) -> None:
        clipboard.copy(shortest_text(self._navigator.screen.game()))
        self._navigator.close_dialog()
        self._messages.say("Copied the moves, up to this position.")

    def copy_position(self) -> None:
        clipboard.copy(board.write(self._navigator.screen.game()).strip())
        self._messages.say("Copied the position.")

    def report_saved(self, path: Path, warning: str = "") -> None:
        self.folder, self.format_id = path.parent, format_for(path) or self.format_id
        self._navigator.close_dialog()
        self._messages.say(f"Saved {path.name}. {warning}" if warning else f"Saved {path.name}")
