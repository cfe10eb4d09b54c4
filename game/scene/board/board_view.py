"""Shows a Picture on the 3D board, and animates the difference from the one before."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

from ursina import Entity, scene

from game.board_manager import Position
from game.gameplay.picture import Mark, Picture, Shape
from game.scene.board import piece
from game.scene.board.board_model import BOARD_SIDE, BoardModel
from game.scene.board.piece import Piece
from game.scene.ui.theme import CLASSIC, Theme, faded
from game.tile import BLACK, Tile, squares_in
from game.tile_behaviour import TileBehaviour

_RIPPLE_SECONDS = 0.065  # between one ring of flips and the next
MOVE_SECONDS = piece.DROP_SECONDS + piece.FLIP_SECONDS + _RIPPLE_SECONDS
_REFUSAL_SECONDS = 0.7
_FLOOR_SHAPES = (Shape.BRACKETS, Shape.TILE, Shape.HALO)


class BoardView:
    def __init__(self, click: Callable[[int], None]) -> None:
        self.model = BoardModel()
        self.tiles: list[TileBehaviour] = []
        self.pieces: list[Piece] = []
        self.hovered: int | None = None
        self.cursor: int | None = None  # the keyboard's square
        self.marks: list[Mark] = []
        self._click = click
        self._grids: dict[int, tuple[Entity, list[TileBehaviour], list[Piece]]] = {}  # built once a size
        self._markers: list[Any] = []
        self._theme = CLASSIC
        self._disc_model = "disc.obj"
        self._position: Position | None = None
        self._ghost: Piece | None = None
        self._refusal: tuple[int, float] | None = None
        self._drawn: object = None

    @property
    def size(self) -> int:
        return math.isqrt(len(self.tiles))

    @property
    def moving(self) -> bool:
        return any(disc.moving for disc in self.pieces)

    def restyle(self, theme: Theme, fine: bool) -> None:
        self._theme, self._drawn = theme, None
        self._disc_model = "disc.obj" if fine else "disc_low.obj"
        self.model.restyle(theme, fine)
        scene.set_shader_inputs(black_side=theme.black_disc, white_side=theme.white_disc)
        for _, _, pieces in self._grids.values():
            for disc in pieces:
                disc.use_model(self._disc_model)

    def tile_at(self, point: tuple[float, float] | None) -> TileBehaviour | None:
        """The tile under a point on the felt, given in world units."""
        scale = self.size / BOARD_SIDE
        tile = TileBehaviour.tile_at(point[0] * scale, point[1] * scale, self.size) if point else None
        return self.tiles[tile.square(self.size)] if tile else None

    def point_at(self, tile: TileBehaviour | None) -> None:
        """Tell the tiles which of them the pointer is over."""
        if self.hovered is not None and self.tiles[self.hovered] is not tile:
            self.tiles[self.hovered].on_mouse_exit()
        if tile is not None and not tile.hovered:
            tile.on_mouse_enter()

    def refuse(self, square: int, now: float) -> None:
        self._refusal = (square, now + _REFUSAL_SECONDS)

    def show(self, picture: Picture, now: float, animate: bool) -> bool:
        """Bring the board up to date, and say whether its look has changed."""
        if picture.position.size != self.size:
            self._use_grid(picture.position.size)
            animate = False
        if picture.position != self._position:
            self._move_pieces(picture.position, now, animate)
        moving = [square for square, disc in enumerate(self.pieces) if disc.moving]
        for square in moving:
            self.pieces[square].advance(now)
        if self._refusal and now > self._refusal[1]:
            self._refusal = None
        state = (picture, self.hovered, self.cursor, self._refusal, moving)
        if state == self._drawn and not moving:
            return False
        self._drawn = state
        self._draw_marks(picture)
        return True

    def _use_grid(self, size: int) -> None:
        self.point_at(None)
        if size not in self._grids:
            root = Entity(name=f"board {size}", scale=BOARD_SIDE / size)
            tiles = [
                TileBehaviour(root, Tile.at(square, size), size, self._click, self._set_hovered)
                for square in range(size * size)
            ]
            self._grids[size] = (root, tiles, [Piece(tile, self._disc_model) for tile in tiles])
        for other, (root, _, _) in self._grids.items():
            root.enabled = other == size
        _, self.tiles, self.pieces = self._grids[size]
        self.cursor = self._refusal = self._position = None

    def _set_hovered(self, square: int | None) -> None:
        self.hovered = square

    def _move_pieces(self, position: Position, now: float, animate: bool) -> None:
        before, self._position = self._position, position
        added = list(squares_in(before.empty & ~position.empty)) if before else []
        source = Tile.at(added[0], position.size) if len(added) == 1 else None
        for tile, disc in zip(self.tiles, self.pieces, strict=True):
            side = position.color_at(tile.square)
            if not animate:
                disc.place(side)
            elif side is not disc.side and source and source != tile.tile:
                delay = piece.DROP_SECONDS * 0.8 + (source.distance(tile.tile) - 1) * _RIPPLE_SECONDS
                outward = math.atan2(source.column - tile.tile.column, source.row - tile.tile.row)
                disc.animate_to(side, now + delay, math.degrees(outward))
            elif side is not disc.side:
                disc.animate_to(side, now)

    def _draw_marks(self, picture: Picture) -> None:
        position = picture.position
        target = self.hovered if self.cursor is None else self.cursor
        flips = position.find_swappable_pieces(target) if picture.playable and target is not None else []
        ghost_square = target if flips and (picture.show_legal or picture.show_flips) else None
        if self._ghost is not None:
            self._ghost.show_ghost(None)
        self._ghost = None if ghost_square is None else self.pieces[ghost_square]
        if self._ghost is not None:
            self._ghost.show_ghost(position.turn)

        marks = list(picture.marks)
        taken = {ghost_square} | {tag.square for tag in picture.tags}
        taken |= {mark.square for mark in marks if mark.shape not in _FLOOR_SHAPES}
        if picture.playable and picture.show_legal:
            marks += [Mark(at, Shape.DOT, "legal") for at in position.find_selectable_tiles() if at not in taken]
        if picture.show_flips:
            marks += [Mark(at, Shape.RING, "black_disc" if position.turn is BLACK else "white_disc") for at in flips]
        if picture.last_move is not None and picture.last_move not in taken:
            marks.append(Mark(picture.last_move, Shape.DIAMOND, "last_move"))
        if self.cursor is not None:
            marks.append(Mark(self.cursor, Shape.BRACKETS, "text"))
        if self._refusal:
            marks.append(Mark(self._refusal[0], Shape.CROSS, "bad"))
        # A mark on a disc waits until the disc has come to rest.
        self.marks = [m for m in marks if m.shape in _FLOOR_SHAPES or not self.pieces[m.square].moving]
        self._place_markers(position)

    def _place_markers(self, position: Position) -> None:
        while len(self._markers) < len(self.marks):
            self._markers.append(piece.decal(scene, "marker", piece.FLOOR_MARK_ORDER))
        for marker in self._markers[len(self.marks) :]:
            marker.detach_node()
        for marker, (square, shape, ink) in zip(self._markers, self.marks, strict=False):
            on_disc = shape not in _FLOOR_SHAPES and position.color_at(square) is not None
            color = getattr(self._theme, ink)
            marker.reparent_to(self.tiles[square])
            marker.set_y(piece.TOP_HEIGHT if on_disc else piece.REST_HEIGHT if shape is Shape.HALO else 0.008)
            marker.set_bin("fixed", piece.DISC_MARK_ORDER if on_disc else piece.FLOOR_MARK_ORDER)
            marker.set_shader_inputs(shape=float(shape), ink=faded(color, 0.75) if shape is Shape.TILE else color)
