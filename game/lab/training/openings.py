"""Works out an opening book, and a list of balanced random starts."""

import heapq
import json
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random

from game.board_manager import BoardManager, Position
from game.engine.analysis import EVERY_MOVE
from game.engine.book import Book, book_key
from game.engine.engine import Engine
from game.engine.limit import Limit
from game.lab.arena import random_opening
from game.opponents.named_openings import read_lines
from game.records.record import Record
from game.rules.variant import standard
from game.support.folders import write_atomically
from game.tile import PASS

_MOVES_VALUED = 3
_PLY_COST = 0.35  # a line is followed until its length, in these discs a ply, and its mistakes cost too much
_NAMED_PLY_COST = 0.2  # and a named line's mistakes cost nothing
_SAVING_SECONDS = 20
_BALANCED_DISCS = 2.0
_TRIES_A_START = 200


class BookBuilder:
    """Each search is kept in a file, so a run can stop and go on."""

    def __init__(self, engine: Engine, depth: int, folder: Path) -> None:
        self._engine, self._depth = engine, depth
        self._path = folder / f"{engine.variant.name}-{engine.variant.size}-depth-{depth}.json"
        earlier = json.loads(self._path.read_bytes()) if self._path.exists() else {}
        self._searches: dict[str, list[tuple[int, float]]] = earlier
        self._saved_at = time.perf_counter()

    def _best_moves(self, position: Position, width: int) -> list[tuple[int, float]]:
        name = repr(position.sides) + (" all" if width == EVERY_MOVE else "")
        if name not in self._searches:
            analysis = self._engine.analyse(position, Limit(depth=self._depth), width=width)
            self._searches[name] = [(line.move, line.value) for line in analysis.lines if not line.loses_early]
            if time.perf_counter() - self._saved_at > _SAVING_SECONDS:
                self._save()
        return self._searches[name]

    def _save(self) -> None:
        write_atomically(self._path, json.dumps(self._searches).encode())
        self._saved_at = time.perf_counter()

    def build(self, size: int, advance: Callable[[float], object]) -> Book:
        """Search the named openings and the likeliest positions, `size` in all. Then carry the values back up."""
        start = Position.start(self._engine.variant)
        named = list(_named_positions(start))
        waiting = [(_NAMED_PLY_COST * ply, position) for ply, position in named]
        heapq.heapify(waiting)
        named_keys = {book_key(position) for _, position in named}
        values = {}
        children: dict[int, list[int]] = {}
        searched: list[Position] = []
        try:
            while waiting and len(searched) < size:
                cost, position = heapq.heappop(waiting)
                if (key := book_key(position)) in children or not position.selectable:
                    continue
                moves = self._best_moves(position, EVERY_MOVE if key in named_keys else _MOVES_VALUED)
                children[key] = [book_key(position.move(move)) for move, _ in moves]
                for child, (move, value) in zip(children[key], moves, strict=True):
                    values[child] = -value
                    heapq.heappush(waiting, (cost + _PLY_COST + moves[0][1] - value, position.move(move)))
                searched.append(position)
                advance(len(searched))
        finally:
            self._save()
        for position in sorted(searched, key=lambda position: position.empty.bit_count()):
            # A move that was not among the best here may have been valued by way of another position.
            after = (book_key(position.move(move)) for move in position.find_selectable_tiles())
            values[book_key(position)] = max(-values[key] for key in after if key in values)
        return Book(values, frozenset(children))


def _named_positions(start: Position) -> Iterator[tuple[int, Position]]:
    """The start, and each position on the way to a named opening, with its ply."""
    yield 0, start
    for moves in read_lines().values() if start == Position.start(standard()) else ():
        yield from enumerate(BoardManager(start, moves).positions)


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
