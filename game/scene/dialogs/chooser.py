"""A searchable list of games. It reads them a few at a time, so a large file never stalls the window."""

from __future__ import annotations

import time
import unicodedata
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from game.records.formats import summary
from game.records.record import Record
from game.scene.stage import Dialog, Keys, Stage
from game.scene.ui.rect import Rect, Stack
from game.scene.ui.text_field import TextField
from game.scene.ui.theme import BUTTON_RADIUS, ROW, SMALL, blend
from game.scene.ui.widgets import Hotspot, Scroller, Ui
from game.support.errors import UnreadableError
from game.support.text import counted

MAX_GAMES = 150_000
_READING_SECONDS = 0.025  # in each frame
_ROW_HEIGHT = 32
_COLUMNS = {"No.": 0.07, "Date": 0.12, "Black": 0.19, "White": 0.19, "Result": 0.22, "Event": 0.21}

Choose = Callable[[Record], object]
ListedGame = tuple[Record, Choose] | UnreadableError


class _Row(NamedTuple):
    number: int
    game: Record
    choose: Choose
    words: str


def _searchable(text: str) -> str:
    """Case and accents make no difference to a search."""
    return "".join(char for char in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(char))


def _cells(number: int, game: Record) -> list[str]:
    place = game.event or game.variant.title
    return [str(number), game.date, game.black or "?", game.white or "?", summary(game), place]


class GameChooser(Dialog):
    width = 940
    height = 640

    def __init__(self, stage: Stage, title: str, entries: Iterator[ListedGame]) -> None:
        super().__init__(stage)
        self.title = title
        self._entries: Iterator[ListedGame] | None = entries
        self._rows: list[_Row] = []
        self._found: list[_Row] = []
        self._searched = ("", 0)  # the query, and how many rows it has been tried on
        self._skipped = 0
        self._problem = ""
        self._selected = 0
        self._search = TextField()
        self._scroller = Scroller()

    def update(self) -> object:
        self._read_more()
        query = self._search.text
        if query != self._searched[0]:
            self._found, self._searched, self._selected = [], (query, 0), 0
        terms = _searchable(query).split()
        self._found += [row for row in self._rows[self._searched[1] :] if all(term in row.words for term in terms)]
        self._searched = (query, len(self._rows))
        # While reading, a few frames a second leave more of the time for the reading itself.
        return query, int(self.stage.now * 3) if self._entries else None

    def _read_more(self) -> None:
        deadline = time.perf_counter() + _READING_SECONDS
        while self._entries and time.perf_counter() < deadline:
            try:
                entry = next(self._entries)
            except (StopIteration, UnreadableError) as end:
                self._entries, self._problem = None, str(end) or self._problem
                return
            if isinstance(entry, UnreadableError):
                self._skipped += 1
                self._problem = self._problem or f"The first is {entry}"
                continue
            number = len(self._rows) + self._skipped + 1
            self._rows.append(_Row(number, *entry, _searchable(" ".join(_cells(number, entry[0])))))
            if len(self._rows) == MAX_GAMES:
                self._entries, self._problem = None, "The list shows no more than these."

    def type(self, text: str) -> None:
        self._search.type(text)

    def keys(self) -> Keys:
        steps = {"arrow_up": -1, "arrow_down": 1, "page_up": -12, "page_down": 12}
        chosen = partial(self._open, self._found[self._selected]) if self._found else None
        return {**self._search.keys(), **{key: partial(self._select, by) for key, by in steps.items()}, "enter": chosen}

    def _select(self, step: int) -> None:
        self._selected = max(0, min(self._selected + step, len(self._found) - 1))

    def _open(self, row: _Row) -> None:
        row.choose(row.game)

    def draw(self, ui: Ui, stack: Stack) -> None:
        theme = ui.theme
        self._search.draw(ui, stack.row(ROW), "Type to search by player, event, date or result")
        ui.label(stack.last_row(22), self._tally(), SMALL, theme.warning if self._problem else theme.quiet)
        self._draw_cells(ui, stack.row(26, gap=2), list(_COLUMNS), heading=True)
        if not self._found and not self._entries:
            text = "No game matches." if self._rows else "There are no games here yet."
            ui.label(stack.row(80), text, color=theme.quiet, align="centre")
        for index, rect in self._scroller.rows(ui, stack.rest, len(self._found), _ROW_HEIGHT, self._selected):
            row = self._found[index]
            hovered = ui.hotspot(Hotspot(f"Game {row.number}", rect, partial(self._open, row), focusable=False))
            if hovered or index == self._selected:
                ui.canvas.box(rect, theme.control if hovered else blend(theme.panel, theme.accent, 0.2), BUTTON_RADIUS)
            self._draw_cells(ui, rect, _cells(row.number, row.game))

    def _draw_cells(self, ui: Ui, rect: Rect, cells: list[str], heading: bool = False) -> None:
        rest = rect.inset(10, 0)
        for text, (column, share) in zip(cells, _COLUMNS.items(), strict=True):
            cell, rest = rest.cut_left((self.width - 80) * share - 8)
            ink = ui.theme.text if column in ("Black", "White", "Result") else ui.theme.quiet
            ui.label(cell, text, SMALL + (not heading), ui.theme.accent if heading else ink, bold=heading)

    def _tally(self) -> str:
        text = counted(len(self._rows), "game")
        if len(self._found) != len(self._rows):
            text = f"{len(self._found):,} of {text}"
        text += ", still reading…" if self._entries else "."
        return f"{text} {f'Skipped {self._skipped:,}. ' if self._skipped else ''}{self._problem}"
