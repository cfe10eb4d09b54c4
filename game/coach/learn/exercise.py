"""What lessons and puzzles have in common."""

from __future__ import annotations

from typing import Protocol

from game.board_manager import Position
from game.gameplay.picture import Mark
from game.rules.variant import Variant


class Exercise(Protocol):
    """A position in which the player has to find a move."""

    @property
    def variant(self) -> Variant: ...

    @property
    def position(self) -> Position: ...

    @property
    def key(self) -> str:
        """The name under which a success is remembered; empty if it is not."""

    @property
    def task(self) -> str: ...

    @property
    def line(self) -> tuple[int, ...]:
        """The answer, and any play that follows."""

    @property
    def answer(self) -> str: ...

    def accepts(self, move: int) -> bool: ...

    def comment(self, move: int) -> str: ...

    def marks(self, move: int | None) -> tuple[Mark, ...]:
        """For the board after `move`, or before any."""
