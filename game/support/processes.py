"""Starting and ending child processes in the same way on every system."""

import gc
import json
import os
import signal
import subprocess
import sys
from contextlib import suppress
from typing import Any

from game.support import windows

# It joins a child's group, and kills that when its own input closes, as it does however this process ends.
_WATCHDOG = "import os, sys; sys.stdin.read(); os.killpg(0, 9)"
_LOWEST_PRIORITY = 19


class Child(subprocess.Popen[bytes]):
    """A piped child in a group of its own, which the terminal's Ctrl-C does not reach.

    `dies_with_parent` is for programs that might ignore the end of their input. On Windows every child does so.
    One that `yields` gets only the time that nothing else wants.
    """

    _watchdog: subprocess.Popen[bytes] | None = None

    def __init__(
        self, command: list[str], dies_with_parent: bool = False, yields: bool = False, **options: Any
    ) -> None:
        if sys.platform == "win32":
            options["creationflags"] = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW
            options["creationflags"] |= subprocess.IDLE_PRIORITY_CLASS if yields else 0
        else:
            options["process_group"] = 0
        super().__init__(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, **options)
        if sys.platform != "win32" and yields:
            with suppress(OSError):  # the child has already gone
                os.setpriority(os.PRIO_PROCESS, self.pid, _LOWEST_PRIORITY)
        if sys.platform == "win32":
            self._tree = windows.ProcessTree(self.pid)
        elif dies_with_parent:
            with suppress(OSError):  # the child has already gone
                quiet = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
                watchdog = [sys.executable, "-I", "-S", "-c", _WATCHDOG]
                self._watchdog = subprocess.Popen(watchdog, process_group=self.pid, **quiet)  # type: ignore[call-overload]

    def end(self, grace: float) -> None:
        """Close its input, give it `grace` seconds to leave, then kill it and all that it started."""
        assert self.stdin is not None
        with suppress(OSError):
            self.stdin.close()
        with suppress(subprocess.TimeoutExpired):
            self.wait(grace)
        with suppress(OSError):
            if sys.platform == "win32":
                self._tree.close()
                self.kill()
            else:
                os.killpg(self.pid, signal.SIGKILL)
        self.wait()
        if self._watchdog:
            self._watchdog.communicate()


def python_command(module: str) -> list[str]:
    """A command that runs `module.main()` with this process's import path, whatever the current folder."""
    script = f"import sys, json; sys.path[:] = json.loads(sys.argv.pop(1)); import {module} as m; m.main()"
    isolation = "-I" if sys.flags.isolated else "-P"  # the installed game ignores another Python's variables
    return [sys.executable, isolation, "-c", script, json.dumps([os.fspath(entry) for entry in sys.path])]


def usable_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def collect_garbage_seldom() -> None:
    """ursina, or a large file, makes many lasting objects, which the usual rate would sweep again and again."""
    gc.set_threshold(50_000)
