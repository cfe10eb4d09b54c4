"""The main search: alpha-beta with null windows, a hash table and selective cuts.

Values are for the mover, in 32nds of a disc. A pass costs no depth, so `depth == empties` reaches the end of
the game, and with confidence PROVEN the value is then exact. Once the stop flag is raised, whatever comes
back is meaningless, and nothing more is stored.
"""

from __future__ import annotations

from numba import int64

from game.engine.kernel import table
from game.engine.kernel.endgame import odd_quadrants, solve, stability_ceiling
from game.engine.kernel.evaluation import codes_after, empty_of, evaluate, final_lead
from game.engine.kernel.intrinsics import (
    Codes,
    Pointer,
    State,
    Word,
    compiled,
    inlined,
    is_raised,
    move_list,
    prefetch,
    row,
)
from game.engine.kernel.ordering import REPLY_COST, SQUARE_BITS, SQUARE_MASK, bring_best_to, reply_score
from game.engine.kernel.words import bit, first, flips_of, hash_of, moves_of, without_first
from game.engine.layout import CORNERS, CUT_SIGMAS, DISC, DISC_SHIFT, INFINITE, MAX_DEPTH, NO_MOVE, PROVEN, X_SQUARES
from game.engine.layout import probe_depth as _probe_depth

# Each of these was chosen by timing its neighbouring values on positions from tournament games.
_SOLVER_EMPTIES = 12  # from here the plain solver is quicker
_UNCUT_EMPTIES = 9  # from here it is quicker even than a selective search
_ESTIMATED_ORDER_DEPTH = 4  # from this depth, moves are ordered by the evaluation
_TABLE_SCAN_DEPTH = 6  # from this depth, the table is asked about every move before any is searched
_SHARING_DEPTH = 6  # from this depth, threads share out a node's moves
_ENDGAME_REPLY_COST, _MIDGAME_REPLY_COST = 80, 12  # in the units of a value
_SORTING_REACH = 12 * DISC  # a move that lies further outside the window need not be ranked exactly

_DEFERRED = -(1 << 40)  # the order score of a move that another thread is searching
probe_depth = inlined(_probe_depth)


@compiled
def _estimate(s: State, own: Word, other: Word, codes: Codes, empties: int) -> int:
    """`evaluate` as a call, for the places where it is not worth inlining."""
    return evaluate(s, own, other, codes, empties)


@compiled
def _search_one_ply(s: State, own: Word, other: Word, mine: Codes, theirs: Codes, empties: int, beta: int) -> int:
    """The mover has a move. Corners are tried first, and X-squares last."""
    s.nodes += 1
    moves, best = moves_of(own, other, empty_of(s, own, other)), -INFINITE
    while moves and best < beta:
        corners, safe = moves & row(s.masks, CORNERS), moves & ~row(s.masks, X_SQUARES)
        square = first(corners if corners else safe if safe else moves)
        placed, flips = bit(square, own), flips_of(own, other, square)
        moves = moves ^ placed
        codes, _ = codes_after(s, mine, theirs, square, flips)
        best = max(best, -evaluate(s, other ^ flips, own ^ flips ^ placed, codes, empties - 1))
    return best


@compiled
def _known_refutation(s: State, own: Word, other: Word, moves: Word, draft: int, beta: int) -> int:
    """The value of a move that the table already shows to reach beta, or else -INFINITE."""
    keys, length = move_list(moves), 0
    while moves:
        square = first(moves)
        moves = without_first(moves, square)
        flips = flips_of(own, other, square)
        keys[length] = hash_of(other ^ flips, own ^ flips ^ bit(square, own))
        prefetch(table.bucket_address(s, keys[length]))
        length += 1
    for at in range(length):
        entry = table.look_up(s, keys[at])
        if table.is_as_good(entry, draft) and -table.upper_bound(entry) >= beta:
            return -table.upper_bound(entry)
    return -INFINITE


@compiled
def _list_moves(
    s: State, own: Word, other: Word, mine: Codes, theirs: Codes, empties: int, depth: int, moves: Word, out: Pointer
) -> int:
    """Append moves with their order score: few replies, and at depth a good estimate. Returns how many."""
    empty, length = empty_of(s, own, other), 0
    # A search to the end gains more from small subtrees, and a shallower one from good values.
    reply_weight = _ENDGAME_REPLY_COST if depth == empties else _MIDGAME_REPLY_COST
    while moves:
        square = first(moves)
        moves = without_first(moves, square)
        placed, flips = bit(square, own), flips_of(own, other, square)
        mover, replier = own ^ flips ^ placed, other ^ flips
        order_score = reply_score(s, mover, replier, empty ^ placed) * reply_weight // REPLY_COST
        if depth >= _ESTIMATED_ORDER_DEPTH:
            codes, _ = codes_after(s, mine, theirs, square, flips)
            order_score -= _estimate(s, replier, mover, codes, empties - 1)
        else:
            order_score += s.square_rank[square]
        out[length] = order_score << SQUARE_BITS | square
        length += 1
    return length


