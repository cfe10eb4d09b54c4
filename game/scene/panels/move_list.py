"""The clickable list of a game's moves, with the controls that step through it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from game.board_manager import Position
from game.gameplay.narrator import move_number
from game.gameplay.picture import Ink
from game.scene.stage import Keys
from game.scene.ui.rect import Rect, Stack
from game.scene.ui.theme import BODY, GAP, PAD, SMALL, blend
from game.scene.ui.widgets import Hotspot, Scroller, Ui
from game.tile import PASS, WHITE, square_name

GoTo = Callable[[int], object]
_ROW_HEIGHT = 29


def stepping_keys(ply: int, last: int, go_to: GoTo, arrows: bool) -> Keys:
    back, forward = partial(go_to, max(ply - 1, 0)), partial(go_to, min(ply + 1, last))
    keys = {"page_up": back, "page_down": forward, "home": partial(go_to, 0), "end": partial(go_to, last)}
    return keys | ({"arrow_left": back, "arrow_right": forward} if arrows else {})


class MoveList:
    def __init__(self, go_to: GoTo) -> None:
        self._go_to = go_to
        self._scroller = Scroller()

    def draw(
        self,
        ui: Ui,
        rect: Rect,
        title: str,
        positions: Sequence[Position],
        moves: tuple[int, ...],
        ply: int,
        remarks: Mapping[int, tuple[str, Ink]] | None = None,
    ) -> None:
        """`remarks` puts a word or a number beside a move, by its index."""
        ui.panel(rect)
        stack = Stack(rect.inset(GAP, 10))
        self._draw_steps(ui, stack.last_row(30, gap=6), ply, len(moves))
        if stack.rest.height < _ROW_HEIGHT:
            return
        if stack.rest.height > 3 * _ROW_HEIGHT:
            ui.label(stack.row(22, gap=5).inset(PAD - GAP, 0), title, SMALL, ui.theme.accent, bold=True)
        if not moves:
            ui.label(stack.row(_ROW_HEIGHT).inset(PAD - GAP, 0), "No moves yet", SMALL, ui.theme.quiet)
        offset = int(positions[0].turn is WHITE)  # Black always has the left column
        count = (len(moves) + offset + 1) // 2
        for row, place in self._scroller.rows(ui, stack.rest, count, _ROW_HEIGHT, max(0, ply - 1 + offset) // 2):
            for column, cell in enumerate(place.inset(0, 1).columns(2, 4)):
                index = 2 * row + column - offset
                if 0 <= index < len(moves):
                    self._draw_move(ui, cell, positions[index], moves, index, ply, (remarks or {}).get(index))

    def _draw_move(
        self,
        ui: Ui,
        cell: Rect,
        before: Position,
        moves: tuple[int, ...],
        index: int,
        ply: int,
        remark: tuple[str, Ink] | None,
    ) -> None:
        theme, current = ui.theme, index + 1 == ply
        hovered = ui.hotspot(Hotspot(f"Ply {index + 1}", cell, partial(self._go_to, index + 1), focusable=False))
        if current or hovered:
            ui.canvas.box(cell, blend(theme.panel, theme.accent, 0.24) if current else theme.control, 7)
        number, rest = cell.cut_left(28, gap=6)
        spot, rest = rest.cut_left(12, gap=7)
        if moves[index] != PASS:
            ui.label(number, str(move_number(moves, index + 1)), SMALL - 1, theme.quiet, "right")
        ui.disc(spot.centre_x, spot.centre_y, 6.5, before.turn)
        ink = theme.accent if current else theme.text if index < ply and moves[index] != PASS else theme.quiet
        ui.label(rest, square_name(moves[index], before.size), BODY, ink, bold=current)
        if remark:
            ui.label(rest.cut_right(6)[1].inset(-4, 0), remark[0], SMALL, getattr(theme, remark[1]), "right", True)

    def _draw_steps(self, ui: Ui, row: Rect, ply: int, last: int) -> None:
        for cut, text, icon, target in (
            (Rect.cut_left, "Start (Home)", "first", 0),
            (Rect.cut_left, "Back (Page Up)", "back", ply - 1),
            (Rect.cut_right, "Last move (End)", "last", last),
            (Rect.cut_right, "Forward (Page Down)", "forward", ply + 1),
        ):
            cell, row = cut(row, 30, 2)
            action = partial(self._go_to, target) if 0 <= target <= last and target != ply else None
            ui.button(cell, text, action, icon, "quiet", name=f"Step {icon}")
        if last:
            ui.slider(row.inset(12, 0), "Move slider", ply / last, lambda share: self._go_to(round(share * last)))
