"""`frontier`: the Duo-Othello agent. It values corners, edges and enclosed discs, as deep as its clock allows."""

from game.opponents.choice import Turn
from game.opponents.classic.measures import exposed, sides
from game.opponents.classic.searcher import Searcher
from game.player import Node, Terms
from game.rules.geometry import geometry


class Frontier(Searcher):
    usual_seconds = 3.0

    def __init__(self, exposed_sign: int = -1) -> None:
        # The original's description rewards exposed discs and its code penalises them.
        # The penalty wins: see tools/frontier_sign.py.
        self._exposed_sign = exposed_sign

    def usual_depth(self, turn: Turn) -> int:
        seconds = turn.time_left
        return 5 if seconds is None or seconds > 150 else 4 if seconds > 60 else 3

    def evaluate(self, node: Node) -> Terms:
        """Only its own discs count."""
        shape = geometry(node.position.size)
        own, _ = sides(node)
        inland = own & ~shape.edges
        open_discs = exposed(inland, node.position.empty, shape.size)
        return {
            "corners": 3 * (own & shape.corners).bit_count(),
            "edges": 2 * (own & shape.edges & ~shape.corners).bit_count(),
            "exposed discs": self._exposed_sign * open_discs.bit_count(),
            "enclosed discs": -self._exposed_sign * (inland & ~open_discs).bit_count(),
        }
