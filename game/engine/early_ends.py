"""The search counts discs, so to it a certain loss by one looks better than an estimate of minus two.

That matters where a game can end in a few moves with a small margin, as Duo-Othello can.
"""

from __future__ import annotations

from game.board_manager import Position
from game.result import judge
from game.variant import Variant


def sound_moves(variant: Variant, position: Position) -> list[int]:
    """Early on, the moves that do not lose at once. An empty list leaves the choice open."""
    if (position.black | position.white).bit_count() > 2 * variant.size or variant.size == 4:
        return []

    def loses(after: Position) -> bool:
        results = (judge(variant, end) for end in (after, *map(after.move, after.find_selectable_tiles())))
        return any(result and result.winner is after.turn for result in results)

    return [move for move in position.find_selectable_tiles() if not loses(position.move(move))]
