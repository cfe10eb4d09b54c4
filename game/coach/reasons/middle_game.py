"""Mistakes in what a move flips, in the shape that it makes, and in the moves that it leaves to each side."""

from collections.abc import Iterator
from functools import partial

from game.board_manager import BoardManager, Position
from game.coach import features
from game.coach.features import flipped_by, is_legal, outside_flips, passed, with_discs_turned
from game.coach.reasons.facts import Fact, Reason
from game.coach.reasons.merits import ENDGAME_EMPTIES, FEW_MOVES
from game.coach.reasons.mistake import PLAN_PLIES, Mistake
from game.rules.geometry import geometry
from game.tile import PASS, mask_of

_COUNTED_SHARE = 0.22  # a count of moves comes last: any other reason that accounts for this much goes before it
_SHAPE_SHARE = 0.4  # what is seen in the shape alone is trusted this far


def _harm_of_the_flips(mistake: Mistake) -> float:
    """What turning the flipped discs back gives, beyond what it gives after the best move."""
    played, best, look = mistake.played, mistake.best, mistake.look
    usual = look.estimate(best.after) - look.estimate(with_discs_turned(best.after, best.flipped))
    return mistake.gain_from(with_discs_turned(played.after, played.flipped)) - usual


def _useful_replies(mistake: Mistake) -> int:
    """Those that are strong now, or that best play makes soon."""
    strong = (reply for reply, loss in mistake.reply_losses.items() if loss <= mistake.loss / 2)
    return mask_of(move for move in (*strong, *mistake.played_line[1 : PLAN_PLIES - 1 : 2]) if move != PASS)


def _result_of(mistake: Mistake, discs: int) -> Fact | None:
    """The useful replies that some flips open, or the best move that they take from their own side."""
    played, best = mistake.played, mistake.best
    without = with_discs_turned(played.after, discs)
    opened = features.opened_by(mistake.before, played.square) & ~best.after.selectable
    opened &= played.after.selectable if discs == played.flipped else ~without.selectable
    for reply in mistake.reply_losses:
        if (opened & _useful_replies(mistake)) >> reply & 1:
            name = "flips-open-moves" if opened.bit_count() > 1 else "flips-open-reply"
            return played.fact(name, reply, outcome=mistake.access_to(reply))
    for reply in list(mistake.reply_losses)[:1]:
        was_loud = is_legal(without, reply) and not features.is_quiet(without, reply)
        if was_loud and features.is_quiet(played.after, reply):
            return played.fact("flips-make-quiet", reply, outcome=mistake.access_to(reply))
    if not played.flipped & best.flipped and is_legal(passed(without), best.square):
        return None if is_legal(passed(played.after), best.square) else played.fact("flips-shut-own", best.square)
    return None


def wall(mistake: Mistake) -> Iterator[Reason]:
    """It flips more outside discs than the good moves, or it flips them where the other side had no way through."""
    played, best, before = mistake.played, mistake.best, mistake.before
    outside, count, fewer = played.outside, played.outside.bit_count(), best.outside.bit_count()
    opened, kept = (features.opened_by(before, move.square).bit_count() for move in (played, best))
    if mistake.empties <= ENDGAME_EMPTIES or not outside:
        return
    result, harm = _result_of(mistake, played.flipped), _harm_of_the_flips(mistake)
    merit = best.fact("flips-fewer", numbers=(fewer,)) if 0 < fewer < count else best.fact("keeps-shut")
    advice = mistake.advice(merit)
    if opened >= max(3, kept + 2) and result and result.id in ("flips-open-moves", "flips-make-quiet"):
        discs = mistake.cost_of(lambda move: features.opened_by(before, move).bit_count() >= opened)
        fault = [played.fact("breaks-wall", discs=outside), result]
        yield mistake.reason("wall", min(discs, max(harm, _SHAPE_SHARE * 1.5 * mistake.loss)), fault, advice)
    elif count > fewer:
        discs = mistake.cost_of(lambda move: outside_flips(before, move).bit_count() >= count)
        is_clear = count >= fewer + 2 or (mistake.missed_merit and mistake.missed_merit.id.startswith("quiet"))
        trust = 0.95 if is_clear else 0.7 if result else 0.45
        if not result and played.after.selectable.bit_count() < best.after.selectable.bit_count():
            trust /= 2  # the moves that such discs give away are not to be seen
        harm = max(harm, _SHAPE_SHARE * mistake.loss * (1.5 if is_clear else 1))
        flips = played.fact("wall" if count > 2 else "loud", discs=outside, numbers=(count,))
        fault = [flips, result or played.fact("wall-risk")]
        yield mistake.reason("wall", trust * min(discs, harm), fault, advice)


def greedy_move(mistake: Mistake) -> Iterator[Reason]:
    played, best, before = mistake.played, mistake.best, mistake.before
    count, fewer = played.flipped.bit_count(), best.flipped.bit_count()
    flips_many_more = fewer <= 2 and count >= fewer + 2
    is_no_quieter = played.outside.bit_count() >= best.outside.bit_count()
    if mistake.empties > ENDGAME_EMPTIES and flips_many_more and is_no_quieter:
        cost = mistake.cost_of(lambda move: flipped_by(before, move).bit_count() >= count)
        discs = min(cost, _harm_of_the_flips(mistake))
        greed = played.fact("greedy", discs=played.flipped, numbers=(count,))
        fault = [greed, *filter(None, [_result_of(mistake, played.flipped)])]
        yield mistake.reason("wall", 0.6 * discs, fault, mistake.advice(best.fact("flips-just", numbers=(fewer,))))


