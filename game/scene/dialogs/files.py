"""Open and Save As."""

from __future__ import annotations

import os
import stat
import sys
from abc import abstractmethod
from functools import partial
from pathlib import Path

from game.coach.review.page import review_page
from game.coach.review.verdicts import Review
from game.records.formats import FORMATS, format_for, format_game, save_game, save_text
from game.scene import sharing
from game.scene.stage import Dialog, Keys, Stage
from game.scene.ui.rect import Stack
from game.scene.ui.text_field import TextField
from game.scene.ui.theme import BUTTON_RADIUS, ROW, SMALL, blend
from game.scene.ui.widgets import Hotspot, Scroller, Ui
from game.support import windows
from game.support.errors import OthelloError, UnwritableError
from game.support.folders import documents_folder, reason_for
from game.support.streams import is_terminal

_ROW_HEIGHT = 30


def _is_hidden(entry: os.DirEntry[str]) -> bool:
    if sys.platform == "win32" and entry.stat(follow_symlinks=False).st_file_attributes & stat.FILE_ATTRIBUTE_HIDDEN:
        return True
    return entry.name.startswith(".")


class _FolderDialog(Dialog):
    """A folder's contents, with a field for a name or a whole path."""

    width = 760
    height = 620

    def __init__(self, stage: Stage, name: str = "") -> None:
        super().__init__(stage)
        self.field = TextField(name)
        self._entries: list[tuple[bool, str]] = []  # whether it is a file, and its name
        self._selected = -1
        self._scroller = Scroller()
        try:
            self._enter(stage.folder or (Path.cwd() if is_terminal(sys.stdin) else documents_folder()))
        except (OthelloError, OSError):
            self._enter(Path(Path.home().anchor))

    @abstractmethod
    def accept(self, path: Path) -> None: ...

    def _enter(self, folder: Path) -> None:
        try:
            with os.scandir(folder) as listing:
                entries = [(not os.path.isdir(entry), entry.name) for entry in listing if not _is_hidden(entry)]  # noqa: PTH112
        except OSError as error:
            raise OthelloError(f"Cannot look into {folder}: {reason_for(error)}") from None
        self.folder = self.stage.folder = folder.resolve()
        self._entries = sorted(entries, key=lambda entry: (entry[0], entry[1].casefold()))
        if sys.platform == "win32" and self.folder.parent == self.folder:  # the top of one drive leads to the others
            self._entries[:0] = [(False, drive) for drive in windows.drives() if drive != self.folder.anchor]
        self._selected, self._scroller = -1, Scroller()

    def _pick(self, index: int) -> None:
        is_file, name = self._entries[index]
        if is_file:
            self.field.set(name)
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
            self.field.set("")
        elif typed:
            self.accept(path)

    def type(self, text: str) -> None:
        self.field.type(text)
        self._selected = -1

    def _select(self, step: int) -> None:
        self._selected = max(-1, min(self._selected + step, len(self._entries) - 1))

    def keys(self) -> Keys:
        steps = {"arrow_up": partial(self._select, -1), "arrow_down": partial(self._select, 1)}
        return {**self.field.keys(), **steps, "enter": self.confirm}

    def draw_folder(self, ui: Ui, stack: Stack, verb: str, placeholder: str) -> None:
        theme = ui.theme
        button, row = stack.last_row(ROW).cut_right(120)
        self.field.draw(ui, row, placeholder)
        ui.button(button, verb, self.confirm if self.field.text or self._selected >= 0 else None, style="primary")
        up, row = stack.row(ROW - 4).cut_left(70)
        home, row = row.cut_left(80, gap=14)
        ui.button(up, "Up", partial(self._enter, self.folder.parent) if self.folder.parent != self.folder else None)
        ui.button(home, "Home", partial(self._enter, Path.home()))
        place = str(self.folder)
        ui.label(row, place if len(place) < 62 else f"…{place[-60:]}", color=theme.quiet)
        ui.canvas.box(stack.rest, theme.edge, BUTTON_RADIUS, stroke=1)
        if not self._entries:
            ui.label(stack.rest.centred(300, 30), "This folder is empty", color=theme.quiet, align="centre")
        rows = self._scroller.rows(ui, stack.rest.inset(5), len(self._entries), _ROW_HEIGHT, max(self._selected, 0))
        for index, rect in rows:
            is_file, name = self._entries[index]
            hovered = ui.hotspot(Hotspot(f"File {name}", rect, partial(self._pick, index), focusable=False))
            if hovered or index == self._selected:
                ui.canvas.box(rect, theme.control if hovered else blend(theme.panel, theme.accent, 0.2), 6)
            spot, rest = rect.cut_left(34, gap=2)
            if not is_file:
                ui.icon("folder", spot.centre_x, spot.centre_y, theme.accent)
            ui.label(rest, name)


