"""The functions that Python calls. Each takes a state, with the position in its masks."""

from game.engine.kernel import table
from game.engine.kernel.evaluation import empty_of
from game.engine.kernel.intrinsics import State, Word, compiled, row
from game.engine.kernel.node import node_of
from game.engine.kernel.search import search
from game.engine.kernel.words import bit, count, first, flips_of, hash_of, moves_of, without_first
from game.engine.layout import OTHER, OWN


@compiled
def value_of(s: State, own: Word, other: Word, depth: int, alpha: int, beta: int, confidence: int) -> int:
    node = node_of(s, own, other)
    return search(s, node, min(depth, node.empties), alpha, beta, confidence)


@compiled
def search_entry(s: State, depth: int, alpha: int, beta: int, confidence: int) -> int:
    return value_of(s, row(s.masks, OWN), row(s.masks, OTHER), depth, alpha, beta, confidence)


@compiled
def remembered_move_entry(s: State) -> int:
    return table.move_of(table.look_up(s, hash_of(row(s.masks, OWN), row(s.masks, OTHER))))


@compiled
def _perft(own: Word, other: Word, empty: Word, depth: int) -> int:
    moves = moves_of(own, other, empty)
    if depth == 1:
        return max(count(moves), 1)
    if not moves:
        return _perft(other, own, empty, depth - 1) if moves_of(other, own, empty) else 1
    lines = 0
    while moves:
        square = first(moves)
        moves = without_first(moves, square)
        placed, flips = bit(square, own), flips_of(own, other, square)
        lines += _perft(other ^ flips, own ^ flips ^ placed, empty ^ placed, depth - 1)
    return lines


@compiled
def perft_entry(s: State, depth: int) -> int:
    own, other = row(s.masks, OWN), row(s.masks, OTHER)
    return _perft(own, other, empty_of(s, own, other), depth)


@compiled
def _wins_within(own: Word, other: Word, empty: Word, plies: int, enough: int, attacks: bool) -> bool:
    """Whether the attacker can force the game to end in time, with `enough` more discs. The mover `attacks`, or not."""
    moves = moves_of(own, other, empty)
    if not moves and not moves_of(other, own, empty):
        return (count(own) - count(other)) * (1 if attacks else -1) >= enough
    if not plies:
        return False
    if not moves:
        return _wins_within(other, own, empty, plies - 1, enough, not attacks)
    while moves:
        square = first(moves)
        moves = without_first(moves, square)
        placed, flips = bit(square, own), flips_of(own, other, square)
        if _wins_within(other ^ flips, own ^ flips ^ placed, empty ^ placed, plies - 1, enough, not attacks) == attacks:
            return attacks
    return not attacks


@compiled
def wins_within_entry(s: State, plies: int, enough: int, attacks: int) -> int:
    own, other = row(s.masks, OWN), row(s.masks, OTHER)
    return 1 if _wins_within(own, other, empty_of(s, own, other), plies, enough, attacks != 0) else 0
