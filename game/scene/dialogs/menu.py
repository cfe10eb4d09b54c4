"""Everything that the main screen leaves out."""

from __future__ import annotations

from functools import partial

from game.scene import sharing
from game.scene.dialogs.aids import AidsDialog
from game.scene.dialogs.files import OpenDialog, SaveDialog
from game.scene.dialogs.learn import LearnDialog
from game.scene.screens.editor import EditorScreen
from game.scene.screens.review import open_review
from game.scene.stage import Dialog, Keys, Stage
from game.scene.ui.cards import Button
from game.scene.ui.rect import Stack
from game.scene.ui.theme import ROW
from game.scene.ui.widgets import Ui

_SWITCHES = {"high_contrast": "High contrast", "reduced_motion": "Reduced motion", "muted": "Mute"}


def file_keys(stage: Stage) -> Keys:
    return {
        "ctrl+o": lambda: stage.open(OpenDialog(stage)),
        "ctrl+s": lambda: stage.open(SaveDialog(stage)),
        "ctrl+l": partial(sharing.open_library, stage),
        "ctrl+c": partial(sharing.copy_game, stage),
        "ctrl+shift+c": partial(sharing.copy_position, stage),
        "ctrl+v": partial(sharing.paste, stage),
        "e": lambda: stage.show(EditorScreen(stage)),
    }


def coach_keys(stage: Stage) -> Keys:
    return {"v": partial(open_review, stage), "k": lambda: stage.open(LearnDialog(stage))}


class MenuDialog(Dialog):
    title = "Menu"
    width = 620
    height = 528

    def keys(self) -> Keys:
        return {**file_keys(self.stage), **coach_keys(self.stage)}

    def draw(self, ui: Ui, stack: Stack) -> None:
        games, looks = (Stack(column) for column in stack.rest.columns(2, 26))
        self._draw_buttons(ui, games, "Games", self._game_buttons())
        self._draw_looks(ui, looks)
        looks.row(7)
        aids = Button("Help for each player", lambda: self.stage.open(AidsDialog(self.stage)))
        self._draw_buttons(ui, looks, "Coach", [aids])
        ui.button(looks.last_row(ROW), "Quit", self.stage.quit, tip="Your game is kept (Ctrl+Q)")

    def _game_buttons(self) -> list[Button]:
        keys, snapshot = self.keys(), self.stage.controller.snapshot()
        can_resign = snapshot.humans and snapshot.played_here and snapshot.moves and not snapshot.result
        return [
            Button("Review game", keys["v"] if snapshot.moves else None, tip="V"),
            Button("Library", keys["ctrl+l"], tip="Your earlier games (Ctrl+L)"),
            Button("Open…", keys["ctrl+o"], tip="Ctrl+O"),
            Button("Save As…", keys["ctrl+s"], tip="Ctrl+S"),
            Button("Copy game", keys["ctrl+c"], tip="Ctrl+C; with Shift, only the position"),
            Button("Paste game", keys["ctrl+v"], tip="Ctrl+V"),
            Button("Edit position", keys["e"], tip="E"),
            Button("Resign", self._resign if can_resign else None, tip="Undo takes it back"),
        ]

    def _resign(self) -> None:
        snapshot = self.stage.controller.snapshot()
        self.stage.controller.resign(snapshot.position.turn if snapshot.mover.is_human else snapshot.humans[0])
        self.stage.close_dialog()

    def _draw_buttons(self, ui: Ui, stack: Stack, caption: str, buttons: list[Button]) -> None:
        ui.caption(stack, caption)
        for button in buttons:
            ui.button(stack.row(ROW + 2), *button)

    def _draw_looks(self, ui: Ui, stack: Stack) -> None:
        stage = self.stage
        ui.caption(stack, "Looks and sound")
        for name, text in _SWITCHES.items():
            ui.switch(stack.row(ROW + 2), text, getattr(stage.preferences, name), partial(stage.toggle, name))
        stack.row(15)
        ui.caption(stack, "Graphics")
        qualities = {"auto": "Auto", "low": "Low", "high": "High"}
        ui.choices(
            stack.row(ROW + 2), "Graphics", qualities, stage.preferences.graphics, partial(stage.prefer, "graphics")
        )
