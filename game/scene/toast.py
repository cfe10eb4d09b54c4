"""The passing message that the window shows."""

import time

from game.scene.ui import Frame
from game.support.notices import Notices

_LONGEST = 600  # characters


class Toast:
    def __init__(self, notices: Notices, frame: Frame) -> None:
        self._notices = notices
        self._frame = frame
        self._text = ""
        self._ends = 0.0

    def take(self) -> str:
        """The latest remark, for as long as it takes to read."""
        if remarks := self._notices.remarks:
            self._text = " ".join(dict.fromkeys(remarks[-2:]))[:_LONGEST]
            self._ends = time.perf_counter() + 1.6 + len(self._text) / 22  # the frame may have begun long ago
            remarks.clear()
        if (left := self._ends - self._frame.now) <= 0:
            return ""
        self._frame.invalidate(left)
        return self._text

    def clear(self) -> None:
        self._ends = 0.0
