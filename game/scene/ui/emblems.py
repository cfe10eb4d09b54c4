"""The emblems of the opponents and of people, and their stars."""

import math
from typing import NamedTuple

from game.scene.ui.rect import Rect
from game.scene.ui.theme import Rgba, blend, rgba
from game.scene.ui.widgets import Ui
from game.support.text import table_beside

PERSON_COLORS = {
    "gold": "e8bd6d", "coral": "f28c6b", "rose": "ee8fb5", "violet": "b39cf0",
    "sky": "7cbdf5", "teal": "5fd0c0", "lime": "a9d86a", "slate": "a9b1bd",
}  # fmt: skip
_INK = "23202a"
_UPRIGHT_AND_ROUND = ["0", "99"]  # the degrees and the corner radius, where a line leaves them out
_ART = table_beside(__file__, "emblems.toml")


class Emblem(NamedTuple):
    """An opponent by its `who`, or else a person by their colour and name."""

    who: str = ""
    color: str = ""
    name: str = ""


def draw_emblem(ui: Ui, x: float, y: float, radius: float, emblem: Emblem) -> None:
    drawings = _ART["drawings"]
    if emblem.who:
        glow = _ART["glows"].get(emblem.who, _ART["glows"]["program"])
        drawing = drawings.get(emblem.who, drawings["robot"]).replace("glow", glow)
    else:
        drawing = "" if emblem.name else drawings["nameless"]
        face = Rect.around(x, y, 2 * radius, 2 * radius)
        ui.canvas.turned_box(face, rgba(PERSON_COLORS[emblem.color]), 2 * radius, 0)
        ui.label(face, emblem.name[:1].upper(), radius * 1.1, rgba(_INK), "centre", bold=True)
    unit = radius / 50
    for line in drawing.splitlines():
        sides, color, *numbers = line.split()
        right, down, width, height, degrees, corner = map(float, numbers + _UPRIGHT_AND_ROUND[len(numbers) - 4 :])
        for side in (1, -1) if sides == "both" else (1,):
            rect = Rect.around(x + side * right * unit, y + down * unit, width * unit, height * unit)
            ui.canvas.turned_box(rect, rgba(color), corner * unit, math.radians(side * degrees))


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
