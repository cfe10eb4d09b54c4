"""The figures of the opponents and of people, the round emblems that are made from them, and stars."""

import math
from typing import NamedTuple

from game.app.table_talk import Mood
from game.opponents.roster import ROSTER
from game.records.record import FRIEND
from game.scene.ui.rect import Rect
from game.scene.ui.theme import Rgba, blend, rgba
from game.scene.ui.widgets import Ui

PERSON_COLORS = {
    "gold": "f2c55c", "coral": "f28c6b", "rose": "ee8fb5", "violet": "b39cf0",
    "sky": "7cbdf5", "teal": "5fd0c0", "lime": "a9d86a", "slate": "a9b1bd",
}  # fmt: skip
_LEVEL_COLORS = ("8fd0ee", "f2d377", "5b9bd5", "8ed49a", "b39cf0", "f0b986", "5fc0b0", "4a6f9c", "5a569c", "3f8f74")
_ROBOT_COLOR = "6f7a90"
_TABLE_EDGE = 0.95  # of a figure's height. Below it there are only paws
_IN_AN_EMBLEM = 2.3  # a figure's side, in radii


class Emblem(NamedTuple):
    figure: str  # textures/figures has a picture of it in each mood
    color: str


def opponents_emblem(who: str) -> Emblem:
    if who == FRIEND:
        return Emblem("ghost", PERSON_COLORS["slate"])
    return Emblem(who if who in ROSTER else "program", _LEVEL_COLORS[int(who) - 1] if who.isdigit() else _ROBOT_COLOR)


def draw_emblem(ui: Ui, rect: Rect, emblem: Emblem, mood: Mood = "calm") -> None:
    """As large as fits. Ears may stand out above it."""
    radius = min(rect.width, rect.height) / 2
    ui.canvas.circle(rect.centre_x, rect.centre_y, radius, rgba(emblem.color))
    side = _IN_AN_EMBLEM * radius
    ui.canvas.figure(rect.centred(side, side), f"{emblem.figure}_{mood}", 1 / _IN_AN_EMBLEM)


def draw_figure(ui: Ui, x: float, table_edge: float, side: float, emblem: Emblem, mood: Mood) -> None:
    """Sitting at a table, with its paws on it."""
    rect = Rect(x - side / 2, table_edge - _TABLE_EDGE * side, side, side)
    ui.canvas.figure(rect, f"{emblem.figure}_{mood}")


def draw_star(ui: Ui, x: float, y: float, radius: float, color: Rgba) -> None:
    turns = (0.8 * math.pi * point for point in range(6))
    points = [(x + 0.8 * radius * math.sin(turn), y - 0.8 * radius * math.cos(turn)) for turn in turns]
    ui.canvas.line(points, color, 0.36 * radius)
    ui.canvas.circle(x, y, 0.36 * radius, color)


def draw_stars(ui: Ui, rect: Rect, earned: int, most: int) -> None:
    """In a row, as large as the rectangle is high."""
    for index in range(most):
        x = rect.centre_x + (index - (most - 1) / 2) * rect.height * 1.05
        color = ui.theme.gold if index < earned else blend(ui.theme.panel, ui.theme.disabled, 0.5)
        draw_star(ui, x, rect.centre_y, rect.height / 2, color)
