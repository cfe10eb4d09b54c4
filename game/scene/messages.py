"""What the window has to tell: one passing message, and the warnings that wait to be read."""

from __future__ import annotations

import time

from game.scene.ui.frame import Frame

_LONGEST = 600  # characters


class Messages:
    def __init__(self, frame: Frame) -> None:
        self.warnings: list[str] = []
        self._about_game: set[str] = set()
        self._frame = frame
        self._toast, self._toast_ends = "", 0.0

    def toast(self) -> str:
        """The passing message, if its time is not up."""
        if (left := self._toast_ends - self._frame.now) <= 0:
            return ""
        self._frame.invalidate(left)
        return self._toast

    def say(self, message: str) -> None:
        """Show a message for as long as it takes to read."""
        self._toast = message[:_LONGEST]
        self._toast_ends = time.perf_counter() + 1.6 + len(self._toast) / 22  # the frame may have begun long ago
        self._frame.invalidate()

    def clear_toast(self) -> None:
        self._toast_ends = 0.0

    def warn(self, message: str) -> None:
        """Show a message until it is dismissed."""
        if message not in self.warnings:
            self.warnings.append(message)
            self._frame.invalidate()

    def warn_about_game(self, message: str) -> None:
        """As `warn`, but it goes with the game."""
        self._about_game.add(message)
        self.warn(message)

    def forget_game(self) -> None:
        self.warnings[:] = [message for message in self.warnings if message not in self._about_game]
        self._about_game.clear()

    def dismiss_warning(self) -> None:
        del self.warnings[:1]
