"""Small searches by the hundred, without the thread and the lines that make an analysis slow to start."""

import math

from game.board_manager import Position
from game.engine.core import Core
from game.engine.layout import DISC, INFINITE, PROVEN
from game.engine.root import narrowed_value

_GUESSING_DEPTH = 3
_CAREFUL = PROVEN - 1  # the surest confidence that still makes selective cuts


class TooLongError(Exception):
    """A search needs more nodes than it was given."""


class Prober:
    """Values are the mover's final lead in discs. A depth that reaches the end of the game makes them exact."""

    def __init__(self, core: Core, black_bonus: int) -> None:
        self._core, self._black_bonus = core, black_bonus

    @property
    def nodes(self) -> int:
        return self._core.nodes

    def value(self, position: Position, depth: int, low: float = -math.inf, high: float = math.inf) -> float:
        """A value beyond `low` or `high` comes back as that limit."""
        empties = position.empty.bit_count()
        limits = (self._scaled(position, low), self._scaled(position, high))
        depth = min(depth, empties)

        def search(alpha: int, beta: int) -> int:
            return self._core.value(position, depth, alpha, beta, PROVEN if depth == empties else 0)

        guess = self._core.value(position, _GUESSING_DEPTH, -INFINITE, INFINITE, 0)
        return narrowed_value(search, guess, *limits, depth, empties) / DISC + position.turn * self._black_bonus

    def likely_move(self, position: Position) -> int | None:
        """The best that the last searches have found there, if they have."""
        return self._core.remembered_move(position)

    def is_at_most(self, position: Position, depth: int, value: float) -> bool:
        limit = self._scaled(position, value)
        if depth >= position.empty.bit_count():
            return self._core.value(position, depth, limit, limit + 1, PROVEN) <= limit
        # In a null window, the estimate alone could settle it at once, and now and then that is far out.
        return self._core.value(position, depth, limit - 1, limit + 1, 0) <= limit

    def ends_above(self, position: Position, lead: int, last_node: int, proven: bool) -> bool:
        """By a search to the end of the game. Raises TooLongError once `nodes` has passed `last_node`."""
        limit = self._scaled(position, lead)
        request = (position.empty.bit_count(), limit, limit + 1, PROVEN if proven else _CAREFUL)
        value = self._core.value_within(last_node - self.nodes, position, *request)
        if value is None:
            raise TooLongError
        return value > limit

    def _scaled(self, position: Position, value: float) -> int:
        return round(max(-INFINITE, min(INFINITE, DISC * (value - position.turn * self._black_bonus))))
