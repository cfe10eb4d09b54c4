"""Duo-Othello's file protocol: one run reads `input.txt` and writes its move to `output.txt`."""

from __future__ import annotations

import time
from dataclasses import replace
from pathlib import Path

from game.choice import Limit
from game.errors import IllegalMoveError, UnwritableError
from game.folders import why
from game.player import Player, Seat
from game.records import duo
from game.records.source import open_source
from game.tile import BLACK, square_name

# What starting and leaving cost is charged to the clock on every move, so it is set aside for each one.
_EXIT_SECONDS = 0.02
_LEAST_SECONDS = 0.001


def answer(folder: Path, who: str | None = None, limit: Limit | None = None, seed: int | None = None) -> str:
    with open_source(folder / "input.txt") as source:
        game = duo.read_game(source)
    position = game.position
    if not position.selectable:
        raise IllegalMoveError(f"{position.turn.label} has no legal move in input.txt")
    assert game.time_left is not None
    own_moves_left = (position.empty.bit_count() + 1) // 2
    overhead = time.process_time() + _EXIT_SECONDS
    spare = max(game.time_left[position.turn is not BLACK] - overhead * own_moves_left, _LEAST_SECONDS)
    with Player(Seat(who or "frontier", limit or Limit())) as player:
        choice = player.select_tile(replace(game, time_left=(spare, spare)), seed)
    name = square_name(choice.square, position.size)
    try:
        (folder / "output.txt").write_bytes(f"{name}\n".encode())
    except OSError as error:
        raise UnwritableError(f"Cannot write output.txt: {why(error)}") from None
    return name
