"""Mistakes at the corners and along the edges."""

from collections.abc import Iterator
from functools import partial

from game.board_manager import Position
from game.coach import features
from game.coach.features import flipped_by, is_legal, passed
from game.coach.reasons.facts import Fact, Outcome, Reason
from game.coach.reasons.merits import CORNER_PLIES, Move
from game.coach.reasons.mistake import Mistake
from game.rules.geometry import geometry
from game.tile import PASS, squares_in

_LATER = 0.6  # a corner that falls later may be the result of something else
_DUE_DISCS = 4.0  # taking a corner at once may cost this much, and still be the point
_CUT = 0.8
_RISK = 0.3  # the least that an X-square is trusted to account for


def lost_corner(mistake: Mistake) -> Iterator[Reason]:
    """The move itself lets the other side into a corner. What takes a clever reply is told as that reply."""
    played, look = mistake.played, mistake.look
    for corner in features.open_corners(played.after):
        kind, cause = _cause(mistake, corner)
        is_open = is_legal(played.after, corner)
        if not cause or not (is_open or corner in mistake.played_line[1::2]):
            continue
        outcome = look.corner_for(played.after, mistake.other, corner, CORNER_PLIES + 1)
        if not outcome and is_open and not look.exact and mistake.reply_losses[corner] < mistake.loss / 2:
            outcome = Outcome("corner", 1 << corner, mistake.other, True)
        if not outcome or not mistake.is_avoidable(outcome):
            continue
        is_due = is_open and mistake.reply_losses[corner] <= min(_DUE_DISCS, mistake.loss / 3)
        fault = [cause, played.fact("corner-at-once" if is_due else "corner-falls", corner, outcome=outcome)]
        if exchange := _corner_in_return(mistake):
            kind, fault = "corner exchange", [*fault, exchange]
        discs = mistake.cost_of(partial(_allows, mistake.before, corner))
        is_near = is_due or (kind == "x-square" and corner in mistake.played_line[:CORNER_PLIES])
        is_near &= not features.opened_by(mistake.before, mistake.best.square) & geometry(mistake.before.size).corners
        yield mistake.reason(kind, discs * (1 if is_near else _LATER), fault, _guard(mistake, corner))


def _allows(position: Position, square: int, move: int) -> bool:
    return is_legal(position.move(move), square)


def _holds(position: Position, discs: int, move: int) -> int:
    return position.move(move).discs(position.turn) & discs


def _cause(mistake: Mistake, corner: int) -> tuple[str, Fact | None]:
    played, before = mistake.played, mistake.before
    x_square = geometry(before.size).x_square[corner]
    if is_legal(played.after, corner) and is_legal(passed(before), corner):
        return "corner", played.fact("ignores-corner", corner)
    if features.corner_behind_x_square(before, played.square) == corner:
        return "x-square", played.fact("x-square", corner)
    if played.flipped & x_square and before.size > 4:
        return "x-square", played.fact("flips-x-square", corner, discs=x_square)
    if features.corner_beside_c_square(before, played.square) == corner:
        return "c-square", played.fact("c-square", corner)
    if is_legal(played.after, corner):
        way_in = flipped_by(played.after, corner) & (played.flipped | 1 << played.square)
        return "corner", played.fact("opens-corner", corner, discs=way_in)
    return "", None


def _corner_in_return(mistake: Mistake) -> Fact | None:
    for corner in features.open_corners(mistake.played.after):
        if corner in mistake.played_line[: CORNER_PLIES + 1 : 2] and corner not in mistake.best_line[::2]:
            gain = Outcome("corner", 1 << corner, mistake.side, False)
            return mistake.played.fact("corner-in-return", corner, outcome=gain)
    return None


def _guard(mistake: Mistake, corner: int) -> list[Fact]:
    best = mistake.best
    if best.square == corner:
        return [best.fact("takes-it-first")]
    return mistake.advice(best.fact("better" if is_legal(best.after, corner) else "corner-stays-closed", corner))


def cut_diagonal(mistake: Mistake) -> Iterator[Reason]:
    """An X-square that is safe for the moment, until the best reply gets a disc onto its diagonal."""
    played, before, reply = mistake.played, mistake.before, mistake.reply
    corner = features.corner_behind_x_square(before, played.square)
    if corner is None or not reply or is_legal(played.after, corner) or not is_legal(passed(reply.after), corner):
        return
    if corner in mistake.played_line[1::2] and corner not in mistake.best_line[1:CORNER_PLIES:2]:
        discs = _CUT * mistake.cost_of(lambda move: features.corner_behind_x_square(before, move) == corner)
        cut = played.fact("diagonal-is-cut", reply.square, outcome=mistake.access_to(reply.square))
        yield mistake.reason("x-square", discs, [played.fact("x-square", corner), cut], mistake.advice())


