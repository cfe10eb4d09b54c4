"""Minimax with alpha-beta pruning: the one search behind every plain Python opponent.

MAX picks the child with the highest value, and MIN the one with the lowest. `alpha` is what MAX is already
sure of on the way to a node, and `beta` what MIN is sure of. Once they meet, one side would avoid this node,
so its other children cannot matter, and are pruned.
"""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from random import Random
from threading import Event

from game.opponents.classic.position_table import PositionTable
from game.opponents.tree import Bound, Kind, Node
from game.rules.variant import Variant

WIN = 10**9  # above any estimate, so that a won game beats a promising one

# The named parts of a leaf's value for MAX. They are added up.
Evaluation = Callable[[Node], dict[str, float]]


class OutOfTimeError(Exception):
    """Abandons a search. Nothing from the unfinished depth is trusted."""


@dataclass(frozen=True)
class Outcome:
    """A finished depth: the best of the root's children, and its value."""

    best: Node
    value: float
    depth: int


@dataclass
class Search:
    """One search. An opponent configures it by these fields."""

    variant: Variant
    evaluation: Evaluation
    order_score: Callable[[int], float] | None = None  # squares that it rates highly are tried first
    table: PositionTable | None = None
    kept_levels: int = 1  # levels of the tree that stay in memory afterwards
    deadline: float = math.inf  # on time.perf_counter
    stop: Event = field(default_factory=Event)
    random: Random = field(default_factory=Random)
    nodes: int = 0

    def deepen(self, root: Node, depths: Iterable[int]) -> Iterator[Outcome]:
        """Search to each depth in turn until time is up. Depth 1 always finishes, so there is a move."""
        self.random.shuffle(root.children)  # the first of equal moves wins, so this breaks ties at random
        for depth in depths:
            try:
                outcome = self.best_move(root, depth)
            except OutOfTimeError:
                return
            # Trying the best move first prunes most at the next depth.
            root.children.remove(outcome.best)
            root.children.insert(0, outcome.best)
            yield outcome

    def best_move(self, root: Node, depth: int) -> Outcome:
        """Search a MAX node that has children."""
        best, alpha = root.children[0], -math.inf
        for child in root.children:
            value = self.minimax(child, depth - 1, alpha, math.inf, level=1)
            if value > alpha:
                best, alpha = child, value
        root.value, root.bound = alpha, Bound.EXACT
        return Outcome(best, alpha, depth)

    def minimax(self, node: Node, depth: int, alpha: float, beta: float, level: int = 0) -> float:
        """The node's value for MAX, exact if it lies between alpha and beta and otherwise a bound."""
        self.nodes += 1
        if depth == 0 or not node.children:
            node.value, node.bound = self.leaf_value(node), Bound.EXACT
            return node.value
        if time.perf_counter() > self.deadline or self.stop.is_set():
            raise OutOfTimeError

        known = self.table.look_up(node, depth, alpha, beta) if self.table else None
        if known:
            node.value, node.bound = known
        else:
            node.value = self._best_of_children(node, depth, alpha, beta, level)
            node.bound = Bound.AT_MOST if node.value <= alpha else Bound.AT_LEAST if node.value >= beta else Bound.EXACT
            if self.table:
                self.table.store(node, depth, node.value, node.bound)
        if level >= self.kept_levels:
            node.forget_children()
        return node.value

    def _best_of_children(self, node: Node, depth: int, alpha: float, beta: float, level: int) -> float:
        if order_score := self.order_score:
            node.children.sort(key=lambda child: -order_score(child.move))
        best = -math.inf if node.kind is Kind.MAX else math.inf
        for child in node.children:
            value = self.minimax(child, depth - 1, alpha, beta, level + 1)
            if node.kind is Kind.MAX:
                best = max(best, value)
                alpha = max(alpha, best)
            else:
                best = min(best, value)
                beta = min(beta, best)
            if alpha >= beta:
                break
        return best

    def leaf_value(self, node: Node) -> float:
        """A finished game counts by the variant's rules; any other leaf is estimated."""
        if not node.position.is_over():
            return sum(self.evaluation(node).values())
        margin = node.player * self.variant.margin(*node.position.count_pieces())
        return margin + math.copysign(WIN, margin) if margin else 0
