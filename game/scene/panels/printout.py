"""What a bot or another program has printed."""

import sys
from collections.abc import Sequence

from game.jobs.messages import Printed
from game.scene.ui import Rect, Scroller, Stack, Ui
from game.scene.ui.theme import SMALL

_LINE_HEIGHT = 19
_CELL_WIDTH = 7.5
_MOST_INDENT = 16
_TRACEBACK_ROWS = 70


def lines_of(printed: Sequence[Printed]) -> list[str]:
    """With two who print, each line says whose it is."""
    has_two_voices = len({line.name for line in printed}) > 1
    return [str(line) if has_two_voices else line.line for line in printed]


class Printout:
    """It follows the end of the text. The typeface has no fixed width, so a board is set out on a grid."""

    def __init__(self, seeks_faults: bool = False) -> None:
        """With `seeks_faults`, it opens at the last traceback, however much has followed that."""
        self._reach = sys.maxsize if seeks_faults else _TRACEBACK_ROWS
        self._scroller = Scroller()
        self._wrapped: tuple[object, list[str]] = (None, [])

    def draw(self, ui: Ui, stack: Stack, lines: list[str], height: float) -> None:
        well = stack.row(height)
        ui.canvas.box(well, ui.theme.well, 8)
        ui.canvas.box(well, ui.theme.edge, 8, stroke=1)
        inside = well.inset(8, 6)
        if self._wrapped[0] != (subject := (lines, inside.width, ui.canvas.scale)):
            self._wrapped = (subject, [row for line in lines for row in _rows_of(ui, line, inside.width - 12)])
            self._scroller.first = _place_to_show(self._wrapped[1], self._reach)
        rows = self._wrapped[1]
        for index, rect in self._scroller.rows(ui, inside, len(rows), _LINE_HEIGHT):
            _draw_row(ui, rect, rows[index])


def _place_to_show(rows: list[str], reach: int) -> int:
    """The end, or the top of a traceback within `reach` rows of it."""
    recent = range(max(0, len(rows) - reach), len(rows))
    return max((place for place in recent if "Traceback" in rows[place]), default=len(rows))


def _is_tabular(line: str) -> bool:
    return all(len(word) <= 2 for word in line.split()) and len(line.split()) > 2


def _indent_of(line: str) -> int:
    return min(len(line) - len(line.lstrip()), _MOST_INDENT)


def _rows_of(ui: Ui, line: str, width: float) -> list[str]:
    if not line.strip(" ^~"):  # a traceback's pointers would point at the wrong letters
        return [] if line.strip() else [""]
    if _is_tabular(line) and len(line) * _CELL_WIDTH <= width:
        return [line]
    indent = _indent_of(line)
    return [" " * indent + row for row in ui.wrap(line, width - indent * _CELL_WIDTH / 2, SMALL, most_lines=60)]


def _draw_row(ui: Ui, rect: Rect, row: str) -> None:
    if _is_tabular(row) and len(row) * _CELL_WIDTH <= rect.width:
        for column, character in enumerate(row):
            x = rect.x + (column + 0.5) * _CELL_WIDTH - ui.canvas.text_width(character, SMALL) / 2
            ui.canvas.text(character.strip(), x, rect.centre_y, SMALL, ui.theme.text)
    else:
        ui.canvas.text(row.strip(), rect.x + _indent_of(row) * _CELL_WIDTH / 2, rect.centre_y, SMALL, ui.theme.text)
