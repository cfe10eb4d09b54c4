"""How a command gets its games: from a file, from standard input or typed out."""

import os
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from typer import Exit

from game.board_manager import Position
from game.records.formats import parse_game, pick_game, read_items
from game.records.record import Record
from game.records.source import Source, open_source
from game.rules.variant import Variant, find_variant
from game.support.errors import OthelloError, UnreadableError
from game.support.text import counted, printable, quoted

_MAX_NAMED = 20  # skipped games that get a line of their own


@contextmanager
def source_of(file: Path) -> Iterator[Source]:
    """A file, or standard input for `-`."""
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


def names_a_file(text: str) -> bool:
    return os.path.exists(text) or bool(re.search(r"[\\/]\w*\.\w|\.[a-z]{3,4}$", text))  # noqa: PTH110


def games_from(text: str, variant: Variant | None) -> Iterator[Record]:
    """Every game of a file, or the one in the text itself. Bad games are named, and fail the command at its end."""
    if text != "-" and not names_a_file(text):
        yield game_from(text, None, variant)
        return
    skipped = SkippedGames(Path(text))
    number = 0
    with source_of(Path(text)) as source:
        for item in read_items(source, variant):
            number += 1
            if isinstance(item, Record):
                skipped.warn(number, item.warnings)
                yield item
            else:
                skipped.add(item)
    skipped.finish(number)


def game_from(text: str, number: int | None, variant: Variant | None) -> Record:
    """The game in a file, or in the text itself; the start position if the text is empty."""
    if not text:
        variant = variant or find_variant("standard")
        return Record(variant, Position.start(variant))
    if not names_a_file(text):
        try:
            return _with_warnings_shown(parse_game(text, variant))
        except UnreadableError as error:
            raise UnreadableError(f"{quoted(text)} is not a file, and cannot be read as a game: {error}") from None
    game, remark = pick_game(Path(text), number, variant)
    if remark and number is None:
        print(remark, "Choose another with --game.", file=sys.stderr)
    return _with_warnings_shown(game)


def _with_warnings_shown(game: Record) -> Record:
    for warning in game.warnings:
        print(warning, file=sys.stderr)
    return game