def _flips_any(position: Position, discs: int, move: int) -> int:
    return flipped_by(position, move) & discs


def poisoned_move(mistake: Mistake) -> Iterator[Reason]:
    """It would be a calm move, but for one more direction in which it flips."""
    played, before = mistake.played, mistake.before
    lines, outside = features.flipped_lines(before, played.square), played.outside
    for line in lines if lines[1:] and mistake.empties > ENDGAME_EMPTIES else ():
        if line & outside and (outside & ~line).bit_count() <= 1 and (result := _result_of(mistake, line)):
            if result.at[0] not in (mistake.best.square, *mistake.played_line[1:2]):
                continue
            gain = mistake.gain_from(with_discs_turned(played.after, line))
            discs = min(gain, mistake.cost_of(partial(_flips_any, before, line)))
            yield mistake.reason("poison", 0.4 * discs, [played.fact("poisoned", discs=line), result], mistake.advice())


def _exposure(position: Position, move: int) -> int:
    """How many empty squares the mover's discs touch afterwards."""
    after = position.move(move)
    return (geometry(position.size).neighbours(after.discs(position.turn)) & after.empty).bit_count()


def loose_shape(mistake: Mistake) -> Iterator[Reason]:
    """The new disc sticks out, or goes to an edge where it is attacked, and the best move stays compact."""
    played, best, before, shape = mistake.played, mistake.best, mistake.before, geometry(mistake.before.size)
    if mistake.empties <= ENDGAME_EMPTIES:
        return
    edge = next((edge.mask for edge in features.edges(before.size) if played.square in edge.squares[1:-1]), 0)
    theirs = [move for move in mistake.played_line[1:4:2] if move not in (PASS, *mistake.best_line[1:4:2])]
    attack = next((move for move in theirs if edge >> move & 1 and not shape.corners >> move & 1), None)
    is_alike = played.flipped == best.flipped
    is_central = mistake.missed_merit and mistake.missed_merit.id in ("centre", "quiet")
    if edge and not shape.edges >> best.square & 1 and (attack is not None or is_alike or is_central):
        discs = _SHAPE_SHARE * mistake.cost_of(lambda move: edge >> move & 1)
        fault = played.fact("needless-edge") if attack is None else played.fact("takes-weak-edge", attack, area=edge)
        advice = [best.fact("same-from-inside")] if is_alike else mistake.advice(best.fact("stays-off-edge"))
        yield mistake.reason("edge", discs, [fault], advice)
    around, snug = ((shape.neighbours(1 << move.square) & before.empty).bit_count() for move in (played, best))
    exposed = _exposure(before, played.square)
    if exposed >= _exposure(before, best.square) + 2 and around > snug and mistake.empties > before.size**2 / 2:
        discs = _SHAPE_SHARE * 0.6 * mistake.cost_of(lambda move: _exposure(before, move) >= exposed)
        yield mistake.reason("wall", discs, [played.fact("sticks-out")], mistake.advice(best.fact("compact")))


def out_of_moves(mistake: Mistake) -> Iterator[Reason]:
    """With best play the side soon has no safe move left."""
    lines = (mistake.played_line, mistake.best_line)
    for plies in (2, 4) if mistake.empties > ENDGAME_EMPTIES else ():
        if len(lines[0]) < plies or PASS in lines[0][:plies]:
            return
        reached = [BoardManager(mistake.before, line[:plies]).position for line in lines]
        left, kept = (features.safe_moves(position).bit_count() for position in reached)
        if left <= 1 and kept >= left + 2:
            fault = [mistake.played.fact("few-safe-moves" if left else "no-safe-moves", lines[0][1])]
            advice = mistake.advice(mistake.best.fact("keeps-moves"))
            yield mistake.reason("out of moves", 0.5 * mistake.loss, fault, advice)
            return


def calmer_move(mistake: Mistake) -> Iterator[Reason]:
    """Nothing is wrong with the move, but the best one has a merit that it lacks."""
    if (merit := mistake.missed_merit) and merit.id not in ("small", "contested", "restricts"):
        yield mistake.reason("chance", 1.1 * _COUNTED_SHARE * mistake.loss, [mistake.played.fact("misses")], [merit])


def counts_of_moves(mistake: Mistake) -> Iterator[Reason]:
    played, best, before = mistake.played, mistake.best, mistake.before
    if mistake.empties <= ENDGAME_EMPTIES:
        return

    def theirs(move: int) -> int:
        return features.safe_moves(before.move(move))

    def own(move: int) -> int:
        return features.safe_moves(passed(before.move(move)))

    given, fewer = (theirs(move.square).bit_count() for move in (played, best))
    extra = theirs(played.square) & ~theirs(best.square)
    if given >= fewer + 2 and extra & _useful_replies(mistake):
        discs = _COUNTED_SHARE * mistake.cost_of(lambda move: theirs(move).bit_count() >= given)
        fault = [played.fact("room", area=extra, numbers=(given,))]
        yield mistake.reason("room", discs, fault, [best.fact("allows-fewer", numbers=(fewer,))])
    left, more = (own(move.square).bit_count() for move in (played, best))
    if left <= min(more - 2, FEW_MOVES):
        discs = _COUNTED_SHARE * mistake.cost_of(lambda move: own(move).bit_count() <= left)
        fault = [played.fact("cramped", numbers=(left,))]
        yield mistake.reason("mobility", discs, fault, [best.fact("keeps-more", numbers=(more,))])
