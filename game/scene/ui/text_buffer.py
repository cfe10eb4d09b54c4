"""Text that is being edited: its caret, its selection and its undo. It knows nothing of drawing."""

import re
import unicodedata

from game.support.text import printable

_WORD = re.compile(r"\w+|[^\w\s]+")


class TextBuffer:
    """The selection runs from `anchor` to `caret`, and is empty where they meet."""

    def __init__(self, text: str, longest: int, multiline: bool = False) -> None:
        self.text, self.multiline = text, multiline
        self.anchor = self.caret = len(text)
        self._longest = max(longest, len(text))
        self._undo: list[tuple[str, int, int]] = []
        self._redo: list[tuple[str, int, int]] = []
        self._typing_at: int | None = None  # letters typed in a row are undone together

    @property
    def span(self) -> tuple[int, int]:
        return min(self.anchor, self.caret), max(self.anchor, self.caret)

    @property
    def selection(self) -> str:
        return self.text[slice(*self.span)]

    def move_to(self, place: int, selecting: bool = False) -> None:
        self.caret = max(0, min(place, len(self.text)))
        self._typing_at = None
        if not selecting:
            self.anchor = self.caret

    def select(self, start: int, end: int) -> None:
        self.move_to(start)
        self.move_to(end, selecting=True)

    def select_word_at(self, place: int) -> None:
        words = (word.span() for word in _WORD.finditer(self.text))
        self.select(*next((span for span in words if span[0] <= place <= span[1]), (place, place)))

    def step(self, way: int, by_word: bool = False, selecting: bool = False) -> None:
        """Move the caret left (-1) or right (1). From a selection, a plain step goes to its end on that side."""
        if self.selection and not selecting and not by_word:
            self.move_to(min(self.span) if way < 0 else max(self.span))
        else:
            self.move_to(self._beside_caret(way, by_word), selecting)

    def _beside_caret(self, way: int, by_word: bool) -> int:
        text = self.text
        place = self.caret
        if by_word:
            spans = [word.span() for word in _WORD.finditer(text)]
            if way < 0:
                return max((start for start, _ in spans if start < place), default=0)
            return min((end for _, end in spans if end > place), default=len(text))
        place += way
        while 0 < place < len(text) and unicodedata.combining(text[place]):  # an accent goes with its letter
            place += way
        return max(0, min(place, len(text)))

    def insert(self, text: str) -> None:
        """Put text in the selection's place. What does not fit is left out."""
        lines = [printable(line) for line in re.split(r"\r\n?|\n", text[: 2 * self._longest])]
        start, end = self.span
        text = ("\n" if self.multiline else " ").join(lines)[: self._longest - len(self.text) + end - start]
        if not text and start == end:
            return
        if not (self._typing_at == start == end and text.isalnum() and len(text) == 1):
            self._undo.append((self.text, self.anchor, self.caret))
        self._redo.clear()
        self.text = self.text[:start] + text + self.text[end:]
        self.move_to(start + len(text))
        self._typing_at = self.caret if len(text) == 1 else None

    def erase(self, way: int, by_word: bool = False) -> None:
        """The selection, or else what lies beside the caret."""
        if not self.selection:
            self.anchor = self._beside_caret(way, by_word)
        self.insert("")

    def replace_all(self, text: str) -> None:
        self.select(0, len(self.text))
        self.insert(text)

    def undo(self) -> None:
        self._swap(self._undo, self._redo)

    def redo(self) -> None:
        self._swap(self._redo, self._undo)

    def _swap(self, source: list[tuple[str, int, int]], target: list[tuple[str, int, int]]) -> None:
        if source:
            target.append((self.text, self.anchor, self.caret))
            (self.text, self.anchor, self.caret) = source.pop()
            self._typing_at = None
