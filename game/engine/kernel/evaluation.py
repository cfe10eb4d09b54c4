"""The estimate of a position: a small network, whose inputs are patterns.

Each placement of a pattern reads its squares as a number in base 3: 0 for empty, 1 for the viewer's disc and
2 for the other side's. The search carries these codes for both viewers, and updates them with each move.
A few patterns read access instead, in base 4: 1 where the mover can play, plus 2 where the other side can.
"""

from game.engine.kernel.intrinsics import Codes, State, Word, bytes_of, compiled, inlined, lanes_of, row
from game.engine.kernel.network import high_bytes, low_sums, pairs_at, weigh_units
from game.engine.kernel.words import count, first, moves_of, without_first
from game.engine.layout import (
    ACCESS_LANES,
    BIAS,
    BOARD,
    DISC,
    HEAD_ROWS,
    HEAD_SHIFT,
    LANES_A_GROUP,
    LINEAR,
    OTHER_MOVES,
    OWN_MOVES,
    SQUARED,
    UNITS,
)

ACCESS_GROUPS = ACCESS_LANES // LANES_A_GROUP
_USUAL_FLIPS = 5  # few moves turn more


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
    while True:
        for _ in range(_USUAL_FLIPS):  # adding a few empty rows is quicker than a branch that is hard to predict
            square = first(squares)
            squares = without_first(squares, square)
            total = total + row(s.powers, square)
        if not squares:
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
def access_codes(s: State, own_moves: Word, other_moves: Word) -> Codes:
    own_bytes, other_bytes, codes = bytes_of(own_moves), bytes_of(other_moves), row(s.access_powers, 0)
    for at in range(len(s.access_powers) // 256):
        theirs = row(s.access_powers, 256 * at + other_bytes[at])
        codes = codes + row(s.access_powers, 256 * at + own_bytes[at]) + theirs + theirs
    return codes


@compiled
def evaluate(s: State, own: Word, other: Word, codes: Codes, empties: int) -> int:
    """The mover's likely final lead. It stays short of the whole board, which only a finished game can have."""
    s.nodes += 1
    empty = empty_of(s, own, other)
    own_moves, other_moves = moves_of(own, other, empty), moves_of(other, own, empty)
    if not own_moves | other_moves:
        return DISC * final_lead(s, own, empties)

    # 1. Add up the weights of the features that are present.
    mine = pairs_at(s.features + UNITS * (OWN_MOVES + count(own_moves)))
    theirs = pairs_at(s.features + UNITS * (OTHER_MOVES + count(other_moves)))
    pairs, high = mine + theirs, high_bytes(mine) + high_bytes(theirs)
    disc_lanes, access_lanes = lanes_of(codes), lanes_of(access_codes(s, own_moves, other_moves))
    disc_groups = len(s.group_starts) - ACCESS_GROUPS
    for group in range(len(s.group_starts)):
        start = s.features + UNITS * s.group_starts[group]
        for lane in range(group * LANES_A_GROUP, (group + 1) * LANES_A_GROUP):
            code = disc_lanes[lane] if group < disc_groups else access_lanes[lane - disc_groups * LANES_A_GROUP]
            weights = pairs_at(start + UNITS * code)
            pairs, high = pairs + weights, high + high_bytes(weights)

    # 2. The head for this number of empty squares turns the sums into a value.
    total = s.constants[empties]
    for half in range(2):
        head = (2 * empties + half) * HEAD_ROWS
        units = (high if half else low_sums(pairs, high)) + row(s.heads, head + BIAS)
        total += weigh_units(units, row(s.heads, head + SQUARED), row(s.heads, head + LINEAR))
    most = (s.area - 1) * DISC
    return max(-most, min(total >> HEAD_SHIFT, most))
