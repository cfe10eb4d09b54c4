"""Builds the window and runs it."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from game.controller import Controller
from game.narrator import Narrator
from game.preferences import Preferences
from game.scene import host
from game.settings import Settings
from game.thinker import ProcessThinker, Thinker

if TYPE_CHECKING:
    from game.scene.window import GameWindow


def build_window(
    settings: Settings, thinker: Thinker, seed: int | None, size: tuple[int, int] | None = None
) -> GameWindow:
    app = host.open_window(size)
    # These import ursina, which must not happen before the host has set it up.
    from game.scene.play_screen import PlayScreen
    from game.scene.stage import Stage
    from game.scene.window import GameWindow

    controller = Controller(settings.setup(), thinker, seed=seed)
    stage = Stage(controller, thinker, settings, Preferences.load(), host.renders_in_software(app))
    stage.set_pace()
    stage.screens.append(PlayScreen(stage))
    return GameWindow(app, stage)


def run_window(settings: Settings, seed: int | None, mirror: Callable[[str], object] | None) -> None:
    """Play until the window closes. `mirror` gets the game as lines of text."""
    with ProcessThinker() as thinker:
        window = build_window(settings, thinker, seed)
        if mirror:
            narrator, controller = Narrator(), window.stage.controller
            window.observers.append(lambda: [mirror(line) for line in narrator.tell(controller.snapshot())])
        window.run()
