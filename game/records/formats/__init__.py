"""Reading any format by its content, and writing the one that is asked for."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from game.records.formats import board, duo, ggf, native, otto, pgn, sgf, transcript, wthor
from game.records.record import Record
from game.records.replay import Item
from game.records.source import Source, open_source
from game.rules.variant import Variant
from game.support.errors import OthelloError, SettingsError, UnreadableError, UnwritableError
from game.support.folders import check_file_name, reason_for, write_atomically
from game.support.text import counted, listed, printable, quoted

# The most particular come first. Text that none of them knows is read as transcripts.
_READERS = (wthor, native, pgn, ggf, sgf, duo, otto, board)
_MAX_COUNTED = 1000  # games read beyond the one that is wanted, only to count them


@dataclass(frozen=True)
class Format:
    title: str
    suffix: str
    write: Callable[[Record], str]
    opening: str = ""
    between: str = ""
    closing: str = ""

    def file_of(self, game: Record) -> str:
        return self.opening + self.write(game) + self.closing


FORMATS = {
    "json": Format("Othello 3D", ".json", native.write, native.OPENING, native.BETWEEN, native.CLOSING),
    "transcript": Format("Moves", ".txt", transcript.write),
    "pgn": Format("PGN", ".pgn", pgn.write),
    "sgf": Format("SGF", ".sgf", sgf.write),
    "ggf": Format("GGF", ".ggf", ggf.write),
    "board": Format("Board", ".obf", board.write),
    "otto": Format("Otto", ".otto", otto.write),
}


def find_format(name: str) -> Format:
    if name.lower() not in FORMATS:
        raise SettingsError(f"{quoted(name)} is not a format. Use {listed(list(FORMATS), 'or')}")
    return FORMATS[name.lower()]


def format_for(path: Path) -> str | None:
    """The format that a file name's ending suggests."""
    return next((name for name, found in FORMATS.items() if found.suffix == path.suffix.lower()), None)


def read_items(source: Source, variant: Variant | None = None) -> Iterator[Item]:
    """Each game, or an error that names it. `variant` is for formats that do not state their board.

    Raises UnreadableError if the source as a whole cannot be read, or holds no game at all.
    """
    reader = next((reader for reader in _READERS if reader.recognises(source)), transcript)
    if reader is transcript and "\0" in source.head.rstrip("\0"):
        raise UnreadableError("it is not text, nor a WTHOR file")
    number = 0
    for number, item in enumerate(reader.read(source, variant), 1):
        yield item if isinstance(item, Record) else UnreadableError(f"game {number}: {item}")
    if not number:
        raise UnreadableError("it holds no game or position" if source.head.strip() else "it is empty")


def read_games(
    path: str | os.PathLike[str],
    on_error: Callable[[UnreadableError], object] | None = None,
    variant: Variant | None = None,
) -> Iterator[Record]:
    """Yield a file's games one at a time. A bad game goes to `on_error`, or is raised if there is none."""
    with open_source(Path(path)) as source:
        for item in read_items(source, variant):
            if isinstance(item, Record):
                yield item
            elif on_error:
                on_error(item)
            else:
                raise item


def parse_game(text: str, variant: Variant | None = None) -> Record:
    """The first game or position in a text of any format. Raises UnreadableError."""
    item = next(read_items(Source.of_text(text), variant))
    if isinstance(item, UnreadableError):
        raise item
    return item


def format_game(game: Record, format_name: str = "json") -> str:
    """A game as the text of a file. Raises UnwritableError if the format cannot hold it."""
    return find_format(format_name).file_of(game)


def shortest_text(game: Record) -> str:
    """The plainest text that reads back as this game, for the clipboard."""
    only_position = not game.moves and game.variant.name == "standard"
    for name in ("board",) if only_position else ("transcript", "ggf"):
        try:
            return format_game(game, name).strip()
        except UnwritableError:
            continue
    return format_game(game)


def save_game(game: Record, path: Path, format_name: str) -> None:
    save_text(lambda: format_game(game, format_name), path)


def save_text(make_text: Callable[[], str], path: Path) -> None:
    """Raises UnwritableError, whether it is the text or the file that cannot be made."""
    try:
        data = make_text().encode()
        check_file_name(path.name)
        if not path.parent.is_dir():
            raise UnwritableError("there is no such folder")
        write_atomically(path.resolve(), data)
    except (OSError, OthelloError, ValueError) as error:
        reason = reason_for(error) if isinstance(error, OSError) else error
        raise UnwritableError(f"Cannot save {printable(path.name)}: {reason}") from None


def summary(game: Record) -> str:
    """A few words on how a game stands, for a list."""
    black, white = game.position.count_pieces()
    if result := game.result:
        return f"{result.headline} ({game.loss.cause})" if game.loss else f"{black}-{white}, {result.headline}"
    if game.recorded_margin is not None:
        return f"Stopped, {game.recorded_margin:+} for Black"
    return f"Unfinished, {black}-{white}" if game.moves else f"{game.position.turn.label} to move"


def describe(game: Record) -> str:
    return f"{game.black or 'Black'} against {game.white or 'White'}, {game.variant.title}, move {game.discs_placed}"


def pick_game(path: Path, number: int | None = None, variant: Variant | None = None) -> tuple[Record, str]:
    """Game `number` of a file, or else the first that can be read, and a remark if there are others."""
    picked: tuple[int, Record] | None = None
    errors: list[UnreadableError] = []
    count = skipped = 0
    with open_source(path) as source:
        for count, item in enumerate(read_items(source, variant), 1):
            if isinstance(item, UnreadableError):
                if count == number:
                    raise item
                errors, skipped = errors or [item], skipped + 1
            elif picked is None and number in (None, count):
                picked = (count, item)
            if picked and count > _MAX_COUNTED:
                break
        if picked is None:
            raise errors[0] if number is None else UnreadableError(f"it holds {counted(count, 'game')}")
    remark = f"This is game {picked[0]:,} of {count:,}{' or more' * (count > _MAX_COUNTED)} in {printable(path.name)}."
    if skipped:
        remark += f" Skipped {counted(skipped, 'game')}; the first is {errors[0]}."
    return picked[1], remark if count > 1 else ""
