"""Everything that the main screen leaves out."""

from __future__ import annotations

from game.app.application import Application
from game.scene.navigation import Dialog, Navigator, Routes
from game.scene.ui.rect import Stack
from game.scene.ui.theme import ROW, SMALL
from game.scene.ui.widgets import Button, Keys, Ui


class MenuDialog(Dialog):
    title = "Menu"
    width = 620
    height = 540

    def __init__(self, app: Application, navigator: Navigator, routes: Routes) -> None:
        self._app, self._navigator, self._routes = app, navigator, routes

    def keys(self) -> Keys:
        return self._routes.shortcuts()

    def draw(self, ui: Ui, stack: Stack) -> None:
        left, right = (Stack(column) for column in stack.rest.columns(2, 26))
        routes = self._routes
        self._draw_buttons(ui, left, "This game", self._game_buttons())
        self._draw_buttons(
            ui,
            left,
            "Files",
            [Button("open", "Open…", routes.open, tip="Ctrl+O"), Button("save", "Save As…", routes.save, tip="Ctrl+S")],
        )
        general = [
            Button("library", "Your games", routes.library, tip="The library of earlier games (Ctrl+L)"),
            Button("study", "Study room", routes.study, tip="Tournament games, openings and drills (X)"),
            Button("progress", "Your progress", routes.progress),
            Button("people", "Players and their help", routes.people),
            Button("settings", "Looks and sound", routes.settings),
            Button("help", "How to play", routes.help, tip="Rules and keys (F1)"),
        ]
        self._draw_buttons(ui, right, "Othello 3D", general)
        ui.button(right.last_row(ROW + 2, gap=2), Button("quit", "Quit", self._navigator.quit, tip="Ctrl+Q"))
        ui.label(right.last_row(22), "Your game is kept for next time.", SMALL, ui.theme.quiet, "centre")

    def _game_buttons(self) -> list[Button]:
        routes, snapshot = self._routes, self._app.controller.snapshot()
        can_resign = snapshot.resigner and snapshot.played_here
        return [
            Button("review", "Review game", routes.review if snapshot.moves else None, tip="V"),
            Button("analysis", "Analysis", routes.toggle_analysis, tip="A value for every move (A)"),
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
        stack.row(2)