def risky_square(mistake: Mistake) -> Iterator[Reason]:
    """A disc beside an empty corner, whose price is paid too late to be shown as a line."""
    played, before = mistake.played, mistake.before
    for corner in features.open_corners(played.after):
        x_square = geometry(before.size).x_square[corner]
        if played.flipped & x_square and before.size > 4 and corner not in mistake.best_line[1:CORNER_PLIES:2]:
            cost = mistake.cost_of(partial(_holds, before, x_square))
            discs = min(cost, mistake.gain_from(features.with_discs_turned(played.after, x_square)))
            fault = [played.fact("flips-x-square", corner, discs=x_square), played.fact("x-square-risk", corner)]
            yield mistake.reason("x-square", discs, fault, mistake.advice())
    if (corner_behind := features.corner_behind_x_square(before, played.square)) is not None:
        kind, corner, is_alike = "x-square", corner_behind, features.corner_behind_x_square
    elif (corner_beside := features.corner_beside_c_square(before, played.square)) is not None:
        kind, corner, is_alike = "c-square", corner_beside, features.corner_beside_c_square
    else:
        return
    is_early = 2 * mistake.empties >= before.size**2  # then it costs the corner late
    harm = max(_harm_of_the_square(mistake), _RISK * mistake.loss if kind == "x-square" or is_early else 0)
    discs = min(mistake.cost_of(lambda move: is_alike(before, move) is not None), harm)
    if played.square in mistake.best_line or corner in mistake.best_line[1::2] or corner in mistake.played_line[::2]:
        discs = min(discs, _RISK * mistake.loss) * _LATER  # the risk is run either way, or comes to nothing
    elif kind == "c-square":
        edge = next(edge.mask for edge in features.edges(before.size) if played.square in edge.squares)
        is_attacked = any(move != PASS and edge >> move & 1 for move in mistake.played_line[1:4:2])
        discs *= _LATER if is_attacked or is_early else _RISK
    elif corner not in mistake.played_line and not is_early:
        discs *= _LATER
    fault = [played.fact(kind, corner), played.fact(f"{kind}-risk", corner)]
    if kind == "x-square" or is_lone_c_square(played):
        yield mistake.reason(kind, discs, fault, mistake.advice())


def is_lone_c_square(move: Move) -> bool:
    """A C-square is weak when it stands alone, and much less so at the end of a row."""
    shape = geometry(move.before.size)
    is_joined = shape.neighbours(1 << move.square) & shape.edges & move.after.discs(move.side)
    return features.corner_beside_c_square(move.before, move.square) is not None and not is_joined


def _harm_of_the_square(mistake: Mistake) -> float:
    """What lifting the new disc gives back. Lifting the best move's disc measures what any lifted disc would."""
    best, look = mistake.best, mistake.look
    usual = look.estimate(best.after) - look.estimate(best.after.with_disc(best.square, None))
    return mistake.gain_from(mistake.played.after.with_disc(mistake.played.square, None)) - usual


def _new_unbalanced_edge(move: Move) -> features.Run | None:
    had = features.unbalanced_edges(move.before, move.side)
    return next((edge for edge in features.unbalanced_edges(move.after, move.side) if edge not in had), None)


def unbalanced_edge(mistake: Mistake) -> Iterator[Reason]:
    played = mistake.played
    if not (edge := _new_unbalanced_edge(played)):
        return
    corner = edge.squares[0]
    (attack,) = squares_in(geometry(mistake.before.size).x_square[corner])
    if attack in mistake.played_line[1::2] and attack not in mistake.best_line[1::2]:
        discs = mistake.cost_of(lambda move: _new_unbalanced_edge(Move(mistake.look, mistake.before, move)))
        fault = [played.fact("unbalanced", attack, corner, edge.squares[1], area=edge.mask)]
        yield mistake.reason("unbalanced edge", discs, fault, mistake.advice())


def corner_could_wait(mistake: Mistake) -> Fact | None:
    """The corner that was taken would still have been there after the best move."""
    corner, after = mistake.played.square, mistake.best.after
    only_played_takes_one = features.is_corner(after, corner) and not features.is_corner(after, mistake.best.square)
    if not only_played_takes_one or is_legal(after, corner):
        return None
    stays = all(is_legal(after.move(reply), corner) for reply in after.find_selectable_tiles())
    return mistake.played.fact("corner-could-wait") if stays or corner in mistake.best_line[::2] else None
