"""Lists of moves. Each move is one number, its order score above its square, so the largest is tried first."""

from __future__ import annotations

from game.engine.kernel.intrinsics import Pointer, State, Word, inlined, row
from game.engine.kernel.words import count, moves_of, neighbours_of
from game.engine.layout import CORNERS

_SQUARE_BITS = 8
REPLY_COST = 16  # the order score that a move loses for each reply that it leaves
_LATER_REPLY_COST = 2  # and for each empty square beside the mover's discs


@inlined
def listed(square: int, order_score: int) -> int:
    return order_score << _SQUARE_BITS | square


@inlined
def square_of(listed_move: int) -> int:
    return listed_move & (1 << _SQUARE_BITS) - 1


@inlined
def reply_score(s: State, mover: Word, replier: Word, empty: Word) -> int:
    """How few replies a move leaves, corners counting double. Such moves tend to be good, and quick to search."""
    replies = moves_of(replier, mover, empty)
    later_replies = count(neighbours_of(mover) & empty)
    return -REPLY_COST * (count(replies) + count(replies & row(s.masks, CORNERS))) - _LATER_REPLY_COST * later_replies


@inlined
def bring_best_to(moves: Pointer, place: int, length: int) -> int:
    """Swap the best-scored of the untried moves into `place`. Most nodes end early, so a sort would be wasted."""
    best, best_at = moves[place], place
    for at in range(place + 1, length):
        if moves[at] > best:
            best, best_at = moves[at], at
    moves[best_at] = moves[place]
    moves[place] = best
    return best
