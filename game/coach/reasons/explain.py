"""Chooses, of the reasons that hold, the one that accounts for most of the loss."""

from collections.abc import Callable, Iterator

from game.board_manager import BoardManager, Position
from game.coach.reasons import chances, corners, endgame, middle_game, refutation, replies
from game.coach.reasons.facts import Fact, Outcome, Reason
from game.coach.reasons.lookahead import Lookahead
from game.coach.reasons.merits import NULL_MOVE_MERITS
from game.coach.reasons.mistake import Mistake
from game.coach.reasons.praise import EARLY_PLIES, early_win
from game.engine.analysis import Line

_MIN_SHARE = 0.1
_NEAR_SHARE = 0.88  # the measures are rough, so among reasons this close to the largest the plainest is given
_ENOUGH_SHARE = 0.75  # no other is looked for after a tactic or a reply that accounts for this much
_FLAW_SHARE = 0.7  # of the largest reason's, for a flaw to be told as well

Test = Callable[[Mistake], Iterator[Reason]]
# What is told in full by itself.
_TACTICS: tuple[Test, ...] = (
    corners.lost_corner,
    corners.cut_diagonal,
    corners.unbalanced_edge,
    endgame.move_order,
    endgame.parity,
)
# What the other side's best reply makes of the move.
_REPLIES: tuple[Test, ...] = (
    replies.allowed_reply, chances.lost_to_the_reply, refutation.broken_refutation, replies.stronger_reply,
)  # fmt: skip
# What can be seen in the move itself. Its first fact is told before the reply that shows it up.
_FLAWS: tuple[Test, ...] = (
    corners.risky_square, middle_game.wall, middle_game.poisoned_move, middle_game.greedy_move,
    chances.spent_spare_move, middle_game.loose_shape,
)  # fmt: skip
# What the best move gets, and where the discs go. Counts of moves come last.
_RESULTS: tuple[Test, ...] = (
    chances.missed_tactic, endgame.extra_move, middle_game.out_of_moves, endgame.lost_discs, middle_game.calmer_move,
    middle_game.counts_of_moves,
)  # fmt: skip


def _largest(mistake: Mistake, tests: tuple[Test, ...]) -> Reason | None:
    found = []
    for reason in (reason for test in tests for reason in test(mistake) if reason.share >= _MIN_SHARE):
        found.append(reason)
        if reason.share >= _ENOUGH_SHARE:
            break
    return next((reason for reason in found if reason.share >= _NEAR_SHARE * max(at.share for at in found)), None)


def _cause(mistake: Mistake) -> Reason | None:
    found: list[Reason | None] = []
    for tests in (_TACTICS, _REPLIES, _FLAWS, _RESULTS):
        is_settled = any(reason and reason.share >= _ENOUGH_SHARE for reason in found[:2])
        found.append(None if is_settled else _largest(mistake, tests))
    tactic, reply, flaw, result = found
    most = max((reason.share for reason in found if reason), default=0.0)
    if tactic and tactic.share >= _NEAR_SHARE * most:
        return tactic
    flaw = flaw if flaw and flaw.share >= _FLAW_SHARE * most else None
    missed = result if result and result.fault[0].id == "misses" else None
    if missed and reply and reply.fault[0].at[2:] and missed.share > reply.share:  # a long line would only distract
        reply = None
    if reply and (missed or not result or reply.share >= result.share / 3):
        lead = max((reason for reason in (reply, flaw, missed) if reason), key=lambda reason: reason.share)
        return lead._replace(fault=_flaw_and_reply(flaw, reply), advice=_advice_on_reply(mistake, reply))
    if flaw and missed:
        return max(flaw, missed, key=lambda reason: reason.share)._replace(fault=flaw.fault, advice=missed.advice)
    return max((reason for reason in (flaw, result, tactic) if reason), key=lambda reason: reason.share, default=None)


def _flaw_and_reply(flaw: Reason | None, reply: Reason) -> tuple[Fact, ...]:
    how = reply.fault[0]
    if not flaw or (flaw.fault[0].id == "spare-move" and how.id.startswith("spends")):
        return reply.fault
    has_named_the_discs = how.id == "opens-by-flips" and flaw.fault[0].discs & how.discs == how.discs
    return flaw.fault[0], how._replace(id="flips-open-reply") if has_named_the_discs else how


def _advice_on_reply(mistake: Mistake, reply: Reason) -> tuple[Fact, ...]:
    """What the best move does about the reply, and one more thing: its own merit, if it has one."""
    about = [fact for fact in reply.advice if fact.id != "comes-first"]
    merits = [fact for fact in mistake.advice(reply.advice[0]) if fact.id not in NULL_MOVE_MERITS]
    return tuple(dict.fromkeys([*about[:1], *merits, *about[1:]] or reply.advice))[:2]


def _early_end(mistake: Mistake, played: Line, best: Line) -> Reason | None:
    if missed := early_win(mistake.before, best):
        return Reason("early end", (mistake.played.fact("misses"),), (missed,), 1.0)
    end, other_end = (BoardManager(mistake.before, line.moves).position for line in (played, best))
    is_early = len(played.moves) <= EARLY_PLIES and end.is_over() and end.empty.bit_count() >= end.size
    if not is_early or played.value > 0 or (other_end.is_over() and len(best.moves) <= len(played.moves)):
        return None
    name = "ends-behind" if len(played.moves) == 1 else "early-end" if end.discs(mistake.side) else "wipe-out"
    fault = mistake.played.fact(name, outcome=Outcome("win", 0, mistake.other, mistake.look.exact))
    return Reason("early end", (fault,), (mistake.best.fact("plays-on"),), 1.0)


def _led_by(fact: Fact, kind: str, reason: Reason) -> Reason:
    said = ("unexplained", "misses", "spare-move" if fact.id == "corner-could-wait" else "")
    return reason._replace(kind=kind, fault=(fact, *(at for at in reason.fault if at.id not in said)))


def _with_result(mistake: Mistake, reason: Reason, played: Line, best: Line) -> Reason:
    """An exact result that is thrown away comes first."""
    if not (mistake.look.exact and best.value >= 0 and best.value > played.value <= 0):
        return reason
    name = "draw-to-loss" if not best.value else "win-to-loss" if played.value else "win-to-draw"
    outcomes = (Outcome("win" if played.value else "draw", 0, mistake.other, True),)
    result = Fact(name, mistake.side, played.move, numbers=(round(best.value), round(-played.value)), outcomes=outcomes)
    return _led_by(result, "missed win" if best.value else "missed draw", reason)


def explain_mistake(look: Lookahead, position: Position, played: Line, best: Line) -> Reason:
    """Where no reason passes its tests, it says so, and gives only the cost."""
    mistake = Mistake(look, position, played, best)
    if early_end := _early_end(mistake, played, best):
        return early_end
    cost = mistake.played.fact("unexplained", numbers=(round(mistake.loss),))
    reason = _cause(mistake) or Reason("line", (cost,), (mistake.best.fact("better"),))
    if could_wait := corners.corner_could_wait(mistake):
        reason = _led_by(could_wait, "corner could wait", reason)
    return _with_result(mistake, reason, played, best)
