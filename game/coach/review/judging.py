"""From a move to its verdict: a grade, a check of that grade, and then a reason or praise."""

from dataclasses import replace
from statistics import median

from game.board_manager import Position
from game.coach.reasons.catalogue import idea_of
from game.coach.reasons.explain import cause_of, merit_of
from game.coach.reasons.lookahead import Lookahead
from game.coach.review.checking import Check, check_loss, forced_wipe_out, is_lopsided
from game.coach.review.verdicts import FAULTS, Grade, Verdict
from game.engine.analysis import Analysis, Line
from game.engine.engine import Engine
from game.engine.limit import Limit
from game.engine.prober import Prober

_MIN_LOSS = {Grade.BLUNDER: 10, Grade.MISTAKE: 5, Grade.INACCURACY: 2, Grade.GOOD: 0.25, Grade.BEST: 0}
_PRAISED_DISCS = 3.0
_HURRIED_PLIES = -4
_PRAISE_PLIES = -2  # most moves of a good game get this look, and their rivals are clearly worse


def review_limit(position: Position, hurried: bool = False) -> Limit:
    """A depth and no time, so that a game gets the same review on every machine."""
    depth, exact_from = {10: (10, 18), 12: (8, 18)}.get(position.size, (12 if hurried else 16, 20))
    empties = position.empty.bit_count()
    return Limit(depth=None if empties <= exact_from else depth)


def _changes_result(exact: bool, played: Line, best: Line) -> bool:
    """It throws away a proven win or draw."""
    return exact and best.value >= 0 and best.value > played.value <= 0


def grade_move(position: Position, move: int, analysis: Analysis, ply: int = 0, number: int = 0) -> Verdict:
    """A verdict that is not checked yet, and has no reason. `analysis` must hold a value for `move`."""
    played = analysis.line_for(move)
    assert played is not None
    misses_early_win = analysis.best.wins_early and not played.wins_early
    is_as_good = played.value == analysis.best.value and not played.loses_early and not misses_early_win
    best = played if is_as_good else analysis.best
    loss = max(0, best.value - played.value) / max(1, position.size / 8)  # a large board has more discs to lose
    grade = next(grade for grade, least in _MIN_LOSS.items() if loss >= least)
    if position.selectable.bit_count() == 1:
        grade = Grade.FORCED
    elif played.loses_early:
        grade = Grade.BLUNDER  # it loses the game, however few discs it costs
    elif misses_early_win and grade not in FAULTS:
        grade = Grade.INACCURACY  # it gives up a certain win for a likely one
    elif _changes_result(analysis.exact, played, best) and grade is not Grade.BLUNDER:
        grade = Grade.MISTAKE  # it changes the result, however little it costs
    return Verdict(ply, number, position, played, best, analysis.exact, grade)


def _checked(prober: Prober, verdict: Verdict) -> Verdict:
    """An estimated loss stands only if a surer search does not take it back."""
    position, played, best = verdict.position, verdict.played, verdict.best
    if verdict.exact or not verdict.loss or played.loses_early or best.wins_early:
        return verdict
    lopsided = is_lopsided(position, played, best)
    if lopsided and (lead := forced_wipe_out(prober, position, played)) is not None:
        line = replace(played, value=lead)
        return replace(verdict, played=line, best=line, grade=Grade.BEST)
    is_within_the_error = lopsided and verdict.grade is not Grade.BLUNDER
    is_checked = verdict.grade in FAULTS and not is_within_the_error
    is_refuted = is_checked and check_loss(prober, position, played, best) is Check.REFUTED
    if not is_refuted and not is_within_the_error:
        return verdict
    value = (played.value + best.value) / 2
    return replace(verdict, played=replace(played, value=value), best=replace(best, value=value), grade=Grade.GOOD)


def _with_reason(look: Lookahead, verdict: Verdict) -> Verdict:
    played, best = verdict.played, verdict.best
    reason = cause_of(look, verdict.position, played, best)
    if idea_of(reason).kind == "line" and not verdict.exact:  # a poor reply may have passed for a strong one
        reason = cause_of(look.deeper(), verdict.position, played, best)
    if _changes_result(verdict.exact, played, best) and idea_of(reason).kind != "early end":
        reason = reason._replace(result="missed win" if best.value else "missed draw")
    return replace(verdict, reason=reason)


def _with_praise(look: Lookahead, verdict: Verdict) -> Verdict:
    """For a best move that stands out, if there is something to say of it."""
    losses = [loss for move, loss in look.quick_losses(verdict.position).items() if move != verdict.played.move]
    lead = (losses[0] + median(losses)) / 2
    if lead < _PRAISED_DISCS:
        return verdict
    praise = merit_of(look, verdict.position, verdict.played)
    return verdict if idea_of(praise).kind == "line" else replace(verdict, praise=praise, lead_over_others=lead)


def explained(engine: Engine, verdict: Verdict, hurried: bool = False) -> Verdict:
    """Checked, and with the reason for a fault or the merit of a find. It is quickest just after the analysis."""
    prober = engine.prober()
    verdict = _checked(prober, verdict)
    size = verdict.position.size
    if verdict.grade in FAULTS:
        return _with_reason(Lookahead(prober, size, verdict.exact, _HURRIED_PLIES if hurried else 0), verdict)
    if verdict.grade is Grade.BEST:
        look = Lookahead(prober, size, verdict.exact, _HURRIED_PLIES if hurried else _PRAISE_PLIES)
        return _with_praise(look, verdict)
    return verdict
