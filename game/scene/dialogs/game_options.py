"""The choices behind New Game's More: the board, the clock, a handicap, and limits for the computer."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from game.gameplay.settings import Settings
from game.records.record import MAX_SECONDS, Record
from game.records.source import plain
from game.rules.variant import SIZES
from game.scene.ui import Action, Rect, Stack, TextField, Ui
from game.scene.ui.theme import SMALL
from game.support.errors import SettingsError
from game.support.text import counted, quoted
from game.tile import BLACK, WHITE, Color

_CHIP_HEIGHT = 36
_TINY = 4  # on this board a corner wins at the first move
_USUAL = Settings()
_TIME = re.compile(r"(?:([0-9]{1,4}):(?=[0-5][0-9]$))?([0-9]{1,5}(?:[.,][0-9]{0,3})?|[.,][0-9]{1,3})\s*(m|min|s|sec)?")


class Unusual(NamedTuple):
    id: str
    text: str
    undo: Action


def _seconds_in(text: str, unit: int) -> float:
    """From `5`, `2.5`, `2:30` or `90 s`. A bare number is in `unit` seconds."""
    if not (found := _TIME.fullmatch(plain(text).strip().lower() or "0")):
        raise SettingsError(f"{quoted(text)} is not a time. Write it as 5, 2:30 or 90 s")
    unit = 1 if found[1] else {"m": 60, "s": 1}.get((found[3] or " ")[0], unit)
    if (seconds := 60 * int(found[1] or 0) + unit * float(found[2].replace(",", "."))) > MAX_SECONDS:
        raise SettingsError("A clock holds a day at most")
    return seconds


def _minutes_text(seconds: float) -> str:
    return f"{seconds:g} s" if seconds % 1 else f"{seconds // 60:g}" + (f":{seconds % 60:02g}" if seconds % 60 else "")


class GameOptions:
    def __init__(self, settings: Settings, start: Record | None = None) -> None:
        """A `start` settles the board and all that goes with it."""
        if start:
            settings = replace(settings, variant_name=start.variant.name, size=start.variant.size, first=BLACK)
            settings = replace(settings, handicap=0, balanced=False, listed=False)
        self._start = start
        self._settings = settings
        increment = f"{settings.increment:g}" if settings.increment else ""
        self._fields = {"clock": TextField(), "increment": TextField(increment)}
        self._typing = ""
        self._show_clock(settings.setup().clock)

    def _show_clock(self, seconds: float | None) -> None:
        self._fields["clock"].buffer.replace_all(_minutes_text(seconds) if seconds else "")

    @property
    def field(self) -> TextField | None:
        return self._fields.get(self._typing)

    @property
    def first_mover(self) -> Color:
        if self._start:
            return self._start.position.turn
        return self._settings.first if self._settings.variant_name == "standard" else self._settings.variant.first

    def settings(self) -> Settings:
        """Raises SettingsError if a time cannot be read."""
        clock, increment = _seconds_in(self._fields["clock"].text, 60), _seconds_in(self._fields["increment"].text, 1)
        is_usual = clock == (self._settings.variant.default_clock or 0)
        return replace(self._settings, clock=None if is_usual else clock, increment=increment)

    def _set(self, **changes: Any) -> None:
        self._settings = replace(self._settings, **changes)

    def _set_board(self, board: int | str) -> None:
        usual_clock = self._settings.variant.default_clock
        self._set(variant_name="standard", size=board) if isinstance(board, int) else self._set(variant_name=board)
        if board == _TINY:
            self.drop_handicap()
        if self._fields["clock"].text == (_minutes_text(usual_clock) if usual_clock else ""):
            self._show_clock(self._settings.variant.default_clock)

    @property
    def _has_list(self) -> bool:
        return bool(replace(self._settings, balanced=False, listed=True).setup().openings)

    def _set_opening(self, name: str) -> None:
        self._set(balanced=name == "fair", listed=name == "list")

    def drop_handicap(self) -> None:
        self._set(handicap=0)

    def swap_handicap(self) -> None:
        self._set(handicap=-self._settings.handicap)

    def _type_in(self, name: str) -> None:
        self._typing = name
        buffer = self._fields[name].buffer
        buffer.select(0, len(buffer.text))

    def unusual(self, names: Mapping[Color, str], has_computer: bool) -> list[Unusual]:
        now, clock, increment = self._settings, *(field.text.strip() for field in self._fields.values())
        clock += " min" if clock.replace(".", "").isdigit() else ""
        owner = names[BLACK if now.handicap > 0 else WHITE]
        texts = {
            "handicap": f"Head start for {owner}: {counted(abs(now.handicap), 'corner')}",
            "first": "White moves first" if now.variant_name == "standard" else "",
            "balanced": "Random opening",
            "listed": "Opening from my list" if self._has_list else "",
            "move_time": f"Computer: {now.move_time or 0:g} s a move" if has_computer else "",
            "depth": f"Computer: depth {now.depth}" if has_computer else "",
        }
        found = []
        if now.variant != _USUAL.variant and not self._start:
            board = f"{now.size}×{now.size} board" if now.variant_name == "standard" else "Duo-Othello"
            found.append(Unusual("unusual:board", board, partial(self._set_board, _USUAL.size)))
        if clock:
            text = f"Clock {clock}" + (f" + {increment.removesuffix('s').strip()} s" if increment else "")
            found.append(Unusual("unusual:clock", text, partial(self._show_clock, None)))
        for name, text in texts.items():
            if text and getattr(now, name) != (usual := getattr(_USUAL, name)):
                found.append(Unusual(f"unusual:{name}", text, partial(self._set, **{name: usual})))
        return found

    def draw(self, ui: Ui, stack: Stack, names: Mapping[Color, str], has_computer: bool) -> None:
        now = self._settings
        cells = (cell for _ in range(5) for cell in stack.row(25 + _CHIP_HEIGHT, gap=17).columns(2, 28))
        if self._start:
            self._draw_clock(ui, next(cells))
        else:
            self._draw_start(ui, cells, names)
        waits = {count: f"{count:g} s" for count in (0.5, 1, 2, 4)}
        self._draw_option(ui, next(cells), "A pass is shown for", "pass_time", waits, now.pass_time)
        if has_computer:
            seconds = {None: "Auto"} | {count: f"{count:g} s" for count in (0.1, 0.5, 1, 3, 10)}
            self._draw_option(ui, next(cells), "Computer's time for a move", "move_time", seconds, now.move_time)
            depths = {None: "Auto"} | {depth: str(depth) for depth in (1, 2, 3, 4, 6, 8)}
            self._draw_option(ui, next(cells), "Moves that the computer looks ahead", "depth", depths, now.depth)

    def _draw_start(self, ui: Ui, cells: Iterator[Rect], names: Mapping[Color, str]) -> None:
        now = self._settings
        variant = self._settings.variant
        boards: dict[int | str, str] = {size: f"{size}×{size}" for size in SIZES}
        board = now.size if variant.name == "standard" else variant.name
        title = "Board" if variant.name == "standard" else "Board: Duo is 12×12, and starts from two places"
        ui.choices(_captioned(ui, next(cells), title), "board", boards | {"duo": "Duo"}, board, self._set_board)
        self._draw_clock(ui, next(cells))
        for color in Color:
            corners = {color * count: str(count or "None") for count in range(5 if variant.size > _TINY else 1)}
            title = f"Head start for {names[color]}, in corners"
            chosen = color * max(0, color * now.handicap)
            row = _captioned(ui, next(cells), title)
            ui.choices(row, f"{color.id}-corners", corners, chosen, lambda count: self._set(handicap=count))
        sides = {color: color.label for color in Color if variant.name == "standard" or color is variant.first}
        self._draw_option(ui, next(cells), "First move", "first", sides, self.first_mover)
        has_fair = replace(now, balanced=True, listed=False).setup().openings
        starts = {"usual": "The usual"} | ({"fair": "Fair random"} if has_fair else {})
        starts |= {"list": "My list"} if self._has_list else {}
        chosen_ones = (name for name, on in (("list", now.listed), ("fair", now.balanced)) if on and name in starts)
        chosen_start = next(chosen_ones, "usual")
        choose = self._set_opening if len(starts) > 1 else None
        ui.choices(_captioned(ui, next(cells), "Opening moves"), "opening", starts, chosen_start, choose)

    def _draw_clock(self, ui: Ui, rect: Rect) -> None:
        titles = {"clock": ("Minutes for each side", "No clock"), "increment": ("Seconds added a move", "None")}
        for cell, (name, (title, placeholder)) in zip(rect.columns(2), titles.items(), strict=True):
            take_keys = None if name == self._typing else partial(self._type_in, name)
            self._fields[name].draw(ui, _captioned(ui, cell, title), name, placeholder, take_keys)
        try:
            self.settings()
        except SettingsError as error:
            ui.label(Rect(rect.x, rect.bottom, rect.width, 18), str(error), SMALL - 1, ui.theme.warning)

    def _draw_option(self, ui: Ui, rect: Rect, title: str, field: str, options: Mapping[Any, str], chosen: Any) -> None:
        if chosen not in options:  # a value from a flag or the constants file
            options = {**options, chosen: f"{chosen:g}" + ("" if field == "depth" else " s")}
        choose = (lambda value: self._set(**{field: value})) if len(options) > 1 else None
        ui.choices(_captioned(ui, rect, title), field, options, chosen, choose)


def _captioned(ui: Ui, rect: Rect, title: str) -> Rect:
    stack = Stack(rect)
    ui.caption(stack, title)
    return stack.rest
