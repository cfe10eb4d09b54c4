"""Times a friend's moves from a console to the real window, through three relays on this computer.

python -m tools.friend_pace
"""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, closing
from random import Random
from statistics import median

from game.app.launch import Launch
from game.controller import Status
from game.gameplay.settings import Settings
from game.jobs.runner import ProcessRunner
from game.scene.launch import build_window
from game.scene.window import GameWindow
from game.tile import square_name

_PORTS = (7781, 7782, 7783)
_THINKING_SECONDS = 2  # by then the window is at rest, when it ticks least often


def _start(stack: ExitStack, *arguments: str) -> "subprocess.Popen[bytes]":
    environment = os.environ | {"OTHELLO3D_HOME": stack.enter_context(tempfile.TemporaryDirectory())}
    command = [sys.executable, "-m", "game", *arguments]
    process = subprocess.Popen(command, env=environment, bufsize=0, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL)
    stack.enter_context(process)
    stack.callback(process.terminate)
    return process


def _run(window: GameWindow, seconds: float) -> None:
    end = time.perf_counter() + seconds
    while time.perf_counter() < end:
        window.wait()
        window.tick()


def _play(window: GameWindow, console: "subprocess.Popen[bytes]") -> list[float]:
    """For each of the console's moves, the time from its typing until the window has drawn a frame with it."""
    assert console.stdin is not None
    play = window.app.matchmaker.play
    random = Random(1)
    delays = []
    while not play.is_over:
        moves = play.position.find_selectable_tiles()
        if play.accepts_move:
            play.make_move(random.choice(moves))
        elif play.controller.status is Status.WAITING:
            _run(window, _THINKING_SECONDS + random.random() / 10)
            ply = play.controller.board.ply
            began = time.perf_counter()
            console.stdin.write(f"{square_name(random.choice(moves))}\n".encode())
            while play.controller.board.ply == ply:
                _run(window, 0.001)
            delays.append(time.perf_counter() - began)
        _run(window, 0.001)
    return delays


def main() -> None:
    with ExitStack() as stack:
        os.environ["OTHELLO3D_HOME"] = stack.enter_context(tempfile.TemporaryDirectory())
        os.environ["OTHELLO3D_RELAYS"] = ",".join(f"ws://127.0.0.1:{port}" for port in _PORTS)
        for port in _PORTS:
            _start(stack, "relay", "--port", str(port))
        launch = Launch(Settings(pass_time=0), invites=True)
        window = stack.enter_context(closing(build_window(launch, stack.enter_context(ProcessRunner()))))
        _run(window, _THINKING_SECONDS)
        console = _start(stack, "console", "--join", window.app.invite_by_flags(), "--pass-time", "0")
        _run(window, 2 * _THINKING_SECONDS)
        delays = _play(window, console)
    print(f"{len(delays)} moves: median {median(delays) * 1000:.0f} ms, longest {max(delays) * 1000:.0f} ms")


if __name__ == "__main__":
    main()
