"""Monte Carlo tree search. It knows only the rules, and judges a move by random games.

othello3d tournament examples/mcts_bot.py --ladder
"""

from __future__ import annotations

import math
import random
import time

from game import PASS, Color, Position, Variant

MOST_PLAYOUTS = 400  # for a move, if there is time for them
EXPLORATION = 0.8  # how much a move that has seldom been tried is favoured


def moves_in(position: Position) -> list[int]:
    return position.find_selectable_tiles() or ([PASS] if position.must_pass() else [])


class Node:
    def __init__(self, position: Position) -> None:
        self.position = position
        self.untried = moves_in(position)
        self.children: dict[int, Node] = {}
        self.visits = 0
        self.points = 0.0  # for the side that moved here

    def most_promising_child(self) -> Node:
        """By the UCB1 rule: its mean, plus a bonus that shrinks as it is tried."""

        def promise(child: Node) -> float:
            return child.points / child.visits + EXPLORATION * math.sqrt(math.log(self.visits) / child.visits)

        return max(self.children.values(), key=promise)


def black_points_in_a_random_game(position: Position, variant: Variant) -> float:
    while moves := moves_in(position):
        position = position.move(random.choice(moves))
    margin = variant.margin(*position.count_pieces())
    return 1.0 if margin > 0 else 0.0 if margin < 0 else 0.5


def grow(root: Node, variant: Variant) -> None:
    """Select a node, expand it, play a game out from there, and back the result up."""
    path = [root]
    while not path[-1].untried and path[-1].children:
        path.append(path[-1].most_promising_child())
    if (leaf := path[-1]).untried:
        move = leaf.untried.pop(random.randrange(len(leaf.untried)))
        leaf.children[move] = Node(leaf.position.move(move))
        path.append(leaf.children[move])
    black_points = black_points_in_a_random_game(path[-1].position, variant)
    for node in path:
        node.visits += 1
        node.points += black_points if node.position.turn is Color.WHITE else 1 - black_points


def choose(position: Position, seconds: float, variant: Variant) -> int:
    deadline = time.perf_counter() + 0.9 * seconds
    root = Node(position)
    grow(root, variant)
    while root.visits < MOST_PLAYOUTS and time.perf_counter() < deadline:
        grow(root, variant)
    return max(root.children, key=lambda move: root.children[move].visits)
