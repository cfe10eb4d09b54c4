"""Mistakes that allow a strong reply, which the good moves take, deny or poison."""

from collections.abc import Iterator
from itertools import pairwise

from game.board_manager import Position
from game.coach.features import flipped_by, is_corner, is_legal, passed
from game.coach.reasons.facts import Fact, Reason
from game.coach.reasons.merits import ENDGAME_EMPTIES, NULL_MOVE_MERITS, SLIGHT, TACTICS, Move, poison_between
from game.coach.reasons.mistake import Mistake

_STRONG_SHARE = 0.4  # a reply that gives back no more than this share of the loss is a strong one too
_MAX_NAMED = 3
_UNEXPLAINED = 0.7  # a reply of which nothing can be said is less of a reason
_LASTING = 0.7  # a square that both sides want is worth more than putting it off for a move shows
_MADE_BY_A_MOVE = ("wedge", "edge", "swindle", "unbalanced edge", "stoner trap", "diagonal")
_UNTRACED = 0.25  # for a reply that is stronger, with no one thing to show why
_POOR_DISCS = 2.0
_LAST_EMPTIES = 8
_COUNTED_EMPTIES = 2  # from here there is nothing but the discs to tell


def _tactic(mistake: Mistake, reply: int) -> Fact | None:
    return next((merit for merit in mistake.merits_of_reply(reply) if merit.id in TACTICS), None)


def _sweeps_more(mistake: Mistake, instead: Position, reply: int) -> bool:
    """Near the end, a reply that flips more is the stronger for it."""
    more = flipped_by(mistake.played.after, reply).bit_count() - flipped_by(instead, reply).bit_count()
    return mistake.empties <= ENDGAME_EMPTIES and more >= 2


def _allows(mistake: Mistake, move: int, reply: int) -> bool:
    """Whether a reply is the same move after `move` as after the one played."""
    after = mistake.before.move(move)
    if not is_legal(after, reply) or poison_between(mistake.played.after, after, reply):
        return False
    if _sweeps_more(mistake, after, reply):
        return False
    tactic = _tactic(mistake, reply) if reply == mistake.played_line[1] else None
    if not tactic or TACTICS[tactic.id] not in _MADE_BY_A_MOVE:
        return True
    return TACTICS[tactic.id] in Move(mistake.look, after, reply).kinds


def _suffers_from(mistake: Mistake, move: int, reply: int) -> bool:
    """A good move may leave a reply legal, and yet make it a poor one."""
    if not _allows(mistake, move, reply):
        return False
    is_good = any(good.square == move for good in mistake.good_moves)
    return not is_good or mistake.look.losses(mistake.before.move(move))[reply] < _POOR_DISCS


def _discs_won(mistake: Mistake, reply: int) -> Fact | None:
    """Near the end, what matters in a square is the discs that go with it."""
    if mistake.empties > _LAST_EMPTIES or reply != mistake.played_line[1]:
        return None
    move = Move(mistake.look, mistake.played.after, reply)
    discs = move.flipped & mistake.discs_at_stake
    return move.fact("wins-discs", discs=discs) if discs.bit_count() >= 2 else None


def _how_it_is_allowed(mistake: Mistake, reply: int) -> tuple[str, Fact, Fact]:
    """The kind, the fault, and what the best move does about the reply."""
    played, best = mistake.played, mistake.best
    if reply == best.square:
        return "key square", played.giving_up(reply, "leaves"), best.fact("takes-it-first")
    if not is_legal(best.after, reply):
        if is_legal(passed(mistake.before), reply):
            return "threat", played.fact("ignores", reply), best.fact("takes-it-away", reply)
        return "new move", played.opening_of(reply), best.fact("stays-closed", reply)
    poison = poison_between(played.after, best.after, reply)
    unplayed = passed(mistake.before)
    if poison and is_legal(unplayed, reply) and flipped_by(unplayed, reply) & poison == poison:
        fault = played.fact("removes-poison", reply, discs=poison)
        return "poison", fault, best.fact("keeps-poison", reply, discs=poison)
    if poison:
        return "poison", played.fact("allows", reply), best.fact("poisons", reply, discs=poison)
    if _sweeps_more(mistake, best.after, reply):
        swept, fewer = flipped_by(played.after, reply), flipped_by(best.after, reply).bit_count()
        fault = played.fact("allows-sweep", reply, discs=swept)
        return "stable discs", fault, best.fact("smaller-sweep", reply, numbers=(fewer,))
    return "threat", played.fact("allows", reply), best.fact("not-after", reply)


