"""Why a move was a mistake. Each reason compares the engine's line after it with the line after the best move.

A reason is given only if it shows in the first line and not in the second.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from game.board_manager import Position
from game.coach.features import edges, frontier, last_mover, line_sentence, line_text, open_corners, regions
from game.coach.review.comparison import Comparison
from game.engine.analysis import Line
from game.gameplay.picture import Ink, Mark, Shape
from game.rules.geometry import geometry
from game.support.text import counted, listed
from game.tile import PASS, mask_of, squares_in

_NEAR_PLIES = 6  # what happens later than this is too far from the move to be blamed on it
_ENDGAME_EMPTIES = 12  # from here on, counting moves and walls says little
_PARITY_EMPTIES = 16


class Reason(NamedTuple):
    """`fault` does not name the better move, so it can be a warning. `marks` are for the board after the move."""

    kind: str
    fault: str
    advice: str
    marks: tuple[Mark, ...] = ()

    def __str__(self) -> str:
        return f"{self.fault} {self.advice}".strip()


def _marks(squares: int, shape: Shape, ink: Ink = "bad") -> tuple[Mark, ...]:
    return tuple(Mark(square, shape, ink) for square in squares_in(squares))


def _ends_the_game(lines: Comparison) -> Reason | None:
    end, moves = lines.bad[-1], lines.played.moves
    if len(moves) > _NEAR_PLIES or end.empty.bit_count() < lines.size or not end.is_over() or lines.played.value >= 0:
        return None
    how = "and win" if end.discs(lines.mover) else f"by taking every {lines.mover.label.lower()} disc"
    fault = f"{lines.move} lets {lines.rival.label} end the game {how}: {line_text(moves[1:], lines.size)}."
    if len(moves) == 1:
        fault = f"{lines.move} ends the game while {lines.mover.label} is behind."
    if len(lines.best.moves) <= len(moves) and lines.good[-1].is_over():
        return None
    return Reason("early end", fault, f"{lines.better} keeps it going.")


def _x_square(lines: Comparison) -> Reason | None:
    for corner in open_corners(lines.bad[1]):
        x_square = geometry(lines.size).x_square[corner]
        own = [bool(at.discs(lines.mover) & x_square) for at in (lines.before, lines.bad[1], lines.good[1])]
        if own != [False, True, False] or lines.size == 4:
            continue
        square, rival = x_square.bit_length() - 1, lines.rival.label
        does = "is" if square == lines.played.move else f"flips {lines.name(square)},"
        fault = f"{lines.move} {does} the X-square beside the empty corner {lines.name(corner)}"
        marks = (*_marks(1 << corner, Shape.TILE), *_marks(x_square, Shape.HALO))
        if (ply := lines.loses_corner(corner)) is not None:
            when = "at once" if ply == 1 else f"{counted((ply + 1) // 2, 'turn')} later"
            return Reason(
                "x-square", f"{fault}, and {rival} takes that corner {when}.", f"{lines.better} is safer.", marks
            )
        stays = all(at.discs(lines.mover) & x_square and not at.color_at(corner) for at in lines.bad[1:])
        if stays and lines.horizon >= _NEAR_PLIES and not lines.good[-1].discs(lines.mover) & x_square:
            fault += f". That disc stays there as a way into the corner for {rival}."
            return Reason("x-square", fault, f"{lines.better} is safer.", marks)
    return None


def _corner(lines: Comparison) -> Reason | None:
    rival = lines.rival.label
    for corner in open_corners(lines.before):
        name, ply, marks = lines.name(corner), lines.loses_corner(corner), _marks(1 << corner, Shape.TILE)
        if corner == lines.best.move and ply is not None:
            fault = f"{lines.move} passes up a corner, and {rival} gets it instead."
            return Reason("corner", fault, f"{name} was there to be taken.", marks)
        if corner == lines.best.move and lines.horizon > 2 and corner not in lines.played.moves:
            if not lines.bad[2].selectable >> corner & 1:
                fault = f"{lines.move} passes up a corner, and {lines.name(lines.played.moves[1])} then shuts it off."
                return Reason("corner", fault, f"{name} was there to be taken.", marks)
        elif ply is not None and not lines.good[1].selectable >> corner & 1:
            if lines.bad[1].selectable >> corner & 1:
                was_open = lines.threats >> corner & 1
                fault = f"leaves the corner {name} open to {rival}" if was_open else f"gives {rival} the corner {name}"
            elif ply < _NEAR_PLIES:
                play = line_text(lines.played.moves[1 : ply + 1], lines.size)
                fault = f"costs the corner {name}: {rival} gets it with {play}"
            else:
                continue
            return Reason("corner", f"{lines.move} {fault}.", f"{lines.better} keeps {rival} out.", marks)
    return None


def _parity(lines: Comparison) -> Reason | None:
    if not lines.exact or lines.empties > _PARITY_EMPTIES:
        return None
    last = {
        region: tuple(last_mover(lines.before, line.moves, region) for line in (lines.played, lines.best))
        for region in regions(lines.before)
    }
    lost = [
        region for region, movers in last.items() if movers == (lines.rival, lines.mover) and region.bit_count() > 1
    ]
    if len(lost) <= sum(movers == (lines.mover, lines.rival) for movers in last.values()):
        return None
    region = min(lost, key=lambda region: (not region >> lines.played.move & 1, region.bit_count()))
    corners = region & geometry(lines.size).corners
    place = f"the region of {region.bit_count()} squares around {lines.name(next(squares_in(corners or region)))}"
    fault = f"{lines.move} gives {lines.rival.label} the last move in {place if len(last) > 1 else 'the game'}."
    advice = f"After {lines.better} it goes to {lines.mover.label}."
    return Reason("parity", fault, advice, _marks(region & lines.bad[1].empty, Shape.TILE))


def _edge(lines: Comparison) -> Reason | None:
    reply = lines.reply if lines.horizon > 3 else PASS
    if reply == PASS or lines.good[1].selectable >> reply & 1 or geometry(lines.size).corners >> reply & 1:
        return None
    if lines.threats >> reply & 1 or reply == lines.best.move:
        return None  # it was open already, or both sides want it
    for name, edge in edges(lines.size).items():
        held, otherwise = ((at[lines.horizon].discs(lines.rival) & edge).bit_count() for at in (lines.bad, lines.good))
        if edge >> reply & 1 and held >= max(3, otherwise + 2):
            fault = (
                f"{lines.move} opens the edge {name}: {lines.rival.label} gets in at {lines.name(reply)}, "
                f"and goes on to hold {held} of its squares."
            )
            marks = (*_marks(edge & ~(1 << reply), Shape.TILE, "warning"), Mark(reply, Shape.TILE, "bad"))
            return Reason("edge", fault, f"{lines.better} keeps {lines.name(reply)} closed.", marks)
    return None


def _runs_out_of_moves(lines: Comparison) -> Reason | None:
    for ply in (2, 4):
        if lines.horizon < ply or lines.empties < _ENDGAME_EMPTIES:
            return None
        left, kept = (at[ply].selectable.bit_count() for at in (lines.bad, lines.good))
        if left <= lines.size // 2 and left + 3 <= kept:
            count = f"only {counted(left, 'move')}" if left else "no move"
            does = f"runs {lines.mover.label} out of" if left <= 2 else f"leaves {lines.mover.label} short of"
            fault = (
                f"{lines.move} {does} moves: "
                f"after {line_text(lines.played.moves[1:ply], lines.size)}, {lines.mover.label} has {count}."
            )
            marks = _marks(lines.bad[ply].selectable & lines.bad[1].empty, Shape.TILE, "warning")
            return Reason("out of moves", fault, f"{lines.better} would leave {kept} to choose from.", marks)
    return None


def _wall(lines: Comparison) -> Reason | None:
    if lines.horizon < 2 or lines.empties < _ENDGAME_EMPTIES:
        return None
    bad, good = ([frontier(at[ply], lines.mover) for ply in (1, 2)] for at in (lines.bad, lines.good))
    added = bad[0] & ~lines.before.discs(lines.mover)
    now, later = (one.bit_count() - other.bit_count() for one, other in zip(bad, good, strict=True))
    if (
        added.bit_count() < 3
        or now < 2
        or later < 2
        or bad[0].bit_count() <= frontier(lines.bad[1], lines.rival).bit_count()
    ):
        return None
    fault = (
        f"{lines.move} walls {lines.mover.label} in: it puts {added.bit_count()} more discs on the outside, "
        f"which makes {bad[0].bit_count()}."
    )
    return Reason(
        "wall", fault, f"After {lines.better} there would be {good[0].bit_count()}.", _marks(added, Shape.HALO)
    )


def _frees_the_rival(lines: Comparison) -> Reason | None:
    if lines.horizon < 3 or lines.empties < _ENDGAME_EMPTIES:
        return None
    bad, good = ([at[ply].selectable.bit_count() for ply in (1, 3)] for at in (lines.bad, lines.good))
    if bad[0] < max(good[0] + 3, 1.3 * good[0]) or bad[1] <= good[1]:
        return None
    fault = f"{lines.move} gives {lines.rival.label} room, with {bad[0]} moves to choose from."
    marks = _marks(lines.bad[1].selectable & ~lines.good[1].selectable, Shape.TILE, "warning")
    return Reason("room", fault, f"{lines.better} allows {f'only {good[0]}' if good[0] else 'none'}.", marks)


def _key_square(lines: Comparison) -> Reason | None:
    if lines.reply != lines.best.move:
        return None
    fault = f"{lines.move} leaves a square that both sides want, and {lines.rival.label} takes it at once."
    advice = f"That square is {lines.better}, and {lines.mover.label} should get there first."
    return Reason("key square", fault, advice, _marks(1 << lines.reply, Shape.TILE, "warning"))


def _allows_the_reply(lines: Comparison) -> Reason | None:
    """The rival's best answer is a move that the best move would not have allowed."""
    reply, rival = lines.reply, lines.rival.label
    if reply == PASS or lines.good[1].selectable >> reply & 1:
        return None
    name, marks = lines.name(reply), _marks(1 << reply, Shape.TILE, "warning")
    taken = lines.bad[2].discs(lines.rival) & lines.bad[1].discs(lines.mover)
    kind = "quiet" if not taken & frontier(lines.bad[2], lines.rival) and lines.empties > _ENDGAME_EMPTIES else "strong"
    if lines.threats >> reply & 1:
        threat = "threat to take the corner" if reply in open_corners(lines.before) else f"{kind} move at"
        return Reason(
            "threat", f"{lines.move} ignores {rival}'s {threat} {name}.", f"{lines.better} takes it away.", marks
        )
    handles = taken & ~lines.before.discs(lines.mover)
    discs = listed([lines.name(square) for square in squares_in(handles)][:3])
    fault = f"{lines.move} opens a {kind} move for {rival}: {name}, which flips {discs}."
    return Reason("new move", fault, f"{lines.better} keeps {name} closed.", marks + _marks(handles, Shape.HALO))


