"""The search counts discs, so to it a certain loss by one looks better than an estimate of minus two.

That matters where a game can end in a few moves with a small margin, as Duo-Othello can.
"""

from __future__ import annotations

from game.board_manager import Position
from game.records.result import judge
from game.rules.variant import Variant
from game.tile import PASS, Color


def sound_moves(variant: Variant, position: Position) -> list[int]:
    """Early on, the moves that do not lose by force. An empty list leaves the choice open."""
    if (position.black | position.white).bit_count() > 2 * variant.size or variant.size == 4:
        return []
    # Where the empty squares go to the winner, an early loss is so large that any deeper search avoids it.
    plies, rival = 1 if variant.empties_to_winner else 3, position.turn.opponent
    moves = position.find_selectable_tiles()
    return [move for move in moves if not _wins_within(variant, position.move(move), rival, plies)]


def _wins_within(variant: Variant, position: Position, side: Color, plies: int) -> bool:
    if not position.selectable and (result := judge(variant, position)):
        return result.winner is side
    if not plies:
        return False
    moves = position.find_selectable_tiles() or [PASS]
    outcomes = (_wins_within(variant, position.move(move), side, plies - 1) for move in moves)
    return any(outcomes) if position.turn is side else all(outcomes)
