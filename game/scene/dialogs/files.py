"""Choosing a file to open, to add, or to save."""

import os
import stat
import sys
from abc import abstractmethod
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Protocol

from game.records.formats import FORMATS, format_for, save_game
from game.records.formats.writing import save_text
from game.records.record import Record
from game.scene.navigation import Dialog
from game.scene.ui import Button, Frame, Keys, Scroller, Stack, TextField, Ui
from game.scene.ui.theme import BUTTON_RADIUS, ROW, SMALL
from game.storage.store import Store
from game.support import windows
from game.support.errors import OthelloError, UnwritableError
from game.support.folders import reason_for

_ROW_HEIGHT = 30
_FORMAT_LABELS = {key: found.title for key, found in FORMATS.items()} | {"transcript": "Moves", "board": "Board"}


def _is_hidden(entry: os.DirEntry[str]) -> bool:
    if sys.platform == "win32" and entry.stat(follow_symlinks=False).st_file_attributes & stat.FILE_ATTRIBUTE_HIDDEN:
        return True
    return entry.name.startswith(".")


class Files(Protocol):
    """What these dialogs need of the window."""

    folder: Path
    format_id: str
    store: Store

    def open_file(self, path: Path) -> None: ...
    def report_saved(self, path: Path, warning: str = "") -> None: ...


class _FolderDialog(Dialog):
    """A folder's contents, with a field for a name or a whole path."""

    width = 760
    height = 620

    def __init__(self, files: Files, name: str = "") -> None:
        self.files = files
        self._name = TextField(name, selected=True)
        self._typed = name
        self._entries: list[tuple[bool, str]] = []  # whether it is a file, and its name
        self._selected = -1
        self._scroller = Scroller()
        try:
            self._enter(files.folder)
        except (OthelloError, OSError):
            self._enter(Path(Path.home().anchor))

    @property
    def field(self) -> TextField:
        return self._name

    def update(self, frame: Frame) -> None:
        if self._name.text != self._typed:
            self._typed = self._name.text
            self.name_typed()

    def name_typed(self) -> None:
        self._selected = -1

    def set_name(self, name: str) -> None:
        self._name.buffer.replace_all(name)
        self._typed = self._name.text

    @abstractmethod
    def accept(self, path: Path) -> None: ...

    def _enter(self, folder: Path) -> None:
        try:
            with os.scandir(folder) as listing:
                entries = [(not os.path.isdir(entry), entry.name) for entry in listing if not _is_hidden(entry)]  # noqa: PTH112
        except OSError as error:
            raise OthelloError(f"Cannot look into {folder}: {reason_for(error)}") from None
        self.folder = self.files.folder = Path(os.path.realpath(folder))
        self._entries = sorted(entries, key=lambda entry: (entry[0], entry[1].casefold()))
        if sys.platform == "win32" and self.folder.parent == self.folder:  # the top of one drive leads to the others
            self._entries[:0] = [(False, drive) for drive in windows.drives() if drive != self.folder.anchor]
        self._selected = -1
        self._scroller = Scroller()

    def _pick(self, index: int) -> None:
        is_file, name = self._entries[index]
        if is_file:
            self.set_name(name)
            self.accept(self.folder / name)
        else:
            self._enter(self.folder / name)

    def confirm(self) -> None:
        typed = self.field.text.strip().strip('"')
        # The os.path functions answer False for a name that is too long, where Path's raise.
        path = self.folder / os.path.expanduser(typed)  # noqa: PTH111
        if self._selected >= 0:
            self._pick(self._selected)
        elif typed and os.path.isdir(path):  # noqa: PTH112
            self._enter(path)
            self.set_name("")
        elif typed:
            self.accept(path)

    def _select(self, step: int) -> None:
        self._selected = max(-1, min(self._selected + step, len(self._entries) - 1))

    def keys(self) -> Keys:
        steps = {"arrow_up": partial(self._select, -1), "arrow_down": partial(self._select, 1)}
        return {**steps, "enter": self.confirm}

    def draw_folder(self, ui: Ui, stack: Stack, verb: str, placeholder: str) -> None:
        theme = ui.theme
        button, row = stack.last_row(ROW).cut_right(120)
        self.field.draw(ui, row, "file-name", placeholder)
        confirm = self.confirm if self.field.text or self._selected >= 0 else None
        ui.button(button, Button("confirm", verb, confirm, style="primary"))
        up, row = stack.row(ROW - 4).cut_left(70)
        home, row = row.cut_left(80, gap=14)
        go_up = partial(self._enter, self.folder.parent) if self.folder.parent != self.folder else None
        ui.button(up, Button("up", "Up", go_up))
        ui.button(home, Button("home", "Home", partial(self._enter, Path.home())))
        place = str(self.folder)
        ui.label(row, place if len(place) < 62 else f"…{place[-60:]}", color=theme.quiet)
        ui.canvas.box(stack.rest, theme.edge, BUTTON_RADIUS, stroke=1)
        if not self._entries:
            ui.label(stack.rest.centred(300, 30), "This folder is empty", color=theme.quiet, align="centre")
        rows = self._scroller.rows(ui, stack.rest.inset(5), len(self._entries), _ROW_HEIGHT, max(self._selected, 0))
        for index, rect in rows:
            is_file, name = self._entries[index]
            ui.list_row(rect, f"file:{name}", partial(self._pick, index), index == self._selected)
            spot, rest = rect.cut_left(34, gap=2)
            if not is_file:
                ui.icon("folder", spot.centre_x, spot.centre_y, theme.accent)
            ui.label(rest, name)


