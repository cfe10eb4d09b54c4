"""Tries the refutation of a mistake against the best move too, to see where it breaks down.

The side to move plays, on both boards, its best move on the board that favours it. That keeps the whole loss between
the two. The walk ends at the first move that the other board does not offer, and that move is the reason.
"""

from collections.abc import Iterator

from game.board_manager import Position
from game.coach.features import is_legal
from game.coach.reasons.chances import how_it_is_lost
from game.coach.reasons.facts import Fact, Outcome, Reason
from game.coach.reasons.merits import NULL_MOVE_MERITS, SLIGHT, TACTICS, Move, poison_between
from game.coach.reasons.mistake import Mistake

_SPARE_SHARE = 0.35  # of the loss, which a side may give up so that the walk can go on
_SOUND_DISCS, _POISONED_DISCS = 0.75, 3.0
_ONE_OF_SEVERAL = 0.3  # for an answer that others could stand in for, or a reply that is not the one to fear
_BY_POISON = 0.2  # a later move flips other discs so often that this is easily an accident
_LAST_MOVES = 5  # with so few squares left, only the count matters
_TRUST = (0.0, 0.72, 0.45, 0.35)  # by the plies walked: what lies further off is more often an accident


def broken_refutation(mistake: Mistake) -> Iterator[Reason]:
    """A move that the other board lacks is offered even where the walk can go round it, for what it is worth."""
    bad, good, line, left = mistake.played.after, mistake.best.after, list[int](), mistake.loss
    while len(line) < len(_TRUST) and mistake.empties > _LAST_MOVES:
        better, worse = (bad, good) if bad.turn is mistake.other else (good, bad)
        losses = mistake.look.losses(better) if line and better.selectable else {} if line else mistake.reply_losses
        if not losses:
            return
        same = next((move for move in losses if _is_the_same(mistake, better, worse, move)), None)
        worth = left if same is None else min(left, losses[same])
        is_needed = worth > _SPARE_SHARE * left
        if line and same != (square := next(iter(losses))):  # the very first reply has a test of its own
            tell = _their_move if bad.turn is mistake.other else _own_move
            kind, fault, advice = tell(mistake, Move(mistake.look, better, square), worse, line)
            trust = _TRUST[len(line)] * (_BY_POISON if kind == "poison" else 1)
            trust = 0 if kind == "poison" and line[2:] else trust
            trust *= 1 if square == mistake.played.square or _is_the_point(mistake, losses, line) else _ONE_OF_SEVERAL
            yield mistake.reason(kind, trust * max(worth, (0.8 if is_needed else 0.35) * left), fault, advice)
        if same is None or is_needed:
            return
        if (worth if better is bad else mistake.look.losses(bad)[same]) > _SOUND_DISCS:
            return  # the line that is quoted has to be good play after the move played
        bad, good, line, left = bad.move(same), good.move(same), [*line, same], left - worth


def _is_the_point(mistake: Mistake, losses: dict[int, float], line: list[int]) -> bool:
    """Whether the last move of the walk stands out, and its first is good play after the best move too."""
    runner_up = next(iter(list(losses.values())[1:]), mistake.loss)
    is_the_only_way = runner_up >= _SPARE_SHARE * mistake.loss
    return is_the_only_way and mistake.look.losses(mistake.best.after)[line[0]] < mistake.loss / 2


def _is_the_same(mistake: Mistake, better: Position, worse: Position, move: int) -> bool:
    """A poison counts only if it makes the move a poor one."""
    if not is_legal(worse, move):
        return False
    return not poison_between(better, worse, move) or mistake.look.losses(worse)[move] < _POISONED_DISCS


def _merit(move: Move) -> list[Fact]:
    merits = (at for at in move.merits() if not at.outcomes and at.id not in (*SLIGHT, *NULL_MOVE_MERITS))
    return [merit] if (merit := next(merits, None)) else []


def _own_move(mistake: Mistake, answer: Move, bad: Position, line: list[int]) -> tuple[str, list[Fact], list[Fact]]:
    """After the best move the side has an answer, which the move played has used up, shut off or poisoned."""
    played, best, square = mistake.played, mistake.best, answer.square
    if square == played.square:
        fault = [played.fact("spends-reserve" if line[1:] else "spends-answer", square, *line)]
        lost = how_it_is_lost(mistake)
        return "move order", fault + ([lost[0]] if lost else []), [best.fact("keeps-reserve", square)]
    if is_legal(bad, square):
        poison = poison_between(answer.before, bad, square)
        fault = [played.fact("answer-poisoned", square, *line, discs=poison, numbers=(poison.bit_count(),))]
        return "poison", fault, [best.fact("has-clean-answer", square)]
    merit = _merit(answer)
    kind = TACTICS.get(merit[0].id, "access") if merit else "access"
    lack = played.fact("lacks-later-answer" if line[1:] else "lacks-answer", square, *line)
    return kind, [lack], [best.fact("has-answer", square), *merit]


def _their_move(
    mistake: Mistake, follow_up: Move, good: Position, line: list[int]
) -> tuple[str, list[Fact], list[Fact]]:
    """The other side has a later move, which the best move takes, denies or poisons."""
    played, best, square, merit = mistake.played, mistake.best, follow_up.square, _merit(follow_up)
    outcome = Outcome("move", 1 << square, mistake.other, False)
    fault = [played.fact("follow-up", square, *line, outcome=outcome), *merit]
    kind = TACTICS.get(merit[0].id, "threat") if merit else "threat"
    if square == best.square:
        return kind, fault, [best.fact("takes-it-first")]
    if poison := is_legal(good, square) and poison_between(follow_up.before, good, square):
        return "poison", fault, [best.fact("poisons-follow-up", square, discs=poison)]
    return kind, fault, [best.fact("no-follow-up", square)]
