"""Why the best move is good."""

from game.board_manager import BoardManager, Position
from game.coach import features
from game.coach.reasons.facts import Fact
from game.coach.reasons.lookahead import Lookahead
from game.coach.reasons.merits import ENDGAME_EMPTIES, Move
from game.engine.analysis import Line

EARLY_PLIES = 8
_WORSE_DISCS, _ALIKE_DISCS = 2.0, 0.5


def merit_of(look: Lookahead, position: Position, square: int) -> Fact | None:
    """The most telling merit that sets a move apart: the best of the clearly worse moves does not share it."""
    losses = look.losses(position)
    poorer = [other for other, loss in losses.items() if loss >= losses[square] + _WORSE_DISCS]
    worse = Move(look, position, poorer[0]) if poorer else None
    merits = list(Move(look, position, square).merits())
    is_corner = features.is_corner(position, square)
    return next((merit for merit in merits if is_corner or not worse or not worse.has(merit)), None)


def why_best(look: Lookahead, position: Position, square: int) -> Fact:
    """As `merit_of`, but there is always something to say."""
    move = Move(look, position, square)
    if position.selectable.bit_count() == 1:
        return move.fact("only-move")
    if not look.exact and max(look.losses(position).values()) < _ALIKE_DISCS:
        return move.fact("all-alike")
    if merit := merit_of(look, position, square):
        return merit
    reached = {other: position.move(other) for other in position.find_selectable_tiles()}
    counts = {
        other: [features.safe_moves(at).bit_count() for at in (features.passed(after), after)]
        for other, after in reached.items()
    }
    balances = {other: own - theirs for other, (own, theirs) in counts.items()}
    if move.empties > ENDGAME_EMPTIES and min(balances.values()) < balances[square] == max(balances.values()):
        return move.fact("keeps-choice", numbers=tuple(counts[square]))
    return move.fact("best-result" if look.exact else "best-outlook")


def early_win(position: Position, line: Line) -> Fact | None:
    """If a line soon takes all of the other side's discs, or forces an end while its side is ahead."""
    end = BoardManager(position, line.moves[:EARLY_PLIES]).position
    is_wiped_out = not end.discs(position.turn.opponent) and end.empty.bit_count() >= end.size
    if not is_wiped_out and not line.wins_early:
        return None
    name = "wipes-out" if is_wiped_out else "forces-early-win" if line.moves[1:] else "ends-ahead"
    return Fact(name, position.turn, line.move)


def with_exception(merit: Fact, position: Position) -> tuple[Fact, ...]:
    """Advice that goes against the first lessons has to say so."""
    is_risky = features.corner_behind_x_square(position, merit.move) is not None and merit.id != "only-move"
    return (merit, Fact("x-square-exception", merit.side, merit.move)) if is_risky else (merit,)
