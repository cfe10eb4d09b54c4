"""Screens and dialogs, and which of them are showing."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Literal, Protocol

from game.coach.review.verdicts import Review
from game.gameplay.picture import Picture
from game.practice.lessons import Lesson
from game.practice.puzzles import Puzzle
from game.records.record import Record
from game.scene.ui.frame import Frame
from game.scene.ui.layout import Layout
from game.scene.ui.rect import Stack
from game.scene.ui.text_field import TextField
from game.scene.ui.widgets import Action, Keys, Ui

StudyTool = Literal[
    "room", "tools", "filter", "add", "starts", "openings", "repertoire", "play", "endgames", "guess", "picture"
]


class Layer:
    """What screens and dialogs have in common."""

    @property
    def field(self) -> TextField | None:
        """The one that has the keyboard."""
        return None

    def keys(self) -> Keys:
        """The keys that it takes just now."""
        return {}

    def leave(self) -> None:
        """Stop any work that only it needs."""


class Screen(Layer, ABC):
    """A use of the board, with its panels."""

    @abstractmethod
    def game(self) -> Record:
        """The line up to the position that is shown."""

    @abstractmethod
    def picture(self) -> Picture: ...

    @abstractmethod
    def draw(self, ui: Ui, layout: Layout) -> None: ...

    @abstractmethod
    def click(self, square: int) -> None:
        """Act on a tile. Raises IllegalMoveError to refuse it."""

    def update(self, elapsed: float, covered: bool) -> bool:
        """Move on, and say whether there is news to draw. `covered` means that a dialog is open."""
        return False

    def use_cursor(self) -> None:
        """The keyboard's cursor has been moved, so the arrows should go on moving it."""


class Dialog(Layer, ABC):
    title = ""
    width = 520.0
    height = 420.0
    lies_aside = False  # in the sidebar, so that the board can be seen

    @abstractmethod
    def draw(self, ui: Ui, stack: Stack) -> None: ...

    def update(self) -> bool:
        """As `Screen.update`."""
        return False


class Navigator:
    def __init__(self, frame: Frame) -> None:
        self.dialog: Dialog | None = None
        self.running = True
        self._frame = frame
        self._screens: list[Screen] = []  # the game itself lies at the bottom

    @property
    def screen(self) -> Screen:
        return self._screens[-1]

    @property
    def is_home(self) -> bool:
        return len(self._screens) == 1

    def open(self, dialog: Dialog) -> None:
        self.close_dialog()
        self.dialog = dialog

    def close_dialog(self) -> None:
        dialog, self.dialog = self.dialog, None
        if dialog:
            dialog.leave()
        self._frame.invalidate()

    def show(self, screen: Screen) -> None:
        """Put a screen over the current one, until `go_back`."""
        if self._screens:
            self.screen.leave()
        self._screens.append(screen)
        self.close_dialog()

    def go_back(self) -> None:
        if len(self._screens) > 1:
            self._screens.pop().leave()
            self._frame.invalidate()

    def go_home(self) -> None:
        while len(self._screens) > 1:
            self.go_back()
        self.close_dialog()

    def quit(self) -> None:
        self.running = False


class Routes(Protocol):
    """The ways to the other screens and dialogs, so that none has to know how another is made."""

    def shortcuts(self) -> Keys:
        """The keys for these routes."""

    def new_game(self, opponent: str = "") -> None: ...
    def menu(self) -> None: ...
    def help(self) -> None: ...
    def people(self, done: Action | None = None) -> None: ...
    def settings(self) -> None: ...
    def toggle_analysis(self) -> None: ...
    def learn(self) -> None: ...
    def lesson(self, lesson: Lesson, follows: bool = False) -> None: ...
    def themes(self) -> None: ...
    def next_puzzles(self, theme: str = "") -> None: ...
    def puzzles(self, title: str, puzzles: Sequence[Puzzle], plain: bool | None = None) -> None: ...
    def study(self, tool: StudyTool = "room") -> None: ...
    def study_game(self, game: Record) -> None: ...
    def progress(self) -> None: ...
    def review(self) -> None: ...
    def save_review(self, review: Review, plain: bool) -> None: ...
    def edit(self) -> None: ...
    def library(self) -> None: ...
    def open(self) -> None: ...
    def save(self) -> None: ...
    def copy_game(self) -> None: ...
    def paste(self) -> None: ...
