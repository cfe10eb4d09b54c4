"""A line of typed text. A dialog has at most one, and it always has the keyboard."""

from __future__ import annotations

from functools import partial

from game.scene.platform import clipboard
from game.scene.stage import Keys
from game.scene.ui.rect import Rect
from game.scene.ui.theme import BODY, BUTTON_RADIUS
from game.scene.ui.widgets import Ui
from game.support.text import printable

_MAX_CHARACTERS = 1000


class TextField:
    def __init__(self, text: str = "") -> None:
        self.text = text
        self._selected = bool(text)  # a suggestion, which the first keystroke replaces

    def type(self, text: str) -> None:
        self.text = (("" if self._selected else self.text) + text)[:_MAX_CHARACTERS]
        self._selected = False

    def set(self, text: str) -> None:
        self.text, self._selected = text, False

    def keys(self) -> Keys:
        return {
            "backspace": lambda: self.set("" if self._selected else self.text[:-1]),
            **dict.fromkeys(["ctrl+backspace", "ctrl+u", "delete"], partial(self.set, "")),
            "end": lambda: self.set(self.text),
            "ctrl+a": partial(setattr, self, "_selected", True),
            "ctrl+v": lambda: self.type(printable(clipboard.paste()[:_MAX_CHARACTERS]).strip()),
        }

    def draw(self, ui: Ui, rect: Rect, placeholder: str) -> None:
        theme, canvas, inside = ui.theme, ui.canvas, rect.inset(12, 0)
        ui.typing = True
        canvas.box(rect, theme.backdrop, BUTTON_RADIUS)
        canvas.box(rect, theme.accent, BUTTON_RADIUS, stroke=1)
        shown = self.text[-150:]
        while canvas.text_width(shown, BODY) > inside.width - 4:
            shown = shown[2:]
        width = canvas.text_width(shown, BODY)
        if self._selected:
            canvas.box(Rect(inside.x - 2, inside.y + 7, width + 4, inside.height - 14), theme.disabled, 3)
        ui.label(inside.inset(0 if shown else 5, 0), shown or placeholder, color=theme.text if shown else theme.quiet)
        canvas.box(Rect(inside.x + width + 1, inside.y + 9, 1.5, inside.height - 18), theme.accent)
