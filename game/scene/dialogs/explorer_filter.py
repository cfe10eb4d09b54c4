"""Which games the explorer counts."""

import re
from functools import partial

from game.app.collection import GameCollection
from game.app.game_board import GameBoard
from game.records.source import plain
from game.scene.dialogs.settings import draw_switches
from game.scene.navigation import Dialog
from game.scene.ui import Action, Button, Frame, Keys, Stack, TextField, Ui
from game.scene.ui.form import Form
from game.scene.ui.theme import ROW, SMALL
from game.storage.preferences import KeptPreferences
from game.study.filtering import Filter
from game.support.text import counted
from game.tile import BLACK, WHITE, Color


class FilterDialog(Dialog):
    """The board's findings follow each change, so there is nothing to confirm."""

    title = "Filter"
    lies_aside = True

    def __init__(self, games: GameCollection, board: GameBoard, preferences: KeptPreferences, close: Action) -> None:
        self._games = games
        self._board = board
        self._preferences = preferences
        self._close = close
        only = games.filter
        years = {"since": str(only.since or ""), "until": str(only.until or "")}
        texts = {"player": only.player, **years, "event": only.event}
        self._form = Form("filter", texts, "event" if games.only_mine else "player")
        self._color = only.color
        self._players = games.players_matching(only.player)

    @property
    def field(self) -> TextField:
        return self._form.field

    def _year(self, name: str) -> int | None:
        text = plain(self._form[name]).strip()
        return int(text) if re.fullmatch("[0-9]{4}", text) else None

    def update(self, frame: Frame) -> None:
        only = Filter(self._form["player"], self._color, self._form["event"], self._year("since"), self._year("until"))
        if only.player != self._games.filter.player:
            self._players = self._games.players_matching(only.player)
        self._games.filter = only

    def keys(self) -> Keys:
        return {"enter": self._close, **self._form.keys(hidden=["player"] if self._games.only_mine else [])}

    def _toggle_mine(self) -> None:
        self._games.only_mine = not self._games.only_mine
        self._form.typing = "event" if self._games.only_mine else "player"

    def _clear(self) -> None:
        self._games.only_mine = False
        self._color = None
        self._form.typing = "player"
        for field in self._form.fields.values():
            field.buffer.replace_all("")

    def draw(self, ui: Ui, stack: Stack) -> None:
        games = self._games
        form = self._form
        ui.switch(stack, "only-mine", "Only my games", games.only_mine, self._toggle_mine)
        if not games.only_mine:
            draw_switches(ui, stack, self._preferences, "with_programs")
            ui.caption(stack, "Player")
            form.draw(ui, stack.row(ROW, gap=2), "player", "Any part of a name")
            count = f"{len(self._players):,} players: " if self._players[1:] else ""
            ui.label(stack.row(20, gap=4), count + ", ".join(self._players[:5]), SMALL - 1, ui.theme.quiet)
        ui.caption(stack, "With the colour")
        choose = partial(setattr, self, "_color") if games.only_mine or games.filter.player.strip() else None
        colors: dict[Color | None, str] = {None: "Either", BLACK: "Black", WHITE: "White"}
        ui.choices(stack, "color", colors, self._color, choose)
        ui.caption(stack, "Years")
        for cell, name, text in zip(stack.row(ROW, gap=12).columns(2), ("since", "until"), ("From", "To"), strict=True):
            form.draw(ui, cell, name, text)
        ui.caption(stack, "Event")
        form.draw(ui, stack.row(ROW, gap=16), "event", "Any part of its name")
        found = games.findings(self._board.variant, self._board.position)
        is_odd = any(form[name].strip() and not self._year(name) for name in ("since", "until"))
        text = "A year has four digits." if is_odd else f"{counted(found.games, 'game')} in this position."
        ui.paragraph(stack, text, color=ui.theme.warning if is_odd else None)

    def buttons(self) -> list[Button]:
        return [Button("clear", "Clear", self._clear), Button("done", "Done", self._close, style="primary")]
