"""Which rows of a long list are in view."""

from collections.abc import Callable

from game.scene.ui.rect import Rect
from game.scene.ui.widgets import Hotspot, Ui

_ROWS_A_STEP = 3


class Scroller:
    def __init__(self) -> None:
        self.first = 0
        self._followed: object = None

    def rows(
        self, ui: Ui, rect: Rect, count: int, height: float | Callable[[int], float], follow: int | None = None
    ) -> list[tuple[int, Rect]]:
        """The visible rows and their places. Row `follow` is brought into view when it or the room changes."""
        height_of = height if callable(height) else lambda _: height

        def first_that_shows(last: int) -> int:
            first = last
            room = rect.height - height_of(last)
            while first > 0 and (room := room - height_of(first - 1)) >= 0:
                first -= 1
            return first

        if not count:
            return []
        if follow is not None and follow < count and (follow, rect.height) != self._followed:
            self.first = min(max(self.first, first_that_shows(follow)), follow)
        self._followed = (follow, rect.height)
        last_first = first_that_shows(count - 1)
        self.first = max(0, min(self.first, last_first))
        ui.hotspots.append(Hotspot("", rect, scroll=self._scroll))
        ui.scroll_bar(rect, self.first, count - last_first, count)

        shown: list[tuple[int, Rect]] = []
        top = rect.y
        width = rect.width - (8 if last_first else 0)
        for row in range(self.first, count):
            if shown and top + height_of(row) > rect.bottom + 0.01:
                break
            shown.append((row, Rect(rect.x, top, width, height_of(row))))
            top += height_of(row)
        return shown

    def _scroll(self, steps: int) -> None:
        self.first -= _ROWS_A_STEP * steps
