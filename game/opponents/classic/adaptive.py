"""`adaptive`: Othello-Bot's opponent. It looks deeper when it has few moves, and remembers its work."""

from collections import deque

from game.board_manager import Position, selectable_mask
from game.opponents.choice import Turn
from game.opponents.classic.measures import exposed, sides, weight_of_move, weighted_lead
from game.opponents.classic.position_table import PositionTable
from game.opponents.classic.searcher import Searcher
from game.player import Kind, Node, Search, Terms
from game.rules.geometry import geometry
from game.rules.variant import Variant

QUEUE_LIMIT = 500
_KEPT_LEVELS = 5  # deeper nodes would cost more memory than they save time
_SQUARES = ((20, -3, 11, 8), (-3, -7, -4, 1), (11, -4, 2, 2), (8, 1, 2, -3))


def share(own: int, other: int) -> float:
    """The leader's percentage of the total, negative if the other side leads."""
    if own == other:
        return 0.0
    return 100 * (own if own > other else -other) / (own + other)


def find_breadth_first(root: Node, position: Position, limit: int = QUEUE_LIMIT) -> Node | None:
    """The MAX node for `position` in an old tree. A full queue takes no more, which bounds the memory."""
    queue = deque([root])
    while queue:
        node = queue.popleft()
        if node.position == position and node.kind is Kind.MAX:
            return node
        queue.extend(node.known_children[: limit - len(queue)])
    return None


class Adaptive(Searcher):
    usual_seconds = 2.5

    def __init__(self) -> None:
        self.root: Node | None = None
        self.table = PositionTable()
        self._variant: Variant | None = None

    def usual_depth(self, turn: Turn) -> int:
        moves = turn.position.selectable.bit_count()
        return 3 if moves > 8 else 4 if moves > 5 else 5

    def find_root(self, turn: Turn) -> Node:
        kept = find_breadth_first(self.root, turn.position) if self.root else None
        self.root = kept or Node(turn.position)
        return self.root

    def make_search(self, turn: Turn) -> Search:
        if self._variant not in (None, turn.variant):  # finished games count differently now
            self.table = PositionTable()
        self._variant = turn.variant
        search = super().make_search(turn)
        search.table = self.table
        search.kept_levels = _KEPT_LEVELS
        return search

    def order_score(self, child: Node) -> float:
        return weight_of_move(_SQUARES, child)

    def evaluate(self, node: Node) -> Terms:
        size = node.position.size
        empty = node.position.empty
        shape = geometry(size)
        own, other = sides(node)
        risky = shape.neighbours(shape.corners & empty)

        def lead(squares: int) -> int:
            return (own & squares).bit_count() - (other & squares).bit_count()

        moves = selectable_mask(own, other, size).bit_count(), selectable_mask(other, own, size).bit_count()
        frontier = exposed(own | other, empty, size)
        return {
            "discs": 500 * share(own.bit_count(), other.bit_count()),
            "corners": 801.724 * 25 * lead(shape.corners),
            "beside empty corners": -382.026 * 12.5 * lead(risky),
            "mobility": 78.922 * share(*moves),
            "frontier": -74.396 * share((own & frontier).bit_count(), (other & frontier).bit_count()),
            "squares": 5 * weighted_lead(_SQUARES, size, own, other),
        }