def _loses_the_chance(lines: Comparison) -> Reason | None:
    best = lines.best.move
    if lines.reply == PASS or not (lines.bad[2].empty & ~lines.bad[2].selectable) >> best & 1:
        return None
    how = f"{lines.rival.label}'s reply {lines.name(lines.reply)} takes a better move away from {lines.mover.label}"
    marks = _marks(1 << lines.reply, Shape.TILE, "warning")
    return Reason("chance", f"{lines.move} comes too early: {how}.", f"{lines.better} had to come first.", marks)


def _squeeze(lines: Comparison) -> Reason | None:
    """A few moves on, the balance of moves is clearly worse than in the best line."""
    for ply in (2, 4, _NEAR_PLIES):
        if lines.horizon < ply or lines.empties - ply < _ENDGAME_EMPTIES:
            return None
        (own, theirs), (kept, allowed) = (
            [at[ply].with_turn(side).selectable.bit_count() for side in (lines.mover, lines.rival)]
            for at in (lines.bad, lines.good)
        )
        if own <= kept and theirs >= allowed and (kept - allowed) - (own - theirs) >= 4:
            fault = (
                f"{lines.move} costs mobility: after {line_text(lines.played.moves[1:ply], lines.size)}, "
                f"{lines.mover.label} has {counted(own, 'move')} to {lines.rival.label}'s {theirs}. "
                f"It could have been {kept} to {allowed}."
            )
            marks = _marks(1 << lines.reply, Shape.TILE, "warning") if lines.reply != PASS else ()
            return Reason("mobility", fault, f"{lines.better} is better.", marks)
    return None


