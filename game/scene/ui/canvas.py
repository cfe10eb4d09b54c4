"""Flat drawing over the 3D view. The panels describe every frame afresh; only what changed is rebuilt."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from panda3d.core import Camera, NodePath, OmniBoundingVolume, OrthographicLens, TransparencyAttrib

from game.scene.platform import assets
from game.scene.ui import fonts
from game.scene.ui.rect import Rect
from game.scene.ui.theme import Rgba
from game.support.text import printable

_COLUMNS = (("vertex", 3), ("fill", 4), ("extent", 4), ("outline", 3))
_QUAD_CORNERS = np.array([(-1, -1), (1, -1), (-1, 1), (1, 1)], dtype=np.float32)
_MIDDLE_TO_BASELINE = 0.36  # of the text size


class _Box(NamedTuple):
    x: float
    y: float
    half_width: float
    half_height: float
    angle: float
    radius: float
    stroke: float
    blur: float
    color: Rgba


class _Label(NamedTuple):
    text: str
    x: int
    y: int
    pixels: int
    bold: bool
    color: Rgba


class _Sheet:
    """One layer on the screen: its boxes as a single mesh, with its text above them."""

    def __init__(self, root: Any, depth: int) -> None:
        self._box_root = root.attach_new_node("boxes")
        self._box_root.set_bin("fixed", 2 * depth)
        self._box_root.set_shader(assets.shader("panel", vertex="panel"))
        self._label_root = root.attach_new_node("labels")
        self._label_root.set_bin("fixed", 2 * depth + 1)
        self._boxes: list[_Box] = []
        self.labels: dict[_Label, Any] = {}

    def show(self, boxes: list[_Box], labels: list[_Label]) -> bool:
        wanted = dict.fromkeys(labels)
        changed = boxes != self._boxes or wanted.keys() != self.labels.keys()
        if boxes != self._boxes:
            self._boxes = boxes
            self._box_root.get_children().detach()
            if boxes:
                _mesh_of(boxes).reparent_to(self._box_root)
        for label in self.labels.keys() - wanted.keys():
            self.labels.pop(label).remove_node()
        for label in wanted.keys() - self.labels.keys():
            node = fonts.glyphs(label.text, label.pixels, label.bold)
            node.reparent_to(self._label_root)
            node.set_pos(label.x, -label.y, 0)
            node.set_scale(label.pixels)
            node.set_color(label.color, 1)
            self.labels[label] = node
        return changed


def _mesh_of(boxes: list[_Box]) -> Any:
    table = np.array([(*box[:-1], *box.color) for box in boxes], dtype=np.float32)[:, None, :]
    centre, half, angle, outline, color = np.split(table, [2, 4, 5, 8], axis=2)
    local = _QUAD_CORNERS * (half + outline[..., 2:])
    along, across = local[..., :1], local[..., 1:]
    x = centre[..., :1] + along * np.cos(angle) - across * np.sin(angle)
    y = centre[..., 1:] + along * np.sin(angle) + across * np.cos(angle)
    color, half, outline = (np.repeat(part, 4, axis=1) for part in (color, half, outline))
    vertices = np.concatenate([x, -y, np.zeros_like(x), color, local, half, outline], axis=2)
    triangles = 4 * np.arange(len(boxes))[:, None] + np.array([0, 1, 2, 1, 3, 2])
    return assets.make_mesh(vertices, triangles, _COLUMNS)


class Canvas:
    """Draw between `begin` and `finish`, in points. Text is never parsed for markup."""

    def __init__(self, window: Any) -> None:
        self.scale = 1.0
        self._text_boost = 1.0
        self.root = NodePath("canvas")
        self.root.set_depth_test(False)
        self.root.set_depth_write(False)
        self.root.set_two_sided(True)
        self.root.set_transparency(TransparencyAttrib.M_alpha)
        self.root.node().set_bounds(OmniBoundingVolume())
        self.root.node().set_final(True)
        self._lens = OrthographicLens()
        self._lens.set_near_far(-1, 1)
        self.region = window.make_display_region()
        self.region.set_sort(50)
        self.region.set_camera(self.root.attach_new_node(Camera("canvas", self._lens)))
        self._sheets: list[_Sheet] = []
        self._layers: list[tuple[list[_Box], list[_Label]]] = []

    @property
    def texts(self) -> list[str]:
        """All the text on the screen, in the order in which it was drawn."""
        return [label.text for _, labels in self._layers for label in labels]

    def begin(self, window: Rect, scale: float, text_boost: float) -> None:
        self.scale, self._text_boost = scale, text_boost
        width, height = window.width * scale, window.height * scale
        self._lens.set_film_size(width, height)
        self._lens.set_film_offset(width / 2, -height / 2)
        self._layers = [([], [])]

    def new_layer(self) -> None:
        """What follows covers all that came before, text included."""
        self._layers.append(([], []))

    def finish(self) -> bool:
        """Show the frame, and say whether it differs from the last."""
        while len(self._sheets) < len(self._layers):
            self._sheets.append(_Sheet(self.root, len(self._sheets)))
        changed = False
        for depth, sheet in enumerate(self._sheets):
            changed |= sheet.show(*(self._layers[depth] if depth < len(self._layers) else ([], [])))
        return changed

    def box(self, rect: Rect, color: Rgba, radius: float = 0, stroke: float = 0, blur: float = 0) -> None:
        """A rounded box: filled, or only its outline if `stroke` is given."""
        left, top, right, bottom = (round(at * self.scale) for at in (rect.x, rect.y, rect.right, rect.bottom))
        half_width, half_height = (right - left) / 2, (bottom - top) / 2
        radius = min(radius * self.scale, half_width, half_height)
        stroke = max(1, round(stroke * self.scale)) if stroke else 0
        box = _Box(left + half_width, top + half_height, half_width, half_height, 0, radius, stroke, 1 + blur, color)
        self._layers[-1][0].append(box)

    def turned_box(self, rect: Rect, color: Rgba, radius: float, angle: float) -> None:
        """Turned about its middle, and not snapped to pixels."""
        x, y, width, height = (self.scale * at for at in (rect.centre_x, rect.centre_y, rect.width, rect.height))
        radius = min(radius * self.scale, width / 2, height / 2)
        self._layers[-1][0].append(_Box(x, y, width / 2, height / 2, angle, radius, 0, 1, color))

    def circle(self, x: float, y: float, radius: float, color: Rgba, stroke: float = 0, blur: float = 0) -> None:
        scale = self.scale
        reach = radius * scale
        self._layers[-1][0].append(_Box(x * scale, y * scale, reach, reach, 0, reach, stroke * scale, 1 + blur, color))

    def line(self, points: Sequence[tuple[float, float]], color: Rgba, width: float = 2) -> None:
        radius = width * self.scale / 2
        for (x0, y0), (x1, y1) in pairwise((x * self.scale, y * self.scale) for x, y in points):
            reach = math.hypot(x1 - x0, y1 - y0) / 2 + radius
            angle = math.atan2(y1 - y0, x1 - x0)
            self._layers[-1][0].append(_Box((x0 + x1) / 2, (y0 + y1) / 2, reach, radius, angle, radius, 0, 1, color))

    def text(self, text: str, x: float, y: float, size: float, color: Rgba, bold: bool = False) -> None:
        """One line that starts at `x`, with its middle at `y`."""
        if text:
            baseline = round((y + size * self._text_boost * _MIDDLE_TO_BASELINE) * self.scale)
            label = _Label(printable(text), round(x * self.scale), baseline, self._pixels(size), bold, color)
            self._layers[-1][1].append(label)

    def text_width(self, text: str, size: float) -> float:
        return fonts.pixel_width(printable(text), self._pixels(size)) / self.scale

    def _pixels(self, size: float) -> int:
        return max(4, round(size * self.scale * self._text_boost))
