"""Everything that the main screen leaves out."""

from __future__ import annotations

from functools import partial

from game.app.application import Application
from game.scene.navigation import Dialog, Navigator, Routes
from game.scene.ui.rect import Stack
from game.scene.ui.theme import ROW
from game.scene.ui.widgets import Button, Keys, Ui

_SWITCHES = {"high_contrast": "High contrast", "reduced_motion": "Reduced motion", "muted": "Mute"}
_GRAPHICS = {"auto": "Auto", "low": "Low", "high": "High"}


class MenuDialog(Dialog):
    title = "Menu"
    width = 620
    height = 528

    def __init__(self, app: Application, navigator: Navigator, routes: Routes) -> None:
        self._app, self._navigator, self._routes = app, navigator, routes

    def keys(self) -> Keys:
        return self._routes.shortcuts()

    def draw(self, ui: Ui, stack: Stack) -> None:
        games, looks = (Stack(column) for column in stack.rest.columns(2, 26))
        self._draw_buttons(ui, games, "Games", self._game_buttons())
        self._draw_looks(ui, looks)
        looks.row(7)
        self._draw_buttons(ui, looks, "Coach", [Button("aids", "Help for each player", self._routes.aids)])
        ui.button(looks.last_row(ROW), Button("quit", "Quit", self._navigator.quit, tip="Your game is kept (Ctrl+Q)"))

    def _game_buttons(self) -> list[Button]:
        routes, snapshot = self._routes, self._app.controller.snapshot()
        can_resign = snapshot.resigner and snapshot.played_here
        return [
            Button("review", "Review game", routes.review if snapshot.moves else None, tip="V"),
            Button("library", "Library", routes.library, tip="Your earlier games (Ctrl+L)"),
            Button("open", "Open…", routes.open, tip="Ctrl+O"),
            Button("save", "Save As…", routes.save, tip="Ctrl+S"),
            Button("copy", "Copy game", routes.copy_game, tip="Ctrl+C; with Shift, only the position"),
            Button("paste", "Paste game", routes.paste, tip="Ctrl+V"),
            Button("edit", "Edit position", routes.edit, tip="E"),
            Button("resign", "Resign", self._resign if can_resign else None, tip="Undo takes it back"),
        ]

    def _resign(self) -> None:
        self._app.controller.resign()
        self._navigator.close_dialog()

    def _draw_buttons(self, ui: Ui, stack: Stack, caption: str, buttons: list[Button]) -> None:
        ui.caption(stack, caption)
        for button in buttons:
            ui.button(stack.row(ROW + 2), button)

    def _draw_looks(self, ui: Ui, stack: Stack) -> None:
        app = self._app
        ui.caption(stack, "Looks and sound")
        for name, text in _SWITCHES.items():
            on = getattr(app.preferences, name)
            ui.switch(stack.row(ROW + 2), name, text, on, partial(app.prefer, **{name: not on}))
        stack.row(15)
        ui.caption(stack, "Graphics")
        ui.choices(
            stack.row(ROW + 2),
            "graphics",
            _GRAPHICS,
            app.preferences.graphics,
            lambda value: app.prefer(graphics=value),
        )
