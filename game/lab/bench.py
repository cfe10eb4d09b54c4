"""Timings of the engine. Times drift from run to run, so a peer is timed in the same one."""

import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from threading import Event
from typing import NamedTuple

from game.board_manager import Position
from game.coach.review.whole_game import judge_game
from game.engine.core import count_lines
from game.engine.data_files import balanced_starts
from game.engine.engine import Engine
from game.engine.limit import Limit
from game.records.formats import board
from game.records.record import Record
from game.rules.variant import standard
from game.support.errors import OthelloError
from game.support.folders import reason_for
from game.support.processes import python_command

_PERFT_DEPTH = 11
_SIGNATURE_GAMES, _SIGNATURE_DEPTH = 6, 12
_ENDGAME_EMPTIES = 22


class Figure(NamedTuple):
    name: str
    value: float
    unit: str


def sample_games(engine: Engine) -> list[Record]:
    """The engine's own quick games, which are the same on every machine."""
    games = []
    for opening in Random(1).sample(balanced_starts(engine.variant), _SIGNATURE_GAMES):
        game = Record(engine.variant, Position.start(engine.variant), opening)
        while not game.position.is_over():
            game = game.after(engine.analyse(game.position, Limit(depth=4)).best.move)
        games.append(game)
    return games


def _with_empties(games: Sequence[Record], empties: int) -> list[Position]:
    return [at for game in games for at in game.positions if at.empty.bit_count() == empties and at.selectable]


def signature(engine: Engine, games: Sequence[Record]) -> int:
    """The nodes of some middle-game and exact searches. It changes only when the search or the weights do."""
    positions = [at for empties in (46, 32, _SIGNATURE_DEPTH + 4) for at in _with_empties(games, empties)]
    limits = (Limit(depth=_SIGNATURE_DEPTH if at.empty.bit_count() > _ENDGAME_EMPTIES else None) for at in positions)
    return sum(engine.analyse(position, limit).nodes for position, limit in zip(positions, limits, strict=True))


def _process_seconds(command: list[str]) -> float:
    started = time.perf_counter()
    try:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace")
    except OSError as error:
        raise OthelloError(f"Cannot start {command[0]}: {reason_for(error)}") from None
    if done.returncode:
        raise OthelloError(f"{Path(command[0]).name} failed: {done.stderr.strip()[-200:] or done.returncode}")
    return time.perf_counter() - started


def _solving_seconds(games: Sequence[Record], threads: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "positions.txt"
        path.write_text("".join(map(board.write, games)), encoding="ascii")
        return _process_seconds([*python_command("game.cli"), "solve", str(path), "--threads", str(threads)])


def engine_figures(engine: Engine, endgames: list[Record], peer: list[str], threads: int) -> Iterator[Figure]:
    """With no `endgames`, some of the engine's own are solved."""
    variant = standard()
    games = sample_games(engine)
    yield Figure("start", _solving_seconds([Record(variant, at) for at in _with_empties(games[:1], 4)], 1), "s")

    count_lines(variant, Position.start(variant), 1)
    started = time.perf_counter()
    count_lines(variant, Position.start(variant), _PERFT_DEPTH)
    yield Figure(f"perft {_PERFT_DEPTH}", time.perf_counter() - started, "s")

    started = time.perf_counter()
    nodes = signature(engine, games)
    speed = nodes / (time.perf_counter() - started) / 1e6
    yield Figure("signature", nodes, "nodes")
    yield Figure("search speed", speed, "million nodes/s")

    started = time.perf_counter()
    list(judge_game(engine, games[0], Event()))
    yield Figure("review of a game", time.perf_counter() - started, "s")

    endgames = endgames or [Record(variant, at) for at in _with_empties(games, _ENDGAME_EMPTIES)]
    alone = _solving_seconds(endgames, 1)
    yield Figure("endgames, 1 thread", alone, "s")
    if threads > 1:
        shared = _solving_seconds(endgames, threads)
        yield Figure(f"endgames, {threads} threads", shared, "s")
        yield Figure("speed-up", alone / shared, "times")
    if peer:
        theirs = _process_seconds(peer)
        yield Figure("peer", theirs, "s")
        yield Figure("1 thread against the peer", alone / theirs, "of its time")
