"""Finds endgame puzzles in games that the engine plays against itself."""

from __future__ import annotations

from collections.abc import Callable
from itertools import cycle, islice
from random import Random

from game.board_manager import Position
from game.coach.learn.puzzles import GRADES, Puzzle
from game.engine.analysis import EVERY_MOVE
from game.engine.data_files import balanced_starts
from game.engine.engine import Engine
from game.engine.limit import Limit
from game.records.record import Record

_PLAYING_DEPTHS = (3, 4, 5, 6)
_MIN_MOVES = 3


def mine_puzzles(engine: Engine, count: int, random: Random, advance: Callable[[float], object]) -> list[Puzzle]:
    """As many of each grade, the shortest first. Each comes from a game of its own."""
    found: dict[Position, Puzzle] = {}
    for grade, empties in islice(cycle(enumerate(GRADES.values())), count):
        while True:
            position = _play_until(engine, random.choice(empties), random)
            if position not in found and (puzzle := _puzzle_in(engine, position, deceptive=grade > 0)):
                break
        found[position] = puzzle
        advance(len(found))
    return sorted(found.values(), key=lambda puzzle: puzzle.position.empty.bit_count())


def _play_until(engine: Engine, empties: int, random: Random) -> Position:
    variant = engine.variant
    position = Record(variant, Position.start(variant), random.choice(balanced_starts(variant))).position
    while position.empty.bit_count() > empties and not position.is_over():
        position = position.move(engine.analyse(position, Limit(depth=random.choice(_PLAYING_DEPTHS))).best.move)
    return position


def _puzzle_in(engine: Engine, position: Position, deceptive: bool) -> Puzzle | None:
    """One move wins and all others lose. Flipping the most never finds it; if `deceptive`, nor does a glance."""
    moves = position.find_selectable_tiles()
    if len(moves) < _MIN_MOVES:
        return None
    best, second = engine.analyse(position, width=2).lines
    greediest = max(moves, key=lambda move: len(position.find_swappable_pieces(move)))
    if not best.value > 0 > second.value or best.move == greediest:
        return None
    if deceptive and engine.analyse(position, Limit(depth=1)).best.move == best.move:
        return None
    return Puzzle.of(engine.variant, position, engine.analyse(position, width=EVERY_MOVE))
