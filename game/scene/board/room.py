"""The table and the room beyond it: two cards that face the camera, and meet at the table's far edge."""

from typing import Any

from panda3d.core import TransparencyAttrib
from ursina import Entity, scene

from game.scene.board.camera_rig import CameraRig
from game.scene.platform import assets
from game.scene.ui import Rect
from game.scene.ui.theme import Theme

_PICTURE_SHAPE = 4.0
_SHARE_IN_VIEW = 0.5  # of the picture's height, at most, so that the furniture keeps in proportion to the opponent
_LAMPLIGHT = {"day": (1.0, 1.0, 1.0), "evening": (1.0, 0.94, 0.84)}


class Room(Entity):
    def __init__(self) -> None:
        super().__init__(name="room")
        self._wall = self.attach_new_node("wall")
        self._table = self.attach_new_node("table")
        self.set_bin("fixed", 1)  # after the felt, which saves drawing what that hides
        self.set_two_sided(True)
        self.set_transparency(TransparencyAttrib.M_none)

    def restyle(self, theme: Theme, light: str, fine: bool) -> None:
        light = light if light in _LAMPLIGHT else "day"
        self._wall.set_shader(assets.shader("wall", vertex="card"))
        self._wall.set_texture(assets.texture(f"room_{light}.webp", False), 1)
        self._table.set_shader(assets.shader("table", vertex="card", fine=fine))
        self._table.set_texture(assets.texture(f"{theme.textures[2]}.png", fine), 1)
        self.set_shader_inputs(room_light=theme.room_light, evening=float(light == "evening"))
        scene.set_shader_inputs(lamplight=_LAMPLIGHT[light if theme.room_light else "day"])

    def follow(self, rig: CameraRig, window: Rect) -> None:
        wall, table = window.inset(-2).cut_top(rig.table_edge + 2, gap=0)
        width = max(
            2 * max(rig.middle, window.width - rig.middle),
            _PICTURE_SHAPE * rig.table_edge / _SHARE_IN_VIEW,
        )
        left, right = (0.5 + (x - rig.middle) / width for x in (wall.x, wall.right))
        _show(self._wall, rig, wall, (left, right), (_PICTURE_SHAPE * wall.height / width, 0))
        _show(self._table, rig, table, (0, 1), (0, table.height))


def _show(holder: Any, rig: CameraRig, rect: Rect, across: tuple[float, float], down: tuple[float, float]) -> None:
    """`across` and `down` are the texture coordinates of its sides."""
    corners = [
        (*rig.point_behind_the_board(x, y), 0, 1, 0, u, v)
        for y, v in zip((rect.y, rect.bottom), down, strict=True)
        for x, u in zip((rect.x, rect.right), across, strict=True)
    ]
    holder.get_children().detach()
    assets.make_mesh(corners, [0, 1, 2, 1, 3, 2], assets.MODEL_COLUMNS).reparent_to(holder)
