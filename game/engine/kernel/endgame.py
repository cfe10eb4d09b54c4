"""The exact solver for the last dozen empty squares. Its values are whole discs.

Each function answers whether the mover's final lead is above `alpha`. A value above alpha is a lower bound,
and any other is an upper bound. `odd` holds the quadrants with an odd number of empty squares: a move there
tends to win the last move of its region, so it is tried early.
"""

from game.engine.kernel.evaluation import empty_of, final_lead
from game.engine.kernel.intrinsics import Pointer, State, Word, compiled, inlined, move_list, numbers_at, prefetch, row
from game.engine.kernel.node import NO_ESTIMATE
from game.engine.kernel.ordering import add_move, bring_best_to, listed, reply_score, square_of
from game.engine.kernel.table import small_address
from game.engine.kernel.words import (
    bit,
    count,
    first,
    flips_of,
    hash_of,
    last_flip_count,
    moves_of,
    neighbours_of,
    stable_of,
    without_first,
)
from game.engine.layout import BOARD, CORNERS, FIRST_QUADRANT, MASK_COUNT, NO_MOVE

_WORST = -255
# An entry of the small table is a bound above the move that reached it. An upper bound has NO_MOVE.
_BOUND_AT, _MOVE_MASK = 8, 0xFF
_UNSORTED_EMPTIES = 5  # with so few, sorting the moves costs more than it saves
_ODD_BONUS, _HINT_BONUS = 8, 1000  # in the order score, for a move in an odd quadrant and for the table's move


@inlined
def odd_quadrants(s: State, empty: Word) -> Word:
    odd = empty ^ empty
    for quadrant in range(FIRST_QUADRANT, MASK_COUNT):
        if count(empty & row(s.masks, quadrant)) & 1:
            odd = odd | row(s.masks, quadrant)
    return odd


@inlined
def stability_ceiling(s: State, own: Word, other: Word, empties: int, alpha: int) -> int:
    """The most that the mover can lead by, given the opponent's stable discs, where that might settle the node."""
    if alpha < s.area - 2 * count(other) + 2 * empties:  # nearly all of them would have to be stable
        return s.area
    return s.area - 2 * count(stable_of(other, empty_of(s, own, other), row(s.masks, BOARD)))


@inlined
def _solve_one(s: State, own: Word, other: Word, square: int) -> int:
    s.nodes += 1
    lead = 2 * count(own) + 1 - s.area
    turned = last_flip_count(own, other, square)
    if turned:
        return lead + 2 * turned + 1
    turned = last_flip_count(other, own, square)
    if turned:
        return lead - 2 * turned - 1
    return lead + s.empties_to_winner if lead > 0 else lead - s.empties_to_winner


@inlined
def _best_of_two(s: State, own: Word, other: Word, alpha: int, one: int, two: int) -> int:
    """_WORST if the mover can play on neither square."""
    best = _WORST
    flips = flips_of(own, other, one)
    if flips:
        best = -_solve_one(s, other ^ flips, own ^ flips ^ bit(one, own), two)
        if best > alpha:
            return best
    flips = flips_of(own, other, two)
    if flips:
        best = max(best, -_solve_one(s, other ^ flips, own ^ flips ^ bit(two, own), one))
    return best


@inlined
def _solve_two(s: State, own: Word, other: Word, alpha: int, empty: Word) -> int:
    s.nodes += 1
    one = first(empty)
    two = first(without_first(empty, one))
    best = _best_of_two(s, own, other, alpha, one, two)
    if best == _WORST:
        best = -_best_of_two(s, other, own, -alpha - 1, one, two)
    return final_lead(s, own, 2) if best == -_WORST else best


@inlined
def _best_of_three(s: State, own: Word, other: Word, alpha: int, empty: Word, odd: Word) -> int:
    """_WORST if the mover has no move. With so few squares, trying each is quicker than listing the moves."""
    best, untried = _WORST, empty & neighbours_of(other)
    while untried and best <= alpha:
        preferred = untried & odd
        square = first(preferred if preferred else untried)
        placed, flips = bit(square, own), flips_of(own, other, square)
        untried = untried ^ placed
        if flips:
            best = max(best, -_solve_two(s, other ^ flips, own ^ flips ^ placed, -alpha - 1, empty ^ placed))
    return best