def _late_corner(lines: Comparison) -> Reason | None:
    """Only a proven line can be trusted this far ahead."""
    corners = open_corners(lines.before) if lines.exact else []
    owners = {corner: (lines.bad[-1].color_at(corner), lines.good[-1].color_at(corner)) for corner in corners}
    lost = [corner for corner in corners if owners[corner] == (lines.rival, lines.mover)]
    if not lost or (lines.mover, lines.rival) in owners.values():
        return None
    names = f"corner{'s' * (len(lost) > 1)} {listed([lines.name(corner) for corner in lost])}"
    fault = f"{lines.move} leads to an ending in which {lines.rival.label} gets the {names}."
    advice = f"After {lines.better}, {'they go' if lost[1:] else 'it goes'} to {lines.mover.label}."
    return Reason("late corner", fault, advice, _marks(mask_of(lost), Shape.TILE))


def _keeps_fewer(lines: Comparison) -> Reason | None:
    if not lines.exact:
        return None
    had = lines.before.stable_discs(lines.mover)
    bad, good = (at[1].stable_discs(lines.mover) & ~had for at in (lines.bad, lines.good))
    if good.bit_count() < bad.bit_count() + 2:
        return None
    count = f"only {counted(bad.bit_count(), 'disc')}" if bad else "no disc"
    fault = f"{lines.move} makes {count} safe for good."
    return Reason(
        "stable discs", fault, f"{lines.better} secures {good.bit_count()}.", _marks(good & ~bad, Shape.TILE, "good")
    )