class OpenDialog(_FolderDialog):
    title = "Open"

    def accept(self, path: Path) -> None:
        sharing.open_file(self.stage, path)

    def draw(self, ui: Ui, stack: Stack) -> None:
        self.draw_folder(ui, stack, "Open", "Choose a file in any format, or type its path")


class _SavingDialog(_FolderDialog):
    """It asks before it replaces a file."""

    def __init__(self, stage: Stage, name: str) -> None:
        super().__init__(stage, name)
        self.to_replace: Path | None = None

    @abstractmethod
    def suffix(self) -> str:
        """For a name that is typed without one."""

    @abstractmethod
    def write(self, path: Path) -> None: ...

    def accept(self, path: Path) -> None:
        path = path if path.suffix else path.parent / (path.name + self.suffix())
        if os.path.lexists(path) and path != self.to_replace:
            self.to_replace = path
            return
        self.write(path)
        self.stage.close_dialog()
        self.stage.say(f"Saved {path.name}")

    def _pick(self, index: int) -> None:
        self.to_replace = None  # two clicks in the list are no consent to overwrite
        super()._pick(index)
        self._selected = -1

    def type(self, text: str) -> None:
        super().type(text)
        self.to_replace = None

    def draw_remark(self, ui: Ui, stack: Stack, remark: str, warning: str = "") -> None:
        warning = f"{self.to_replace.name} exists. Replace it?" if self.to_replace else warning
        ui.label(stack.last_row(22, gap=4), warning or remark, SMALL, ui.theme.warning if warning else ui.theme.quiet)

    def draw_saving(self, ui: Ui, stack: Stack) -> None:
        self.draw_folder(ui, stack, "Replace" if self.to_replace else "Save", "A name for the file")


class SaveDialog(_SavingDialog):
    title = "Save As"

    def __init__(self, stage: Stage) -> None:
        self._game = stage.controller.record()
        self._shown = stage.controller.record(whole=False)
        super().__init__(stage, "game")
        self._format = "json"

    def _choose_format(self, name: str) -> None:
        self._format, self.to_replace = name, None
        if format_for(Path(self.field.text)):
            self.field.set(self.field.text.rpartition(".")[0])

    def _format_of(self, path: Path) -> str:
        """A typed ending chooses the format, but `.txt` could hold several."""
        suits_choice = path.suffix.lower() == ".txt" and self._format in ("board", "otto")
        return self._format if suits_choice else format_for(path) or self._format

    def suffix(self) -> str:
        return FORMATS[self._format].suffix

    def write(self, path: Path) -> None:
        name = self._format_of(path)
        save_game(self._shown if name in ("board", "otto") else self._game, path, name)

    def draw(self, ui: Ui, stack: Stack) -> None:
        name = self._format_of(Path(self.field.text))
        remark, warning = f"The file ends in {FORMATS[name].suffix}.", ""
        if name in ("board", "otto"):
            remark += " It holds only the position on the board."
        try:
            format_game(self._game, name)
        except UnwritableError as error:
            warning = f"Choose another format: {error}."
        self.draw_remark(ui, stack, remark, warning)
        titles = {key: found.title for key, found in FORMATS.items()}
        ui.choices(stack.last_row(ROW - 4), "Format", titles, name, self._choose_format)
        self.draw_saving(ui, stack)


class SavePageDialog(_SavingDialog):
    title = "Save the review as a web page"

    def __init__(self, stage: Stage, review: Review) -> None:
        super().__init__(stage, "review")
        self._review = review

    def suffix(self) -> str:
        return ".html"

    def write(self, path: Path) -> None:
        save_text(partial(review_page, self._review), path)

    def draw(self, ui: Ui, stack: Stack) -> None:
        self.draw_remark(ui, stack, "One .html file, with the graph and a diagram for each mistake.")
        self.draw_saving(ui, stack)
