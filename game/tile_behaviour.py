"""The tile entity: it knows its square, reacts to the pointer and forwards clicks (TileBehaviour.cs)."""

from __future__ import annotations

import math
from collections.abc import Callable

from ursina import Entity

from game.tile import Tile


class TileBehaviour(Entity):
    """One square of a board whose tiles have side 1. Its piece and markers are its children."""

    def __init__(
        self, board: Entity, tile: Tile, size: int, click: Callable[[int], None], hover: Callable[[int | None], None]
    ) -> None:
        middle = (size - 1) / 2
        super().__init__(parent=board, name=tile.name, position=(tile.column - middle, 0, middle - tile.row))
        self.tile = tile
        self.square = tile.square(size)
        self._click = click
        self._hover = hover

    @staticmethod
    def tile_at(x: float, z: float, size: int) -> Tile | None:
        """The tile that covers a point on the board, if there is one."""
        tile = Tile(math.floor(size / 2 - z), math.floor(x + size / 2))
        return tile if tile.is_on_board(size) else None

    def on_mouse_enter(self) -> None:
        self.hovered = True
        self._hover(self.square)

    def on_mouse_exit(self) -> None:
        self.hovered = False
        self._hover(None)

    def on_click(self) -> None:
        self._click(self.square)
