"""`othello3d convert`."""

import io
import sys
from collections.abc import Callable, Iterator
from typing import Annotated

from typer import Option

from game.cli import options
from game.cli.progress_bar import progress_bar
from game.cli.reading import PrintedLeftOut, source_of
from game.records.formats import FORMATS, read_items
from game.records.formats.writing import find_format
from game.records.record import Record
from game.records.source import Reading, Source
from game.rules.variant import DUO
from game.support.errors import UnwritableError
from game.support.text import printable

_BIG_FILE_BYTES = 100_000


def convert(
    file: options.File,
    to: Annotated[str, Option("--to", metavar="FORMAT", help="transcript, board, ggf, sgf, pgn, otto or json.")],
    size: options.Size = None,
    variant: options.VariantName = None,
    encoding: options.Encoding = None,
) -> None:
    """Write every game of a file to stdout in another format."""
    target = find_format(to)
    name = printable(str(file))
    left_out = PrintedLeftOut()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="\n")
    written = 0
    notes = set()

    def writable(source: Source, advance: Callable[[float], None]) -> Iterator[tuple[Record, str]]:
        nonlocal written
        for number, item in left_out.games(name, read_items(source, options.stated_variant(variant, size))):
            advance(source.share_read)
            try:
                yield item, target.text_of(item)
            except UnwritableError as error:
                left_out.refuse(f"{name}, game {number}: {error}")
                continue
            written += 1
            notes.add(target.leaves_out(item))
            if target is FORMATS["board"] and item.variant == DUO:
                notes.add("A board string does not hold Duo-Othello's rules: open it with --variant duo.")

    with source_of(file, Reading(encoding)) as source:
        big = (source.size or 0) > _BIG_FILE_BYTES and not sys.stdout.isatty()
        with progress_bar("Converting", 1.0, big) as advance:
            target.write_file(writable(source, advance), sys.stdout)
    for note in sorted(notes - {""}):
        print(note, file=sys.stderr)
    left_out.finish(written)
