"""Leaving in good order when the system asks the process to end."""

from __future__ import annotations

import signal
import sys
from threading import Event

_STATUS = 128 + signal.SIGTERM
_asked = Event()


def exit_on_sigterm() -> None:
    def leave(*_: object) -> None:
        _asked.set()
        sys.exit(_STATUS)

    signal.signal(signal.SIGTERM, leave)


def exit_if_asked() -> None:
    """For a main loop. The signal's own exit is lost if it lands in a finaliser, or under a library's bare `except`."""
    if _asked.is_set():
        sys.exit(_STATUS)
