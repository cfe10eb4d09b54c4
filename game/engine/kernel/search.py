"""The main search: alpha-beta with null windows, a hash table and selective cuts.

Values are for the mover, in 32nds of a disc. A pass costs no depth, so `depth == empties` reaches the end of
the game, and with confidence PROVEN the value is then exact. Once the stop flag is raised or the last node is passed,
whatever comes back is meaningless, and nothing more is stored. In this file, `recurse` always calls `search`.
"""

from numba import int64

from game.engine.kernel import table
from game.engine.kernel.endgame import FEWEST_EMPTIES, odd_quadrants, solve, stability_ceiling
from game.engine.kernel.evaluation import empty_of, final_lead
from game.engine.kernel.intrinsics import (
    Pointer,
    State,
    Word,
    compiled,
    inlined,
    is_raised,
    move_list,
    pasted,
    prefetch,
    recurse,
    row,
)
from game.engine.kernel.node import NO_ESTIMATE, SearchNode, after_move, after_pass, estimate, key_of
from game.engine.kernel.ordering import (
    REPLY_COST,
    bring_best_to,
    estimate_of,
    later_reply_score,
    listed,
    reply_score,
    rescored,
    square_of,
)
from game.engine.kernel.proof_size import LARGE_PROOF_EMPTIES, sort_by_proof_size
from game.engine.kernel.words import bit, first, flips_of, hash_of, moves_of, without_first
from game.engine.layout import (
    BY_ESTIMATE,
    BY_PROBE,
    CORNERS,
    CUT_SIGMAS,
    DISC,
    DISC_SHIFT,
    FIRST_PROBED_DEPTH,
    INFINITE,
    MAX_DEPTH,
    NO_MOVE,
    PROVEN,
    SOLVER_EMPTIES,
    X_SQUARES,
)
from game.engine.layout import probe_depth as _probe_depth

# Each of these was chosen by timing its neighbouring values on positions from tournament games.
_UNCUT_EMPTIES = 9  # from here the plain solver is quicker even than a selective search
_ESTIMATED_ORDER_DEPTH = 4  # from this depth, moves are ordered by the evaluation
_SHARING_DEPTH = 6  # from this depth, threads share out a node's moves
_ENDGAME_REPLY_COST, _MIDGAME_REPLY_COST = 80, 16  # in the units of a value
_SORTING_REACH = 12 * DISC  # a move that lies further outside the window need not be ranked exactly
_SPARE_LEAD = 5 * DISC  # with less, few moves are good enough
_ESTIMATE_CAUTION = 1.6  # the estimate alone cuts only at this many times the usual standard errors

_DEFERRED = -(1 << 60)  # added to a listed move that another thread is searching
_UNSETTLED = -2 * INFINITE  # what a shortcut returns when it has no answer
_LEAST_SURE = 0  # a confidence

probe_depth = inlined(_probe_depth)


@compiled
def search(s: State, node: SearchNode, depth: int, alpha: int, beta: int, confidence: int) -> int:
    """The value if it lies between alpha and beta, and otherwise a bound. An open window sets `s.best_move`."""
    # 1. Hand over to the simpler searches near the leaves.
    if depth == 0:
        return estimate(s, node)
    empty, null_window = empty_of(s, node.own, node.other), beta - alpha == 1
    moves = moves_of(node.own, node.other, empty)
    if null_window and _suits_the_solver(node.empties, depth, confidence):
        odd = odd_quadrants(s, empty)
        return DISC * solve(s, node.own, node.other, moves, alpha >> DISC_SHIFT, node.empties, odd)
    key = key_of(node)
    if depth > 1:
        prefetch(table.bucket_address(s, key))

    # 2. Pass, or count the discs, where there is no move.
    if not moves:
        if not moves_of(node.other, node.own, empty):
            return DISC * final_lead(s, node.own, node.empties)
        return -recurse(s, after_pass(node), depth, -beta, -alpha, confidence)
    if depth == 1 and null_window:
        return _search_one_ply(s, node, moves, beta)
    s.nodes += 1

    # 3. A null window only asks yes or no, and the answer may be at hand. The cheapest ways to it come first.
    is_selective = null_window and confidence != PROVEN
    lead = estimate(s, node) - alpha if is_selective else 0
    if is_selective and abs(lead) > _ESTIMATE_CAUTION * _margin(s, node.empties, depth, BY_ESTIMATE, confidence):
        return beta if lead > 0 else alpha
    entry = table.look_up(s, key)
    if null_window:
        value = _known_bound(s, node, moves, entry, depth, alpha, confidence)
        if value == _UNSETTLED and is_selective and depth >= FIRST_PROBED_DEPTH:
            value = _probable_bound(s, node, lead, depth, alpha, confidence)
        if value != _UNSETTLED:
            return value

    # 4. Search the moves.
    return _search_moves(s, node, key, moves, table.move_of(entry), depth, alpha, beta, confidence)


