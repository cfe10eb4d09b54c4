"""Works out an opening book, and a list of balanced random starts."""

from __future__ import annotations

import heapq
import json
from collections.abc import Callable
from pathlib import Path
from random import Random

from game.board_manager import Position
from game.engine.book import Book, book_key
from game.engine.early_ends import sound_moves
from game.engine.engine import Engine
from game.engine.limit import Limit
from game.lab.arena import random_opening
from game.records.record import Record
from game.support.folders import write_atomically
from game.tile import PASS

_MOVES_VALUED = 3
_PLY_COST = 0.35  # a line is followed until its length, in these discs a ply, and its mistakes cost too much
_BALANCED_DISCS = 2.0
_TRIES_A_START = 200


class BookBuilder:
    """Each search is kept in a file, so a run can stop and go on."""

    def __init__(self, engine: Engine, depth: int, folder: Path) -> None:
        self._engine, self._depth = engine, depth
        self._path = folder / f"{engine.variant.name}-{engine.variant.size}-depth-{depth}.json"
        self._searches: dict[str, list[tuple[int, float]]] = (
            json.loads(self._path.read_bytes()) if self._path.exists() else {}
        )

    def _best_moves(self, position: Position) -> list[tuple[int, float]]:
        name = repr(position.sides)
        if name not in self._searches:
            sound = sound_moves(self._engine.variant, position)
            analysis = self._engine.analyse(position, Limit(depth=self._depth), width=_MOVES_VALUED, only=sound)
            self._searches[name] = [(line.move, line.value) for line in analysis.lines]
            write_atomically(self._path, json.dumps(self._searches).encode())
        return self._searches[name]

    def build(self, size: int, advance: Callable[[float], object]) -> Book:
        """Search the `size` likeliest positions, then carry the values back up from the leaves."""
        start = Position.start(self._engine.variant)
        waiting, values = [(0.0, start)], {}
        children: dict[int, list[int]] = {}
        searched: list[Position] = []
        while waiting and len(searched) < size:
            cost, position = heapq.heappop(waiting)
            if (key := book_key(position)) in children or not position.selectable:
                continue
            moves, children[key] = self._best_moves(position), []
            for move, value in moves:
                after = position.move(move)
                children[key].append(book_key(after))
                values[children[key][-1]] = -value
                heapq.heappush(waiting, (cost + _PLY_COST + moves[0][1] - value, after))
            searched.append(position)
            advance(len(searched))
        for key in map(book_key, sorted(searched, key=lambda position: position.empty.bit_count())):
            values[key] = max(-values[child] for child in children[key])
        return Book(values, frozenset(children))


def find_starts(
    engine: Engine, count: int, depth: int, random: Random, advance: Callable[[float], object]
) -> list[Record]:
    """As many random moves as the board is wide, with no pass, to positions that are all different and about level."""
    seen: set[int] = set()
    found: list[Record] = []
    for _ in range(count * _TRIES_A_START):
        game = random_opening(engine.variant, engine.variant.size, random)
        if PASS in game.moves or not game.position.selectable or (key := book_key(game.position)) in seen:
            continue
        seen.add(key)
        checks = ((min(4, depth), 2 * _BALANCED_DISCS), (depth, _BALANCED_DISCS))  # the quick one weeds out most
        if all(abs(engine.analyse(game.position, Limit(depth=plies)).best.value) <= most for plies, most in checks):
            found.append(game)
            advance(len(found))
            if len(found) == count:
                break
    return found
