"""The trainer's compiled loops. Words travel in arrays, two rows to a position: the mover's, then the other's."""

from __future__ import annotations

from typing import Any

from numba import int64

from game.engine.kernel.entries import value_of
from game.engine.kernel.evaluation import codes_of, counted_features, empty_of, final_lead
from game.engine.kernel.intrinsics import State, Word, compiled, inlined, lanes_of, prefetch, row, set_row
from game.engine.kernel.words import bit, count, first, flips_of, moves_of, without_first
from game.engine.layout import DISC, INFINITE, KNOTS, LANES_A_GROUP, OTHER, OWN, PROVEN, UNUSED_WEIGHT

# A label is partly the search's own value, by this much for each ply of its depth, and for the rest the next
# position's label. That carries the exact endgame back through the game with less noise than a final score.
_TRUST_A_PLY = 0.02
_MIN_EMPTIES = 4  # the search never estimates below this
_COUNTED = 5


@inlined
def _nth_square(squares: Word, n: int) -> int:
    for _ in range(n):
        squares = without_first(squares, first(squares))
    return first(squares)


@compiled
def _think(s: State, own: Word, other: Word, empties: int, depth: int, exact_from: int) -> int:
    """Sets `s.best_move`. The shallower search fills the table with good first moves."""
    final = empties if empties <= exact_from else min(depth, empties)
    confidence = int64(PROVEN if final == empties else 0)
    guess = value_of(s, own, other, min(max(depth - 2, 1), 4), int64(-INFINITE), int64(INFINITE), int64(0))
    value = value_of(s, own, other, final, guess - 4 * DISC, guess + 4 * DISC, confidence)
    if abs(value - guess) >= 4 * DISC:
        value = value_of(s, own, other, final, int64(-INFINITE), int64(INFINITE), confidence)
    return value


def play_entry(states: Any, depth: int, exact_from: int, dice: Any, words: Any, labels: Any, trusted: Any) -> int:
    """Play one game from the state's position, and return how many positions were labelled.

    A negative die means the best move. Any other picks a random one, which cuts the carrying of labels.
    """
    s = states[0]
    own, other, length = row(s.masks, OWN), row(s.masks, OTHER), 0
    while True:
        empty = empty_of(s, own, other)
        moves, empties = moves_of(own, other, empty), count(empty)
        set_row(words, 2 * length, own)
        set_row(words, 2 * length + 1, other)
        if not moves and not moves_of(other, own, empty):
            labels[length] = DISC * final_lead(s, own, empties)
            break
        labels[length], trusted[length] = _think(s, own, other, empties, depth, exact_from), True
        if empties < _MIN_EMPTIES:
            break
        if moves:
            square = s.best_move
            if dice[length] >= 0:
                square = _nth_square(moves, dice[length] % count(moves))
                trusted[length] = square == s.best_move
            flips = flips_of(own, other, square)
            own, other = own ^ flips ^ bit(square, own), other ^ flips
        own, other, length = other, own, length + 1
    trust = _TRUST_A_PLY * depth
    for at in range(length - 1, -1, -1):
        if trusted[at]:
            labels[at] = round(trust * labels[at] - (1 - trust) * labels[at + 1])
    return length


def learn_entry(
    states: Any, words: Any, labels: Any, shared: Any, knots: Any, seen: Any, phases: Any, rate: float, scratch: Any
) -> float:
    """One pass of gradient descent, or with rate 0 only a measurement. Returns the sum of squared errors.

    `phases[empties]` holds how much each knot counts in a prediction, and then how much of a correction it
    gets. Corrections spread to other knots, so what is learned in one phase helps its neighbours. A weight
    that has been seen often moves slowly.
    """
    s = states[0]
    lanes_used, squared = len(s.group_offsets) * LANES_A_GROUP, 0.0
    for sample in range(len(labels)):
        own, other = row(words, 2 * sample), row(words, 2 * sample + 1)
        empty = empty_of(s, own, other)
        empties = count(empty)
        lanes = lanes_of(codes_of(s, own, other)[0])
        for lane in range(lanes_used):
            scratch[lane] = shared[s.group_offsets[lane // LANES_A_GROUP] + lanes[lane]]
            prefetch(int64(knots.ctypes.data) + scratch[lane] * KNOTS * 4)
        counted = counted_features(own, other, empty, empties)
        for slot in range(_COUNTED):
            scratch[lanes_used + slot] = shared[counted[slot]]
        phase, prediction = phases[empties], 0.0
        for knot in range(KNOTS):
            if phase[0, knot]:
                total = 0.0
                for feature in range(lanes_used + _COUNTED):
                    total += knots[scratch[feature], knot]
                prediction += phase[0, knot] * total
        error = labels[sample] / DISC - prediction
        squared += error * error
        if rate:
            for feature in range(lanes_used + _COUNTED):
                weight = scratch[feature]
                if weight == shared[UNUSED_WEIGHT]:
                    continue
                seen[weight] += 1
                step = rate * error / (1 + seen[weight] / 2000) ** 0.5
                for knot in range(KNOTS):
                    knots[weight, knot] += step * phase[1, knot]
    return squared
