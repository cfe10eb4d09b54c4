"""The exact solver for the last dozen empty squares. Its values are whole discs.

Each function answers whether the mover's final lead is above `alpha`. A value above alpha is a lower bound,
and any other is an upper bound. `odd` holds the quadrants with an odd number of empty squares: a move there
tends to win the last move of its region, so it is tried early.
"""

from game.engine.kernel.evaluation import empty_of, final_lead
from game.engine.kernel.intrinsics import (
    State,
    Word,
    compiled,
    inlined,
    move_list,
    numbers_at,
    prefetch,
    recurse,
    row,
    word_list,
)
from game.engine.kernel.ordering import add_move, bring_best_to, later_reply_score, reply_score
from game.engine.kernel.table import small_address
from game.engine.kernel.words import (
    bit,
    count,
    first,
    flips_of,
    hash_of,
    last_flip_count,
    moves_of,
    stable_of,
    without_first,
)
from game.engine.layout import BOARD, CORNERS, FIRST_QUADRANT, MASK_COUNT, NO_MOVE

FEWEST_EMPTIES = 4
_WORST = -255
# An entry of the small table is a bound above the move that reached it. An upper bound has NO_MOVE.
_BOUND_AT, _MOVE_MASK = 8, 0xFF
_SCORE_AT = 8  # in a listed move
_CAREFUL_EMPTIES = 9  # from here a finer order pays, and so does fetching entries ahead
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
def _first_of(squares: Word, preferred: Word) -> int:
    return first(squares & preferred if squares & preferred else squares)


@inlined
def _best_of_three(s: State, own: Word, other: Word, alpha: int, empty: Word, odd: Word) -> int:
    """_WORST if the mover has no move. The CPU works out all three flips at once, which beats listing the moves."""
    squares, flips = move_list(empty), word_list(empty)
    untried, playable = empty, 0
    for at in range(3):
        squares[at] = _first_of(untried, odd)
        untried = untried ^ bit(squares[at], own)
        flips[at] = flips_of(own, other, squares[at])
        playable |= bool(flips[at]) << at
    best = _WORST
    while playable and best <= alpha:
        at = first(playable)
        playable = without_first(playable, at)
        placed = bit(squares[at], own)
        best = max(best, -_solve_two(s, other ^ flips[at], own ^ flips[at] ^ placed, -alpha - 1, empty ^ placed))
    return best


@compiled
def _after_a_pass_at_three(s: State, own: Word, other: Word, alpha: int, empty: Word, odd: Word) -> int:
    theirs = _best_of_three(s, other, own, -alpha - 1, empty, odd)
    return final_lead(s, own, 3) if theirs == _WORST else -theirs


@inlined
def _solve_three(s: State, own: Word, other: Word, alpha: int, empty: Word, odd: Word) -> int:
    s.nodes += 1
    best = _best_of_three(s, own, other, alpha, empty, odd)
    return best if best != _WORST else _after_a_pass_at_three(s, own, other, alpha, empty, odd)


@compiled
def _best_of_four(s: State, own: Word, other: Word, moves: Word, alpha: int, odd: Word) -> int:
    """With so few, sorting the moves costs more than it saves."""
    empty = empty_of(s, own, other)
    best = _WORST
    while moves and best <= alpha:
        square = _first_of(moves & odd if moves & odd else moves, row(s.masks, CORNERS))
        placed, flips = bit(square, own), flips_of(own, other, square)
        moves = moves ^ placed
        after = odd ^ row(s.quadrants, square)
        best = max(best, -_solve_three(s, other ^ flips, own ^ flips ^ placed, -alpha - 1, empty ^ placed, after))
    return best


@compiled
def solve(s: State, own: Word, other: Word, moves: Word, alpha: int, empties: int, odd: Word) -> int:
    """From four empty squares up. It is handed the mover's `moves`, since its caller has had to count them."""
    s.nodes += 1

    # 1. The end of the game, the stable discs or the thread's small table may settle it.
    empty = empty_of(s, own, other)
    if not moves:
        moves = moves_of(other, own, empty)
        return -recurse(s, other, own, moves, -alpha - 1, empties, odd) if moves else final_lead(s, own, empties)
    ceiling = stability_ceiling(s, own, other, empties, alpha)
    if ceiling <= alpha:
        return ceiling
    if empties == FEWEST_EMPTIES:
        return _best_of_four(s, own, other, moves, alpha, odd)
    key = hash_of(own, other)
    slot, hinted = numbers_at(small_address(s, key)), NO_MOVE
    if slot[0] == key ^ s.salt:
        bound, hinted = slot[1] >> _BOUND_AT, slot[1] & _MOVE_MASK
        is_lower = hinted != NO_MOVE
        if is_lower == (bound > alpha):
            return bound

    # 2. Score the moves by how few replies they leave. The list holds each one's place in the other three.
    order, squares, flips, replies = move_list(moves), move_list(moves), word_list(moves), word_list(moves)
    length = 0
    while moves:
        squares[length] = square = first(moves)
        moves = without_first(moves, square)
        placed, flips[length] = bit(square, own), flips_of(own, other, square)
        mine, theirs = own ^ flips[length] ^ placed, other ^ flips[length]
        replies[length] = moves_of(theirs, mine, empty ^ placed)
        score = reply_score(s, replies[length]) + s.square_rank[square]
        score += (_ODD_BONUS if odd & placed else 0) + (_HINT_BONUS if square == hinted else 0)
        if empties >= _CAREFUL_EMPTIES:
            score += later_reply_score(mine, empty ^ placed)
            prefetch(small_address(s, hash_of(theirs, mine)))
        length = add_move(order, length, score << _SCORE_AT | length)

    # 3. Search them.
    best, square = _WORST, NO_MOVE
    for place in range(length):
        at = (bring_best_to(order, place, length) if place else order[0]) & _MOVE_MASK
        square = squares[at]
        mine, after = own ^ flips[at] ^ bit(square, own), odd ^ row(s.quadrants, square)
        best = max(best, -recurse(s, other ^ flips[at], mine, replies[at], -alpha - 1, empties - 1, after))
        if best > alpha:
            break
    slot[0], slot[1] = key ^ s.salt, best << _BOUND_AT | (square if best > alpha else NO_MOVE)
    return best
