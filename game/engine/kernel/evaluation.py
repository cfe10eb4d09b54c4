"""The estimate of a position: a sum of learned weights.

Each placement of a pattern reads its squares as a number in base 3: 0 for empty, 1 for the viewer's disc and
2 for the other side's. The search carries these codes for both viewers, and updates them with each move.
"""

from __future__ import annotations

from game.engine.kernel.intrinsics import Codes, State, Word, inlined, lanes_of, row, weights_at
from game.engine.kernel.words import count, first, moves_of, neighbours_of, without_first
from game.engine.layout import (
    BOARD,
    DISC,
    LANES_A_GROUP,
    OTHER_FRONTIER,
    OTHER_MOVES,
    OWN_FRONTIER,
    OWN_MOVES,
    PARITY,
    WEIGHT_SHIFT,
)


@inlined
def empty_of(s: State, own: Word, other: Word) -> Word:
    return row(s.masks, BOARD) ^ own ^ other


@inlined
def final_lead(s: State, own: Word, empties: int) -> int:
    """The mover's lead in discs if the game ends here."""
    lead = 2 * count(own) + empties - s.area
    prize = empties * s.empties_to_winner
    return lead + prize if lead > 0 else lead - prize if lead < 0 else 0


@inlined
def powers_of(s: State, squares: Word) -> Codes:
    total = row(s.powers, 0) - row(s.powers, 0)
    while squares:
        square = first(squares)
        squares = without_first(squares, square)
        total = total + row(s.powers, square)
    return total


@inlined
def codes_of(s: State, own: Word, other: Word) -> tuple[Codes, Codes]:
    """The codes as the mover sees them, and as the opponent does."""
    mine, theirs = powers_of(s, own), powers_of(s, other)
    return mine + theirs + theirs, theirs + mine + mine


@inlined
def codes_after(s: State, mine: Codes, theirs: Codes, square: int, flips: Word) -> tuple[Codes, Codes]:
    """The same pair after a move, when the opponent has become the mover."""
    placed, turned = row(s.powers, square), powers_of(s, flips)
    return theirs + turned + placed + placed, mine - turned + placed


@inlined
def counted_features(own: Word, other: Word, empty: Word, empties: int) -> tuple[int, int, int, int, int]:
    """The numbers of the weights for what is counted rather than read off as a pattern."""
    return (
        OWN_MOVES + count(moves_of(own, other, empty)),
        OTHER_MOVES + count(moves_of(other, own, empty)),
        OWN_FRONTIER + count(neighbours_of(own) & empty),
        OTHER_FRONTIER + count(neighbours_of(other) & empty),
        PARITY + (empties & 1),
    )


@inlined
def evaluate(s: State, own: Word, other: Word, codes: Codes, empties: int) -> int:
    """The mover's likely final lead. It stays short of the whole board, which only a finished game can have."""
    s.nodes += 1
    lanes = lanes_of(codes)
    own_moves, other_moves, own_frontier, other_frontier, parity = counted_features(
        own, other, empty_of(s, own, other), empties
    )
    if own_moves == OWN_MOVES and other_moves == OTHER_MOVES:
        return DISC * final_lead(s, own, empties)
    address = s.phase_weights[empties]
    weights = weights_at(address)
    total = (
        weights[own_moves] + weights[other_moves] + weights[own_frontier] + weights[other_frontier] + weights[parity]
    )
    for group in range(len(s.group_offsets)):
        pattern, lane = weights_at(address + 2 * s.group_offsets[group]), group * LANES_A_GROUP
        total += pattern[lanes[lane]] + pattern[lanes[lane + 1]] + pattern[lanes[lane + 2]] + pattern[lanes[lane + 3]]
    most = (s.area - 1) * DISC
    return max(-most, min(total >> WEIGHT_SHIFT, most))
