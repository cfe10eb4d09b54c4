"""Starting and ending child processes in the same way on every system."""

from __future__ import annotations

import gc
import json
import os
import signal
import subprocess
import sys
from contextlib import suppress
from functools import partial
from typing import Any

_PR_SET_PDEATHSIG = 1


def python_command(module: str) -> list[str]:
    """A command that runs `module.main()` with this process's import path, whatever the current folder."""
    script = f"import sys, json; sys.path[:] = json.loads(sys.argv.pop(1)); import {module} as m; m.main()"
    return [sys.executable, "-P", "-c", script, json.dumps([os.fspath(entry) for entry in sys.path])]


def start_child(command: list[str], dies_with_parent: bool = False, **options: Any) -> subprocess.Popen[bytes]:
    """Start a piped child in a group of its own, which the terminal's Ctrl-C does not reach.

    `dies_with_parent` is for programs that might ignore the end of their input. Only Linux offers it.
    """
    if dies_with_parent and sys.platform == "linux":
        import ctypes

        options["preexec_fn"] = partial(ctypes.CDLL(None).prctl, _PR_SET_PDEATHSIG, int(signal.SIGKILL))
    if sys.platform == "win32":
        options["creationflags"] = subprocess.CREATE_NEW_PROCESS_GROUP
    else:
        options["process_group"] = 0
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, **options)


def end_child(child: subprocess.Popen[bytes], grace: float) -> None:
    """Close the child's input, give it `grace` seconds to leave, then kill it and all that it started."""
    assert child.stdin is not None
    with suppress(OSError):
        child.stdin.close()
    with suppress(subprocess.TimeoutExpired):
        child.wait(grace)
    with suppress(OSError):
        if sys.platform == "win32":
            child.kill()
        else:
            os.killpg(child.pid, signal.SIGKILL)
    child.wait()


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def collect_garbage_seldom() -> None:
    """Importing numba or ursina makes many lasting objects, which the usual rate would sweep again and again."""
    gc.set_threshold(50_000)
