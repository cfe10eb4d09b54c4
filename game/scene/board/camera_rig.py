"""The camera: it orbits the board, and keeps all of it inside the room that the panels leave."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from panda3d.core import PerspectiveLens, Point3, Vec3
from ursina import camera, scene

from game.scene.board.board_model import FRAME_REACH, FRAME_TOP, TABLE_HEIGHT
from game.scene.ui import Rect

_DISTANCE = 21.0
_LOWEST, _HIGHEST = 22.0, 89.9
_MIN_ZOOM, _MAX_ZOOM = 0.55, 2.0
_GLIDE_SECONDS = 0.35
_DEGREES_A_POINT = 0.3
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


class CameraRig:
    """Screen places are in points from the top left, as for the panels."""

    def __init__(self, remembered: Sequence[float] = ()) -> None:
        self.lens = PerspectiveLens()
        self.lens.set_near_far(8, 45)
        self.view = Viewpoint()
        self._target = self.view
        self._glide: tuple[Viewpoint, float] | None = None
        self._fitted: object = None
        if len(remembered) == len(self.view) and all(map(math.isfinite, remembered)):
            self._jump(Viewpoint(*remembered))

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

    def update(self, window: Rect, room: Rect, now: float, animate: bool) -> bool:
        """Place the camera, and say whether it has moved."""
        if self._glide:
            start, began = self._glide
            progress = min((now - began) / _GLIDE_SECONDS, 1.0) if animate else 1.0
            eased = progress * progress * (3 - 2 * progress)
            self.view = Viewpoint(*(a + (b - a) * eased for a, b in zip(start, self._target, strict=True)))
            if progress == 1:
                self._jump(self._target)
        if self._fitted == (self.view, window, room):
            return False
        self._fitted = (self.view, window, room)
        self._fit(window, room)
        return True

    def _fit(self, window: Rect, room: Rect) -> None:
        yaw, pitch = math.radians(self.view.yaw), math.radians(self.view.pitch)
        self._ahead = Vec3(-math.sin(yaw) * math.cos(pitch), -math.sin(pitch), math.cos(yaw) * math.cos(pitch))
        self._right = Vec3(math.cos(yaw), 0, math.sin(yaw))
        self._up = self._ahead.cross(self._right)
        self._eye = Point3(self._ahead * -_DISTANCE)
        xs, ys = zip(*map(self._slopes, _CORNERS), strict=True)
        self._focal = self.view.zoom * min(room.width / (max(xs) - min(xs)), room.height / (max(ys) - min(ys)))
        middle_x, middle_y = (max(xs) + min(xs)) / 2, (max(ys) + min(ys)) / 2
        self._axis = (room.centre_x - self._focal * middle_x, room.centre_y - self._focal * middle_y)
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

    def point_on_felt(self, x: float, y: float) -> tuple[float, float] | None:
        """The x and z at which the line of sight through a screen place meets the felt's plane."""
        ray = self._ahead * self._focal + self._right * (x - self._axis[0]) - self._up * (y - self._axis[1])
        if ray.y >= 0:
            return None
        hit = self._eye - ray * (self._eye.y / ray.y)
        return hit.x, hit.z
