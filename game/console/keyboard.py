"""Lines of input, read on a thread of their own so that clocks and the AI go on meanwhile."""

import re
from collections import deque
from contextlib import suppress
from threading import Event, Thread

from game.support.decoding import Decoder
from game.support.streams import is_terminal, take_input

_LONGEST_LINE = 10_000
_MAX_WAITING = 1000


class Keyboard:
    def __init__(self) -> None:
        self._input = take_input()
        self.is_terminal = is_terminal(self._input)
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
        rest = ""
        decoder = Decoder()
        with suppress(OSError):
            while data := self._input.read(4096):
                text = decoder.decode(data).removeprefix("\ufeff")
                *lines, rest = re.split(r"\r\n|\r(?!$)|\n", rest[-_LONGEST_LINE:] + text)
                self._lines.extend(lines)
                self._changed.set()
                while len(self._lines) > _MAX_WAITING:
                    Event().wait(0.01)
        if rest:
            self._lines.append(rest)
        self._closed = True
        self._changed.set()
