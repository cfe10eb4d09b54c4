"""The count at the end of a game: the discs rise, land in rows by colour, and at last go back."""

import math

from game.board_manager import Position
from game.gameplay.picture import Offset
from game.tile import BLACK, Color, Tile, squares_in

_RISE_SECONDS, _FALL_SECONDS, _HOLD_SECONDS, _RETURN_SECONDS = 0.6, 0.25, 2.8, 0.7
_COUNT_SECONDS, _SLOWEST_STEP = 2.0, 0.09
_TOP_HEIGHT, _HOP_HEIGHT, _HOP_SECONDS = 1.3, 0.4, 0.45


def _eased(progress: float) -> float:
    progress = min(max(progress, 0.0), 1.0)
    return progress * progress * (3 - 2 * progress)


class DiscCount:
    """Everything follows from the seconds since it began. Black fills the near rows, and White the far ones."""

    def __init__(self, position: Position) -> None:
        self._size = position.size
        counts = position.count_pieces()
        self._step = min(_SLOWEST_STEP, _COUNT_SECONDS / max(counts))
        self._counts = counts
        self._most = max(counts)
        self._places: dict[int, tuple[int, Tile, bool]] = {}  # by square: its turn, where it lands, and if it leads
        for color in Color:
            for turn, square in enumerate(sorted(squares_in(position.discs(color)), reverse=color is BLACK)):
                row, column = divmod(turn, self._size)
                row, column = (self._size - 1 - row, column) if color is BLACK else (row, self._size - 1 - column)
                self._places[square] = (turn, Tile(row, column), color.pick(*counts) > color.opponent.pick(*counts))
        self.landings = [self._landing(turn) for turn in range(self._most)]
        self.counted_at = self.landings[-1] + 0.15
        self.ends_at = self.counted_at + _HOLD_SECONDS + _RETURN_SECONDS

    def _landing(self, turn: int) -> float:
        return _RISE_SECONDS + turn * self._step + _FALL_SECONDS

    def counts(self, seconds: float) -> tuple[int, int]:
        """Black's and White's discs that have landed."""
        landed = sum(landing <= seconds for landing in self.landings)
        return min(self._counts[0], landed), min(self._counts[1], landed)

    def offset(self, square: int, seconds: float) -> Offset:
        if square not in self._places or not 0 < seconds < self.ends_at:
            return Offset()
        (turn, target, leads) = self._places[square]
        home = Tile.at(square, self._size)
        in_row = Offset(target.column - home.column, target.row - home.row)
        if seconds < _RISE_SECONDS:
            return _in_the_air(Offset(), _eased(1.6 * seconds / _RISE_SECONDS - 0.6 * home.row / self._size))
        if seconds < self._landing(turn):
            return _in_the_air(in_row, 1 - max(0.0, 1 + (seconds - self._landing(turn)) / _FALL_SECONDS) ** 2)
        if (back := 1 + (seconds - self.ends_at) / _RETURN_SECONDS) > 0:
            return _in_the_air(in_row if back < 0.5 else Offset(), _eased(1 - abs(2 * back - 1)))
        hop = (seconds - self.counted_at - 0.7 * turn / self._most) / _HOP_SECONDS
        return in_row._replace(lift=_HOP_HEIGHT * math.sin(math.pi * hop) if leads and 0 < hop < 1 else 0)


def _in_the_air(place: Offset, share: float) -> Offset:
    """A disc fades as it rises, and is gone at the top."""
    return place._replace(lift=_TOP_HEIGHT * share, opacity=min(1.0, 2 * (1 - share)))
