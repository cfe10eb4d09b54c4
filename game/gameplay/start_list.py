"""The user's own list of openings to start from at random, such as XOT's."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from game.board_manager import Position
from game.records.formats import read_games
from game.records.orientation import in_usual_orientation
from game.records.record import Record
from game.rules.variant import standard
from game.support.errors import UnreadableError, UnwritableError
from game.support.folders import data_folder, reason_for, write_atomically
from game.support.text import decode, printable
from game.tile import PASS, parse_square

_PLIES = range(2, 31)
_START = Position.start(standard())


def _path() -> Path:
    return data_folder() / "starts.txt"


def add_start_list(source: Path) -> tuple[int, int]:
    """It takes the place of any earlier list. Returns how many openings were kept, and how many were not."""
    skipped: list[object] = []
    games = list(read_games(source, skipped.append))
    kept = [
        game
        for game in games
        if game.start == _START and len(game.moves) in _PLIES and PASS not in game.moves and game.position.selectable
    ]
    if not kept:
        raise UnreadableError(f"{printable(source.name)} holds no 8×8 opening of {_PLIES[0]} to {_PLIES[-1]} moves")
    lines = dict.fromkeys(in_usual_orientation(game).transcript for game in kept)
    try:
        write_atomically(_path(), "".join(f"{line}\n" for line in lines).encode())
    except OSError as error:
        raise UnwritableError(f"The list cannot be saved in {data_folder()}: {reason_for(error)}") from None
    return len(lines), len(skipped) + len(games) - len(kept)


def listed_starts() -> tuple[tuple[int, ...], ...]:
    with suppress(OSError):
        return _read(path := _path(), path.stat().st_mtime_ns)
    return ()


@lru_cache(maxsize=1)
def _read(path: Path, _stamp: int) -> tuple[tuple[int, ...], ...]:
    """A line that cannot be played is passed over."""
    squares, starts = (
        {f"{column}{row}": parse_square(f"{column}{row}") for column in "abcdefgh" for row in range(1, 9)},
        [],
    )
    for line in decode(path.read_bytes()).lower().splitlines():
        moves = tuple(squares[name] for name in re.findall("[a-h][1-8]", line))
        with suppress(ValueError):
            if len(moves) in _PLIES and Record(standard(), _START, moves).position.selectable:
                starts.append(moves)
    return tuple(starts)


def with_listed_start_preset(game: Record) -> Record:
    """A game that begins with an opening of the list did not choose those moves, wherever it was played."""
    starts = set(listed_starts()) if game.start == _START else set()
    moves = in_usual_orientation(game.line()).moves if starts else ()
    plies = max((plies for plies in _PLIES if plies <= len(moves) and moves[:plies] in starts), default=0)
    return replace(game, preset=plies) if plies > game.preset else game
