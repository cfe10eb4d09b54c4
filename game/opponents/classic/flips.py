"""`flips`: the Unity game's opponent. It looks four plies ahead and counts the discs flipped."""

from game.opponents.choice import Turn
from game.opponents.classic.searcher import Searcher
from game.player import DEPTH, Node, count_flips


class Flips(Searcher):
    def evaluate(self, node: Node) -> dict[str, float]:
        return count_flips(node)

    def usual_depth(self, turn: Turn) -> int:
        return DEPTH
