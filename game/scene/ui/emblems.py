"""The emblems of the opponents and of people. Each is a few rounded shapes on a grid that runs from -50 to 50."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from game.scene.ui.rect import Rect
from game.scene.ui.theme import Rgba, blend, rgba
from game.scene.ui.widgets import Ui

PERSON_COLORS = {
    "gold": "e8bd6d", "coral": "f28c6b", "rose": "ee8fb5", "violet": "b39cf0",
    "sky": "7cbdf5", "teal": "5fd0c0", "lime": "a9d86a", "slate": "a9b1bd",
}  # fmt: skip
_INK, _WHITE, _PINK = "23202a", "fbf7ee", "f2a3ad"


class Emblem(NamedTuple):
    """An opponent by its `who`, or else a person by their colour and name."""

    who: str = ""
    color: str = ""
    name: str = ""


class _Shape(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    color: str
    degrees: float = 0
    radius: float = 99


def _dot(x: float, y: float, radius: float, color: str) -> _Shape:
    return _Shape(x, y, 2 * radius, 2 * radius, color)


def _both(*shapes: _Shape) -> Iterator[_Shape]:
    """On the right as given, and mirrored on the left."""
    for shape in shapes:
        yield from (shape, shape._replace(x=-shape.x, degrees=-shape.degrees))


def _eyes(x: float, y: float, radius: float = 4.4) -> Iterator[_Shape]:
    yield from _both(_dot(x, y, radius, _INK))
    yield from (_dot(side * x + 1.3, y - 1.4, radius / 3, _WHITE) for side in (1, -1))


def _mouth(y: float) -> Iterator[_Shape]:
    return _both(_Shape(3.6, y, 9.5, 2.2, _INK, 32))


def _robot(badge: str, metal: str, glow: str) -> list[_Shape]:
    return [
        _dot(0, 0, 50, badge), _Shape(0, -25, 4, 16, metal), _dot(0, -33, 5.5, glow),
        *_both(_Shape(32, 6, 10, 20, glow, 0, 3)), _Shape(0, 6, 60, 52, metal, 0, 13), _Shape(0, 0, 46, 22, _INK, 0, 9),
        *_both(_dot(11, 0, 5.2, glow)), _Shape(0, 21, 22, 4.5, _INK),
    ]  # fmt: skip


# fmt: off
_DRAWINGS = {
    "1": [  # a chick
        _dot(0, 0, 50, "8fd0ee"), _Shape(0, -30, 6, 20, "f7c32e"), *_both(_Shape(7, -28, 6, 16, "f7c32e", 35)),
        _dot(0, 6, 33, "ffd947"), *_both(_dot(21, 14, 5.5, "ffb066")), *_eyes(13, 1),
        _Shape(0, 12, 11, 11, "f08a24", 45, 2),
    ],
    "2": [  # a mouse
        _dot(0, 0, 50, "f3d37c"), *_both(_dot(23, -17, 17, "9a97a3"), _dot(23, -17, 11, _PINK)),
        _dot(0, 10, 28, "b6b3bf"), *_both(_Shape(25, 17, 22, 1.6, _INK, -8), _Shape(24, 24, 22, 1.6, _INK, 14)),
        *_eyes(11, 5), _Shape(0, 26, 8, 9, _WHITE, 0, 2), _dot(0, 18, 5, "e9788a"),
    ],
    "3": [  # a frog
        _dot(0, 0, 50, "4f94c9"), *_both(_dot(18, -14, 15, "6cc24f")), _Shape(0, 10, 76, 48, "6cc24f"),
        *_both(_dot(18, -15, 10, _WHITE), _dot(27, 13, 5, "f2b49a")), *_eyes(17, -14, 5.2),
        *_both(_Shape(13, 15.5, 14, 2.8, _INK, -26)), _Shape(0, 18, 17, 2.8, _INK),
    ],
    "4": [  # a rabbit
        _dot(0, 0, 50, "7dc48c"), *_both(_Shape(13, -21, 16, 48, _WHITE, 10), _Shape(13.4, -23, 7, 33, _PINK, 10)),
        _Shape(0, 17, 58, 50, _WHITE), *_both(_dot(19, 23, 5, "f8cdd2")), *_eyes(12, 12),
        *_mouth(26), _Shape(0, 21, 8, 6, "e9788a"),
    ],
    "5": [  # a cat
        _dot(0, 0, 50, "a78bd8"),
        *_both(_Shape(19, -17, 26, 26, "f0a04b", 72, 3), _Shape(19.5, -18, 14, 14, _PINK, 72, 2)),
        _Shape(0, 8, 70, 56, "f0a04b"), _Shape(0, -12, 4, 15, "c9722a"), *_both(_Shape(9, -13, 4, 11, "c9722a")),
        *_both(_dot(6.5, 20, 9.5, _WHITE), _Shape(31, 16, 22, 1.6, _INK, -8), _Shape(30, 23, 22, 1.6, _INK, 12)),
        *_eyes(14, 4, 4.8), *_mouth(20), _Shape(0, 14, 8, 6, "e9788a"),
    ],
    "6": [  # a bear
        _dot(0, 0, 50, "e9b07a"), *_both(_dot(24, -21, 12.5, "7c4f30"), _dot(24, -21, 6.5, "c99a70")),
        _Shape(0, 6, 70, 64, "8f5d39"), _Shape(0, 18, 31, 26, "e3c29b"), *_eyes(14, -1), *_mouth(22),
        _Shape(0, 13, 13, 9, _INK),
    ],
    "7": [  # a panda
        _dot(0, 0, 50, "56b596"), *_both(_dot(24, -21, 13, _INK)), _Shape(0, 6, 72, 64, _WHITE),
        *_both(_Shape(15, 3, 17, 24, _INK, -28), _dot(14, 1, 4.6, _WHITE), _dot(13.6, 1.4, 2.6, _INK)),
        *_mouth(24), _Shape(0, 17, 11, 7.5, _INK),
    ],
    "8": [  # a fox
        _dot(0, 0, 50, "34506b"),
        *_both(_Shape(19, -19, 28, 28, "e8692c", 68, 2), _Shape(20, -21, 14, 14, _INK, 68, 1)),
        _Shape(0, 11, 44, 44, _WHITE, 45, 6), _Shape(0, 2, 72, 42, _WHITE), _Shape(0, -7, 66, 30, "f07a35"),
        _Shape(0, 6, 30, 30, "f07a35", 45, 3), _Shape(0, 18, 11, 24, "f07a35"),
        *_both(_Shape(15, 0, 12, 5, _INK, -22)), _dot(0, 30, 5.2, _INK),
    ],
    "9": [  # an owl
        _dot(0, 0, 50, "3b3a6e"), *_both(_Shape(21, -21, 22, 22, "8a7460", 78, 2)), _Shape(0, 6, 70, 66, "8a7460"),
        *_both(_dot(15, 0, 17.5, "efe2c8")), *_both(_dot(15, 0, 10.5, "f5b82e")), *_eyes(15, 0, 6.4),
        _Shape(0, 15, 10, 10, "e88a2a", 45, 1.5), *_both(_Shape(9, 28, 9, 2.4, "65523f", 25)),
    ],
    "10": [  # a lion, crowned
        _dot(0, 0, 50, "8f2f3c"),
        *(_dot(27 * math.sin(n * math.pi / 6), 7 + 26 * math.cos(n * math.pi / 6), 12, "b9682a") for n in range(12)),
        _dot(0, 8, 26, "f2bd5c"), *_both(_dot(6, 20, 8.5, "fbecc9")), *_eyes(10.5, 4, 3.8), *_mouth(20.5),
        _Shape(0, 14, 10, 6.5, "5b3320"), *(_Shape(x, -29, 12, 12, "ffe25a", 45, 1) for x in (-10, 0, 10)),
        _Shape(0, -23, 36, 11, "ffe25a", 0, 2), _dot(0, -24, 2.8, "d2384c"),
    ],
    "random": _robot("41454f", "b9bfca", "f0a6d0"),
    "flips": _robot("41454f", "b9bfca", "ffd166"),
    "frontier": _robot("41454f", "b9bfca", "8be08b"),
    "adaptive": _robot("41454f", "b9bfca", "7cc8ff"),
    "otto": _robot("41454f", "b9bfca", "ff8a70"),
}
# fmt: on
_OTHER_PROGRAM = _robot("41454f", "b9bfca", _WHITE)
_NAMELESS = [_dot(0, -12, 16, _INK), _Shape(0, 22, 50, 28, _INK)]


def draw_emblem(ui: Ui, x: float, y: float, radius: float, emblem: Emblem) -> None:
    if emblem.who:
        shapes = _DRAWINGS.get(emblem.who, _OTHER_PROGRAM)
    else:
        shapes = [_dot(0, 0, 50, PERSON_COLORS[emblem.color]), *([] if emblem.name else _NAMELESS)]
        initial = Rect.around(x, y, 2 * radius, 2 * radius)
        ui.label(initial, emblem.name[:1].upper(), radius * 1.1, rgba(_INK), "centre", bold=True)
    unit = radius / 50
    for shape in shapes:
        rect = Rect.around(x + shape.x * unit, y + shape.y * unit, shape.width * unit, shape.height * unit)
        ui.canvas.turned_box(rect, rgba(shape.color), shape.radius * unit, math.radians(shape.degrees))


def draw_star(ui: Ui, x: float, y: float, radius: float, color: Rgba) -> None:
    turns = (0.8 * math.pi * point for point in range(6))
    points = [(x + 0.8 * radius * math.sin(turn), y - 0.8 * radius * math.cos(turn)) for turn in turns]
    ui.canvas.line(points, color, 0.36 * radius)
    ui.canvas.circle(x, y, 0.36 * radius, color)


def draw_stars(ui: Ui, rect: Rect, earned: int, most: int) -> None:
    """In a row, as large as the rectangle is high."""
    for index in range(most):
        x = rect.centre_x + (index - (most - 1) / 2) * rect.height * 1.05
        color = ui.theme.accent if index < earned else blend(ui.theme.panel, ui.theme.disabled, 0.85)
        draw_star(ui, x, rect.centre_y, rect.height / 2, color)
