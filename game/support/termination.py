"""Leaving in good order when the system asks the process to end."""

import signal
import sys
from collections.abc import Callable

_STATUS = 128 + signal.SIGTERM
_DEADLINE_SECONDS = 10


def _on_sigterm(react: Callable[[], object]) -> None:
    def handle(*_: object) -> None:
        if sys.platform != "win32":  # an alarm with no handler ends the process, wherever its clean-up is stuck
            signal.alarm(signal.alarm(0) or _DEADLINE_SECONDS)
        react()

    signal.signal(signal.SIGTERM, handle)


def exit_on_sigterm() -> None:
    _on_sigterm(lambda: sys.exit(_STATUS))


def defer_sigterm() -> Callable[[], None]:
    """For a main loop, which calls the result at each turn, and exits there if it has been asked to.

    An exit raised by the signal itself may leave a lock held, or be lost under a library's bare `except`.
    """
    requests: list[None] = []

    def exit_if_asked() -> None:
        if requests:
            sys.exit(_STATUS)

    _on_sigterm(lambda: requests.append(None))
    return exit_if_asked
