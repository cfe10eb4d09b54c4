"""Mistakes near the end: who moves last in a region, and who keeps the discs."""

from collections.abc import Iterator

from game.board_manager import BoardManager, Position
from game.coach import features
from game.coach.reasons.facts import Fact, Outcome, Reason
from game.coach.reasons.merits import REGION_EMPTIES, SMALL_REGION
from game.coach.reasons.mistake import PLAN_PLIES, Mistake
from game.tile import PASS, Color

_MIN_DISCS = 3  # fewer may change hands by the way
_LAST_EMPTIES, _ORDER_EMPTIES = 6, 10
_LAST_MOVE_DISCS = 10  # the most that one last move is taken to be worth
_MAX_PROOFS = 4


def parity(mistake: Mistake) -> Iterator[Reason]:
    """The last move in a small region goes to the other side, and after the good moves it does not."""
    played, best, look = mistake.played, mistake.best, mistake.look
    for region in features.regions(mistake.before) if mistake.empties <= REGION_EMPTIES else ():
        size, is_entered = region.bit_count(), bool(region >> played.square & 1)
        is_opened = is_entered and size % 2 == 0 and not region >> best.square & 1
        is_shared = is_entered and region >> best.square & 1
        if not (is_opened or (is_shared and look.exact)) or size > SMALL_REGION:
            continue
        lost = look.last_move_for(played.after, mistake.other, region)
        kept = [lost and look.last_move_for(move.after, mistake.side, region) for move in mistake.good_moves]
        if lost and all(kept):
            name = "even-region" if is_opened else "wrong-square"
            fault = played.fact(name, area=region, numbers=(size,), outcome=lost)
            advice = best.fact("keeps-last-move", area=region, outcome=kept[0])
            trust = 0.85 if is_opened else 0.65
            yield mistake.reason("parity", trust * min(mistake.loss, _LAST_MOVE_DISCS), [fault], [advice])


def move_order(mistake: Mistake) -> Iterator[Reason]:
    """The side plays both squares either way, and in the right order one move of the line flips more, or fewer."""
    played, best, bad, good = mistake.played, mistake.best, mistake.played_line, mistake.best_line
    is_swapped = best.square in bad[2::2] and played.square in good[2::2] and set(bad[::2]) == set(good[::2])
    if not is_swapped or not mistake.look.exact or mistake.empties > _ORDER_EMPTIES:
        return
    worse, better = (_flip_counts(BoardManager(mistake.before, line)) for line in (bad, good))
    gains = {at: (better[at] - worse[at]) * (1 if at in good[::2] else -1) for at in better.keys() & worse.keys()}
    square = max(sorted(gains), key=gains.__getitem__)
    if 2 * gains[square] >= mistake.loss:
        name = "own-flips-fewer" if square in good[::2] else "reply-flips-more"
        fault = [played.fact("wrong-order"), played.fact(name, square, numbers=(worse[square],))]
        advice = best.fact("right-order", square, numbers=(better[square],))
        yield mistake.reason("move order", 0.8 * mistake.loss, fault, [advice])


def _flip_counts(line: BoardManager) -> dict[int, int]:
    steps = zip(line.positions, line.moves, strict=False)
    return {move: features.flipped_by(position, move).bit_count() for position, move in steps if move != PASS}


def extra_move(mistake: Mistake) -> Iterator[Reason]:
    """A side has to pass soon in one line and not in the other, and so makes fewer of the last moves."""
    played, best, bad, good = mistake.played, mistake.best, mistake.played_line, mistake.best_line
    if not mistake.look.exact or sum(move != PASS for move in bad[::2]) >= sum(move != PASS for move in good[::2]):
        return
    if PASS in good[1:PLAN_PLIES:2] and PASS not in bad[1:PLAN_PLIES:2]:
        advice = best.fact("forces-pass" if good[1] == PASS else "forces-pass-soon")
        fault = played.fact("lets-them-play", bad[1]) if good[1] == PASS else played.fact("no-pass")
        yield mistake.reason("out of moves", (0.85 if good[1] == PASS else 0.6) * mistake.loss, [fault], [advice])
    elif PASS in bad[2 : PLAN_PLIES + 1 : 2] and PASS not in good[2::2]:
        fault = played.fact("must-pass", bad[bad.index(PASS, 2) - 1])
        yield mistake.reason("out of moves", 0.6 * mistake.loss, [fault], mistake.advice(best.fact("keeps-moves")))


