"""Guesses which move will be the cheapest to prove good enough.

Nearly always several moves are, and the first that is tried succeeds. What counts is the size of its proof, in which
every reply must be answered. An answer is cheap where the prover is far ahead, and the other side has few moves.
"""

from game.engine.kernel.evaluation import empty_of
from game.engine.kernel.intrinsics import Pointer, State, compiled, inlined
from game.engine.kernel.node import NO_ESTIMATE, SearchNode, after_move, after_pass, estimate
from game.engine.kernel.ordering import estimate_of, rescored, score_of, square_of
from game.engine.kernel.words import count, first, moves_of, without_first
from game.engine.layout import DISC, INFINITE

LARGE_PROOF_EMPTIES = 16  # below this, the guess costs more than it saves

# Sizes are reckoned in points, of which 64 double one. The first two were fitted to proofs from tournament games.
_DOUBLING = 64
_A_DISC_AHEAD = -6
_A_MOVE_OF_THEIRS = 16
_A_DISC_SHORT = 45  # of a safe lead, since a proof that fails is all waste
_TABLE_MOVE = -27
_ORDER_SCORE_A_POINT = -11  # so that what the usual order knows counts a little
_USUAL_POINTS, _MOST_POINTS = 700, 1300  # which keep a size within a listed move's score

_SAFE_LEAD = DISC
_HOPELESS = 3 * DISC  # if every move looks so much too low, all will be searched, in whatever order
_REACH = 6 * DISC  # a move that looks so much too low is left behind
_AHEAD = 1 << 33  # of those that were


@inlined
def _answer_size(s: State, node: SearchNode, alpha: int, points: int) -> int:
    lead = estimate(s, node) - alpha
    points += (_A_DISC_AHEAD * lead + _A_DISC_SHORT * max(0, _SAFE_LEAD - lead)) // DISC
    points += _A_MOVE_OF_THEIRS * count(moves_of(node.other, node.own, empty_of(s, node.own, node.other)))
    # Whole numbers, with a straight line between two powers of two, give the same search on every machine.
    doublings, rest = divmod(max(0, min(points, _MOST_POINTS)), _DOUBLING)
    return _DOUBLING + rest << doublings


@inlined
def _proof_size(s: State, after: SearchNode, alpha: int, points: int) -> int:
    replies = moves_of(after.own, after.other, empty_of(s, after.own, after.other))
    size = 0 if replies else _answer_size(s, after_pass(after), alpha, points)
    while replies:
        square = first(replies)
        replies = without_first(replies, square)
        size += _answer_size(s, after_move(s, after, square, NO_ESTIMATE), alpha, points)
    return size


@compiled
def sort_by_proof_size(s: State, node: SearchNode, alpha: int, table_move: int, moves: Pointer, length: int) -> None:
    """Change the scores of listed moves, which have estimates."""
    top = -INFINITE
    for at in range(length):
        top = max(top, -estimate_of(moves[at]))
    if length == 1 or top < alpha - _HOPELESS:
        return
    for at in range(length):
        square, value, usual = square_of(moves[at]), estimate_of(moves[at]), score_of(moves[at])
        if -value > min(top, alpha) - _REACH or square == table_move:
            points = _USUAL_POINTS + (usual - alpha) // _ORDER_SCORE_A_POINT
            points += _TABLE_MOVE if square == table_move else 0
            size = _proof_size(s, after_move(s, node, square, value), alpha, points)
            moves[at] = rescored(moves[at], _AHEAD - size - usual)
