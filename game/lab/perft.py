"""Counting lines of play, with the compiled rules where they pay for their start."""

from game.board_manager import Position, perft
from game.rules.variant import Variant
from game.tile import PASS

_PYTHON_DEPTH = 6
_COMPILED_DEPTH = 8  # compiled code ignores Ctrl-C, so each call to it is kept short


def count_quickly(variant: Variant, position: Position, depth: int) -> int:
    if depth <= _PYTHON_DEPTH or position.is_over():
        return perft(position, depth)
    if depth <= _COMPILED_DEPTH:
        from game.engine.core import count_lines

        return count_lines(variant, position, depth)
    moves = position.find_selectable_tiles() or [PASS]
    return sum(count_quickly(variant, position.move(move), depth - 1) for move in moves)