def lost_discs(mistake: Mistake) -> Iterator[Reason]:
    """An edge, or what one move flips for good, goes to the other side; after the best move it does not."""
    if not mistake.look.exact:
        return
    played, best = mistake.played, mistake.best
    bad, good = (BoardManager(mistake.before, line) for line in (mistake.played_line, mistake.best_line))
    lost = mistake.discs_at_stake
    found: list[tuple[int, Fact, Fact]] = []
    for edge in sorted({edge.mask for edge in features.edges(mistake.before.size)}):
        if (discs := lost & edge).bit_count() >= _MIN_DISCS:
            fault = played.fact("loses-edge", discs=discs, area=edge, numbers=(discs.bit_count(),))
            found.append((discs, fault, best.fact("keeps-discs")))
    for ply, discs in _last_flips(bad, lost):
        if ply > PLAN_PLIES and discs.bit_count() < _MIN_DISCS and mistake.empties > 2 * _LAST_EMPTIES:
            continue  # a disc or two, much later, are an accident
        square = bad.moves[ply]
        advice = best.fact("gets-the-square", square) if square in good.moves[2::2] else best.fact("keeps-discs")
        found.append((discs, played.fact("loses-discs", square, discs=discs), advice))
    for ply, discs in _last_flips(good, lost):
        square = good.moves[ply]
        advice = best.fact("takes-discs-later", square, discs=discs) if ply else best.fact("takes-discs", discs=discs)
        found.append((discs, _why_no_sweep(mistake, square, discs), advice))
    for discs, fault, advice in sorted(found, key=lambda candidate: -candidate[0].bit_count())[:_MAX_PROOFS]:
        if _keeps(mistake, played.after, mistake.other, discs) and _keeps(mistake, best.after, mistake.side, discs):
            fault = fault._replace(outcomes=(Outcome("discs", discs, mistake.other, True),))
            advice = advice._replace(outcomes=(Outcome("discs", discs, mistake.side, True),))
            is_traded = discs.bit_count() > max(mistake.loss, _MIN_DISCS)  # most of them come back elsewhere
            is_clear = mistake.empties <= _LAST_EMPTIES or (discs.bit_count() >= _MIN_DISCS and not is_traded)
            trust = 0.6 if is_clear else 0.25
            worth = trust * min(2 * discs.bit_count(), mistake.loss)
            yield mistake.reason("edge" if fault.area else "stable discs", worth, [fault], [advice])
            return


def _why_no_sweep(mistake: Mistake, square: int, discs: int) -> Fact:
    played, line = mistake.played, mistake.played_line
    if square == played.square:
        return played.fact("sweeps-too-early", discs=discs)
    return played.fact("loses-the-square" if square in line[1::2] else "spoils-sweep", square, discs=discs)


def _last_flips(line: BoardManager, discs: int) -> Iterator[tuple[int, int]]:
    """Each ply, with those of `discs` that it is the last to flip."""
    for ply in reversed(range(len(line.moves))):
        if line.moves[ply] != PASS and (flipped := discs & features.flipped_by(line.positions[ply], line.moves[ply])):
            discs ^= flipped
            yield ply, flipped


def _keeps(mistake: Mistake, position: Position, side: Color, discs: int) -> bool:
    def goal(at: Position) -> bool | None:
        return at.discs(side) & discs == discs if at.is_over() else None

    return bool(mistake.look.can_force(position, side, goal, 0))
