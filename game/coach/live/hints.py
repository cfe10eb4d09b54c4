"""The best move, with one line on what it does. Every line states something that can be checked on the board."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from game.board_manager import Position
from game.coach.features import frontier, line_text, open_corners, regions
from game.coach.review.reasons import outcome_text
from game.engine.analysis import Analysis, value_text
from game.support.text import counted
from game.tile import PASS, square_name


class Hint(NamedTuple):
    move: int
    text: str


def give_hint(position: Position, analysis: Analysis) -> Hint:
    """`analysis` should value at least two moves, where there are two."""
    best, name = analysis.best, square_name(analysis.best.move, position.size)
    if best.move == PASS:
        return Hint(PASS, f"{position.turn.label} has no move, and must pass.")
    if position.selectable.bit_count() == 1:
        return Hint(best.move, f"{name} is the only legal move.")
    merit = next(_merits(position, best.move), "")
    if not analysis.exact:
        expected = line_text(best.moves[:4], position.size)
        plan = f"has the best outlook, {value_text(best.value, exact=False)} discs. The engine expects {expected}"
        return Hint(best.move, f"{name} {merit or plan}.")
    if best.value < 0:
        outcome = f"keeps the loss to {counted(-round(best.value), 'disc')}"
    elif analysis.lines[1:] and best.value > 0 >= analysis.lines[1].value:
        outcome = "is the only move that wins"
    else:
        outcome = f"{outcome_text(best.value)} with perfect play"
    return Hint(best.move, f"{name} {merit}. It {outcome}." if merit else f"{name} {outcome}.")


def _merits(position: Position, move: int) -> Iterator[str]:
    """What is good about a move, the plainest first."""
    mover, rival, size = position.turn, position.turn.opponent, position.size
    after, corners = position.move(move), open_corners(position)
    others = [position.move(other) for other in position.find_selectable_tiles() if other != move]
    replies = after.selectable.bit_count()
    if move in corners:
        yield "takes a corner, which can never be flipped"
    if after.must_pass():
        yield f"leaves {rival.label} without a move"
    threats = position.with_turn(rival).selectable
    for corner in corners:
        if threats >> corner & 1 and not after.selectable >> corner & 1:
            yield f"stops {rival.label} from taking the corner {square_name(corner, size)}"
    gained = after.stable_discs(mover).bit_count() - position.stable_discs(mover).bit_count()
    if gained >= 3:
        yield f"gains {gained} discs that can never be flipped"
    if 1 << move in regions(position) and position.empty.bit_count() > 1:
        yield "takes the last square of its region"
    counts = [other.selectable.bit_count() for other in others]
    if replies < min(counts):
        yield f"leaves {rival.label} the fewest moves, just {replies}"
    flipped = after.discs(mover) & position.discs(rival)
    if not flipped & frontier(after, mover):
        yield f"is a quiet move: it flips only {'an inside disc' if flipped.bit_count() == 1 else 'inside discs'}"
    if not after.selectable & ~threats and any(other.selectable & ~threats for other in others):
        yield f"gives {rival.label} no new move"
    safe = [not any(at.selectable >> corner & 1 for corner in corners) for at in (after, *others)]
    if safe[0] and sum(safe) <= len(safe) / 2:
        yield f"gives {rival.label} no corner, as {safe.count(False)} of the other moves would"
    if replies == min(counts) < max(counts):
        yield f"holds {rival.label} to {counted(replies, 'move')}, as few as any move does"
    outside = [frontier(at, mover).bit_count() for at in (after, *others)]
    if outside[0] == min(outside) < max(outside):
        yield f"keeps the fewest {mover.label.lower()} discs on the outside"
