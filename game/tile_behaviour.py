"""The tile entity: it owns its piece, ghost and markers, does the hovering and forwards clicks (TileBehaviour.cs)."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Protocol

from ursina import Entity

from game.gameplay.picture import Ink, Offset, Shape
from game.tile import BLACK, Color, Tile


class AnyPiece(Protocol):
    side: Color | None
    moving: bool

    def place(self, side: Color | None) -> None: ...
    def animate_to(self, side: Color | None, starts: float, heading: float = 0.0) -> None: ...
    def fly_in(self, side: Color, starts: float, place: Any, scale: float) -> None: ...
    def get_pos(self, seen_from: Any) -> Any: ...
    def advance(self, now: float) -> None: ...
    def displace(self, offset: Offset) -> bool: ...
    def show_as_ghost(self, side: Color | None) -> None: ...


class AnyMarker(Protocol):
    def show(self, shape: Shape, ink: Ink, on_disc: bool) -> None: ...
    def hide(self) -> None: ...


class Prefabs(Protocol):
    """Makes what a tile owns, in the board's present style."""

    def piece(self, tile: Entity) -> AnyPiece: ...
    def marker(self, tile: Entity) -> AnyMarker: ...


class Preview(NamedTuple):
    """What pointing at a legal tile shows."""

    side: Color
    would_flip: Sequence[TileBehaviour]


class TileBehaviour(Entity):
    """One square of a board whose tiles have side 1."""

    def __init__(self, board: Entity, tile: Tile, size: int, prefabs: Prefabs, click: Callable[[int], None]) -> None:
        middle = (size - 1) / 2
        super().__init__(parent=board, name=tile.name, position=(tile.column - middle, 0, middle - tile.row))
        self.tile = tile
        self.square = tile.square(size)
        self.piece = prefabs.piece(self)
        self.ghost: AnyPiece | None = None  # made when it is first needed, as the markers are
        self.shown_marks: list[tuple[Shape, Ink]] = []
        self.is_stale = False  # its look has changed since it was last drawn
        self._prefabs, self._click = prefabs, click
        self._markers: list[AnyMarker] = []
        self._marks: Sequence[tuple[Shape, Ink]] = ()
        self._preview: Preview | None = None
        self._threatened_by: Color | None = None  # the move that is pointed at would flip this tile's piece

    @staticmethod
    def tile_at(x: float, z: float, size: int) -> Tile | None:
        """The tile that covers a point on the board, if there is one."""
        tile = Tile(math.floor(size / 2 - z), math.floor(x + size / 2))
        return tile if tile.is_on_board(size) else None

    def on_mouse_enter(self) -> None:
        self.hovered = True
        self._show_preview(True)

    def on_mouse_exit(self) -> None:
        self.hovered = False
        self._show_preview(False)

    def on_click(self) -> None:
        self._click(self.square)

    def set_preview(self, preview: Preview | None) -> None:
        if preview != self._preview:
            self._show_preview(False)
            self._preview = preview
            self._show_preview(self.hovered)

    def set_marks(self, marks: Sequence[tuple[Shape, Ink]]) -> None:
        self.is_stale |= marks != self._marks
        self._marks = marks

    def _show_preview(self, shown: bool) -> None:
        if preview := self._preview:
            self.is_stale = True
            for tile in preview.would_flip:
                tile._threatened_by = preview.side if shown else None
                tile.is_stale = True

    def redraw(self, now: float) -> None:
        """Bring the piece, the ghost and the markers up to date."""
        if self.piece.moving:
            self.piece.advance(now)
        ghost_side = self._preview.side if self._preview and self.hovered and not self.piece.moving else None
        if ghost_side and not self.ghost:
            self.ghost = self._prefabs.piece(self)
        if self.ghost:
            self.ghost.show_as_ghost(ghost_side)

        marks = [mark for mark in self._marks if not (ghost_side and mark[0] is Shape.DOT)]
        if self._threatened_by:
            marks.append((Shape.RING, "black_disc" if self._threatened_by is BLACK else "white_disc"))
        # A mark on a disc waits until the disc has come to rest.
        self.shown_marks = [mark for mark in marks if mark[0].lies_on_the_felt or not self.piece.moving]
        while len(self._markers) < len(self.shown_marks):
            self._markers.append(self._prefabs.marker(self))
        for marker, (shape, ink) in zip(self._markers, self.shown_marks, strict=False):
            marker.show(shape, ink, on_disc=self.piece.side is not None and not shape.lies_on_the_felt)
        for marker in self._markers[len(self.shown_marks) :]:
            marker.hide()
        self.is_stale = self.piece.moving
