"""The best move, and why it is good."""

from dataclasses import dataclass
from threading import Event
from typing import NamedTuple

from game.board_manager import Position
from game.coach.jobs import EngineJob
from game.coach.reasons.facts import Fact
from game.coach.reasons.lookahead import Lookahead
from game.coach.reasons.praise import early_win, why_best, with_exception
from game.engine.analysis import Analysis
from game.engine.engine import Engine
from game.engine.limit import Limit
from game.jobs.messages import SendReply

_LIMIT = Limit(seconds=1.0)
_PROVEN_EMPTIES = 20  # before this, proving what a move forces would keep the player waiting


class Hint(NamedTuple):
    move: int
    facts: tuple[Fact, ...]


@dataclass(frozen=True)
class HintJob(EngineJob):
    """For a position in which there is a move."""

    position: Position

    def think(self, engine: Engine, stop: Event, send: SendReply) -> Hint:
        return give_hint(engine, self.position, engine.analyse(self.position, _LIMIT, width=2, stop=stop))


def give_hint(engine: Engine, position: Position, analysis: Analysis) -> Hint:
    """`analysis` should value at least two moves, where there are two."""
    best = analysis.best
    is_proven = analysis.exact and position.empty.bit_count() <= _PROVEN_EMPTIES
    look = Lookahead(engine.prober(), position.size, is_proven)
    facts = with_exception(early_win(position, best) or why_best(look, position, best.move), position)
    if not analysis.exact or not analysis.lines[1:]:
        return Hint(best.move, facts)
    result = "loses-by" if best.value < 0 else "wins-by" if best.value else "draws"
    if best.value > 0 >= analysis.lines[1].value:
        result = "only-win"
    return Hint(best.move, (*facts, Fact(result, position.turn, best.move, numbers=(abs(round(best.value)),))))
