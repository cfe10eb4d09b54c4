"""What the searching opponents share: each supplies an evaluation and a rule for its depth."""

from __future__ import annotations

import math
import time
from abc import abstractmethod
from collections.abc import Iterable

from game.opponents.choice import Choice, Opponent, Turn
from game.opponents.search import Search
from game.opponents.tree import Node

_USABLE_SHARE = 0.9  # of a move's time; the rest covers unwinding the search and answering


class Searcher(Opponent):
    """Deepens one ply at a time, so that it has a move whenever time runs out."""

    usual_seconds = math.inf

    @abstractmethod
    def evaluate(self, node: Node) -> dict[str, float]:
        """The named parts of a leaf's value for MAX."""

    @abstractmethod
    def usual_depth(self, turn: Turn) -> int:
        """How deep to look when no depth is given."""

    def depths(self, turn: Turn) -> Iterable[int]:
        return range(1, (turn.limit.depth or self.usual_depth(turn)) + 1)

    def make_search(self, turn: Turn) -> Search:
        return Search(turn.variant, self.evaluate, stop=turn.stop, random=turn.random)

    def find_root(self, turn: Turn) -> Node:
        return Node(turn.position)

    def choose(self, turn: Turn) -> Choice:
        started, seconds = time.perf_counter(), turn.budget(self.usual_seconds)
        search = self.make_search(turn)
        search.deadline = started + seconds * _USABLE_SHARE
        for deepest in search.deepen(self.find_root(turn), self.depths(turn)):  # noqa: B007
            if time.perf_counter() - started > seconds / 2:
                break  # the next depth would take longer than all before it
        return Choice(deepest.best.move, deepest.depth, nodes=search.nodes)
