"""What the searching opponents share: each supplies an evaluation and a rule for its depth."""

import math
import time
from abc import abstractmethod
from collections.abc import Iterable
from contextlib import suppress

from game.opponents.choice import Choice, Opponent, Turn
from game.opponents.classic.measures import weight_of_move
from game.player import Node, OutOfTimeError, Search, Terms, select_tile

_USABLE_SHARE = 0.9  # of a move's time; the rest covers unwinding the search and answering
_CORNERS_FIRST = ((9, -1, 3, 2), (-1, -3, 0, 0), (3, 0, 1, 1), (2, 0, 1, 1))


class Searcher(Opponent):
    """Deepens one ply at a time, so that it has a move whenever time runs out."""

    usual_seconds = math.inf

    @abstractmethod
    def evaluate(self, node: Node) -> Terms:
        """The named parts of a leaf's value for MAX."""

    def order_score(self, child: Node) -> float:
        """A guess at how good a move is for its mover. The sooner a good one is tried, the more is pruned."""
        return weight_of_move(_CORNERS_FIRST, child)

    @abstractmethod
    def usual_depth(self, turn: Turn) -> int:
        """How deep to look when no depth is given."""

    def depths(self, turn: Turn) -> Iterable[int]:
        return range(1, (turn.limit.depth or self.usual_depth(turn)) + 1)

    def make_search(self, turn: Turn) -> Search:
        return Search(turn.variant, self.evaluate, self.order_score, stop=turn.stop)

    def find_root(self, turn: Turn) -> Node:
        return Node(turn.position)

    def choose(self, turn: Turn) -> Choice:
        started = time.perf_counter()
        seconds = turn.budget(self.usual_seconds)
        search = self.make_search(turn)
        search.deadline = started + seconds * _USABLE_SHARE
        root = self.find_root(turn)
        children = root.expand()
        turn.random.shuffle(children)  # the first of equal moves wins, so this breaks ties at random
        finished_depth = 0
        with suppress(OutOfTimeError):  # never at depth 1, so there is a move
            for depth in self.depths(turn):
                best = select_tile(search, root, depth)
                children.remove(best)
                children.insert(0, best)  # trying it first prunes most at the next depth
                finished_depth = depth
                if time.perf_counter() - started > seconds / 2:
                    break  # the next depth would take longer than all before it
        return Choice(children[0].move, finished_depth, nodes=search.nodes)
