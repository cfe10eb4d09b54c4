"""Searches a supposed mistake again, where the selective cuts of an estimate could be wrong."""

from contextlib import suppress
from enum import Enum, auto

from game.board_manager import Position
from game.engine.analysis import Line
from game.engine.prober import Prober, TooLongError

PROVEN_EMPTIES = 24  # from here a proof takes about a second
_SEARCHED_EMPTIES = 30  # from here a careful selective search reaches the end
_LOPSIDED_SHARE = 5 / 8  # of the board. The cuts go wrong in such a lead, where one side has few discs or moves
_PROOF_NODES = 100_000_000
_SEARCH_NODES = 6_000_000
_WIPE_OUT_NODES = 2_000_000
_STEP = 2  # final leads are nearly always even


class Check(Enum):
    PROVEN = auto()
    UNSHAKEN = auto()  # there is no proof, but nothing speaks against the estimate
    REFUTED = auto()


def is_lopsided(position: Position, played: Line, best: Line) -> bool:
    return abs(played.value + best.value) / 2 >= _LOPSIDED_SHARE * position.size**2


def forced_wipe_out(prober: Prober, position: Position, played: Line) -> float | None:
    """The mover's lead, if it is proven that one side takes the whole board, and the move makes no difference."""
    area = position.size**2
    # The winner has to keep the wipe-out with this move. The loser must have no move that escapes it.
    start = position.move(played.move) if played.value > 0 else position
    try:
        is_forced = not prober.ends_above(start, -area, prober.nodes + _WIPE_OUT_NODES, proven=True)
    except TooLongError:
        return None
    return (area if played.value > 0 else -area) if is_forced else None


def check_loss(prober: Prober, position: Position, played: Line, best: Line) -> Check:
    """Whether the best move does end better than the one played. A search that is too long decides nothing."""
    empties = position.empty.bit_count()
    if empties <= PROVEN_EMPTIES:
        with suppress(TooLongError):
            return Check.PROVEN if _ends_worse(prober, position, played, best, proven=True) else Check.REFUTED
    if empties <= _SEARCHED_EMPTIES:
        with suppress(TooLongError):
            return Check.UNSHAKEN if _ends_worse(prober, position, played, best, proven=False) else Check.REFUTED
    return Check.UNSHAKEN


def _ends_worse(prober: Prober, position: Position, played: Line, best: Line, proven: bool) -> bool:
    """It looks for a lead that only the best move reaches. That is far quicker than valuing either."""
    last_node = prober.nodes + (_PROOF_NODES if proven else _SEARCH_NODES)

    def reaches(line: Line, lead: int) -> bool:
        return not prober.ends_above(position.move(line.move), -lead, last_node, proven)

    lead = _STEP * round((played.value + best.value + _STEP) / 2 / _STEP)
    if reaches(played, lead):
        while reaches(best, lead := lead + _STEP):
            if not reaches(played, lead):
                return True
        return False
    while not reaches(best, lead):
        if reaches(played, lead := lead - _STEP):
            return False
    return True
