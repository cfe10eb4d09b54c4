"""What Panda3D and the graphics driver complain of. It is kept off the terminal, and written to a log if it matters."""

from collections import deque
from contextlib import suppress
from functools import cache
from typing import Any

from game.support.error_log import log_heading
from game.support.folders import log_folder, write_atomically

_LINES_KEPT = 200
_LASTING_ERRORS = 3  # Panda3D asks for them once a second, and a lone one is usually harmless


class DriverLog:
    def __init__(self) -> None:
        from panda3d.core import LineStream, Notify

        self._stream = LineStream()
        Notify.ptr().set_ostream_ptr(self._stream, True)  # Panda3D then owns it, and may write to it until the end
        self._lines: deque[str] = deque(maxlen=_LINES_KEPT)
        self._errors = 0

    def take_refusal(self) -> str:
        """The first sign, since the last call, that the driver cannot draw what it is asked to."""
        refusals = []
        while self._stream.is_text_available():
            with suppress(UnicodeError):
                self._lines.append(line := self._stream.get_line())
                self._errors += "GL error 0x" in line
                is_passing = "GL error" in line and self._errors < _LASTING_ERRORS
                if ":glgsg(error)" in line and not is_passing:
                    refusals.append(line.partition("(error): ")[2])
        self._errors = 0 if refusals else self._errors
        return refusals[0] if refusals else ""

    def write(self, driver: Any, text: str) -> None:
        self._lines.append(text)
        about = (driver.get_driver_vendor(), driver.get_driver_renderer(), driver.get_driver_version())
        log = "\n".join([log_heading(), *about, "", *self._lines, ""])
        with suppress(OSError):
            write_atomically(log_folder() / "graphics.log", log.encode(errors="replace"))


@cache
def driver_log() -> DriverLog:
    return DriverLog()
