"""Choosing the players and the board. The choices hold until the game is closed."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from game.player import HUMAN, ROSTER
from game.scene.rect import Rect, Stack
from game.scene.stage import Dialog, Keys, Stage
from game.scene.theme import ROW, SMALL
from game.scene.widgets import Ui
from game.settings import AI
from game.tile import BLACK, WHITE, Color
from game.variant import SIZES

_CHIP_HEIGHT = 34
_OPTION_HEIGHT = 25 + _CHIP_HEIGHT


class NewGameDialog(Dialog):
    title = "New Game"
    width = 860

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        settings = stage.settings
        black, white = (settings.opponent if who == AI else who for who in (settings.black, settings.white))
        self._settings = replace(settings, black=black, white=white)
        self._programs = [seat for seat in map(settings.seat, (*stage.configured_players, AI)) if seat.command]
        self._show_more(False)

    def _show_more(self, more: bool) -> None:
        self._more = more
        self.height = 450 + 2 * (_OPTION_HEIGHT + 14) * more

    def _set(self, field: str, value: Any) -> None:
        self._settings = replace(self._settings, **{field: value})

    def _set_board(self, board: int | str) -> None:
        self._set("variant_name", "standard" if isinstance(board, int) else board)
        if isinstance(board, int):
            self._set("size", board)

    def _start(self) -> None:
        self.stage.new_game(self._settings)

    def keys(self) -> Keys:
        return {"enter": self._start}

    def draw(self, ui: Ui, stack: Stack) -> None:
        settings = self._settings
        for color, half in zip((BLACK, WHITE), stack.row(210, gap=10).columns(2, 28), strict=True):
            self._draw_seat(ui, Stack(half), color)

        left, right = stack.row(_OPTION_HEIGHT, gap=14).columns(2, 28)
        boards: dict[int | str, str] = {size: f"{size}×{size}" for size in SIZES}
        column = Stack(left)
        ui.caption(column, "Board")
        standard = settings.variant_name == "standard"
        ui.choices(column.rest, "Board", boards | {"duo": "Duo"}, settings.size if standard else "duo", self._set_board)
        minutes = {0.0: "None"} | {60.0 * count: f"{count} min" for count in (1, 3, 5, 10, 20)}
        self._draw_option(ui, right, "Clock for each side", "clock", minutes, settings.setup().clock or 0.0)
        if self._more:
            self._draw_more(ui, stack)

        row = stack.last_row(ROW + 4)
        more = "Fewer options" if self._more else "More options"
        ui.button(row.cut_left(150)[0], more, partial(self._show_more, not self._more))
        ui.button(row.cut_right(190)[0], "Start", self._start, "play", "primary")

    def _draw_more(self, ui: Ui, stack: Stack) -> None:
        settings = self._settings
        left, right = stack.row(_OPTION_HEIGHT, gap=14).columns(2, 28)
        seconds = {None: "Auto"} | {count: f"{count:g} s" for count in (0.1, 0.5, 1, 3, 10)}
        self._draw_option(ui, left, "Computer's time for a move", "move_time", seconds, settings.move_time)
        depths = {None: "Auto"} | {depth: str(depth) for depth in (1, 2, 3, 4, 6, 8)}
        self._draw_option(ui, right, "Computer's depth", "depth", depths, settings.depth)
        left, right = stack.row(_OPTION_HEIGHT, gap=14).columns(2, 28)
        variant = settings.variant
        sides = {color: color.label for color in Color if variant.name == "standard" or color is variant.first}
        self._draw_option(ui, left, "First move", "first", sides, settings.first if len(sides) > 1 else variant.first)
        waits = {count: f"{count:g} s" for count in (0.5, 1, 2, 4)}
        self._draw_option(ui, right, "A pass is shown for", "pass_time", waits, settings.pass_time)

    def _draw_option(self, ui: Ui, rect: Rect, title: str, field: str, options: Mapping[Any, str], chosen: Any) -> None:
        stack = Stack(rect)
        ui.caption(stack, title)
        if chosen not in options:  # a value from a flag or the constants file
            options = {**options, chosen: f"{chosen:g}" + ("" if field == "depth" else " s")}
        ui.choices(stack.rest, title, options, chosen, partial(self._set, field) if len(options) > 1 else None)

    def _draw_seat(self, ui: Ui, stack: Stack, color: Color) -> None:
        field = color.label.lower()
        who = getattr(self._settings, field)
        spot, heading = stack.row(26).cut_left(22)
        ui.disc(spot.centre_x, spot.centre_y, 11, color)
        ui.label(heading, color.label, bold=True)
        players = {HUMAN: "Human"} | {name: profile.label for name, profile in ROSTER.items()}
        players |= {seat.who: seat.label for seat in self._programs}
        names, choose = list(players), partial(self._set, field)
        for row in (names[:3], names[3:]):
            ui.choices(stack.row(_CHIP_HEIGHT, gap=5), color.label, {name: players[name] for name in row}, who, choose)
        ui.paragraph(stack, self._settings.seat(who).profile.description, SMALL, ui.theme.quiet)
