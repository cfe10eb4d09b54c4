"""The one kit of widgets. Drawing a widget also records where it is and what a click on it does."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Literal, NamedTuple, TypeVar

from game.scene.ui.canvas import Canvas
from game.scene.ui.frame import Frame
from game.scene.ui.rect import Rect, Stack
from game.scene.ui.theme import BODY, BUTTON_RADIUS, CLASSIC, GAP, PANEL_RADIUS, SMALL, Rgba, blend, faded
from game.support.text import table_beside
from game.tile import BLACK, Color

Action = Callable[[], object]
Keys = Mapping[str, Action | None]
Gesture = Literal["press", "extend", "double"]
Align = Literal["left", "centre", "right"]
Style = Literal["normal", "primary", "quiet", "chosen"]
Value = TypeVar("Value")
LINE_SPACING = 1.38
_ALIGN_SHARE = {"left": 0.0, "centre": 0.5, "right": 1.0}
_ICON_ROOM = 24
_ICONS = table_beside(__file__, "icons.toml")
_MAX_LINES = 12
_WIDEST_LINE = 300  # characters


def _icon_room(icon: str) -> float:
    return _ICON_ROOM if icon else 0


class Button(NamedTuple):
    """It is greyed out if `action` is None. With an icon and little room, its text becomes a tip."""

    id: str
    text: str
    action: Action | None
    icon: str = ""
    style: Style = "normal"
    tip: str = ""


@dataclass
class Hotspot:
    """A place that takes the pointer. With no action it only shields what lies beneath."""

    id: str
    rect: Rect
    action: Action | None = None
    drag: Callable[[float], object] | None = None  # gets how far across the pointer is, from 0 to 1
    point: Callable[[float, float, Gesture], object] | None = None  # gets where the pointer is pressed or dragged
    scroll: Callable[[int], object] | None = None
    tip: str = ""
    focusable: bool = True


class Ui:
    def __init__(self, canvas: Canvas, frame: Frame) -> None:
        self.canvas, self.frame = canvas, frame
        self.theme = CLASSIC
        self.hotspots: list[Hotspot] = []
        self.composing = ""  # what an input method has not yet handed over
        self.hovered = ""  # a hotspot's id
        self.focused = ""

    def begin(self, window: Rect, scale: float, text_boost: float) -> None:
        self.hotspots.clear()
        self.canvas.begin(window, scale, text_boost)

    # Text

    def label(
        self,
        rect: Rect,
        text: str,
        size: float = BODY,
        color: Rgba | None = None,
        align: Align = "left",
        bold: bool = False,
    ) -> None:
        """One line, cut short with an ellipsis if it does not fit."""
        text = self._fit(text, rect.width + 1, size)
        x = rect.x + (rect.width - self.canvas.text_width(text, size)) * _ALIGN_SHARE[align]
        self.canvas.text(text, x, rect.centre_y, size, color or self.theme.text, bold)

    def _fit(self, text: str, width: float, size: float) -> str:
        text = text[:_WIDEST_LINE]
        full = self.canvas.text_width(text, size)
        if full <= width:
            return text
        text = text[: max(0, int(len(text) * width / full)) + 2]
        while text and self.canvas.text_width(text + "…", size) > width:
            text = text[:-1]
        return text.rstrip() + "…"

    def wrap(self, text: str, width: float, size: float = BODY, most_lines: int = _MAX_LINES) -> list[str]:
        """A text that needs more lines is cut short with an ellipsis."""
        lines = list(islice(self._wrapped(text[: most_lines * _WIDEST_LINE], width, size), most_lines + 1))
        if len(lines) > most_lines:
            lines[most_lines - 1 :] = [self._fit(f"{lines[most_lines - 1]} …", width, size)]
        return lines

    def _wrapped(self, text: str, width: float, size: float) -> Iterator[str]:
        for block in text.split("\n"):
            line = ""
            for word in block.split():
                joined = f"{line} {word}".lstrip()
                if line and self.canvas.text_width(joined[:_WIDEST_LINE], size) > width:
                    yield line
                    joined = word
                line = joined
                while len(line) > 1 and (full := self.canvas.text_width(line[:_WIDEST_LINE], size)) > width:
                    cut = max(1, int(min(len(line), _WIDEST_LINE) * 0.92 * width / full))  # a long word, such as a path
                    yield line[:cut]
                    line = line[cut:]
            yield line

    def paragraph_height(self, text: str, width: float, size: float = BODY, most_lines: int = _MAX_LINES) -> float:
        return len(self.wrap(text, width, size, most_lines)) * size * LINE_SPACING

    def paragraph(
        self,
        stack: Stack,
        text: str,
        size: float = BODY,
        color: Rgba | None = None,
        align: Align = "left",
        most_lines: int = _MAX_LINES,
    ) -> None:
        for line in self.wrap(text, stack.rest.width, size, most_lines):
            self.label(stack.row(size * LINE_SPACING, gap=0), line, size, color, align)
        stack.row(0)

    def caption(self, stack: Stack, text: str) -> None:
        self.label(stack.row(20, gap=5), text, SMALL, self.theme.accent, bold=True)

    # Pictures

    def panel(self, rect: Rect, radius: float = PANEL_RADIUS, edge: Rgba | None = None) -> None:
        self.canvas.box(rect, self.theme.panel, radius)
        self.canvas.box(rect, edge or self.theme.edge, radius, stroke=2 if edge else 1)
        self.hotspots.append(Hotspot("", rect))

    def icon(self, name: str, x: float, y: float, color: Rgba) -> None:
        for stroke in _ICONS[name]:
            points = [point.split(",") for point in stroke.split()]
            self.canvas.line([(x + float(right), y + float(down)) for right, down in points], color, 1.9)

    def disc(self, x: float, y: float, radius: float, color: Color) -> None:
        theme = self.theme
        self.canvas.circle(x, y, radius, theme.disc(color))
        if color is BLACK:
            self.canvas.circle(x - radius / 4, y - radius / 3, radius / 3, faded(theme.text, 0.2), blur=radius * 0.7)
            self.canvas.circle(x, y, radius, blend(theme.edge, theme.text, 0.3), stroke=1.2)

    # Controls

    def hotspot(self, spot: Hotspot) -> bool:
        """Register a place that takes clicks, and say whether the pointer is over it."""
        self.hotspots.append(spot)
        if spot.id == self.focused:
            self.canvas.box(spot.rect.inset(-3), self.theme.text, BUTTON_RADIUS + 3, stroke=2)
        return spot.id == self.hovered

    def button(self, rect: Rect, button: Button) -> None:
        widget_id, text, action, icon, style, tip = button
        theme = self.theme
        size = BODY if self.canvas.text_width(text, BODY) + 12 + _icon_room(icon) <= rect.width else SMALL
        width = min(self.canvas.text_width(text, size), rect.width - 6)
        icon_only = bool(icon) and width + _ICON_ROOM + 8 > rect.width
        spot = Hotspot(widget_id, rect, action, tip=tip or (text if icon_only else ""))
        hovered = self.hotspot(spot) and action is not None
        fill, ink = {
            "normal": (theme.control, theme.text),
            "primary": (theme.accent, theme.on_accent),
            "quiet": (theme.panel, theme.quiet),
            "chosen": (blend(theme.panel, theme.accent, 0.2), theme.accent),
        }[style]
        if action is None:
            fill = theme.panel if style == "quiet" else blend(theme.panel, theme.control, 0.5)
            ink = theme.disabled
        self.canvas.box(rect, blend(fill, theme.text, 0.13) if hovered else fill, BUTTON_RADIUS)
        if style == "chosen":
            self.canvas.box(rect, ink, BUTTON_RADIUS, stroke=1.5)
        if icon_only:
            self.icon(icon, rect.centre_x, rect.centre_y, ink)
            return
        content = rect.centred(width + _icon_room(icon), rect.height)
        if icon:
            self.icon(icon, content.x + 8, rect.centre_y, ink)
        self.label(content.cut_right(width)[0], text, size, ink, bold=style == "primary" and action is not None)

    def button_width(self, text: str, icon: str = "") -> float:
        return self.canvas.text_width(text, BODY) + 28 + _icon_room(icon)

    def choices(
        self,
        rect: Rect,
        group: str,
        options: Mapping[Value, str],
        chosen: Value,
        choose: Callable[[Value], object] | None,
    ) -> None:
        """A row of buttons, of which one is chosen. Each has the id `group:value`."""
        for cell, (value, text) in zip(rect.columns(len(options), 5), options.items(), strict=True):
            action = partial(choose, value) if choose else None
            style: Style = "chosen" if value == chosen else "normal"
            name = value.id if isinstance(value, Color) else value
            self.button(cell, Button(f"{group}:{name}", text, action, style=style))

    def tile(self, rect: Rect, widget_id: str, action: Action, chosen: bool = False, tip: str = "") -> None:
        """The ground of a button whose face the caller draws."""
        theme = self.theme
        fill = blend(theme.panel, theme.accent, 0.2) if chosen else theme.control
        hovered = self.hotspot(Hotspot(widget_id, rect, action, tip=tip))
        self.canvas.box(rect, blend(fill, theme.text, 0.13) if hovered else fill, BUTTON_RADIUS + 2)
        if chosen:
            self.canvas.box(rect, theme.accent, BUTTON_RADIUS + 2, stroke=2)

    def list_row(self, rect: Rect, widget_id: str, action: Action, is_selected: bool) -> None:
        """The ground of a row that is chosen with the arrows or by a click."""
        is_hovered = self.hotspot(Hotspot(widget_id, rect, action, focusable=False))
        if is_selected or is_hovered:
            fill = blend(self.theme.panel, self.theme.accent, 0.2) if is_selected else self.theme.control
            self.canvas.box(rect, fill, BUTTON_RADIUS)

    def switch(self, rect: Rect, widget_id: str, text: str, on: bool, toggle: Action) -> None:
        theme = self.theme
        if self.hotspot(Hotspot(widget_id, rect, toggle)):
            self.canvas.box(rect, theme.control, BUTTON_RADIUS)
        slot, rest = rect.inset(GAP, 0).cut_right(40)
        track = slot.centred(40, 22)
        self.label(rest, text)
        self.canvas.box(track, theme.accent if on else theme.disabled, 11)
        knob_x = track.right - 11 if on else track.x + 11
        self.canvas.circle(knob_x, track.centre_y, 8, theme.on_accent if on else theme.text)

    def slider(self, rect: Rect, widget_id: str, share: float, drag: Callable[[float], object]) -> None:
        hovered = self.hotspot(Hotspot(widget_id, rect, drag=drag, focusable=False))
        track = rect.centred(rect.width, 4)
        self.canvas.box(track, self.theme.control, 2)
        self.canvas.box(track._replace(width=track.width * share), self.theme.accent, 2)
        self.canvas.circle(track.x + track.width * share, track.centre_y, 8 if hovered else 6.5, self.theme.accent)

    def link(self, rect: Rect, widget_id: str, text: str, action: Action | None, color: Rgba | None = None) -> None:
        """A button that is only a line of small text."""
        rect = rect._replace(width=min(rect.width, self.canvas.text_width(text, SMALL)))
        is_hovered = self.hotspot(Hotspot(widget_id, rect, action))
        self.label(rect, text, SMALL, self.theme.accent if is_hovered else color or self.theme.quiet)

    def scroll_bar(self, rect: Rect, first: int, visible: int, count: int) -> None:
        """Along the right side, where not all the rows fit."""
        if count > visible:
            length = min(rect.height, max(24.0, rect.height * visible / count))
            top = rect.y + (rect.height - length) * first / (count - visible)
            self.canvas.box(Rect(rect.right - 4, top, 4, length), self.theme.disabled, 2)

    # Finding what was drawn

    def hotspot_at(self, x: float, y: float) -> Hotspot | None:
        return next((spot for spot in reversed(self.hotspots) if spot.rect.contains(x, y)), None)

    def find(self, widget_id: str) -> Hotspot | None:
        return next((spot for spot in self.hotspots if widget_id and spot.id == widget_id), None)

    def move_focus(self, step: int) -> None:
        names = [spot.id for spot in self.hotspots if spot.id and spot.action and spot.focusable]
        if self.focused in names:
            self.focused = names[(names.index(self.focused) + step) % len(names)]
        elif names:
            self.focused = names[0 if step > 0 else -1]
