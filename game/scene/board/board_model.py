"""What never moves: the frame with its coordinates, and the felt."""

from typing import Any

from panda3d.core import TransparencyAttrib
from ursina import Entity, scene

from game.scene.platform import assets
from game.scene.ui import fonts
from game.scene.ui.theme import Theme
from game.tile import COLUMN_LETTERS

BOARD_SIDE = 8.0  # in world units, whatever the number of tiles
FRAME_REACH = 4.7
FRAME_TOP = 0.14
TABLE_HEIGHT = -0.38
_RAIL_MIDDLE = 4.36


class BoardModel(Entity):
    def __init__(self) -> None:
        super().__init__(name="model")
        self._felt = self._part("felt", assets.flat_square(), order=0, scale=8.14)
        self._frame = self._part("frame", assets.model("frame.obj"), order=2)
        self._frame.model.set_transparency(TransparencyAttrib.M_alpha)
        self._paint = self.attach_new_node("paint")  # above the labels, or flattening would bake it in
        self._labels = self._paint.attach_new_node("coordinates")
        self._paint.set_depth_write(False)
        self._paint.set_bin("fixed", 3)
        self._labelled = (0, 0)

    def _part(self, name: str, model: Any, order: int, **placing: float) -> Entity:
        part = Entity(parent=self, name=name, model=model, **placing)
        part.model.set_transparency(TransparencyAttrib.M_none)
        part.set_bin("fixed", order)
        return part

    def restyle(self, theme: Theme, fine: bool) -> None:
        for part, texture in zip((self._felt, self._frame), theme.textures, strict=False):
            part.model.set_texture(assets.texture(f"{texture}.png", fine), 1)
            part.set_shader(assets.shader(part.name, fine=fine))
        scene.set_shader_inputs(frame_light=theme.frame_light)
        self.set_shader_inputs(felt=theme.felt, grid=theme.grid, inlay=theme.inlay)
        self.set_shader_inputs(repeats=theme.surface_repeats, polish=theme.surface_polish)
        self._paint.set_color_scale(theme.coordinates)

    def label(self, size: int, yaw: float) -> None:
        """Draw the grid and coordinates for a board size, upright for a camera at `yaw` degrees."""
        quarter_turns = round(yaw / 90) % 4
        if self._labelled == (size, quarter_turns):
            return
        self._labelled = (size, quarter_turns)
        self.set_shader_inputs(tiles=float(size))
        self._labels.get_children().detach()
        for index in range(size):
            along = (index + 0.5) * BOARD_SIDE / size - BOARD_SIDE / 2
            for rail in (-_RAIL_MIDDLE, _RAIL_MIDDLE):
                self._engrave(COLUMN_LETTERS[index], along, rail, quarter_turns)
                self._engrave(str(index + 1), rail, -along, quarter_turns)
        self._labels.flatten_strong()

    def _engrave(self, text: str, x: float, z: float, quarter_turns: int) -> None:
        holder = self._labels.attach_new_node("coordinate")
        holder.set_pos_hpr_scale(x, FRAME_TOP + 0.004, z, 90 * quarter_turns, -90, 0, 0.31, 0.31, 0.31)
        glyphs = fonts.engraved_glyphs(text)
        glyphs.reparent_to(holder)
        glyphs.set_pos(-0.29 * len(text), -0.32, 0)
