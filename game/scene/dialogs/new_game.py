"""Choosing the players and the board. The choices hold until the game is closed."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from game.app.application import Application
from game.player import AI, HUMAN, LEVELS, ORIGINALS
from game.rules.variant import SIZES
from game.scene.dialogs.aids import draw_aids, draw_side_heading
from game.scene.navigation import Dialog, Navigator
from game.scene.ui.rect import Rect, Stack
from game.scene.ui.theme import ROW, SMALL
from game.scene.ui.widgets import Button, Keys, Ui
from game.tile import Color

_PAGE_LABELS = {"players": "Players and board", "aids": "Help for each player", "more": "More options"}
_CHIP_HEIGHT = 34
_OPTION_HEIGHT = 25 + _CHIP_HEIGHT


class NewGameDialog(Dialog):
    title = "New Game"
    width = 900
    height = 486

    def __init__(self, app: Application, navigator: Navigator) -> None:
        self._app, self._navigator = app, navigator
        settings, configured = app.settings, app.launch.settings
        black, white = (settings.opponent if who == AI else who for who in (settings.black, settings.white))
        self._settings = replace(settings, black=black, white=white)
        self._programs = [seat for seat in map(settings.seat, (configured.black, configured.white, AI)) if seat.command]
        self._page = "players"

    def _set(self, field: str, value: Any) -> None:
        self._settings = replace(self._settings, **{field: value})

    def _set_board(self, board: int | str) -> None:
        self._set("variant_name", "standard" if isinstance(board, int) else board)
        if isinstance(board, int):
            self._set("size", board)

    def _start(self) -> None:
        self._app.new_game(self._settings)
        self._navigator.go_home()

    def keys(self) -> Keys:
        return {"enter": self._start}

    def draw(self, ui: Ui, stack: Stack) -> None:
        pages = {"players": self._draw_players, "aids": self._draw_help, "more": self._draw_more}
        start, tabs = stack.last_row(ROW + 4).cut_right(190, gap=120)
        ui.canvas.box(stack.last_row(1, gap=0)._replace(y=start.y - 16), ui.theme.edge)
        pages[self._page](ui, stack)
        ui.choices(tabs, "page", _PAGE_LABELS, self._page, partial(setattr, self, "_page"))
        ui.button(start, Button("start", "Start", self._start, "play", "primary"))

    def _draw_players(self, ui: Ui, stack: Stack) -> None:
        settings = self._settings
        for color, half in zip(Color, stack.row(246).columns(2, 28), strict=True):
            self._draw_seat(ui, Stack(half), color)
        left, right = _option_row(stack)
        boards: dict[int | str, str] = {size: f"{size}×{size}" for size in SIZES}
        column = Stack(left)
        ui.caption(column, "Board")
        standard = settings.variant_name == "standard"
        ui.choices(column.rest, "board", boards | {"duo": "Duo"}, settings.size if standard else "duo", self._set_board)
        minutes = {0.0: "None"} | {60.0 * count: f"{count} min" for count in (1, 3, 5, 10, 20)}
        self._draw_option(ui, right, "Clock for each side", "clock", minutes, settings.setup().clock or 0.0)

    def _draw_help(self, ui: Ui, stack: Stack) -> None:
        draw_aids(ui, stack.row(246), self._app)
        for color, half in zip(Color, _option_row(stack), strict=True):
            corners = {color * count: str(count or "None") for count in range(5)}
            chosen = color * max(0, color * self._settings.handicap)
            self._draw_option(
                ui, half, f"Corners that {color.label} starts with", "handicap", corners, chosen, f"{color.id}-corners"
            )

    def _draw_more(self, ui: Ui, stack: Stack) -> None:
        settings = self._settings
        left, right = _option_row(stack)
        seconds = {None: "Auto"} | {count: f"{count:g} s" for count in (0.1, 0.5, 1, 3, 10)}
        self._draw_option(ui, left, "Computer's time for a move", "move_time", seconds, settings.move_time)
        depths = {None: "Auto"} | {depth: str(depth) for depth in (1, 2, 3, 4, 6, 8)}
        self._draw_option(ui, right, "Computer's depth", "depth", depths, settings.depth)
        left, right = _option_row(stack)
        variant = settings.variant
        sides = {color: color.label for color in Color if variant.name == "standard" or color is variant.first}
        self._draw_option(ui, left, "First move", "first", sides, settings.first if len(sides) > 1 else variant.first)
        waits = {count: f"{count:g} s" for count in (0.5, 1, 2, 4)}
        self._draw_option(ui, right, "A pass is shown for", "pass_time", waits, settings.pass_time)
        starts = {False: "The usual position"}
        if replace(settings, balanced=True).setup().openings:
            starts[True] = "A balanced opening"
        self._draw_option(
            ui, _option_row(stack)[0], "Start from", "balanced", starts, settings.balanced and True in starts
        )

    def _draw_option(
        self, ui: Ui, rect: Rect, title: str, field: str, options: Mapping[Any, str], chosen: Any, group: str = ""
    ) -> None:
        stack = Stack(rect)
        ui.caption(stack, title)
        if chosen not in options:  # a value from a flag or the constants file
            options = {**options, chosen: f"{chosen:g}" + ("" if field == "depth" else " s")}
        ui.choices(stack.rest, group or field, options, chosen, partial(self._set, field) if len(options) > 1 else None)

    def _draw_seat(self, ui: Ui, stack: Stack, color: Color) -> None:
        field = color.id
        who = getattr(self._settings, field)
        draw_side_heading(ui, stack, color)
        groups = {
            "": {HUMAN: "Human"} | {seat.who: seat.label for seat in self._programs},
            "The computer, at level": {name: name for name in LEVELS},
            "Or a classic AI": {name: kind.label for name, kind in ORIGINALS.items()},
        }
        for caption, players in groups.items():
            if caption:
                ui.label(stack.row(18, gap=2), caption, SMALL - 1, ui.theme.quiet)
            ui.choices(stack.row(_CHIP_HEIGHT, gap=7), color.id, players, who, partial(self._set, field))
        ui.paragraph(stack, self._settings.seat(who).kind.description, SMALL)


def _option_row(stack: Stack) -> list[Rect]:
    return stack.row(_OPTION_HEIGHT, gap=14).columns(2, 28)
