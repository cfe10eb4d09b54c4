"""`flips`: the Unity game's opponent. It looks four plies ahead and counts the discs flipped."""

from game.opponents.choice import Turn
from game.opponents.classic.searcher import Searcher
from game.player import DEPTH, Kind, Node, Terms, count_flips


class Flips(Searcher):
    def evaluate(self, node: Node) -> Terms:
        return count_flips(node)

    def order_score(self, child: Node) -> float:
        """The move that flips most comes first, whoever makes it."""
        return child.flipped if child.kind is Kind.MIN else -child.flipped

    def usual_depth(self, turn: Turn) -> int:
        return DEPTH
