"""Everything that the main screen leaves out."""

from functools import partial

from game.app.game_board import GameBoard
from game.app.live_coach import LiveCoach
from game.app.play import Play
from game.scene.navigation import Dialog, Routes, shortcuts
from game.scene.panels.sides import name_of
from game.scene.ui import Action, Button, Keys, Stack, Ui
from game.scene.ui.cards import button_row
from game.scene.ui.theme import ROW, SMALL
from game.tile import Color


class MenuDialog(Dialog):
    title = "Menu"
    width = 620
    height = 540

    def __init__(self, board: GameBoard, coach: LiveCoach, routes: Routes) -> None:
        self._board = board
        self._coach = coach
        self._routes = routes
        self._is_asking = False  # whether to resign, since a result is for good

    def keys(self) -> Keys:
        return shortcuts(self._routes)

    def draw(self, ui: Ui, stack: Stack) -> None:
        if self._is_asking and isinstance(play := self._board, Play) and (loser := play.controller.resigner):
            ui.paragraph(stack, f"{name_of(play, loser.opponent)} will win, and that cannot be taken back.")
            keep = Button("keep-playing", "Keep playing", self._routes["close"], style="primary")
            resign = Button("confirm", "Resign", partial(self._close_and, play.resign))
            button_row(ui, stack.last_row(ROW + 4), [keep, resign])
            return
        left, right = (Stack(column) for column in stack.rest.columns(2, 26))
        routes = self._routes
        self._draw_buttons(ui, left, "This game", self._game_buttons())
        open_file = Button("open", "Open…", routes["open"], tip="Ctrl+O")
        save_as = Button("save", "Save As…", routes["save"], tip="Ctrl+S")
        self._draw_buttons(ui, left, "Files", [open_file, save_as])
        general = [
            Button("library", "Your games", routes["library"], tip="Earlier games and studies (Ctrl+L)"),
            Button("study", "Study room", routes["study"], tip="Tournament games, openings and drills (X)"),
            Button("progress", "Your progress", routes["progress"]),
            Button("people", "Players and their help", routes["people"]),
            Button("settings", "Looks and sound", routes["settings"]),
            Button("help", "How to play", routes["help"], tip="Rules and keys (F1)"),
        ]
        self._draw_buttons(ui, right, "Othello 3D", general)
        ui.button(right.last_row(ROW + 2, gap=2), Button("quit", "Quit", routes["quit"], tip="Ctrl+Q"))
        is_saved = self._board.document.store.is_saved
        text = "Your game is kept for next time." if is_saved else "Your latest changes are not saved yet."
        ui.label(right.last_row(22), text, SMALL, ui.theme.quiet, "centre")

    def _game_buttons(self) -> list[Button]:
        routes = self._routes
        board = self._board
        resign = None
        if isinstance(board, Play) and (loser := board.controller.resigner):
            resign = partial(self._ask, board, loser)
        analyse = partial(self._close_and, self._coach.toggle_analysis)
        return [
            Button("review", "Review game", routes["review"] if board.line[1:] else None, tip="V"),
            Button("analysis", "Analysis", analyse, tip="A value for every move (A)"),
            Button("copy", "Copy game", routes["copy"], tip="Ctrl+C; with Shift, only the position"),
            Button("paste", "Paste game", routes["paste"], tip="Ctrl+V"),
            Button("edit", "Edit position", routes["edit"], tip="E"),
            Button("resign", "Resign…", resign),
        ]

    def _ask(self, play: Play, loser: Color) -> None:
        self._is_asking = True
        self.title = f"{name_of(play, loser)}, do you resign?" if play.controller.humans[1:] else "Do you resign?"
        self.width, self.height = 480, 190

    def _close_and(self, action: Action) -> None:
        self._routes["close"]()
        action()

    def _draw_buttons(self, ui: Ui, stack: Stack, caption: str, buttons: list[Button]) -> None:
        ui.caption(stack, caption)
        for button in buttons:
            ui.button(stack.row(ROW + 2), button)
        stack.row(2)