@inlined
def _suits_the_solver(empties: int, depth: int, confidence: int) -> bool:
    most = SOLVER_EMPTIES if confidence == PROVEN else _UNCUT_EMPTIES
    return depth == empties and FEWEST_EMPTIES <= empties <= most


@compiled
def _search_one_ply(s: State, node: SearchNode, moves: Word, beta: int) -> int:
    """Corners are tried first, and X-squares last."""
    s.nodes += 1
    best = -INFINITE
    while moves and best < beta:
        corners, safe = moves & row(s.masks, CORNERS), moves & ~row(s.masks, X_SQUARES)
        square = first(corners if corners else safe if safe else moves)
        moves = moves ^ bit(square, moves)
        best = max(best, -estimate(s, after_move(s, node, square, NO_ESTIMATE)))
    return best


@inlined
def _known_bound(s: State, node: SearchNode, moves: Word, entry: int, depth: int, alpha: int, confidence: int) -> int:
    """A bound that settles a null window: from stable discs, the node's own entry, or the entry of one of its moves."""
    to_the_end = depth == node.empties
    if to_the_end:
        ceiling = DISC * stability_ceiling(s, node.own, node.other, node.empties, alpha >> DISC_SHIFT)
        if ceiling <= alpha:
            return ceiling
    value = _bound_in(entry, table.draft_of(depth, confidence), alpha)
    if value == _UNSETTLED and to_the_end and depth > (SOLVER_EMPTIES + 1 if confidence == PROVEN else SOLVER_EMPTIES):
        return _known_refutation(s, node.own, node.other, moves, table.draft_of(depth - 1, confidence), alpha + 1)
    return value


@inlined
def _bound_in(entry: int, draft: int, alpha: int) -> int:
    if table.is_as_good(entry, draft):
        if table.lower_bound(entry) > alpha:
            return table.lower_bound(entry)
        if table.upper_bound(entry) <= alpha:
            return table.upper_bound(entry)
    return _UNSETTLED


@compiled
def _known_refutation(s: State, own: Word, other: Word, moves: Word, draft: int, beta: int) -> int:
    """The value of a move that the table already shows to reach beta. All entries are fetched before any is read."""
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
    return _UNSETTLED


@inlined
def _margin(s: State, empties: int, depth: int, predictor: int, confidence: int) -> int:
    return int64(CUT_SIGMAS[confidence] * s.sigmas[empties, min(depth, MAX_DEPTH), predictor])


@pasted
def _probable_bound(s: State, node: SearchNode, lead: int, depth: int, alpha: int, confidence: int) -> int:
    """ProbCut: trust a shallow search that lands far outside the null window. `lead` is the estimate less alpha."""
    margin = _margin(s, node.empties, depth, BY_PROBE, confidence)
    bar = alpha + margin if lead > 0 else alpha - margin  # the shallow search asks whether it is above this
    if 2 * abs(lead) < margin or not -s.area * DISC < bar < s.area * DISC - 1:
        return _UNSETTLED
    if (recurse(s, node, probe_depth(depth), bar, bar + 1, _LEAST_SURE) > bar) != (lead > 0):
        return _UNSETTLED
    return alpha + 1 if lead > 0 else alpha


