"""What is in view of a long list, or of a page that is taller than its room."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from game.scene.ui.rect import Rect, Stack
from game.scene.ui.theme import GAP
from game.scene.ui.widgets import Hotspot, Ui

_ROW_POINTS = 34  # of scrolling, for one row
_BAR_ROOM = 10
_OVERHANG = 4  # the ring round a button that has the keyboard


class Scroller:
    """Only the rows that are in view are drawn."""

    def __init__(self) -> None:
        self.first = 0.0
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
        if last_first:
            ui.hotspots.append(Hotspot("", rect, scroll=self._scroll))
            ui.scroll_bar(rect, self.first, count - last_first, count, lambda first: setattr(self, "first", first))

        shown: list[tuple[int, Rect]] = []
        top = rect.y
        width = rect.width - (_BAR_ROOM if last_first else 0)
        for row in range(round(self.first), count):
            if shown and top + height_of(row) > rect.bottom + 0.01:
                break
            shown.append((row, Rect(rect.x, top, width, height_of(row))))
            top += height_of(row)
        return shown

    def _scroll(self, points: float) -> None:
        self.first += points / _ROW_POINTS


class Page:
    """Whatever is drawn on it can be reached: by the wheel, a drag, its bar, or the Tab key."""

    def __init__(self) -> None:
        self._offset = 0.0
        self._subject: object = None
        self._focused = ""

    def scroll(self, points: float) -> None:
        self._offset += points

    @contextmanager
    def shown(self, ui: Ui, rect: Rect, subject: object = None) -> Iterator[Stack]:
        """It goes back to the top when its `subject` changes. Its bar lies just outside `rect`."""
        if subject != self._subject:
            self._subject = subject
            self._offset = 0.0
        offset = self._offset = max(0.0, self._offset)
        view = rect.inset(-_OVERHANG)
        stack = Stack(rect._replace(y=rect.y - offset))
        first = len(ui.hotspots)
        with ui.canvas.clipped(view):
            yield stack
        height = stack.rest.y - GAP - (rect.y - offset)
        for spot in ui.hotspots[first:]:
            spot.view = view
            if spot.id and spot.id == ui.focused != self._focused:
                self._offset += max(0.0, spot.rect.bottom - rect.bottom) - max(0.0, rect.y - spot.rect.y)
        self._focused = ui.focused
        hidden = height - rect.height if height > rect.height + _OVERHANG else 0.0
        self._offset = min(self._offset, hidden)
        if self._offset != offset:
            ui.frame.invalidate()
        if hidden:
            ui.hotspots.insert(first, Hotspot("", view, scroll=self.scroll))
            beside = rect._replace(width=rect.width + _BAR_ROOM)
            ui.scroll_bar(beside, offset, rect.height, height, lambda place: setattr(self, "_offset", place))
