"""The engine's line after a move, beside its line after the best move."""

from __future__ import annotations

from game.board_manager import BoardManager, Position
from game.engine.analysis import Line
from game.tile import PASS, square_name


class Comparison:
    """`bad` and `good` hold the position before the move, and after each ply of the two lines."""

    def __init__(self, position: Position, played: Line, best: Line, exact: bool) -> None:
        self.played, self.best, self.exact = played, best, exact
        self.before, self.size, self.empties = position, position.size, position.empty.bit_count()
        self.bad, self.good = (BoardManager(position, line.moves).positions for line in (played, best))
        self.horizon = min(len(played.moves), len(best.moves))
        self.mover, self.rival = position.turn, position.turn.opponent
        self.reply = played.moves[1] if played.moves[1:] else PASS
        self.threats = position.with_turn(self.rival).selectable  # the rival's moves, were it the rival's turn
        self.move, self.better = self.name(played.move), self.name(best.move)

    def name(self, square: int) -> str:
        return square_name(square, self.size)

    def loses_corner(self, corner: int) -> int | None:
        """The ply at which the rival takes a corner that the best line, followed as far, denies it."""
        if self.bad[-1].color_at(corner) is not self.rival or self.good[-1].color_at(corner) is self.rival:
            return None
        ply = self.played.moves.index(corner)
        return ply if ply < len(self.best.moves) or self.good[-1].color_at(corner) else None