@compiled
def _solve_few(s: State, own: Word, other: Word, alpha: int, empties: int, odd: Word) -> int:
    """From three empty squares up."""
    s.nodes += 1
    empty = empty_of(s, own, other)
    if empties == 3:
        best = _best_of_three(s, own, other, alpha, empty, odd)
        if best != _WORST:
            return best
    moves = moves_of(own, other, empty)
    if not moves:
        if not moves_of(other, own, empty):
            return final_lead(s, own, empties)
        return -_solve_few(s, other, own, -alpha - 1, empties, odd)
    ceiling = stability_ceiling(s, own, other, empties, alpha)
    if ceiling <= alpha:
        return ceiling
    best = _WORST
    while moves:
        preferred = moves & odd
        preferred = preferred if preferred else moves
        corners = preferred & row(s.masks, CORNERS)
        square = first(corners if corners else preferred)
        placed, flips = bit(square, own), flips_of(own, other, square)
        moves = moves ^ placed
        after = odd ^ row(s.quadrants, square)
        value = -_solve_few(s, other ^ flips, own ^ flips ^ placed, -alpha - 1, empties - 1, after)
        if value > alpha:
            return value
        best = max(best, value)
    return best


@inlined
def _list_moves(
    s: State, own: Word, other: Word, moves: Word, odd: Word, hinted: int, empties: int, out: Pointer
) -> int:
    """List moves with their order score, and start fetching their entries. Returns how many."""
    if count(moves) == 1:  # nothing to sort
        out[0] = first(moves)
        return 1
    empty, length = empty_of(s, own, other), 0
    while moves:
        square = first(moves)
        moves = without_first(moves, square)
        placed, flips = bit(square, own), flips_of(own, other, square)
        score = reply_score(s, own ^ flips ^ placed, other ^ flips, empty ^ placed) + s.square_rank[square]
        if empties > _UNSORTED_EMPTIES + 1:
            prefetch(small_address(s, hash_of(other ^ flips, own ^ flips ^ placed)))
        score += (_ODD_BONUS if odd & placed else 0) + (_HINT_BONUS if square == hinted else 0)
        length = add_move(out, length, listed(square, score, NO_ESTIMATE))
    return length


@compiled
def solve(s: State, own: Word, other: Word, alpha: int, empties: int, odd: Word) -> int:
    """From three empty squares up. It sorts the moves, and remembers bounds in the thread's small table."""
    if empties <= _UNSORTED_EMPTIES:
        return _solve_few(s, own, other, alpha, empties, odd)
    s.nodes += 1

    # 1. The small table or the stable discs may settle it.
    key = hash_of(own, other)
    slot, hinted = numbers_at(small_address(s, key)), NO_MOVE
    if slot[0] == key ^ s.salt:
        bound, hinted = slot[1] >> _BOUND_AT, slot[1] & _MOVE_MASK
        is_lower = hinted != NO_MOVE
        if is_lower == (bound > alpha):
            return bound
    ceiling = stability_ceiling(s, own, other, empties, alpha)
    if ceiling <= alpha:
        return ceiling
    # 2. Pass, or count the discs, where there is no move.
    empty = empty_of(s, own, other)
    remaining = moves_of(own, other, empty)
    if not remaining:
        if not moves_of(other, own, empty):
            return final_lead(s, own, empties)
        return -solve(s, other, own, -alpha - 1, empties, odd)

    # 3. Search the moves, those that leave few replies first.
    moves = move_list(remaining)
    length = _list_moves(s, own, other, remaining, odd, hinted, empties, moves)
    best, square = _WORST, NO_MOVE
    for place in range(length):
        square = square_of(bring_best_to(moves, place, length) if place else moves[0])
        flips, after = flips_of(own, other, square), odd ^ row(s.quadrants, square)
        best = max(best, -solve(s, other ^ flips, own ^ flips ^ bit(square, own), -alpha - 1, empties - 1, after))
        if best > alpha:
            break
    slot[0], slot[1] = key ^ s.salt, best << _BOUND_AT | (square if best > alpha else NO_MOVE)
    return best
