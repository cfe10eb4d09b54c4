"""`othello3d convert`."""

import io
import sys
from collections.abc import Callable, Iterator
from typing import Annotated

from typer import Option

from game.cli import options
from game.cli.progress_bar import progress_bar
from game.cli.reading import SkippedGames, source_of
from game.records.formats import FORMATS, read_items
from game.records.formats.writing import find_format
from game.records.record import Record
from game.records.source import Source
from game.rules.variant import DUO
from game.support.errors import UnreadableError, UnwritableError

_BIG_FILE_BYTES = 100_000


def convert(
    file: options.File,
    to: Annotated[str, Option("--to", metavar="FORMAT", help="transcript, board, ggf, sgf, pgn, otto or json.")],
    size: options.Size = None,
    variant: options.VariantName = None,
) -> None:
    """Write every game of a file to stdout in another format."""
    target = find_format(to)
    skipped = SkippedGames(file)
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
