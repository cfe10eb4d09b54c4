"""Bringing games onto the board from files, the clipboard and the library, and copying them out."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import chain, islice
from pathlib import Path

from game.records.formats import board, read_items, shortest_text
from game.records.record import Record
from game.records.replay import Item
from game.records.source import Source, open_source
from game.scene.dialogs.chooser import GameChooser
from game.scene.platform import clipboard
from game.scene.stage import Stage
from game.storage.library import SavedGame
from game.support.errors import UnreadableError
from game.support.text import printable
from game.tile import BLACK


def put_on_board(stage: Stage, game: Record) -> None:
    """An AI whose turn it is waits to be told, so that the game is first seen as it was opened."""
    seats = stage.settings.seats_for(game)
    stage.controller.load(game, seats, paused=not seats[game.position.turn is not BLACK].is_human and not game.result)
    stage.go_home()


def _file_items(path: Path) -> Iterator[Item]:
    with open_source(path) as source:
        yield from read_items(source)


def _offer(stage: Stage, title: str, items: Iterator[Item]) -> bool:
    """Open a lone game at once, and say so; several get a list."""
    first = list(islice(items, 2))
    if len(first) > 1:
        choose = partial(put_on_board, stage)
        entries = ((item, choose) if isinstance(item, Record) else item for item in chain(first, items))
        stage.open(GameChooser(stage, title, entries))
        return False
    if isinstance(first[0], UnreadableError):
        raise UnreadableError(f"Cannot open {title}: {first[0]}")
    put_on_board(stage, first[0])
    return True


def open_file(stage: Stage, path: Path) -> None:
    stage.folder = path.absolute().parent
    if _offer(stage, printable(path.name), _file_items(path)):
        stage.say(f"Opened {printable(path.name)}")


def paste(stage: Stage) -> None:
    try:
        items = read_items(Source.of_text(clipboard.paste()))
        items = chain([next(items)], items)
    except UnreadableError as error:
        raise UnreadableError(f"Cannot open the clipboard: {error}") from None
    if _offer(stage, "the clipboard", items):
        stage.say("Pasted. Undo brings back your game." if stage.controller.undo_restores_game else "Pasted.")


def copy_game(stage: Stage) -> None:
    clipboard.copy(shortest_text(stage.screen.game()))
    stage.close_dialog()
    stage.say("Copied the game, up to this position.")


def copy_position(stage: Stage) -> None:
    clipboard.copy(board.write(stage.screen.game()).strip())
    stage.say("Copied the position.")


def open_kept(stage: Stage, kept: SavedGame, _: Record | None = None) -> None:
    stage.autosave.resume(kept, stage.settings)
    stage.go_home()


def open_library(stage: Stage) -> None:
    entries = ((kept.record, partial(open_kept, stage, kept)) for kept in stage.autosave.library.games())
    stage.open(GameChooser(stage, "Library", entries))
