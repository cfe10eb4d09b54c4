"""The best move, and why it is good."""

from dataclasses import dataclass
from threading import Event

from game.board_manager import Position
from game.coach.jobs import EngineJob
from game.coach.reasons.catalogue import idea_of
from game.coach.reasons.explain import hint_for
from game.coach.reasons.lookahead import Lookahead
from game.coach.reasons.reason import Reason
from game.engine.analysis import Analysis
from game.engine.engine import Engine
from game.engine.limit import Limit
from game.jobs.messages import SendReply

_LIMIT = Limit(seconds=1.0)
_ALIKE_DISCS = 1.0
_PROVEN_EMPTIES = 20  # before this, proving what a move forces would keep the player waiting


@dataclass(frozen=True)
class HintJob(EngineJob):
    """For a position in which there is a move."""

    position: Position

    def think(self, engine: Engine, stop: Event, send: SendReply) -> Reason:
        return give_hint(engine, self.position, engine.analyse(self.position, _LIMIT, width=2, stop=stop))


def give_hint(engine: Engine, position: Position, analysis: Analysis) -> Reason:
    """`analysis` should value at least two moves, where there are two."""
    best = analysis.best
    is_proven = analysis.exact and position.empty.bit_count() <= _PROVEN_EMPTIES
    hint = hint_for(Lookahead(engine.prober(), position.size, is_proven), position, best)
    if not analysis.lines[1:]:
        return hint
    if not analysis.exact:
        has_an_equal = best.value - analysis.lines[1].value <= _ALIKE_DISCS and not best.wins_early
        return hint._replace(result="one of several") if has_an_equal and idea_of(hint).kind != "line" else hint
    result = "loss" if best.value < 0 else "win" if best.value else "draw"
    if best.value > 0 >= analysis.lines[1].value:
        result = "only win"
    return hint._replace(result=result, margin=abs(round(best.value)))