@pasted
def _search_moves(
    s: State,
    node: SearchNode,
    key: int,
    unlisted: Word,
    table_move: int,
    depth: int,
    alpha: int,
    beta: int,
    confidence: int,
) -> int:
    # 1. The table's move goes first. The others are listed only if it does not end the node.
    # A large proof with discs to spare makes its own choice: the table's move is good, but may be costly to prove.
    is_large_proof = confidence == PROVEN and beta - alpha == 1 and depth >= LARGE_PROOF_EMPTIES
    moves, length, place = move_list(unlisted), 0, 0
    has_a_choice = is_large_proof and estimate(s, node) >= alpha + _SPARE_LEAD
    if table_move != NO_MOVE and not has_a_choice and unlisted & bit(table_move, unlisted):
        moves[0], length = listed(table_move, 0, NO_ESTIMATE), 1
        unlisted = unlisted ^ bit(table_move, unlisted)
    draft = table.draft_of(depth, confidence)
    shared = s.shared and depth >= (SOLVER_EMPTIES + 1 if depth == node.empties else _SHARING_DEPTH)
    best, best_move, floor = -INFINITE, NO_MOVE, alpha
    while best < beta and (place < length or unlisted):
        if place == length:
            length, place = _list_moves(s, node, depth, unlisted, moves), 0
            unlisted = unlisted ^ unlisted
            if is_large_proof:
                sort_by_proof_size(s, node, alpha, table_move, moves, length)
            else:
                _sort_by_shallow_search(s, node, depth, alpha, beta, moves, length)
        square = square_of(bring_best_to(moves, place, length))
        child, is_later = after_move(s, node, square, estimate_of(moves[place])), best_move != NO_MOVE

        # 2. Another thread may have settled the node. If one is in this move, come back to it last.
        if shared and is_later:
            value = _bound_in(table.look_up(s, key), draft, alpha)
            if value != _UNSETTLED and beta - alpha == 1:
                return value
            if moves[place] > _DEFERRED // 2 and table.is_busy(s, key_of(child)):
                moves[place] += _DEFERRED
                continue
            table.set_busy(s, key_of(child), True)
        place += 1

        # 3. A later move is first only tested against the best so far, which is cheap, and valued if it passes.
        ceiling = floor + 1 if is_later else beta
        value = -recurse(s, child, depth - 1, -ceiling, -floor, confidence)
        if shared and is_later:
            table.set_busy(s, key_of(child), False)
        if ceiling <= value < beta:
            value = -recurse(s, child, depth - 1, -beta, -floor, confidence)
        if is_raised(s.stop) or s.nodes > s.last_node:
            return 0
        if value > best:
            best, best_move, floor = value, square, max(floor, value)

    table.store(s, key, draft, alpha, beta, best, best_move)
    s.best_move = best_move
    return best


@compiled
def _list_moves(s: State, node: SearchNode, depth: int, moves: Word, out: Pointer) -> int:
    """List moves with their order score: few replies, and at depth a good estimate. Returns how many."""
    # A search to the end gains more from small subtrees, and a shallower one from good values.
    reply_weight, length = _ENDGAME_REPLY_COST if depth == node.empties else _MIDGAME_REPLY_COST, 0
    while moves:
        square = first(moves)
        moves = without_first(moves, square)
        child = after_move(s, node, square, NO_ESTIMATE)
        empty = empty_of(s, child.own, child.other)
        score = reply_score(s, moves_of(child.own, child.other, empty)) + later_reply_score(child.other, empty)
        score = score * reply_weight // REPLY_COST
        if depth >= _ESTIMATED_ORDER_DEPTH:
            value = estimate(s, child)
            out[length] = listed(square, score - value, value)
        else:
            out[length] = listed(square, score + 2 * s.square_rank[square], NO_ESTIMATE)
        length += 1
    return length


@pasted
def _sort_by_shallow_search(
    s: State, node: SearchNode, depth: int, alpha: int, beta: int, moves: Pointer, length: int
) -> None:
    """High in the tree, a shallow search takes the place of the estimate in each move's order score."""
    shallow = (depth - 15) // 3 if depth == node.empties else (depth - 12) // 3
    for at in range(length if shallow > 0 and length > 1 else 0):
        child = after_move(s, node, square_of(moves[at]), estimate_of(moves[at]))
        if -child.estimate > alpha - _SORTING_REACH:
            value = recurse(s, child, shallow, -beta - _SORTING_REACH, -alpha + _SORTING_REACH, _LEAST_SURE)
            moves[at] = rescored(moves[at], child.estimate - value)
