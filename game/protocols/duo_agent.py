"""Duo-Othello's file protocol: one run reads `input.txt` and writes its move to `output.txt`."""

import time
from dataclasses import replace
from pathlib import Path
from threading import Event, Timer

from game.engine.limit import Limit
from game.opponents.roster import Seat
from game.player import Player
from game.records.formats import duo
from game.records.source import open_source
from game.rules.variant import Variant
from game.support.errors import IllegalMoveError, UnwritableError
from game.support.folders import reason_for
from game.tile import square_name

# What starting and leaving cost is charged to the clock on every move, so it is set aside for each one.
_EXIT_SECONDS = 0.02
_MIN_SECONDS = 0.001
_ENGINE = "10"
_ENGINE_START_SECONDS = 1.5
_COMPILE_SECONDS = 45


def _has_engine_in_time(variant: Variant, clock: float, own_moves_left: int) -> bool:
    """Load the engine if the clock allows. On a machine that is slower than expected, give up in good time."""
    slack = clock - _ENGINE_START_SECONDS * (own_moves_left + 2)
    if slack <= 0:
        return False
    from game.engine.loading import needs_compiling, wait_for_engine

    if slack < 2 * _COMPILE_SECONDS and needs_compiling(variant):
        return False
    give_up = Event()
    timer = Timer(slack / 2 + _ENGINE_START_SECONDS, give_up.set)
    timer.daemon = True
    timer.start()
    return wait_for_engine(variant, give_up, lambda _: None)


def answer(folder: Path, who: str | None = None, limit: Limit | None = None, seed: int | None = None) -> str:
    with open_source(folder / "input.txt") as source:
        game = duo.read_game(source)
    position = game.position
    if not position.selectable:
        raise IllegalMoveError(f"{position.turn.label} has no legal move in input.txt")
    assert game.time_left is not None
    own_moves_left = (position.empty.bit_count() + 1) // 2
    clock = position.turn.pick(*game.time_left)
    began = time.perf_counter() - time.process_time()
    seat = Seat(who or _ENGINE, limit or Limit())
    if seat.level and not _has_engine_in_time(game.variant, clock, own_moves_left):
        seat = replace(seat, who="frontier")
    with Player(seat) as player:
        player.prepare(game.variant)
        spent = time.perf_counter() - began
        overhead = min(spent, _ENGINE_START_SECONDS) + _EXIT_SECONDS * (10 if seat.level else 1)
        spare = max(clock - spent - overhead * own_moves_left, _MIN_SECONDS)
        choice = player.select_tile(replace(game, time_left=(spare, spare)), seed)
    name = square_name(choice.square, position.size)
    try:
        (folder / "output.txt").write_bytes(f"{name}\n".encode())
    except OSError as error:
        raise UnwritableError(f"Cannot write output.txt: {reason_for(error)}") from None
    return name
