"""The `othello3d` command. Each subcommand imports what it needs only when it runs."""

from __future__ import annotations

import gc
import io
import os
import signal
import sys

from game.errors import OthelloError
from game.processes import collect_garbage_seldom

_INTERRUPTED = 130


def _run(arguments: list[str]) -> int:
    if arguments == ["duo-agent"]:  # its start-up is on its clock, and the option parser is slow to load
        from pathlib import Path

        from game.protocols.duo_agent import answer

        answer(Path())
        return 0
    from game.cli.commands import run

    return run(arguments)


def main() -> None:
    collect_garbage_seldom()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a name that the terminal cannot show is no reason to stop
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        status = _run(sys.argv[1:])
        sys.stdout.flush()
    except OthelloError as error:
        print(error, file=sys.stderr)
        status = 1
    except KeyboardInterrupt:
        status = _INTERRUPTED
    except OSError as error:
        if not isinstance(error, BrokenPipeError):  # a reader that stops early, such as head, is no error
            print(f"{error.filename or 'Cannot go on'}: {error.strerror or error}", file=sys.stderr)
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 1
    gc.freeze()  # or Python spends half a second on sweeping up after numba
    sys.exit(status)
