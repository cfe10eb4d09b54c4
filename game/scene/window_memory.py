"""Remembers the camera's view, the window's size and full screen, once they have stopped changing."""

import math
from typing import Any

from game.scene.board.camera_rig import CameraRig
from game.scene.platform import desktop
from game.storage.preferences import KeptPreferences

_SETTLING_SECONDS = 0.5


class WindowMemory:
    def __init__(self, preferences: KeptPreferences, window: Any, rig: CameraRig) -> None:
        self._preferences = preferences
        self._window = window
        self._rig = rig
        self._saved = self._latest = self._measure()
        self._due = math.inf
        if preferences.now.full_screen:
            desktop.fill_screen(window, True, ())

    def _measure(self) -> dict[str, list[float]]:
        return {"view": list(self._rig.view), "window": [self._window.get_x_size(), self._window.get_y_size()]}

    def toggle_full_screen(self) -> None:
        self.save()
        fills = not self._preferences.now.full_screen
        self._preferences.change(full_screen=fills)
        desktop.fill_screen(self._window, fills, self._saved["window"])

    def note_change(self, now: float) -> None:
        self._latest = self._measure()
        self._due = now + _SETTLING_SECONDS

    def update(self, now: float) -> None:
        if now >= self._due:
            self.save()

    def save(self) -> None:
        self._due = math.inf
        changes = {name: value for name, value in self._latest.items() if value != self._saved[name]}
        if self._preferences.now.full_screen:
            changes.pop("window", None)
        if changes:
            self._saved = self._saved | changes
            self._preferences.change(**changes)
