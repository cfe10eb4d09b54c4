"""What all screens and dialogs share, and which of them is showing."""

from __future__ import annotations

import time
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from game.coach.jobs import Reviewer
from game.controller import Controller, Pace
from game.gameplay.picture import Picture
from game.gameplay.settings import Settings
from game.jobs.runner import JobRunner
from game.records.record import Record
from game.scene.board.board_view import MOVE_SECONDS
from game.scene.ui.layout import Layout
from game.scene.ui.rect import Stack
from game.scene.ui.widgets import Action, Ui
from game.storage.autosave import Autosave
from game.storage.preferences import Preferences
from game.storage.progress import Progress
from game.support.folders import reason_for

Keys = Mapping[str, Action | None]


class Screen(ABC):
    """A use of the board, with its panels."""

    @abstractmethod
    def game(self) -> Record:
        """The game up to the position that is shown."""

    @abstractmethod
    def picture(self) -> Picture: ...

    @abstractmethod
    def draw(self, ui: Ui, layout: Layout) -> None: ...

    @abstractmethod
    def click(self, square: int) -> None:
        """Act on a tile. Raises IllegalMoveError to refuse it."""

    def keys(self) -> Keys:
        """The keys that the screen takes just now."""
        return {}

    def update(self, elapsed: float) -> object:
        """Move on, and return anything that compares unequal when the screen's look has changed."""
        return None

    def use_cursor(self) -> None:  # noqa: B027
        """The keyboard's cursor has been moved, so the arrows should go on moving it."""

    def leave(self) -> None:  # noqa: B027
        """Stop any work that only this screen needs."""


class Dialog(ABC):
    title = ""
    width = 520.0
    height = 420.0

    def __init__(self, stage: Stage) -> None:
        self.stage = stage

    @abstractmethod
    def draw(self, ui: Ui, stack: Stack) -> None: ...

    def keys(self) -> Keys:
        return {}

    def type(self, text: str) -> None:  # noqa: B027
        """Take typed text."""

    def update(self) -> object:
        """As `Screen.update`."""
        return None

    def leave(self) -> None:  # noqa: B027
        """As `Screen.leave`."""


@dataclass
class Stage:
    controller: Controller
    runner: JobRunner
    settings: Settings
    preferences: Preferences
    software_renderer: bool
    now: float = field(default_factory=time.perf_counter)
    folder: Path | None = None  # where a file dialog last looked
    toast: str = ""
    toast_ends: float = 0.0
    warnings: list[str] = field(default_factory=list)
    dialog: Dialog | None = None
    screens: list[Screen] = field(default_factory=list)  # the game itself lies at the bottom
    running: bool = True
    analysing: bool = False
    reviewer: Reviewer | None = None  # the last review, kept so that going back to it costs nothing

    def __post_init__(self) -> None:
        self.autosave = Autosave(self.controller, self.warn)
        self.progress = Progress(self.warn)
        self.autosave.on_finish.append(self.progress.add_game)
        self.configured_players = (self.settings.black, self.settings.white)  # may name other programs
        self.set_pace()

    @property
    def screen(self) -> Screen:
        return self.screens[-1]

    @property
    def fine_graphics(self) -> bool:
        return {"low": False, "high": True}.get(self.preferences.graphics, not self.software_renderer)

    def say(self, message: str) -> None:
        """Show a message for as long as it takes to read."""
        self.toast, self.toast_ends = message, self.now + 1.6 + len(message) / 22

    def warn(self, message: str) -> None:
        """Show a message until it is dismissed."""
        if message not in self.warnings:
            self.warnings.append(message)

    def open(self, dialog: Dialog) -> None:
        self.close_dialog()
        self.dialog = dialog

    def close_dialog(self) -> None:
        if self.dialog:
            self.dialog.leave()
        self.dialog = None

    def show(self, screen: Screen) -> None:
        """Put a screen over the current one, until `go_back`."""
        self.screen.leave()
        self.screens.append(screen)
        self.close_dialog()

    def go_back(self) -> None:
        if len(self.screens) > 1:
            self.screens.pop().leave()

    def go_home(self) -> None:
        while len(self.screens) > 1:
            self.go_back()
        self.close_dialog()

    def new_game(self, settings: Settings) -> None:
        self.settings = settings
        self.set_pace()
        self.controller.new_game(settings.setup())
        self.go_home()

    def set_pace(self) -> None:
        turning = 0.1 if self.preferences.reduced_motion else MOVE_SECONDS
        self.controller.pace = Pace(turning, 0.9 - turning, 1.0 - turning, self.settings.pass_time)

    def prefer(self, name: str, value: object) -> None:
        """Change a preference, and remember it."""
        setattr(self.preferences, name, value)
        self.set_pace()
        try:
            self.preferences.save()
        except OSError as error:
            self.say(f"This choice holds until you quit, but cannot be saved: {reason_for(error)}.")

    def toggle(self, name: str) -> None:
        self.prefer(name, not getattr(self.preferences, name))

    def quit(self) -> None:
        self.running = False