# The plainest first.
_REASONS: tuple[Callable[[Comparison], Reason | None], ...] = (
    _ends_the_game, _x_square, _corner, _parity, _runs_out_of_moves, _edge, _wall, _frees_the_rival,
    _keeps_fewer, _key_square, _allows_the_reply, _late_corner, _squeeze, _loses_the_chance,
)  # fmt: skip


def outcome_text(value: float) -> str:
    """What a move with this exact value does."""
    return f"{'wins' if value > 0 else 'loses'} by {abs(round(value))}" if value else "draws"


def explain_mistake(position: Position, played: Line, best: Line, exact: bool) -> Reason:
    """The reason, or where none is proven, the cost and the better line."""
    lines = Comparison(position, played, best, exact)
    found = next((reason for test in _REASONS if (reason := test(lines))), None)
    if exact and best.value >= 0 and best.value > played.value <= 0:
        prize, kind = ("win", "missed win") if best.value else ("draw", "missed draw")
        outcome = outcome_text(played.value) if played.value else "only draws"
        fault = f"{lines.move} misses a forced {prize}, and {outcome}."
        if found:
            fault += f" It{found.fault.removeprefix(lines.move)}"
        advice = f"{lines.better} {outcome_text(best.value)}: {line_sentence(best.moves, lines.size)}"
        return Reason(kind, fault, advice, found.marks if found else ())
    if found:
        return found
    cost = counted(round(best.value - played.value), "disc")
    fault = f"{lines.move} costs {cost}." if exact else f"{lines.move} costs about {cost}."
    if lines.reply != PASS:
        fault = f"{fault[:-1]} after {lines.rival.label}'s {lines.name(lines.reply)}."
    return Reason("line", fault, f"The better line is {line_sentence(best.moves, lines.size)}")
