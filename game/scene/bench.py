"""Times the real window. It runs as a process of its own, so that start-up counts, and prints its figures as JSON."""

from __future__ import annotations

import json
import sys
import time
from random import Random
from typing import TYPE_CHECKING

from game.app.launch import Launch
from game.app.search_room import SPEEDS
from game.gameplay.settings import Settings
from game.jobs.runner import InlineRunner
from game.opponents.roster import HUMAN
from game.opponents.trace.tree import Plan
from game.scene.launch import build_window
from game.scene.platform.desktop import DEFAULT_SIZE
from game.support.errors import OthelloError

if TYPE_CHECKING:
    from game.scene.window import GameWindow

_DISCS_BEFORE, _MOVES_TIMED = 36, 6
_SEARCH_SECONDS = 3.0
_SETTLING_SECONDS, _RESTING_SECONDS = 4.0, 10.0  # the faces go calm; the window repaints once


def _play(window: GameWindow, random: Random) -> None:
    play = window.app.matchmaker.play
    play.make_move(random.choice(play.position.find_selectable_tiles()))


def _run_for(window: GameWindow, seconds: float) -> None:
    end = time.perf_counter() + seconds
    while time.perf_counter() < end:
        window.tick()
        window.wait()


def flip_rate(window: GameWindow, graphics: str) -> float:
    """Frames a second while discs turn on a well-filled board."""
    random = Random(1)
    window.app.preferences.change(graphics=graphics)
    window.app.matchmaker.play_again()
    for _ in range(_DISCS_BEFORE):
        _play(window, random)
    _run_for(window, 1.0)
    frames = window.frames
    started = time.perf_counter()
    for _ in range(_MOVES_TIMED):
        _play(window, random)
        window.tick()
        while window.board.moving:
            window.wait()
            window.tick()
    return (window.frames - frames) / (time.perf_counter() - started)


def _search_rate(window: GameWindow) -> float:
    """Frames a second while a search of depth 4 plays at its fastest, so that each frame shows a new step."""
    room = window.app.lab.watch(window.app.matchmaker.play)
    room.choose_plan(Plan(4, prunes=False))
    _run_for(window, 1.0)
    room.speed = SPEEDS[-1]
    room.play_or_pause()
    frames = window.frames
    _run_for(window, _SEARCH_SECONDS)
    window.app.rooms.leave()
    return (window.frames - frames) / _SEARCH_SECONDS


def main() -> None:
    def report(name: str, value: float, unit: str) -> None:
        print(json.dumps([name, value, unit]), flush=True)

    try:
        window = build_window(Launch(Settings(white=HUMAN)), InlineRunner(), DEFAULT_SIZE)
    except OthelloError as error:
        sys.exit(str(error).splitlines()[0])
    window.app.preferences.change(muted=True)
    window.tick()
    report("first frame", time.time() - float(sys.argv[1]), "s")
    for graphics in ("high", "low"):
        report(f"flips, {graphics} graphics", flip_rate(window, graphics), "frames/s")
    report("search view, low graphics", _search_rate(window), "frames/s")
    _run_for(window, _SETTLING_SECONDS)
    started = time.process_time()
    _run_for(window, _RESTING_SECONDS)
    report("window at rest", 100 * (time.process_time() - started) / _RESTING_SECONDS, "% of a core")
