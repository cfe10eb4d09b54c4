"""Choosing a file to read, and if need be its encoding."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from game.scene.dialogs.files import Files, FolderDialog
from game.scene.ui import Button, Keys, Stack, Style, TextField, Ui
from game.scene.ui.theme import GAP, ROW, SMALL
from game.support.decoding import ENCODINGS

ReadFile = Callable[[Path, str | None], object]  # it is given the encoding, if one was chosen
_COLUMNS = 2
_BUTTON_WIDTH = 190


class Purpose(NamedTuple):
    title: str
    verb: str = "Add"
    remark: str = ""
    takes_folders: bool = False


class OpenDialog(FolderDialog):
    """A chosen encoding lasts only as long as the dialog, or it would garble the next file."""

    def __init__(self, files: Files, purpose: Purpose, read: ReadFile) -> None:
        super().__init__(files)
        self.title = purpose.title
        self._purpose = purpose
        self._read = read
        self._encoding: str | None = None
        self._lists_encodings = False

    @property
    def field(self) -> TextField | None:
        return None if self._lists_encodings else self.name

    def keys(self) -> Keys:
        return {"escape": self._toggle_list} if self._lists_encodings else super().keys()

    def accept(self, path: Path) -> None:
        self._read(path, self._encoding)

    def _toggle_list(self) -> None:
        self._lists_encodings = not self._lists_encodings

    def _choose(self, encoding: str | None) -> None:
        """The list stays, or the second half of a double click would land on a file."""
        self._encoding = encoding

    def draw(self, ui: Ui, stack: Stack) -> None:
        if self._lists_encodings:
            self._draw_encodings(ui, stack)
            return
        purpose = self._purpose
        if purpose.remark:
            ui.label(stack.row(20), purpose.remark, SMALL, ui.theme.quiet)
        row = stack.last_row(ROW)
        text = f"Encoding: {ENCODINGS[self._encoding] if self._encoding else 'automatic'}…"
        cell, rest = row.cut_left(max(_BUTTON_WIDTH, ui.button_width(text)))
        style: Style = "chosen" if self._encoding else "normal"
        ui.button(cell, Button("encoding", text, self._toggle_list, style=style, tip="If names look wrong"))
        if purpose.takes_folders:
            add_all = partial(self.accept, self.folder)
            ui.button(rest, Button("whole-folder", "Add this whole folder", add_all, "folder"))
        self.draw_folder(ui, stack, purpose.verb, "Choose a file in any format, or type its path")

    def _draw_encodings(self, ui: Ui, stack: Stack) -> None:
        advice = "If the names in a file look wrong, choose the language that they are in. Then choose the file again."
        ui.paragraph(stack, advice, color=ui.theme.quiet)
        back = Button("encoding", "Back to the files", self._toggle_list, style="primary")
        ui.button(stack.last_row(ROW).cut_left(_BUTTON_WIDTH)[0], back)
        choices = [(None, "Automatic"), *((name, f"{title} ({name})") for name, title in ENCODINGS.items())]
        rows = [choices[:1], *(choices[at : at + _COLUMNS] for at in range(1, len(choices), _COLUMNS))]
        for row in rows:
            for (name, text), cell in zip(row, stack.row(ROW).columns(len(row), GAP), strict=True):
                style: Style = "chosen" if name == self._encoding else "normal"
                ui.button(cell, Button(f"encoding:{name or 'auto'}", text, partial(self._choose, name), style=style))
