"""Reading any format, which is known by its structure."""

import os
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from types import ModuleType

from game.records.formats import any_json, duo, ggf_or_sgf, otto, pgn, plain_text, wthor
from game.records.formats.fields import read_field
from game.records.formats.parentheses import GAME_START
from game.records.record import Record
from game.records.replay import Item
from game.records.source import Source, open_source
from game.rules.variant import Variant
from game.support.errors import UnreadableError
from game.support.text import counted, printable

_MAX_COUNTED = 1000  # games read beyond the one that is wanted, only to count them
_COMMENT_OR_LINE = re.compile(r'\{(?!\s*+["}])[^{}]*+\}|^[ \t]*+[#%;].*|^|\(', re.MULTILINE)


def _reader_for(source: Source) -> ModuleType:
    """The first structure in the text decides, so nothing inside a name or a comment can."""
    if wthor.recognises(source):
        return wthor
    head = source.head
    skip_to = 0
    for mark in _COMMENT_OR_LINE.finditer(head):
        at = mark.start()
        if at < skip_to or len(mark[0]) > 1:
            continue
        if GAME_START.match(head, at):
            return ggf_or_sgf
        if not mark[0]:
            if pgn.TAG_START.match(head, at):
                return pgn
            if any_json.DOCUMENT_START.match(head, at):
                return any_json
            line = head[at : at + 100].partition("\n")[0]
            if read_field(line):
                skip_to = head.find("\n", at) % (len(head) + 1)
    if "\0" in head.rstrip("\0"):
        raise UnreadableError("it is not text, nor a WTHOR file")
    return next((reader for reader in (duo, otto) if reader.recognises(source)), plain_text)


def read_items(source: Source, variant: Variant | None = None) -> Iterator[Item]:
    """Each game, or an error that names it. `variant` is for formats that do not state their board.

    Raises UnreadableError if the source as a whole cannot be read, or holds no game at all.
    """
    held: Item | None = None  # until it is known whether something after it is skipped
    try:
        for number, item in enumerate(_reader_for(source).read(source, variant), 1):
            if held:
                yield held
            held = (
                _with_skipped(item, source) if isinstance(item, Record) else UnreadableError(f"game {number}: {item}")
            )
    except UnreadableError:
        if held:
            yield held
        raise
    if held is None:
        raise UnreadableError("it holds no game or position" if source.head.strip() else "it is empty")
    yield _with_skipped(held, source) if isinstance(held, Record) else held


def _with_skipped(game: Record, source: Source) -> Record:
    if not (skipped := source.take_skipped()):
        return game
    return replace(game, warnings=(*game.warnings, *skipped)).known_to_reach(game.position)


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
                errors = errors or [item]
                skipped = skipped + 1
            elif picked is None and number in (None, count):
                picked = (count, item)
            if picked and count > _MAX_COUNTED:
                break
        if picked is None:
            raise errors[0] if number is None else UnreadableError(f"it holds {counted(count, 'game')}")
    total = f"{count:,} or more" if count > _MAX_COUNTED else f"{count:,}"
    remark = f"This is game {picked[0]:,} of {total} in {printable(path.name)}."
    if skipped:
        remark += f" Skipped {counted(skipped, 'game')}; the first is {errors[0]}."
    return picked[1], remark if count > 1 else ""
