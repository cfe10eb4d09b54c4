"""A position as the main search carries it. numba passes the fields one by one, so the tuple costs nothing."""

from __future__ import annotations

from typing import NamedTuple

from game.engine.kernel.evaluation import codes_after, codes_of, empty_of, evaluate
from game.engine.kernel.intrinsics import Codes, State, Word, compiled, inlined
from game.engine.kernel.words import bit, count, flips_of, hash_of


class Node(NamedTuple):
    own: Word  # the mover's discs
    other: Word
    own_codes: Codes  # the patterns as the mover sees them
    other_codes: Codes
    empties: int


@inlined
def node_of(s: State, own: Word, other: Word) -> Node:
    own_codes, other_codes = codes_of(s, own, other)
    return Node(own, other, own_codes, other_codes, count(empty_of(s, own, other)))


@inlined
def after_move(s: State, node: Node, square: int) -> Node:
    flips = flips_of(node.own, node.other, square)
    own_codes, other_codes = codes_after(s, node.own_codes, node.other_codes, square, flips)
    return Node(node.other ^ flips, node.own ^ flips ^ bit(square, flips), own_codes, other_codes, node.empties - 1)


@inlined
def after_pass(node: Node) -> Node:
    return Node(node.other, node.own, node.other_codes, node.own_codes, node.empties)


@inlined
def key_of(node: Node) -> int:
    return hash_of(node.own, node.other)


@compiled
def _evaluate_in_a_call(s: State, own: Word, other: Word, codes: Codes, empties: int) -> int:
    return evaluate(s, own, other, codes, empties)


@inlined
def estimate(s: State, node: Node) -> int:
    """The evaluation, for the places where it is not worth inlining."""
    return _evaluate_in_a_call(s, node.own, node.other, node.own_codes, node.empties)
