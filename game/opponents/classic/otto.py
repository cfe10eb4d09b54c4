"""`otto`: an opening book, then iterative deepening on seven terms, then a search to the end."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache

from game.board_manager import selectable_mask
from game.opponents.choice import Choice, Turn
from game.opponents.classic.measures import sides, weight_of_move, weighted_lead
from game.opponents.classic.searcher import Searcher
from game.opponents.named_openings import book_moves
from game.player import Node, Terms
from game.rules.geometry import geometry
from game.tile import Tile, mask_of

ENDGAME_EMPTIES = 9
_SQUARES = ((200, -100, 100, 50), (-100, -200, -50, -50), (100, -50, 100, 0), (50, -50, 0, 0))
_WEIGHTS = {  # opening, middle game, endgame
    "corners": (10_000, 10_000, 10_000),
    "stability": (10_000, 10_000, 10_000),
    "parity": (0, 100, 500),
    "disc difference": (0, 10, 500),
    "mobility": (5, 2, 0),
    "potential mobility": (5, 2, 0),
    "square weights": (20, 10, 0),
}


def _ratio(own: int, other: int) -> int:
    """How much larger one set is than the other, from -100 to 100."""
    mine, theirs = own.bit_count(), other.bit_count()
    return int(100 * (mine - theirs) / (mine + theirs + 1))


@cache
def _near_corners(size: int) -> dict[int, int]:
    """The squares whose weights stop mattering once a corner is taken."""
    near = {}
    for corner in geometry(size).corner_squares:
        origin = Tile.at(corner, size)
        tiles = (Tile.at(square, size) for square in range(size * size))
        near[corner] = mask_of(tile.square(size) for tile in tiles if 0 < origin.distance(tile) < min(4, size // 2))
    return near


class Otto(Searcher):
    usual_seconds = 1.0

    def choose(self, turn: Turn) -> Choice:
        if turn.limit.book and (moves := book_moves(turn.position)):
            return Choice(turn.random.choice(moves), note="book")
        choice = super().choose(turn)
        empties = turn.position.empty.bit_count()
        return replace(choice, depth=empties, note="solved") if choice.depth >= 2 * empties else choice

    def usual_depth(self, turn: Turn) -> int:
        return turn.position.empty.bit_count()

    def depths(self, turn: Turn) -> Iterable[int]:
        empties = turn.position.empty.bit_count()
        if empties <= min(ENDGAME_EMPTIES, turn.limit.depth or empties):
            # A quick answer in case time runs out, then room for a pass before every move.
            return (1, 3, 2 * empties) if empties > 1 else (2,)
        return super().depths(turn)

    def order_score(self, child: Node) -> float:
        return weight_of_move(_SQUARES, child)

    def evaluate(self, node: Node) -> Terms:
        position = node.position
        size = position.size
        empty = position.empty
        shape = geometry(size)
        own, other = sides(node)
        settled = sum(near for corner, near in _near_corners(size).items() if not empty >> corner & 1)
        mover_plays_last = empty.bit_count() % 2 == 1
        # With no corner taken a stable disc is very rare, and 0 is still a lower bound.
        stable = [position.stable_discs(side) if settled else 0 for side in (node.player, node.player.opponent)]
        measures = {
            "corners": _ratio(own & shape.corners, other & shape.corners),
            "stability": stable[0].bit_count() - stable[1].bit_count(),
            "parity": 1 if mover_plays_last == (position.turn is node.player) else -1,
            "disc difference": _ratio(own, other),
            "mobility": _ratio(selectable_mask(own, other, size), selectable_mask(other, own, size)),
            "potential mobility": _ratio(shape.neighbours(other) & empty, shape.neighbours(own) & empty),
            "square weights": weighted_lead(_SQUARES, size, own & ~settled, other & ~settled),
        }
        discs_in_64 = (own | other).bit_count() * 64 / shape.area
        phase = 0 if discs_in_64 <= 20 else 1 if discs_in_64 <= 58 else 2
        return {name: _WEIGHTS[name][phase] * measure for name, measure in measures.items()}
