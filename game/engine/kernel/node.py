"""A position as the main search carries it. numba passes the fields one by one, so the tuple costs nothing."""

from typing import NamedTuple, cast

import numpy as np

from game.engine.kernel.evaluation import codes_after, codes_of, empty_of, evaluate
from game.engine.kernel.intrinsics import Codes, State, Word, inlined
from game.engine.kernel.words import bit, count, flips_of, hash_of
from game.engine.layout import INFINITE

NO_ESTIMATE = cast(int, np.int64(INFINITE))  # numba would compile a function again for a literal


class SearchNode(NamedTuple):
    own: Word  # the mover's discs
    other: Word
    own_codes: Codes  # the patterns as the mover sees them
    other_codes: Codes
    empties: int
    estimate: int  # if ordering the moves has already worked it out


@inlined
def node_of(s: State, own: Word, other: Word) -> SearchNode:
    own_codes, other_codes = codes_of(s, own, other)
    return SearchNode(own, other, own_codes, other_codes, count(empty_of(s, own, other)), NO_ESTIMATE)


@inlined
def after_move(s: State, node: SearchNode, square: int, known_estimate: int) -> SearchNode:
    flips = flips_of(node.own, node.other, square)
    own_codes, other_codes = codes_after(s, node.own_codes, node.other_codes, square, flips)
    own, other = node.other ^ flips, node.own ^ flips ^ bit(square, flips)
    return SearchNode(own, other, own_codes, other_codes, node.empties - 1, known_estimate)


@inlined
def after_pass(node: SearchNode) -> SearchNode:
    return SearchNode(node.other, node.own, node.other_codes, node.own_codes, node.empties, NO_ESTIMATE)


@inlined
def key_of(node: SearchNode) -> int:
    return hash_of(node.own, node.other)


@inlined
def estimate(s: State, node: SearchNode) -> int:
    if node.estimate != NO_ESTIMATE:
        return node.estimate
    return evaluate(s, node.own, node.other, node.own_codes, node.empties)
