"""Mistakes of timing: a chance that is missed, or a move that should have been kept."""

from collections.abc import Iterator

from game.coach import features
from game.coach.features import flipped_by, is_legal, passed
from game.coach.reasons.corners import is_lone_c_square
from game.coach.reasons.facts import Fact, Reason
from game.coach.reasons.merits import ENDGAME_EMPTIES, FEW_MOVES, SLIGHT, TACTICS, poison_between
from game.coach.reasons.mistake import PLAN_PLIES, Mistake
from game.rules.geometry import geometry
from game.tile import PASS, squares_in

# A merit cannot be taken out of a position to see what it is worth, so these are shares by kind.
_TACTIC, _RESERVE, _LOST_MOVE, _ONE_OF_MANY = 0.75, 0.45, 0.6, 0.6

_OPENING_SHARE = 0.66  # while more of the board is empty, a side is seldom near to running short
_LAST_MOVES = 5  # with so few squares left, only the count matters
_RESULTS = ("wins-corner", "stable", "sweeps", "takes-edge", "last-square")  # these tell what a move gets, and not how


def how_it_is_lost(mistake: Mistake) -> tuple[Fact, float] | None:
    """Why the best move cannot be made a turn later, and the most that this can account for."""
    played, best, reply, before = mistake.played, mistake.best, mistake.reply, mistake.before
    square = best.square
    if reply and reply.square == square:
        return played.giving_up(square, "then-takes")._replace(outcomes=(mistake.access_to(square),)), mistake.loss
    if not is_legal(passed(played.after), square) and not (reply and is_legal(reply.after, square)):
        if played.flipped & best.flipped:
            return None  # they are two ways of flipping the same discs
        shuts_off = mistake.cost_of(lambda move: move != square and not is_legal(passed(before.move(move)), square))
        return played.fact("loses-access", square), shuts_off
    if not reply:
        return None
    shared = mistake.cost_of(lambda move: _is_spoilt(mistake, move, reply.square))
    if not is_legal(reply.after, square):
        spares = mistake.gap(lambda other: is_legal(played.after.move(other), square))
        return played.fact("chance-goes", reply.square, square), min(spares, shared)
    if played.flipped & best.flipped:
        return None
    cost = mistake.look.losses(reply.after)[square]
    given = geometry(before.size).corners & features.opened_by(reply.after, square) & ~best.after.selectable
    if given and cost >= mistake.loss:
        return played.fact("ruins-own", square, next(squares_in(given))), mistake.loss
    if not (poison := poison_between(before, reply.after, square)):
        return None
    if poison & ~flipped_by(passed(played.after), square):
        if cost < 1:
            return None
        fact = played.fact("chance-poisoned", reply.square, square, discs=poison)
        return fact, min(shared, cost + mistake.loss / 3)
    poisons = mistake.cost_of(lambda move: _is_spoilt(mistake, move, PASS))
    return played.fact("poisons-own", square, discs=poison), min(poisons, cost + mistake.loss / 2)


def _is_spoilt(mistake: Mistake, move: int, reply: int) -> bool:
    """Whether the best move would be gone or poisoned, after another move and a reply to it."""
    before, square = mistake.before, mistake.best.square
    after = before.move(move)
    if square == move or not (reply == PASS or is_legal(after, reply)):
        return False
    later = passed(after) if reply == PASS else after.move(reply)
    return not is_legal(later, square) or bool(poison_between(before, later, square))


def lost_to_the_reply(mistake: Mistake) -> Iterator[Reason]:
    """After the move and its best reply, the best move is gone or spoilt."""
    if lost := how_it_is_lost(mistake):
        merit = mistake.missed_merit
        discs = _LOST_MOVE * min(lost[1], mistake.loss) * (1 if merit and merit.id not in SLIGHT else _ONE_OF_MANY)
        discs *= _ONE_OF_MANY if mistake.good_moves[2:] else 1
        is_wanted = mistake.best.square in mistake.played_line[1:2]
        advice = mistake.best.fact("takes-it-first" if is_wanted else "comes-first")
        yield mistake.reason("chance", discs, [lost[0]], [advice])


def missed_tactic(mistake: Mistake) -> Iterator[Reason]:
    """The best move does something that best play does not get to do after the move played."""
    merit = mistake.missed_merit
    if not merit or TACTICS.get(merit.id, "tempo") == "tempo":
        return
    is_one_of_many = any(not move.kinds for move in mistake.good_moves[1:]) or merit.id in _RESULTS
    discs = mistake.loss * _TACTIC * (_ONE_OF_MANY if is_one_of_many else 1)
    yield mistake.reason(TACTICS[merit.id], discs, [mistake.played.fact("misses")], [merit])


def spent_spare_move(mistake: Mistake) -> Iterator[Reason]:
    """The other side cannot take the square, and best play saves it for later."""
    played, best = mistake.played, mistake.best
    is_private = not is_legal(passed(mistake.before), played.square) and not is_legal(best.after, played.square)
    is_private &= is_legal(passed(mistake.before), best.square) or mistake.empties <= ENDGAME_EMPTIES // 2
    is_safe = features.corner_behind_x_square(mistake.before, played.square) is None
    is_safe &= not is_lone_c_square(played)
    is_cheap = (is_safe and played.outside.bit_count() <= 2) or mistake.empties <= ENDGAME_EMPTIES
    is_short_of_moves = features.safe_moves(mistake.before).bit_count() <= FEW_MOVES
    is_saved_for_later = played.square in mistake.best_line[2 : 2 * PLAN_PLIES : 2]
    is_needed = mistake.empties < _OPENING_SHARE * mistake.before.size**2 or is_short_of_moves
    if is_private and is_cheap and is_saved_for_later and is_needed and mistake.empties > _LAST_MOVES:
        advice = mistake.advice(best.fact("keeps-reserve", played.square))
        yield mistake.reason("tempo", _RESERVE * mistake.loss, [played.fact("spare-move")], advice)
