"""The trainer's compiled loops. Words travel in arrays, two rows to a position: the mover's, then the other's."""

from typing import Any

from numba import int64

from game.engine.kernel.entries import value_of
from game.engine.kernel.evaluation import ACCESS_GROUPS, access_codes, codes_of, empty_of, final_lead
from game.engine.kernel.intrinsics import State, Word, compiled, inlined, lanes_of, prefetch, row, set_row
from game.engine.kernel.words import bit, count, first, flips_of, moves_of, without_first
from game.engine.layout import (
    BIAS,
    DISC,
    HEAD_ROWS,
    INFINITE,
    LANES_A_GROUP,
    LINEAR,
    NO_FEATURE,
    OTHER,
    OTHER_MOVES,
    OWN,
    OWN_MOVES,
    PROVEN,
    SQUARED,
    UNIT_CEILING,
    UNIT_STEPS,
)
from game.lab.training.floats import FLOATS_BYTES, clipped, everywhere, floats_at, store_floats, total_of, where_equal

_MIN_EMPTIES = 4  # the search hardly ever estimates below this
_CLEAR_LEAD = 6 * DISC

_MAX_PULL = 12.0  # discs; a larger error pulls no harder
_SEEN_OFTEN = 1000  # from about here, a feature's steps shrink with the root of how often it was seen
_DECAY = 0.5  # pulls each weight that is used toward 0
_MAX_WEIGHT = 127 / UNIT_STEPS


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


@compiled
def _careless_move(s: State, own: Word, other: Word, moves: Word, spread: float, noise: Any) -> int:
    """The move that looks best at a glance, once each has had `spread` times its noise added."""
    best, best_square = -1e9, 0
    while moves:
        square = first(moves)
        moves, flips = without_first(moves, square), flips_of(own, other, square)
        after = other ^ flips, own ^ flips ^ bit(square, own)
        value = -value_of(s, after[0], after[1], int64(0), int64(-INFINITE), int64(INFINITE), int64(0))
        appeal = value / DISC + spread * noise[count(moves)]
        if appeal > best:
            best, best_square = appeal, square
    return best_square


@compiled
def play_entry(
    s: State,
    depth: int,
    exact_from: int,
    trust: float,
    opening: int,
    spreads: Any,
    noise: Any,
    words: Any,
    labels: Any,
    kept: Any,
) -> int:
    """Play one game from the state's position, and return how many positions were labelled.

    The first `opening` plies are not labelled. `spreads[ply]` makes a move careless: first for a side that has no
    clear lead, and then for one that has. `kept` is room to note where the best move was played,
    since only there can a label be carried back.
    """
    own, other, length = row(s.masks, OWN), row(s.masks, OTHER), 0
    for ply in range(len(spreads)):
        empty = empty_of(s, own, other)
        moves, empties = moves_of(own, other, empty), count(empty)
        if not moves and not moves_of(other, own, empty):
            labels[length] = DISC * final_lead(s, own, empties)
            break
        labels[length] = _think(s, own, other, empties, depth, exact_from) if ply >= opening else 0
        if empties < _MIN_EMPTIES:
            break
        set_row(words, 2 * length, own)
        set_row(words, 2 * length + 1, other)
        square = best_move = s.best_move
        if moves:
            spread = spreads[ply, 1 if labels[length] >= _CLEAR_LEAD else 0]
            if spread:
                square = _careless_move(s, own, other, moves, spread, noise[ply])
            flips = flips_of(own, other, square)
            own, other = own ^ flips ^ bit(square, own), other ^ flips
        own, other = other, own
        if ply >= opening:
            kept[length] = square == best_move
            length += 1
    for at in range(length - 1, -1, -1):
        if kept[at]:
            labels[at] = round(trust * labels[at] - (1 - trust) * labels[at + 1])
    return length


@compiled
def features_entry(s: State, words: Any, learned_as: Any, found: Any) -> None:
    """Fill a row of `found` for each position: its learned features, and last its number of empty squares."""
    disc_lanes = (len(s.group_starts) - ACCESS_GROUPS) * LANES_A_GROUP
    for sample in range(len(found)):
        own, other = row(words, 2 * sample), row(words, 2 * sample + 1)
        empty = empty_of(s, own, other)
        own_moves, other_moves = moves_of(own, other, empty), moves_of(other, own, empty)
        discs, access = lanes_of(codes_of(s, own, other)[0]), lanes_of(access_codes(s, own_moves, other_moves))
        for lane in range(len(s.group_starts) * LANES_A_GROUP):
            code = discs[lane] if lane < disc_lanes else access[lane - disc_lanes]
            found[sample, lane] = learned_as[s.group_starts[lane // LANES_A_GROUP] + code]
        found[sample, -3], found[sample, -2] = OWN_MOVES + count(own_moves), OTHER_MOVES + count(other_moves)
        found[sample, -1] = count(empty)


@inlined
def _add_to(address: int, change: Any) -> None:
    store_floats(address, floats_at(address) + change)


@compiled
def learn_entry(
    s: State, found: Any, errors: Any, features: Any, seen: Any, heads: Any, slopes: Any, rate: float
) -> None:
    """Take the network's sum away from each of `errors`, and with a rate move the features' weights to lessen it.

    The heads stay as they are. `slopes` gathers which way they should move.
    """
    table, present = int64(features.ctypes.data), found.shape[1] - 1
    for sample in range(len(found)):
        for at in range(present if sample + 1 < len(found) else 0):
            prefetch(table + FLOATS_BYTES * found[sample + 1, at])
            prefetch(table + FLOATS_BYTES * found[sample + 1, at] + FLOATS_BYTES // 2)

        # 1. Forward, as in game/engine/weights.py.
        head_at = FLOATS_BYTES * HEAD_ROWS * found[sample, present]
        head, slope = int64(heads.ctypes.data) + head_at, int64(slopes.ctypes.data) + head_at
        units = floats_at(head + FLOATS_BYTES * BIAS)
        for at in range(present):
            units = units + floats_at(table + FLOATS_BYTES * found[sample, at])
        active = clipped(units, everywhere(0.0), everywhere(UNIT_CEILING / UNIT_STEPS))
        squares = active * active * everywhere(0.5)
        squared, linear = floats_at(head + FLOATS_BYTES * SQUARED), floats_at(head + FLOATS_BYTES * LINEAR)
        errors[sample] -= total_of(squares * squared + units * linear)
        if not rate:
            continue

        # 2. Backward.
        pull = everywhere(max(-_MAX_PULL, min(errors[sample], _MAX_PULL)))
        change = pull * (where_equal(active, units) * squared + linear)
        _add_to(slope + FLOATS_BYTES * BIAS, change)
        _add_to(slope + FLOATS_BYTES * SQUARED, pull * squares)
        _add_to(slope + FLOATS_BYTES * LINEAR, pull * units)
        for at in range(present):
            feature = found[sample, at]
            if feature != NO_FEATURE:
                seen[feature] += 1
                step = everywhere(rate / (1 + seen[feature] / _SEEN_OFTEN) ** 0.5)
                weights = floats_at(table + FLOATS_BYTES * feature)
                weights = weights + step * (change - everywhere(_DECAY) * weights)
                store_floats(
                    table + FLOATS_BYTES * feature, clipped(weights, everywhere(-_MAX_WEIGHT), everywhere(_MAX_WEIGHT))
                )
