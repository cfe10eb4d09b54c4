"""Everything that the main screen leaves out, with what is most wanted first."""

from game.app.friends import Friends
from game.app.game_board import GameBoard
from game.app.live_coach import LiveCoach
from game.app.play import Play
from game.scene.navigation import Dialog, Route, Routes, shortcuts
from game.scene.panels.sides import name_of
from game.scene.ui import Action, Button, Keys, Stack, Ui
from game.scene.ui.cards import draw_entry
from game.scene.ui.theme import ROW, SMALL
from game.support.text import counted

_FOREMOST: dict[Route, tuple[str, str, str]] = {
    "learn": ("Learn", "learn", "Lessons and puzzles (K)"),
    "help": ("How to play", "help", "F1"),
    "progress": ("Your progress", "star", ""),
    "people": ("Players", "person", ""),
    "library": ("Your games", "folder", "Ctrl+L"),
    "settings": ("Settings", "sliders", ""),
}
_HELPS = ("review", "analysis", "search")


class MenuDialog(Dialog):
    title = "Menu"
    width = 600

    def __init__(self, board: GameBoard, coach: LiveCoach, friends: Friends, routes: Routes) -> None:
        self._board = board
        self._coach = coach
        self._friends = friends
        self._routes = routes

    def keys(self) -> Keys:
        return shortcuts(self._routes)

    def _to(self, route: Route, text: str, tip: str = "") -> Button:
        return Button(route, text, self._routes[route], tip=tip)

    def draw(self, ui: Ui, stack: Stack) -> None:
        board = self._board
        for cell, (route, (text, icon, tip)) in zip(stack.grid(6, 150, 62), _FOREMOST.items(), strict=True):
            ui.button(
                cell, self._to(route, text, tip)._replace(icon=icon, style="chosen" if route == "learn" else "normal")
            )
        if games := self._friends.games:
            draw_entry(ui, stack, self._to("friends", "Friends far away"), counted(len(games), "game"))
        analysis = "Stop analysis" if self._coach.analysis_is_on else "Analysis"
        can_resign = isinstance(board, Play) and board.controller.resigner
        groups = {
            "This game": [
                Button("review", "Review", self._routes["review"] if board.line[1:] else None, tip="V"),
                Button("analysis", analysis, self._analyse, tip="A value for every move (A)"),
                Button("resign", "Resign…", self._routes["resign"] if can_resign else None),
            ],
            "For club players": [
                self._to("study", "Study room", "X"),
                self._to("enter-game", "Enter a game", "One that you played elsewhere"),
                self._to("survey", "Review many…", "All the games of a player: you, or an opponent"),
                self._to("edit", "Edit position", "E"),
            ],
            "AI lab": [
                self._to("search", "Watch an AI think", "Its search of this position, step by step (I)"),
                self._to("write-bot", "Write a bot…"),
                self._to("tournament", "Tournament…"),
            ],
            "Files": [
                self._to("open", "Open…", "Ctrl+O"),
                self._to("save", "Save As…", "Ctrl+S"),
                self._to("copy", "Copy", "Ctrl+C; with Shift, only the position"),
                self._to("paste", "Paste", "Ctrl+V"),
            ],
        }
        for caption, buttons in groups.items():
            if board.why_no_help:
                buttons = [at._replace(action=None, tip=board.why_no_help) if at.id in _HELPS else at for at in buttons]
            stack.row(0, gap=4)
            ui.caption(stack, caption)
            ui.buttons(stack, buttons, ROW - 4)
        stack.row(0)
        leave, remark = stack.row(ROW).cut_right(110)
        ui.button(leave, self._to("quit", "Quit", "Ctrl+Q"))
        is_saved = board.document.store.is_saved
        text = "Your game is kept for next time." if is_saved else "Your latest changes are not saved yet."
        if is_saved and not self._friends.office.is_all_sent:
            ui.label(remark, "Not everything has been sent to your friend yet.", SMALL, ui.theme.warning)
        else:
            ui.label(remark, text, SMALL, ui.theme.quiet)

    def _analyse(self) -> None:
        self._routes["close"]()
        self._coach.toggle_analysis()


class ResignDialog(Dialog):
    """It asks, since a result is for good."""

    width = 460

    def __init__(self, play: Play, close: Action) -> None:
        loser = play.controller.resigner
        assert loser is not None
        name = name_of(play, loser)
        self.title = "Resign"
        question = "Do you resign?" if name == "You" else f"{name}, do you resign?"
        self._text = f"{question} {name_of(play, loser.opponent)} will win, and that cannot be taken back."
        self._play = play
        self._close = close

    def draw(self, ui: Ui, stack: Stack) -> None:
        ui.paragraph(stack, self._text)

    def buttons(self) -> list[Button]:
        return [
            Button("confirm", "Resign", self._resign),
            Button("keep-playing", "Keep playing", self._close, style="primary"),
        ]

    def _resign(self) -> None:
        self._close()
        self._play.resign()