class OpenDialog(_FolderDialog):
    title = "Open"

    def accept(self, path: Path) -> None:
        self.files.open_file(path)

    def draw(self, ui: Ui, stack: Stack) -> None:
        self.draw_folder(ui, stack, "Open", "Choose a file in any format, or type its path")


class PickDialog(_FolderDialog):
    """For a file that is read into something else."""

    def __init__(
        self, files: Files, title: str, remark: str, take: Callable[[Path], object], takes_folders: bool
    ) -> None:
        super().__init__(files)
        self.title, self._remark, self._take, self._takes_folders = title, remark, take, takes_folders

    def accept(self, path: Path) -> None:
        self._take(path)

    def draw(self, ui: Ui, stack: Stack) -> None:
        ui.label(stack.row(20), self._remark, SMALL, ui.theme.quiet)
        if self._takes_folders:
            whole = Button("whole-folder", "Add this whole folder", partial(self._take, self.folder), "folder")
            ui.button(stack.last_row(ROW), whole)
        self.draw_folder(ui, stack, "Add", "Choose a file, or type its path")


class _SavingDialog(_FolderDialog):
    """It asks before it replaces a file."""

    def __init__(self, files: Files, name: str) -> None:
        super().__init__(files, name)
        self.to_replace: Path | None = None

    @abstractmethod
    def suffix(self) -> str:
        """For a name that is typed without one."""

    @abstractmethod
    def write(self, path: Path) -> str:
        """Returns a warning, if something was left out."""

    def accept(self, path: Path) -> None:
        path = path if path.suffix else path.parent / (path.name + self.suffix())
        if os.path.lexists(path) and path != self.to_replace:
            self.to_replace = path
            return
        kept = self.files.store.keep_replaced(path)
        self.files.report_saved(path, f"{self.write(path)} {kept}".strip())

    def _pick(self, index: int) -> None:
        self.to_replace = None  # two clicks in the list are no consent to overwrite
        super()._pick(index)
        self._selected = -1

    def name_typed(self) -> None:
        super().name_typed()
        self.to_replace = None

    def draw_remark(self, ui: Ui, stack: Stack, remark: str, warning: str = "") -> None:
        warning = f"{self.to_replace.name} exists. Replace it?" if self.to_replace else warning
        ui.label(stack.last_row(22, gap=4), warning or remark, SMALL, ui.theme.warning if warning else ui.theme.quiet)

    def draw_saving(self, ui: Ui, stack: Stack) -> None:
        self.draw_folder(ui, stack, "Replace" if self.to_replace else "Save", "A name for the file")


class SaveDialog(_SavingDialog):
    title = "Save As"

    def __init__(self, files: Files, game: Record, shown: Record) -> None:
        """`shown` is the line to the position on the board, for the formats that hold no moves."""
        super().__init__(files, "game")
        self._game, self._shown = game, shown
        self._problems: dict[str, str] = {}
        self._format = files.format_id

    def _choose_format(self, name: str) -> None:
        self._format = name
        self.to_replace = None
        if format_for(Path(self.field.text)):
            self.set_name(self.field.text.rpartition(".")[0])

    def _format_of(self, path: Path) -> str:
        """A typed ending chooses the format, but `.txt` could hold several."""
        suits_choice = path.suffix.lower() == ".txt" and not FORMATS[self._format].holds_moves
        return self._format if suits_choice else format_for(path) or self._format

    def suffix(self) -> str:
        return FORMATS[self._format].suffix

    def _game_for(self, name: str) -> Record:
        return self._game if FORMATS[name].holds_moves else self._shown

    def write(self, path: Path) -> str:
        name = self._format_of(path)
        return save_game(self._game_for(name), path, name)

    def _problem(self, name: str) -> str:
        if name not in self._problems:
            try:
                FORMATS[name].text_of(self._game_for(name))
                self._problems[name] = FORMATS[name].leaves_out(self._game)
            except UnwritableError as error:
                self._problems[name] = f"Choose another format: {error}."
        return self._problems[name]

    def draw(self, ui: Ui, stack: Stack) -> None:
        name = self._format_of(Path(self.field.text))
        remark = f"The file ends in {FORMATS[name].suffix}."
        if not FORMATS[name].holds_moves:
            remark += " It holds only the position on the board."
        self.draw_remark(ui, stack, remark, self._problem(name))
        ui.choices(stack.last_row(ROW - 4), "format", _FORMAT_LABELS, name, self._choose_format)
        self.draw_saving(ui, stack)


class SaveOneDialog(_SavingDialog):
    """For a file that has just one format, which the ending of `name` gives."""

    def __init__(self, files: Files, title: str, name: str, remark: str, make: Callable[[], str | bytes]) -> None:
        super().__init__(files, Path(name).stem)
        self.title = title
        self._suffix = Path(name).suffix
        self._remark = remark
        self._make = make

    def suffix(self) -> str:
        return self._suffix

    def write(self, path: Path) -> str:
        save_text(self._make, path)
        return ""

    def draw(self, ui: Ui, stack: Stack) -> None:
        self.draw_remark(ui, stack, self._remark)
        self.draw_saving(ui, stack)
