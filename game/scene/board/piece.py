"""A two-sided disc and its shadow. Its pose follows from its target and the time, so it cannot drift."""

import math
from typing import Any

from panda3d.core import Point3, TransparencyAttrib
from ursina import Entity

from game.gameplay.picture import Offset
from game.scene.platform import assets
from game.tile import Color

DROP_SECONDS = 0.34
FLIP_SECONDS = 0.4
REST_HEIGHT = 0.1
TOP_HEIGHT = 0.204
REACH, MAX_HEIGHT = 0.95, 1.5  # a moving disc and its shadow stay within these, in tiles
IN_TRAY_DEGREES = -52  # by which a disc leans there
_DROP_HEIGHT = 0.9
_FLIP_LIFT = 0.62
_GHOST_OPACITY = 0.55

# Draw order, since most things have see-through edges.
SHADOW_ORDER, FLOOR_MARK_ORDER, DISC_ORDER, DISC_MARK_ORDER, FLYING_ORDER = 10, 11, 20, 21, 30


def decal(parent: Any, shader: str, order: int) -> Any:
    """A flat, see-through square that hides nothing behind it."""
    node = assets.flat_square()
    node.reparent_to(parent)
    node.set_shader(assets.shader(shader))
    node.set_transparency(TransparencyAttrib.M_alpha)
    node.set_depth_write(False)
    node.set_bin("fixed", order)
    return node


class Piece(Entity):
    def __init__(self, tile: Entity, fine: bool) -> None:
        super().__init__(parent=tile, name="piece")
        self.side: Color | None = None
        self.moving = False
        self._before: Color | None = None
        self._starts = 0.0
        self._heading = 0.0
        self._origin: tuple[Point3, float] | None = None  # its place and its size in the tray that it comes from
        self.offset = Offset()
        self._shadow = decal(tile, "shadow", SHADOW_ORDER)
        self.restyle(fine)
        self._pose(None)

    def restyle(self, fine: bool) -> None:
        self.model = assets.model("disc.obj" if fine else "disc_low.obj")
        self.set_shader(assets.shader("disc", vertex="disc", fine=fine))
        self.model.set_transparency(TransparencyAttrib.M_alpha)

    def place(self, side: Color | None) -> None:
        """Show a side, or no disc, at once."""
        self.side = side
        self.moving = False
        self._pose(side)

    def animate_to(self, side: Color | None, starts: float, heading: float = 0.0) -> None:
        """Drop in, turn over or leave, from the time `starts`. A flip rolls toward `heading`."""
        self._before = self.side
        self.side = side
        self._starts = starts
        self._heading = heading
        self._origin = None
        self.moving = True

    def fly_in(self, side: Color, starts: float, place: Point3, scale: float) -> None:
        """From a tray. `place` and `scale` are as its tile measures them."""
        self.animate_to(side, starts)
        self._origin = (place, scale)

    def displace(self, offset: Offset) -> bool:
        """Show it away from its square. Returns whether that has moved it."""
        has_moved = offset != self.offset
        self.offset = offset
        if has_moved and not self.moving:
            self._pose(self.side)
        return has_moved

    def show_as_ghost(self, side: Color | None) -> None:
        """Only hint at a disc; None takes the hint away."""
        self.side = side
        self._pose(side, lift=0.05, opacity=_GHOST_OPACITY)

    def advance(self, now: float) -> None:
        flipping = self._before is not None and self.side is not None
        progress = max(0.0, (now - self._starts) / (FLIP_SECONDS if flipping else DROP_SECONDS))
        if progress >= 1:
            self.place(self.side)
        elif flipping:
            turn = 180 * progress * progress * (3 - 2 * progress)
            self._pose(self._before, lift=_FLIP_LIFT * math.sin(math.pi * progress), turn=turn)
        elif self._origin:
            self._fly(*self._origin, progress)
        elif self.side is not None:
            self._pose(self.side, lift=_DROP_HEIGHT * (1 - progress**2), opacity=min(1.0, 3 * progress))
        else:
            self._pose(self._before, lift=0.4 * progress, opacity=1 - progress)

    def _fly(self, place: Point3, scale: float, progress: float) -> None:
        to_go = 1 - math.sin(math.pi / 2 * min(1.0, 1.15 * progress))  # it arrives over its square, and then sets down
        lift = _DROP_HEIGHT * math.sin(math.pi * progress)
        self._pose(self.side, lift, turn=IN_TRAY_DEGREES * to_go**2, away=(place.x * to_go, place.z * to_go))
        self.set_scale(1 + (scale - 1) * to_go)

    def _pose(
        self,
        side: Color | None,
        lift: float = 0.0,
        turn: float = 0.0,
        opacity: float = 1.0,
        away: tuple[float, float] = (0.0, 0.0),
    ) -> None:
        opacity *= self.offset.opacity
        if side is None or not opacity:
            self.hide()
            self._shadow.hide()
            return
        self.show()
        self._shadow.show()
        x = away[0] + self.offset.right
        z = away[1] - self.offset.down
        lift = lift + self.offset.lift
        self.set_pos_hpr_scale(x, REST_HEIGHT + lift, z, self._heading, side.pick(0, 180) - turn, 0, 1, 1, 1)
        self.set_shader_inputs(opacity=opacity)
        self.set_bin("fixed", FLYING_ORDER if lift else DISC_ORDER)
        self._shadow.set_pos(x + 0.045 + 0.3 * lift, 0.004, z - 0.045 - 0.28 * lift)
        self._shadow.set_scale(1.1 + 0.25 * lift)
        self._shadow.set_shader_inputs(opacity=opacity**3 * 0.62 / (1 + 1.4 * lift))
