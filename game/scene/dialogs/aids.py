"""The help that each player gets. It is remembered from one launch to the next."""

from __future__ import annotations

from functools import partial

from game.app.application import Application
from game.gameplay.aids import Aid
from game.scene.navigation import Dialog
from game.scene.ui.rect import Rect, Stack
from game.scene.ui.theme import ROW, SMALL
from game.scene.ui.widgets import Ui
from game.tile import Color

_LABELS = {
    Aid.LEGAL: "Show legal moves",
    Aid.FLIPS: "Preview the flips",
    Aid.HINTS: "Hints and analysis",
    Aid.UNDO: "Undo",
    Aid.WARNING: "Warn before a blunder",
}


def draw_side_heading(ui: Ui, stack: Stack, color: Color) -> None:
    spot, heading = stack.row(26).cut_left(22)
    ui.disc(spot.centre_x, spot.centre_y, 11, color)
    ui.label(heading, color.label, bold=True)


def draw_aids(ui: Ui, rect: Rect, app: Application) -> None:
    preferences = app.preferences
    for color, column in zip(Color, map(Stack, rect.columns(2, 28)), strict=True):
        draw_side_heading(ui, column, color)
        for aid, text in _LABELS.items():
            toggle = partial(app.prefer, aids=preferences.aids_after_toggling(color, aid))
            ui.switch(column.row(ROW, gap=2), f"{color.id}:{aid.value}", text, preferences.has_aid(color, aid), toggle)


class AidsDialog(Dialog):
    title = "Help for each player"
    width = 680
    height = 376

    def __init__(self, app: Application) -> None:
        self._app = app

    def draw(self, ui: Ui, stack: Stack) -> None:
        ui.label(stack.last_row(24), "New Game can also give a player up to four corners.", SMALL, ui.theme.quiet)
        draw_aids(ui, stack.rest, self._app)