def allowed_reply(mistake: Mistake) -> Iterator[Reason]:
    """It accounts for what the other side would give up by choosing a reply that the best move allows too."""
    played, best = mistake.played, mistake.best
    if not mistake.reply or mistake.empties <= _COUNTED_EMPTIES or not best.after.selectable:
        return
    strong = [reply for reply, loss in mistake.reply_losses.items() if loss <= _STRONG_SHARE * mistake.loss]
    new = [reply for reply in strong[:_MAX_NAMED] if not _allows(mistake, best.square, reply)]
    if not new:
        return
    tops = [reply for reply in new if mistake.reply_losses[reply] <= max(1, mistake.loss / 6)] or new[:1]
    lead = min(tops, key=lambda reply: (reply != best.square, not _tactic(mistake, reply)))
    discs = mistake.gap(lambda reply: _allows(mistake, best.square, reply))
    if lead == best.square:
        discs = max(discs, _LASTING * mistake.loss * (1 if len(strong) <= 2 else 0.5) - 2 * mistake.reply_losses[lead])
    elif lead == strong[0] and is_legal(best.after, lead):  # a reply that is made quiet makes the others stronger too
        discs = max(discs, _LASTING * mistake.loss)
    discs = min(discs, mistake.cost_of(lambda move: _suffers_from(mistake, move, lead)))
    kind, how, advice = _how_it_is_allowed(mistake, lead)
    merit = _discs_won(mistake, lead) or next(iter(mistake.merits_of_reply(lead)), None)
    is_only_sooner = is_corner(played.after, lead) and lead in mistake.best_line[1::2]
    if is_only_sooner or (played.square, lead) in pairwise(mistake.best_line):  # it comes a little later anyway
        discs *= _UNEXPLAINED**2
    elif (not merit or merit.id in SLIGHT) and kind != "key square" and how.id != "allows-sweep":
        discs *= _UNEXPLAINED
    if len(strong) > 2 and not _tactic(mistake, lead):  # something wider is wrong
        discs *= _UNEXPLAINED
    fault = [how._replace(outcomes=(mistake.access_to(lead),))]
    if merit and not (merit.id in SLIGHT and kind == "key square"):
        fault.append(merit)
    elif how.id.startswith("opens") and len(mistake.reply_losses) > 1:
        fault.append(Move(mistake.look, played.after, lead).fact("strong-reply"))
    advices = [advice]
    for other in [reply for reply in new if reply != lead][:1]:
        name = "also-spoils" if is_legal(best.after, other) else "also-takes" if other == best.square else "also-denies"
        advices.append(best.fact(name, other))
    extra = mistake.missed_merit
    is_told = merit and extra and kind == "key square" and merit.id == extra.id
    advices += [extra] if extra and extra.id not in (*SLIGHT, *NULL_MOVE_MERITS) and not is_told else []
    yield mistake.reason(TACTICS.get(merit.id, kind) if merit else kind, discs, fault, advices[:2])


def stronger_reply(mistake: Mistake) -> Iterator[Reason]:
    """The best reply stands out, and after the good moves it is still legal, but a poor one."""
    played, best, reply, look = mistake.played, mistake.best, mistake.reply, mistake.look
    if not reply or not is_legal(best.after, reply.square) or len(mistake.reply_losses) < 2:
        return
    square, gap = reply.square, mistake.gap(lambda other: other != reply.square)
    losses = (look.losses(move.after).get(square, mistake.loss) for move in mistake.good_moves if move.after.selectable)
    if gap < mistake.loss / 4 or any(loss < _POOR_DISCS for loss in losses):
        return
    merits = [merit for merit in mistake.reply_merits if merit.id not in SLIGHT][:1]
    fault = [played.fact("allows", square, outcome=mistake.access_to(square)), *merits]
    louder = flipped_by(best.after, square)
    if louder != reply.flipped == reply.flipped & louder and mistake.empties > ENDGAME_EMPTIES:
        advice = best.fact("would-flip-more", square, discs=louder ^ reply.flipped)
        yield mistake.reason("poison", _LASTING**3 * mistake.loss, fault, [advice])
    elif merits:
        yield mistake.reason("threat", _UNTRACED * mistake.loss, fault, [best.fact("not-after", square)])
