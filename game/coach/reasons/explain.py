"""Finds the cause of a mistake, or the merit of a best move."""

from collections.abc import Collection, Iterable, Iterator
from itertools import islice

from game.board_manager import Position
from game.coach.reasons.catalogue import IDEAS, MERITS, NO_MERIT, PRINCIPLES, TACTICS, idea_of
from game.coach.reasons.comparison import Comparison
from game.coach.reasons.idea import Idea
from game.coach.reasons.ideas.last_resorts import unexplained
from game.coach.reasons.lookahead import Lookahead
from game.coach.reasons.reason import Finding, Reason
from game.engine.analysis import Line

_CLEARLY_WORSE_DISCS = (2.9, 1.4)  # the first that leaves a rival. A smaller gap is often an error of the estimate
_RIVALS = 3
_EARLY_WINS = [idea for idea in MERITS if idea.kind == "early end"]  # these are worth telling with no rival too


def _findings(ideas: Iterable[Idea], pair: Comparison) -> Iterator[Finding]:
    return (Finding(idea.name, evidence) for idea in ideas if (evidence := idea.test(pair)) is not None)


def _reason(pair: Comparison, cause: Finding, other_half: Finding | None = None) -> Reason:
    return Reason(pair.before.size, pair.side, pair.played.square, pair.best.square, cause, other_half)


def cause_of(look: Lookahead, position: Position, played: Line, best: Line) -> Reason:
    pair = Comparison(look, position, played, best)
    if tactic := next(_findings(TACTICS, pair), None):
        return _reason(pair, tactic)
    cause = next(_findings((*PRINCIPLES, unexplained), pair))
    first = IDEAS[cause.idea]
    if first.needs_both or first is unexplained:
        return _reason(pair, cause)
    of_the_other_move = (idea for idea in PRINCIPLES if idea.is_merit != first.is_merit and not idea.needs_both)
    return _reason(pair, cause, next(_findings(of_the_other_move, pair), None))


def _rivals(look: Lookahead, position: Position, best: Line) -> list[Line]:
    """The best of the clearly worse moves."""
    value_of = look.value if look.exact else look.estimate
    others = [move for move in look.quick_losses(position) if move != best.move]
    for gap in _CLEARLY_WORSE_DISCS:
        worse = (move for move in others if not look.is_within(position, move, gap))
        if values := {move: -value_of(position.move(move)) for move in islice(worse, _RIVALS)}:
            ranked = sorted(values, key=values.__getitem__, reverse=True)
            return [Line((move,), min(values[move], best.value - gap)) for move in ranked]
    return []


def _merits(pairs: list[Comparison], terms: Collection[str]) -> Iterator[Finding]:
    """Those on `terms` come first. Then those that the nearest rival and one more lack, and then that it alone does."""
    for pair in pairs:
        yield from _findings((idea for idea in MERITS if idea.term in terms), pair)
    nearest, *others = pairs
    lacked_by_it_alone = []
    for finding in _findings(MERITS, nearest):
        if any(IDEAS[finding.idea].test(pair) is not None for pair in others):
            yield finding
        else:
            lacked_by_it_alone.append(finding)
    yield from lacked_by_it_alone


def merit_of(look: Lookahead, position: Position, best: Line, terms: Collection[str] = ()) -> Reason:
    """What sets a move apart is what its rivals lack. A puzzle's themes are given as `terms`."""
    pairs = [Comparison(look, position, rival, best) for rival in _rivals(look, position, best)]
    pair = pairs[0] if pairs else Comparison(look, position, best, best)
    merits = _merits(pairs, terms) if pairs else _findings(_EARLY_WINS, pair)
    if not (first := next(merits, None)):
        return _reason(pair, next(_findings(NO_MERIT, pair)))
    if IDEAS[first.idea] in TACTICS:
        return _reason(pair, first)
    of_another_sort = (other for other in merits if not IDEAS[other.idea].is_like(IDEAS[first.idea]))
    return _reason(pair, first, next(of_another_sort, None))


def hint_for(look: Lookahead, position: Position, best: Line) -> Reason:
    """A move with no merit of its own may be best because of what is wrong with its nearest rival."""
    merit = merit_of(look, position, best)
    if idea_of(merit) not in NO_MERIT or merit.played == merit.best:
        return merit
    cause = cause_of(look, position, _rivals(look, position, best)[0], best)
    return merit if idea_of(cause) is unexplained else cause._replace(other_half=None)
