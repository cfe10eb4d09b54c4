"""Finds endgames with one winning move in games that the engine plays against itself."""

from collections.abc import Callable
from itertools import cycle, islice
from random import Random

from game.board_manager import Position
from game.coach.features import line_text
from game.engine.analysis import EVERY_MOVE, Analysis
from game.engine.data_files import balanced_starts
from game.engine.engine import Engine
from game.engine.limit import Limit
from game.records.record import Record
from game.tile import square_name

_PLAYING_DEPTHS = (3, 4, 5, 6)
_MIN_MOVES = 3
_GRADES = (range(4, 7), range(7, 10), range(10, 13), range(13, 17))  # empty squares


def mine_endgames(engine: Engine, count: int, random: Random, advance: Callable[[float], object]) -> list[str]:
    """As OBF lines. There are as many of each grade, the shortest first. Each comes from a game of its own."""
    found: dict[Position, Analysis] = {}
    for grade, empties in islice(cycle(enumerate(_GRADES)), count):
        while True:
            position = _play_until(engine, random.choice(empties), random)
            if position not in found and (puzzle := _puzzle_in(engine, position, deceptive=grade > 0)):
                break
        found[position] = puzzle
        advance(len(found))
    return [_obf_line(at, found[at]) for at in sorted(found, key=lambda position: position.empty.bit_count())]


def _obf_line(position: Position, analysis: Analysis) -> str:
    """With the best play as a comment."""
    values = "".join(f" {square_name(line.move)}:{round(line.value):+};" for line in analysis.lines)
    line = line_text(analysis.best.moves, position.size, 99)
    return f"{position.cells()} {position.turn.pick('X', 'O')};{values} % {line}"


def _play_until(engine: Engine, empties: int, random: Random) -> Position:
    variant = engine.variant
    position = Record(variant, Position.start(variant), random.choice(balanced_starts(variant))).position
    while position.empty.bit_count() > empties and not position.is_over():
        position = position.move(engine.analyse(position, Limit(depth=random.choice(_PLAYING_DEPTHS))).best.move)
    return position


def _puzzle_in(engine: Engine, position: Position, deceptive: bool) -> Analysis | None:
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
    return engine.analyse(position, width=EVERY_MOVE)
