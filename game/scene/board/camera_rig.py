"""The camera: it orbits the board, and keeps all of it inside the room that the panels leave."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from panda3d.core import PerspectiveLens, Point3, Vec3
from ursina import camera, scene

from game.scene.board.board_model import FRAME_REACH, FRAME_TOP, TABLE_HEIGHT
from game.scene.board.trays import tray_corners
from game.scene.ui import Layout, Rect

_DISTANCE = 21.0
_LOWEST, _HIGHEST = 22.0, 89.9
_MIN_ZOOM, _MAX_ZOOM = 0.55, 2.0
_GLIDE_SECONDS = 0.35
_DEGREES_A_POINT = 0.3
_BEHIND_THE_BOARD = 44.0
_WIDE_ROOM = 1.3  # in a room of this shape the board is as large with its trays beside it as with them at its ends
_TABLE_MARGIN = 12  # points of table that show beyond the board
_CORNERS = [
    Point3(x, y, z)
    for x in (-FRAME_REACH, FRAME_REACH)
    for z in (-FRAME_REACH, FRAME_REACH)
    for y in (TABLE_HEIGHT, FRAME_TOP)
]


class Viewpoint(NamedTuple):
    yaw: float = 0.0
    pitch: float = 55.0
    zoom: float = 1.0


class _Framing(NamedTuple):
    """Where the board goes on the screen. All are numbers, so that one can glide into another."""

    x: float
    y: float
    width: float
    height: float
    table_edge: float
    trays: float  # how far they count as part of the board, from 0 to 1


def _between(start: Sequence[float], end: Sequence[float], began: float, now: float) -> list[float]:
    progress = min((now - began) / _GLIDE_SECONDS, 1.0)
    eased = progress * progress * (3 - 2 * progress)
    return list(end) if progress == 1 else [a + (b - a) * eased for a, b in zip(start, end, strict=True)]


class CameraRig:
    """Screen places are in points from the top left, as for the panels."""

    def __init__(self, remembered: Sequence[float] = ()) -> None:
        self.lens = PerspectiveLens()
        self.lens.set_near_far(8, 45)
        self.view = Viewpoint()
        self._target = self.view
        self._glide: tuple[Viewpoint, float] | None = None
        self._fitted: object = None
        self._window = Rect(0, 0, 0, 0)
        self._framing = self._framing_before = self._framing_wanted = _Framing(0, 0, 1, 1, 0, 0)
        self._reframed_at = -math.inf
        self.trays_lie_beside = True
        self.table_edge = 0.0  # the far one
        if len(remembered) == len(self.view) and all(map(math.isfinite, remembered)):
            self._jump(Viewpoint(*remembered))

    @property
    def is_gliding(self) -> bool:
        return bool(self._glide) or self._framing != self._framing_wanted

    @property
    def middle(self) -> float:
        return self._framing.x + self._framing.width / 2

    @property
    def is_top_down(self) -> bool:
        return self._target.pitch == _HIGHEST

    @property
    def is_displaced(self) -> bool:
        """Whether it has been turned or zoomed by hand."""
        return self._target not in (Viewpoint(), Viewpoint(pitch=_HIGHEST))

    def orbit(self, right: float, down: float) -> None:
        pitch, yaw = self.view.pitch + down * _DEGREES_A_POINT, self.view.yaw - right * _DEGREES_A_POINT
        self._jump(self.view._replace(yaw=yaw, pitch=pitch))

    def zoom(self, steps: float) -> None:
        self._jump(self._target._replace(zoom=self._target.zoom * 1.08**steps))

    def toggle_top_down(self, now: float) -> None:
        self._glide_to(Viewpoint() if self.is_top_down else Viewpoint(pitch=_HIGHEST), now)

    def reset(self, now: float) -> None:
        self._glide_to(Viewpoint(), now)

    def _jump(self, view: Viewpoint) -> None:
        yaw, pitch, zoom = (view.yaw + 180) % 360 - 180, min(max(view.pitch, _LOWEST), _HIGHEST), view.zoom
        self.view = self._target = Viewpoint(yaw, pitch, min(max(zoom, _MIN_ZOOM), _MAX_ZOOM))
        self._glide = None

    def _glide_to(self, view: Viewpoint, now: float) -> None:
        self._target = view
        self._glide = (self.view, now)

    def frame(self, layout: Layout, now: float) -> None:
        """The board glides aside for a panel, but follows the window's own size at once."""
        is_wide = layout.board.width > _WIDE_ROOM * layout.board.height
        self.trays_lie_beside = is_wide or bool(layout.panel)  # short of room, they are let run out of sight
        wanted = _Framing(*layout.board, layout.band.bottom, trays=is_wide or not layout.panel)
        if wanted != self._framing_wanted:
            self._framing_before = self._framing if layout.window == self._window else wanted
            self._framing_wanted = wanted
            self._reframed_at = now
        self._window = layout.window

    def update(self, now: float, animate: bool) -> bool:
        """Place the camera, and say whether it has moved."""
        now = now if animate else math.inf
        if self._glide:
            self.view = Viewpoint(*_between(self._glide[0], self._target, self._glide[1], now))
            if self.view == self._target:
                self._jump(self._target)
        self._framing = _Framing(*_between(self._framing_before, self._framing_wanted, self._reframed_at, now))
        if self._fitted == (self.view, self._window, self._framing):
            return False
        self._fitted = (self.view, self._window, self._framing)
        self._fit(self._window, Rect(*self._framing[:4]))
        return True

    def _fit(self, window: Rect, room: Rect) -> None:
        yaw, pitch = math.radians(self.view.yaw), math.radians(self.view.pitch)
        self._ahead = Vec3(-math.sin(yaw) * math.cos(pitch), -math.sin(pitch), math.cos(yaw) * math.cos(pitch))
        self._right = Vec3(math.cos(yaw), 0, math.sin(yaw))
        self._up = self._ahead.cross(self._right)
        self._eye = Point3(self._ahead * -_DISTANCE)
        trays = tray_corners(self.trays_lie_beside)
        xs, ys = zip(*map(self._slopes, _CORNERS + [at * (0.5 + self._framing.trays / 2) for at in trays]), strict=True)
        self._focal = self.view.zoom * min(room.width / (max(xs) - min(xs)), room.height / (max(ys) - min(ys)))
        middle_x, middle_y = (max(xs) + min(xs)) / 2, (max(ys) + min(ys)) / 2
        self._axis = (room.centre_x - self._focal * middle_x, room.centre_y - self._focal * middle_y)
        farthest = min(self.project(corner)[1] for corner in _CORNERS + trays)
        self.table_edge = max(0.0, min(self._framing.table_edge, farthest - _TABLE_MARGIN))
        camera.set_pos(self._eye)
        camera.set_hpr(self.view.yaw, -self.view.pitch, 0)
        scene.set_shader_inputs(eye=self._eye)
        self.lens.set_film_size(window.width, window.height)
        self.lens.set_focal_length(self._focal)
        self.lens.set_film_offset(window.centre_x - self._axis[0], self._axis[1] - window.centre_y)

    def _slopes(self, point: Point3) -> tuple[float, float]:
        offset = point - self._eye
        depth = offset.dot(self._ahead)
        return offset.dot(self._right) / depth, -offset.dot(self._up) / depth

    def project(self, point: Point3) -> tuple[float, float]:
        """Where a point of the world appears on the screen."""
        right, down = self._slopes(point)
        return self._axis[0] + self._focal * right, self._axis[1] + self._focal * down

    def _ray(self, x: float, y: float) -> Vec3:
        return self._ahead + (self._right * (x - self._axis[0]) - self._up * (y - self._axis[1])) / self._focal

    def point_behind_the_board(self, x: float, y: float) -> Point3:
        return self._eye + self._ray(x, y) * _BEHIND_THE_BOARD

    def point_on_felt(self, x: float, y: float) -> tuple[float, float] | None:
        """The x and z at which the line of sight through a screen place meets the felt's plane."""
        ray = self._ray(x, y)
        if ray.y >= 0:
            return None
        hit = self._eye - ray * (self._eye.y / ray.y)
        return hit.x, hit.z
