"""Builds the window and runs it."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import closing
from typing import TYPE_CHECKING

from game.app.launch_options import Launch
from game.controller import Controller
from game.gameplay.narrator import Narrator
from game.jobs.runner import JobRunner, ProcessRunner
from game.scene.platform import host
from game.storage.preferences import Preferences

if TYPE_CHECKING:
    from game.scene.window import GameWindow


def build_window(launch: Launch, runner: JobRunner, size: tuple[int, int] | None = None) -> GameWindow:
    app = host.open_window(size)
    # These import ursina, which must not happen before the host has set it up.
    from game.scene import sharing
    from game.scene.screens.play import PlayScreen
    from game.scene.stage import Stage
    from game.scene.window import GameWindow

    controller = Controller(launch.settings.setup(), runner, seed=launch.seed)
    stage = Stage(controller, runner, launch.settings, Preferences.load(), host.renders_in_software(app))
    stage.folder = launch.file and launch.file.absolute().parent
    if launch.file and launch.remark:  # it holds many games
        sharing.open_file(stage, launch.file)
    else:
        launch.open_on(controller, stage.autosave, stage.say)
    stage.screens.append(PlayScreen(stage))
    window = GameWindow(app, stage)
    window.observers.append(stage.autosave.update)
    return window


def run_window(launch: Launch, mirror: Callable[[str], object] | None) -> None:
    """Play until the window closes. `mirror` gets the game as lines of text."""
    with ProcessRunner() as runner:
        window = build_window(launch, runner)
        if mirror:
            narrator, controller = Narrator(), window.stage.controller
            window.observers.append(lambda: [mirror(line) for line in narrator.tell(controller.snapshot())])
        with closing(window.stage.autosave):
            window.run()
