"""Sets text into a given room: one line that is cut short, or a paragraph that wraps."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Literal

from game.scene.ui.canvas import Canvas
from game.scene.ui.rect import Rect, Stack
from game.scene.ui.theme import BODY, CLASSIC, GAP, SMALL, Rgba

Align = Literal["left", "centre", "right"]
LINE_SPACING = 1.38
_ALIGN_SHARE = {"left": 0.0, "centre": 0.5, "right": 1.0}
_MAX_LINES = 12
_WIDEST_LINE = 300  # characters


class Typesetter:
    def __init__(self, canvas: Canvas) -> None:
        self.canvas = canvas
        self.theme = CLASSIC
        self.shortened: list[str] = []  # the texts of this frame that did not fit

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

    def first_that_fits(self, texts: Iterable[str], width: float, size: float = BODY) -> str:
        return next((text for text in texts if self.canvas.text_width(text, size) <= width), "")

    def _fit(self, text: str, width: float, size: float) -> str:
        text = text[:_WIDEST_LINE]
        full = self.canvas.text_width(text, size)
        if full <= width:
            return text
        self.shortened.append(text)
        text = text[: max(0, int(len(text) * width / full)) + 2]
        while text and self.canvas.text_width(text + "…", size) > width:
            text = text[:-1]
        return text.rstrip() + "…"

    def wrap(self, text: str, width: float, size: float = BODY, most_lines: int = _MAX_LINES) -> list[str]:
        """A text that needs more lines is cut short with an ellipsis."""
        lines = list(islice(self._wrapped(text[: most_lines * _WIDEST_LINE], width, size), most_lines + 1))
        if len(lines) > most_lines:
            self.shortened.append(text)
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
        bold: bool = False,
        gap: float = GAP,
    ) -> None:
        for line in self.wrap(text, stack.rest.width, size, most_lines):
            self.label(stack.row(size * LINE_SPACING, gap=0), line, size, color, align, bold)
        stack.row(0, gap)

    def caption(self, stack: Stack, text: str) -> None:
        self.paragraph(stack, text, SMALL, self.theme.accent, bold=True, gap=5)
