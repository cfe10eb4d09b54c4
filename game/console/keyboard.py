"""Lines of input, read on a thread of their own so that clocks and the AI go on meanwhile."""

from __future__ import annotations

import codecs
import os
import re
import sys
from collections import deque
from contextlib import suppress
from threading import Event, Thread

from game.text import detect_encoding

_LONGEST_LINE = 10_000
_MOST_WAITING = 1000


class Keyboard:
    def __init__(self) -> None:
        self.is_terminal = sys.stdin is not None and sys.stdin.isatty()
        self._lines: deque[str] = deque()
        self._closed = False
        self._changed = Event()
        Thread(target=self._read, daemon=True).start()

    @property
    def ended(self) -> bool:
        return self._closed and not self._lines

    def peek(self) -> str | None:
        return self._lines[0] if self._lines else None

    def take(self) -> str | None:
        return self._lines.popleft() if self._lines else None

    def put_back(self, lines: list[str]) -> None:
        self._lines.extendleft(reversed(lines))

    def wait(self, seconds: float) -> None:
        """Sleep, but wake for new input."""
        self._changed.wait(seconds)
        self._changed.clear()

    def _read(self) -> None:
        # Reading the descriptor takes none of Python's locks, so the game can end while this waits.
        rest = ""
        with suppress(OSError):
            data = os.read(0, 4096)
            encoding, errors = detect_encoding(data)
            decoder = codecs.getincrementaldecoder(encoding)(errors)
            while data:
                *lines, rest = re.split(r"\r\n|\r(?!$)|\n", rest[-_LONGEST_LINE:] + decoder.decode(data))
                self._lines.extend(lines)
                self._changed.set()
                while len(self._lines) > _MOST_WAITING:
                    Event().wait(0.01)
                data = os.read(0, 4096)
        if rest:
            self._lines.append(rest)
        self._closed = True
        self._changed.set()