@inlined
def _sorting_depth(depth: int, empties: int) -> int:
    """The depth of the searches that order a node's moves; 0 for none."""
    return max(0, (depth - 15) // 3 if depth == empties else (depth - 9) // 3)


@inlined
def _settles(entry: int, draft: int, alpha: int) -> bool:
    """Whether an entry answers a null-window search."""
    return table.is_as_good(entry, draft) and (table.lower_bound(entry) > alpha or table.upper_bound(entry) <= alpha)


@inlined
def _settled_value(entry: int, alpha: int) -> int:
    return table.lower_bound(entry) if table.lower_bound(entry) > alpha else table.upper_bound(entry)


@compiled
def search(
    s: State,
    own: Word,
    other: Word,
    mine: Codes,
    theirs: Codes,
    empties: int,
    depth: int,
    alpha: int,
    beta: int,
    confidence: int,
) -> int:
    """The value if it lies between alpha and beta, and otherwise a bound. An open window sets `s.best_move`."""
    # 1. Hand over to the simpler searches near the leaves.
    if depth == 0:
        return _estimate(s, own, other, mine, empties)
    empty, null_window, to_the_end = empty_of(s, own, other), beta - alpha == 1, depth == empties
    if to_the_end and null_window and 3 <= empties <= (_SOLVER_EMPTIES if confidence == PROVEN else _UNCUT_EMPTIES):
        return DISC * solve(s, own, other, alpha >> DISC_SHIFT, empties, odd_quadrants(s, empty))
    key = hash_of(own, other)
    if depth > 1:
        prefetch(table.bucket_address(s, key))
    untried = moves_of(own, other, empty)
    if not untried:
        if not moves_of(other, own, empty):
            return DISC * final_lead(s, own, empties)
        return -search(s, other, own, theirs, mine, empties, depth, -beta, -alpha, confidence)
    if depth == 1 and null_window:
        return _search_one_ply(s, own, other, mine, theirs, empties, beta)
    s.nodes += 1

    # 2. A null window only asks yes or no, and the answer may be at hand.
    if null_window and to_the_end:
        ceiling = DISC * stability_ceiling(s, own, other, empties, alpha >> DISC_SHIFT)
        if ceiling <= alpha:
            return ceiling
    draft, entry = table.draft_of(depth, confidence), table.look_up(s, key)
    if null_window and _settles(entry, draft, alpha):
        return _settled_value(entry, alpha)
    if null_window and depth >= (_SOLVER_EMPTIES + 1 if to_the_end else _TABLE_SCAN_DEPTH):
        value = _known_refutation(s, own, other, untried, table.draft_of(depth - 1, confidence), beta)
        if value >= beta:
            return value

    # 3. ProbCut: trust a shallow search that lands far outside the window.
    if null_window and confidence != PROVEN:
        margin = int64(CUT_SIGMAS[confidence] * s.sigmas[empties, min(depth, MAX_DEPTH)])
        estimate, shallow = _estimate(s, own, other, mine, empties), probe_depth(depth)
        if estimate >= beta and beta + margin < s.area * DISC:
            bar = beta + margin
            value = (
                search(s, own, other, mine, theirs, empties, shallow, bar - 1, bar, confidence) if shallow else estimate
            )
            if value >= bar:
                return beta
        if estimate <= alpha and alpha - margin > -s.area * DISC:
            bar = alpha - margin
            value = (
                search(s, own, other, mine, theirs, empties, shallow, bar, bar + 1, confidence) if shallow else estimate
            )
            if value <= bar:
                return alpha

    # 4. The table's move goes first. The others are listed only if it does not end the node.
    moves, length, place = move_list(untried), 0, 0
    hinted = table.move_of(entry)
    if hinted != NO_MOVE and untried & bit(hinted, own):
        moves[0], length, untried = hinted, 1, untried ^ bit(hinted, own)
    sharing = s.shared and depth >= (_SOLVER_EMPTIES + 1 if to_the_end else _SHARING_DEPTH)
    best, best_move, floor = -INFINITE, NO_MOVE, alpha
    while place < length or untried:
        if place == length:
            moves, length, place = moves, _list_moves(s, own, other, mine, theirs, empties, depth, untried, moves), 0
            untried = untried ^ untried
            shallow = _sorting_depth(depth, empties)
            for at in range(length if shallow and length > 1 else 0):
                square = moves[at] & SQUARE_MASK
                flips = flips_of(own, other, square)
                mover, replier = own ^ flips ^ bit(square, own), other ^ flips
                next_mine, next_theirs = codes_after(s, mine, theirs, square, flips)
                low, high = -beta - _SORTING_REACH, -alpha + _SORTING_REACH
                value = search(s, replier, mover, next_mine, next_theirs, empties - 1, shallow, low, high, int64(0))
                moves[at] += _estimate(s, replier, mover, next_mine, empties - 1) - value << SQUARE_BITS

        # 5. Search the next move. If another thread is in it, come back to it last.
        listed = bring_best_to(moves, place, length)
        square = listed & SQUARE_MASK
        flips = flips_of(own, other, square)
        mover, replier = own ^ flips ^ bit(square, own), other ^ flips
        later = best_move != NO_MOVE
        child_key = hash_of(replier, mover)
        if sharing and later:
            entry = table.look_up(s, key)
            if null_window and _settles(entry, draft, alpha):
                return _settled_value(entry, alpha)
            if listed > _DEFERRED // 2 and table.busy_slot(s, child_key)[0] == child_key:
                moves[place] += _DEFERRED
                continue
            table.busy_slot(s, child_key)[0] = child_key
        place += 1
        next_mine, next_theirs = codes_after(s, mine, theirs, square, flips)
        # A later move is first only tested against the best so far, which is cheap, and valued if it passes.
        ceiling = floor + 1 if later else beta
        value = -search(s, replier, mover, next_mine, next_theirs, empties - 1, depth - 1, -ceiling, -floor, confidence)
        if sharing and later:
            table.busy_slot(s, child_key)[0] = 0
        if ceiling <= value < beta:
            value = -search(
                s, replier, mover, next_mine, next_theirs, empties - 1, depth - 1, -beta, -floor, confidence
            )
        if is_raised(s.stop):
            return 0
        if value > best:
            best, best_move, floor = value, square, max(floor, value)
            if best >= beta:
                break

    table.store(s, key, draft, alpha, beta, best, best_move)
    s.best_move = best_move
    return best
