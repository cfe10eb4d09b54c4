"""How near the engine's estimates come to the truth, on positions that have been solved."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from game.board_manager import Position
from game.engine.analysis import Analysis
from game.engine.engine import Engine
from game.engine.limit import Limit
from game.records.formats import board
from game.records.source import Reading, open_source
from game.support.errors import OthelloError, UnreadableError
from game.tile import PASS, parse_square

_SCORED_MOVE = re.compile(r"\b([a-z][0-9]{1,2}|ps|pa|pass)\s*:\s*([-+]?[0-9]{1,3})\b")
_COMMENT = re.compile("[%#]")
_FORM = "a board, the side to move, and moves with their scores, as in '... X; a6:+8; h7:+6;'"


class Solved(NamedTuple):
    position: Position
    scores: dict[int, int]  # by move. Any that is missing is worse than the best

    @property
    def value(self) -> int:
        return max(self.scores.values())


class Accuracy(NamedTuple):
    """Means over the positions, for one depth. Errors are in discs."""

    depth: int
    best_move: float  # the share of positions in which a best move was chosen
    error: float
    bias: float  # the error with its sign
    nodes: float


def read_solved(path: Path, encoding: str | None = None) -> list[Solved]:
    found = []
    with open_source(path, Reading(encoding)) as source:
        for number, line in enumerate(source.lines(), 1):
            if _COMMENT.split(line, 1)[0].strip():
                try:
                    found.append(_read_line(line))
                except OthelloError as error:
                    raise UnreadableError(f"line {number}: {error}") from None
        if not found:
            raise UnreadableError(f"it holds no solved position. Each line needs {_FORM}")
        if len({solved.position.size for solved in found}) > 1:
            raise UnreadableError("it mixes boards of different sizes")
    return found


def _read_line(line: str) -> Solved:
    position, has_turn, rest = board.split_position(line) or (None, False, "")
    scored = _SCORED_MOVE.findall(_COMMENT.split(rest, 1)[0])
    if not position or not has_turn or not scored:
        raise UnreadableError(f"it needs {_FORM}")
    scores = {PASS if name.isalpha() else parse_square(name, position.size): int(score) for name, score in scored}
    for move in scores:
        position.move(move)
    return Solved(position, scores)


def measure_accuracy(
    engine: Engine, positions: Sequence[Solved], deepest: int, advance: Callable[[float], object]
) -> list[Accuracy]:
    """One row for each depth from 2. A position that is solved sooner keeps its answer."""
    searches = []
    for solved in positions:
        found: list[Analysis] = []
        found.append(engine.analyse(solved.position, Limit(depth=deepest), on_progress=found.append))
        searches.append(found)
        advance(len(searches))

    def at_depth(depth: int) -> Accuracy:
        answers = [next((at for at in reversed(found) if at.depth <= depth), found[0]) for found in searches]
        pairs = list(zip(positions, answers, strict=True))
        errors = [answer.best.value - solved.value for solved, answer in pairs]
        hits = fmean(solved.scores.get(answer.best.move) == solved.value for solved, answer in pairs)
        return Accuracy(depth, hits, fmean(map(abs, errors)), fmean(errors), fmean(at.nodes for at in answers))

    return [at_depth(depth) for depth in range(2, deepest + 1)]


def swing(rows: Sequence[Accuracy]) -> float:
    """How much higher the values are at odd depths than at the even ones on either side."""
    triples = zip(rows, rows[1:], rows[2:], strict=False)
    return fmean([row.bias - (before.bias + after.bias) / 2 for before, row, after in triples if row.depth % 2] or [0])
