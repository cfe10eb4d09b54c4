"""Makes the study room's dialogs and its kinds of practice."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.app.application import Application
from game.app.study_room import StudyRoom
from game.gameplay.start_list import add_start_list
from game.practice.endgames import EndgameAttempt
from game.practice.guessing import GuessAttempt
from game.records.record import Record
from game.scene.dialogs.files import PickDialog, SaveOneDialog
from game.scene.dialogs.new_game import NewGameDialog
from game.scene.dialogs.openings import OpeningsDialog, RepertoireDialog
from game.scene.dialogs.study_tools import EndgamesDialog, FilterDialog, ToolsDialog
from game.scene.navigation import Navigator, Routes, StudyTool
from game.scene.panels.sides import sides_of
from game.scene.screens.exercise import Series
from game.scene.sharing import Sharing
from game.scene.ui.widgets import Action, Button
from game.study.diagram import diagram_png
from game.support.errors import OthelloError
from game.support.text import counted
from game.tile import Color

_DRILL_LINES = 10
_WTHOR = "Game files, zip files or a folder. Over 125,000 games are free at ffothello.org (WTHOR)."


class StudyRouter:
    def __init__(
        self,
        app: Application,
        room: StudyRoom,
        navigator: Navigator,
        routes: Routes,
        sharing: Sharing,
        practise: Callable[[Series, bool], object],
    ) -> None:
        self._app, self._room, self._navigator, self._routes = app, room, navigator, routes
        self._sharing, self._practise = sharing, practise

    def open(self, tool: StudyTool) -> None:
        app, room, navigator, show = self._app, self._room, self._navigator, self._navigator.open
        tools: dict[StudyTool, Action] = {
            "room": self._enter,
            "tools": lambda: show(ToolsDialog(app, room, navigator, self._routes)),
            "filter": lambda: show(FilterDialog(room, navigator.close_dialog)),
            "add": lambda: self._pick("Add games", _WTHOR, room.add_games, takes_folders=True),
            "starts": lambda: self._pick(
                "Add a list of random starts",
                "One opening on each line, such as XOT's list from berg.earthlingz.de/xot.",
                self._add_starts,
            ),
            "openings": lambda: show(OpeningsDialog(self._study, self._play_from)),
            "repertoire": lambda: show(RepertoireDialog(room, navigator, self._drill, self._import_repertoire)),
            "play": lambda: self._play_from(app.controller.line()),
            "endgames": lambda: show(EndgamesDialog(room.has_games, self._endgame)),
            "guess": self._guess,
            "picture": self._save_picture,
        }
        tools[tool]()

    def _enter(self) -> None:
        self._room.enter()
        self._navigator.go_home()

    def _pick(self, title: str, remark: str, take: Callable[[Path], object], takes_folders: bool = False) -> None:
        def accept(path: Path) -> None:
            dialog = self._navigator.dialog
            take(path)
            if self._navigator.dialog is dialog:
                self._navigator.close_dialog()

        self._navigator.open(PickDialog(self._sharing, title, remark, accept, takes_folders))

    def _add_starts(self, path: Path) -> None:
        kept, skipped = add_start_list(path)
        left_out = f" Left out {skipped:,} that could not be used." if skipped else ""
        self._app.said.emit(f"Added {counted(kept, 'opening')}.{left_out} Choose My list in New Game, under More.")

    def _study(self, game: Record) -> None:
        self._room.open_game(game, len(game.moves))
        self._navigator.go_home()

    def _play_from(self, game: Record) -> None:
        if game.position.is_over():
            raise OthelloError("The game is over here. Step back to an earlier move")
        self._navigator.open(NewGameDialog(self._app, self._navigator, self._routes, start=game))

    def _import_repertoire(self, color: Color) -> None:
        def take(path: Path) -> None:
            self._room.import_repertoire(color, path)
            self.open("repertoire")

        self._pick(
            f"Import a repertoire for {color.label}", "Every line of every game in the file, with its variations.", take
        )

    def _drill(self, color: Color) -> None:
        drill = self._room.drill(color)
        count = min(_DRILL_LINES, len(drill.repertoire.lines) + len(drill.weak_lines()))
        self._practise(Series(f"Drill with {color.label}", [drill.next_line] * count), False)

    def _endgame(self, empties: int, from_database: bool) -> None:
        games, seed = self._room.endgame_sources(from_database)
        attempt = partial(EndgameAttempt, empties, games, seed, self._app.runner)
        another = Button("another", "Another", partial(self._endgame, empties, from_database), style="primary")
        self._practise(Series("Endgame", [attempt], another), True)

    def _guess(self) -> None:
        game, ply = self._room.game_to_guess()
        attempt, sides = partial(GuessAttempt, game, ply, self._app.runner), sides_of(game, self._app.people.profiles)
        self._practise(Series("Guess the move", [attempt], sides=sides), False)

    def _save_picture(self) -> None:
        picture = partial(diagram_png, self._app.controller.line(), self._app.preferences.move_numbers)
        remark = "A .png diagram of the board; while the discs show move numbers, a tournament transcript."
        self._navigator.open(SaveOneDialog(self._sharing, "Save as a picture", "diagram.png", remark, picture))
