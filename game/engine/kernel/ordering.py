"""Lists of moves. Each is one number: its order score, then its estimate, then its square. The largest goes first."""

from game.engine.kernel.intrinsics import Pointer, State, Word, inlined, opaque, row
from game.engine.kernel.words import count, neighbours_of
from game.engine.layout import CORNERS, INFINITE

_SQUARE_BITS, _ESTIMATE_BITS = 8, 16
REPLY_COST = 16  # the order score that a move loses for each reply that it leaves
_CORNER_COST = 8  # and more if the reply is a corner
_LATER_REPLY_COST = 2  # and for each empty square beside the mover's discs


@inlined
def listed(square: int, order_score: int, estimate: int) -> int:
    return (order_score << _ESTIMATE_BITS | estimate + INFINITE) << _SQUARE_BITS | square


@inlined
def rescored(listed_move: int, gain: int) -> int:
    return listed_move + (gain << _ESTIMATE_BITS + _SQUARE_BITS)


@inlined
def estimate_of(listed_move: int) -> int:
    return (listed_move >> _SQUARE_BITS & (1 << _ESTIMATE_BITS) - 1) - INFINITE


@inlined
def score_of(listed_move: int) -> int:
    return listed_move >> _ESTIMATE_BITS + _SQUARE_BITS


@inlined
def square_of(listed_move: int) -> int:
    return listed_move & (1 << _SQUARE_BITS) - 1


@inlined
def reply_score(s: State, replies: Word) -> int:
    """Moves that leave few replies tend to be good, and quick to search."""
    return -REPLY_COST * count(replies) - _CORNER_COST * count(replies & row(s.masks, CORNERS))


@inlined
def later_reply_score(mover: Word, empty: Word) -> int:
    return -_LATER_REPLY_COST * count(neighbours_of(mover) & empty)


@inlined
def add_move(moves: Pointer, length: int, move: int) -> int:
    """Keeps the best-scored move first, and returns the new length. Most nodes end there, so a sort would be wasted."""
    best = moves[0] if length else move
    moves[length], moves[0] = min(best, move), max(best, move)
    return length + 1


@inlined
def bring_best_to(moves: Pointer, place: int, length: int) -> int:
    """Bring the best-scored of the untried moves to `place`."""
    best, at = moves[place], place + 1
    while opaque(at) < length:
        best, moves[at] = max(best, moves[at]), min(best, moves[at])
        at += 1
    moves[place] = best
    return best
