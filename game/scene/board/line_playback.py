"""Plays a line of moves on the board, one after another."""

from __future__ import annotations

from collections.abc import Sequence

from game.board_manager import BoardManager, Position
from game.gameplay.picture import Picture
from game.tile import last_placed, square_name

_STEP_SECONDS = 1.1


class LinePlayback:
    def __init__(self, start: Position, moves: Sequence[int], now: float) -> None:
        self._line, self._began = BoardManager(start, moves), now

    def _ply(self, now: float) -> int:
        return min(int((now - self._began) / _STEP_SECONDS + 0.3), len(self._line.moves))

    def picture(self, now: float) -> Picture:
        ply = self._ply(now)
        return Picture(self._line.positions[ply], last_placed(self._line.moves[:ply]))

    def text(self, now: float) -> str:
        """The latest moves that have been shown."""
        size = self._line.position.size
        return " ".join(square_name(move, size) for move in self._line.moves[: self._ply(now)][-8:])
