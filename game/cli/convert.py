"""`othello3d convert`."""

from __future__ import annotations

import io
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Exit, Option

from game.cli import options
from game.cli.progress import progress_bar
from game.records.record import Record
from game.rules.variant import DUO
from game.support.errors import OthelloError, UnreadableError, UnwritableError
from game.support.text import counted, printable

if TYPE_CHECKING:
    from game.records.source import Source

_BIG_FILE_BYTES = 100_000
_MAX_NAMED = 20  # skipped games that get a line of their own


@contextmanager
def source_of(file: Path) -> Iterator[Source]:
    """A file, or standard input for `-`."""
    from game.records.source import Source, open_source

    if str(file) != "-":
        with open_source(file) as source:
            yield source
        return
    try:
        yield Source(sys.stdin.buffer)
    except UnreadableError as error:
        raise UnreadableError(f"Cannot read the input: {error}") from None


class SkippedGames:
    """Names the games of a file that had to be left out, and ends the command with a failure if any were."""

    def __init__(self, file: Path) -> None:
        self._name = printable(str(file))
        self._count = self._warnings = 0

    def add(self, error: OthelloError | str) -> None:
        self._count += 1
        if self._count <= _MAX_NAMED:
            print(f"{self._name}, {error}", file=sys.stderr)

    def warn(self, number: int, warnings: Sequence[str]) -> None:
        """A game that was read, but not all of it, or only on an assumption."""
        for warning in warnings:
            self._warnings += 1
            if self._warnings <= _MAX_NAMED:
                print(f"{self._name}, game {number}: {warning}", file=sys.stderr)

    def finish(self, total: int) -> None:
        if self._warnings > _MAX_NAMED:
            print(f"There were {self._warnings:,} such warnings in all.", file=sys.stderr)
        if self._count:
            if total > 1:
                print(f"Skipped {self._count:,} of {counted(total, 'game')}.", file=sys.stderr)
            raise Exit(1)


def convert(
    file: options.File,
    to: Annotated[str, Option("--to", metavar="FORMAT", help="transcript, board, ggf, sgf, pgn, otto or json.")],
    size: options.Size = None,
    variant: options.VariantName = None,
) -> None:
    """Write every game of a file to stdout in another format."""
    from game.records.formats import FORMATS, find_format, read_items

    target, skipped = find_format(to), SkippedGames(file)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="\n")
    number, notes = 0, set()

    def writable(source: Source, advance: Callable[[float], None]) -> Iterator[tuple[Record, str]]:
        nonlocal number
        for number, item in enumerate(read_items(source, options.stated_variant(variant, size)), 1):
            advance(source.bytes_read)
            if isinstance(item, UnreadableError):
                skipped.add(item)
                continue
            skipped.warn(number, item.warnings)
            try:
                yield item, target.text_of(item)
            except UnwritableError as error:
                skipped.add(f"game {number}: {error}")
                continue
            notes.add(target.leaves_out(item))
            if target is FORMATS["board"] and item.variant == DUO:
                notes.add("A board string does not hold Duo-Othello's rules: open it with --variant duo.")

    with source_of(file) as source:
        big = (source.size or 0) > _BIG_FILE_BYTES and not sys.stdout.isatty()
        with progress_bar("Converting", source.size, big) as advance:
            target.write_file(writable(source, advance), sys.stdout)
    for note in sorted(notes - {""}):
        print(note, file=sys.stderr)
    skipped.finish(number)
