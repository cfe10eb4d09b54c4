"""Each side's tray, with the discs that it has still to play."""

import math
from typing import Any

import numpy as np
from panda3d.core import Mat4, Point3, TransparencyAttrib, Vec3
from ursina import Entity, scene

from game.board_manager import Position
from game.scene.board.piece import DISC_ORDER, IN_TRAY_DEGREES
from game.scene.platform import assets
from game.scene.ui.theme import Theme
from game.tile import BLACK, Color

_OFFSET, _HALF_WIDTH, _HALF_LENGTH = 5.42, 0.54, 3.09
_FORWARD = 0.2  # beside the board they lie a little toward the player
_SLOTS, _PITCH = 30, 0.172
_FIRST_SLOT = Point3(0, 0.04, 2.55)
DISC_SCALE = 0.86


def tray_corners(lie_beside: bool) -> list[Point3]:
    """Of the box round both."""
    across = _OFFSET + _HALF_WIDTH
    corners = [(x, z) for x in (-across, across) for z in (-_HALF_LENGTH, _HALF_LENGTH)]
    return [Point3(x, y, z - _FORWARD) if lie_beside else Point3(z, y, x) for x, z in corners for y in (-0.38, 0.2)]


def _row_of_discs() -> Any:
    vertices, triangles = assets.read_model("disc_low.obj")
    rows = np.tile(vertices, (_SLOTS, 1))
    rows[:, -2] = np.repeat(np.arange(_SLOTS), len(vertices))
    faces = np.concatenate([triangles + slot * len(vertices) for slot in range(_SLOTS)])
    return assets.make_mesh(rows, faces, assets.MODEL_COLUMNS)


class Tray(Entity):
    def __init__(self, color: Color) -> None:
        super().__init__(name=f"{color.id} tray", model=assets.model("tray.obj"))
        self.count = _SLOTS
        self._color = color
        self.model.set_transparency(TransparencyAttrib.M_none)
        self.model.set_shader(assets.shader("tray"))
        self.model.set_bin("fixed", 3)
        self._discs = _row_of_discs()
        self._discs.reparent_to(self)
        self._discs.set_pos(_FIRST_SLOT)
        self._discs.node().set_bounds(self.model.get_bounds())
        self._discs.node().set_final(True)
        self._discs.set_bin("fixed", DISC_ORDER)
        self._discs.set_transparency(TransparencyAttrib.M_alpha)
        lean = Mat4.scale_mat(DISC_SCALE) * Mat4.rotate_mat(color.pick(0, 180) - IN_TRAY_DEGREES, Vec3(1, 0, 0))
        self._discs.set_shader_inputs(lean=lean, pitch=_PITCH, count=float(_SLOTS), opacity=1.0)
        self.lay(beside=True)

    def restyle(self, theme: Theme, fine: bool) -> None:
        self.model.set_texture(assets.texture(f"{theme.textures[1]}.png", fine), 1)
        self._discs.set_shader(assets.shader("disc", vertex="row", fine=fine))
        own = theme.disc(self._color)  # on both sides, or seen edge on the two trays would look alike
        self._discs.set_shader_inputs(black_side=own, white_side=own)

    def lay(self, beside: bool) -> None:
        """Black's is at the left, or else at the front."""
        offset = -_OFFSET if self._color is BLACK else _OFFSET
        self.set_pos_hpr(*((offset, 0, -_FORWARD, 0) if beside else (0, 0, offset, 90)), 0, 0)
        scene.set_shader_inputs(tray=(_OFFSET, 0.0) if beside else (0.0, _OFFSET))

    def fill_for(self, position: Position) -> None:
        """Those that are left are shared evenly, as players hand one over after a pass."""
        left = (position.empty.bit_count() + (position.turn is self._color)) // 2
        self.count = math.ceil(left * min(1.0, _SLOTS / (position.size**2 / 2 - 2)))
        self._discs.set_shader_inputs(count=float(self.count))

    def covers(self, x: float, z: float) -> bool:
        inside = self.get_relative_point(scene, Point3(x, 0, z))
        return bool(abs(inside.x) < _HALF_WIDTH + 0.1 and abs(inside.z) < _HALF_LENGTH + 0.1)

    def next_slot(self, seen_from: Any) -> Point3:
        """Where a disc has just left."""
        return seen_from.get_relative_point(self, _FIRST_SLOT - Vec3(0, 0, self.count * _PITCH))
