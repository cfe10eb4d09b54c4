"""Builds the window and runs it."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import closing
from typing import TYPE_CHECKING

from game.app.application import Application
from game.app.launch import Launch
from game.gameplay.narrator import Narrator
from game.jobs.runner import JobRunner, ProcessRunner
from game.scene.platform import host
from game.storage.preferences import Preferences

if TYPE_CHECKING:
    from game.scene.window import GameWindow


def build_window(launch: Launch, runner: JobRunner, size: tuple[int, int] | None = None) -> GameWindow:
    ursina_app = host.open_window(size or Preferences.load().window)
    from game.scene.window import GameWindow  # it imports ursina, which the host must set up first

    return GameWindow(ursina_app, Application(launch, runner, remembers=True))


def run_window(launch: Launch, mirror: Callable[[str], object] | None) -> None:
    """Play until the window closes. `mirror` gets the game as lines of text."""
    with ProcessRunner() as runner, closing(build_window(launch, runner)) as window:
        if mirror:
            narrator, controller = Narrator(), window.app.controller
            window.ticked.connect(lambda: [mirror(line) for line in narrator.tell(controller.snapshot())])
        window.run()
