"""Times the real window while a player's games are reviewed behind it. Give it an empty OTHELLO3D_HOME.

python -m tools.survey_pace FILE PLAYER GAMES
"""

import sys
import time
from pathlib import Path
from statistics import median

from game.app.launch import Launch
from game.app.surveys import SurveyRoom
from game.gameplay.settings import Settings
from game.jobs.runner import InlineRunner
from game.opponents.roster import HUMAN
from game.scene.bench import flip_rate
from game.scene.launch import build_window
from game.scene.platform.desktop import DEFAULT_SIZE
from game.scene.window import GameWindow
from game.study.players_games import FileShelf

_SECONDS_BETWEEN_SAMPLES = 120
_IDLE_SAMPLES = 3


def _watch(window: GameWindow, room: SurveyRoom, seconds: float) -> list[float]:
    """With the charts on the screen. Returns how long each tick took that drew a frame."""
    window.app.surveys.show(room)
    end = time.perf_counter() + seconds
    ticks = []
    while room.is_running and (started := time.perf_counter()) < end:
        frames = window.frames
        window.tick()
        if window.frames > frames:
            ticks.append(time.perf_counter() - started)
        window.wait()
    return ticks


def main() -> None:
    file, player, games = sys.argv[1:]
    window = build_window(Launch(Settings(white=HUMAN)), InlineRunner(), DEFAULT_SIZE)
    window.app.preferences.change(muted=True)
    window.app.people.profiles.claim_name(window.app.people.current, player, is_theirs=True)
    idle = [flip_rate(window, "low") for _ in range(_IDLE_SAMPLES)]
    for run in ("first", "second"):
        started = time.perf_counter()
        room = window.app.surveys.of_player(player, FileShelf(Path(file)), int(games))
        busy = []
        ticks = _watch(window, room, _SECONDS_BETWEEN_SAMPLES)
        while room.is_running:
            busy.append(flip_rate(window, "low"))
            ticks += _watch(window, room, _SECONDS_BETWEEN_SAMPLES)
        print(f"The {run} time: {room.status} It took {time.perf_counter() - started:.0f} s.")
        print(f"  A frame of the charts: median {1000 * median(ticks):.0f} ms, longest {1000 * max(ticks):.0f} ms")
        print("  Flips meanwhile, in frames a second:", *map(round, busy), flush=True)
    idle += [flip_rate(window, "low") for _ in range(_IDLE_SAMPLES)]
    print("Flips before and after:", *map(round, idle))
    window.close()


if __name__ == "__main__":
    main()
