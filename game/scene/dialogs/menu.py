"""Everything that the main screen leaves out."""

from __future__ import annotations

from functools import partial

from game.scene.rect import Stack
from game.scene.stage import Dialog
from game.scene.theme import ROW
from game.scene.widgets import Ui

_SWITCHES = {"high_contrast": "High contrast", "reduced_motion": "Reduced motion", "muted": "Mute"}


class MenuDialog(Dialog):
    title = "Menu"
    width = 420
    height = 400

    def draw(self, ui: Ui, stack: Stack) -> None:
        self._draw_looks(ui, stack)
        ui.button(stack.last_row(ROW), "Quit", self.stage.quit)

    def _draw_looks(self, ui: Ui, stack: Stack) -> None:
        stage = self.stage
        ui.caption(stack, "Looks and sound")
        for name, text in _SWITCHES.items():
            ui.switch(stack.row(ROW, gap=6), text, getattr(stage.preferences, name), partial(stage.toggle, name))
        stack.row(4)
        ui.caption(stack, "Graphics")
        qualities = {"auto": "Auto", "low": "Low", "high": "High"}
        ui.choices(stack.row(ROW), "Graphics", qualities, stage.preferences.graphics, partial(stage.prefer, "graphics"))
