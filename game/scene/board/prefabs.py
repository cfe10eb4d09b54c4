"""Makes the pieces and markers that tiles own, and keeps them all in one style."""

from __future__ import annotations

from ursina import Entity, scene

from game.gameplay.picture import Ink, Shape
from game.scene.board import piece
from game.scene.board.piece import Piece
from game.scene.ui.theme import CLASSIC, Theme, faded

_FELT_HEIGHT = 0.008


class TilePrefabs:
    def __init__(self) -> None:
        self.theme = CLASSIC
        self._fine = False
        self._pieces: list[Piece] = []

    def piece(self, tile: Entity) -> Piece:
        self._pieces.append(made := Piece(tile, self._fine))
        return made

    def marker(self, tile: Entity) -> Marker:
        return Marker(tile, self)

    def restyle(self, theme: Theme, fine: bool) -> None:
        self.theme, self._fine = theme, fine
        scene.set_shader_inputs(black_side=theme.black_disc, white_side=theme.white_disc)
        scene.set_shader_inputs(ring=theme.disc_ring, gloss=theme.disc_gloss, felt=theme.felt)
        for made in self._pieces:
            made.restyle(fine)


class Marker:
    """A flat shape on a tile or on its disc."""

    def __init__(self, tile: Entity, style: TilePrefabs) -> None:
        self._node = piece.decal(tile, "marker", piece.FLOOR_MARK_ORDER)
        self._style = style

    def show(self, shape: Shape, ink: Ink, on_disc: bool) -> None:
        color = self._style.theme.on_felt(ink)
        self._node.show()
        self._node.set_y(piece.TOP_HEIGHT if on_disc else piece.REST_HEIGHT if shape is Shape.HALO else _FELT_HEIGHT)
        self._node.set_bin("fixed", piece.DISC_MARK_ORDER if on_disc else piece.FLOOR_MARK_ORDER)
        self._node.set_shader_inputs(shape=float(shape), ink=faded(color, 0.75) if shape is Shape.TILE else color)

    def hide(self) -> None:
        self._node.hide()
