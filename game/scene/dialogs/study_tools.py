"""The study room's list of tools, its filter, and the choice of an endgame."""

import re
from collections.abc import Callable
from functools import partial

from game.app.collection import GameCollection
from game.app.game_board import GameBoard
from game.app.study_room import StudyRoom
from game.practice.endgames import CLOSE_DISCS, EMPTIES
from game.records.source import plain
from game.scene.dialogs.settings import draw_switches
from game.scene.navigation import Dialog, Route, Routes
from game.scene.ui import Action, Button, Frame, Keys, Rect, Stack, TextField, Ui
from game.scene.ui.cards import draw_entry
from game.scene.ui.theme import ROW, SMALL
from game.storage.preferences import KeptPreferences
from game.study.database import Filter
from game.support.text import counted
from game.tile import BLACK, WHITE, Color


class ToolsDialog(Dialog):
    title = "Study tools"
    width = 700

    def __init__(self, studies: StudyRoom, preferences: KeptPreferences, routes: Routes) -> None:
        self._studies = studies
        self._preferences = preferences
        self._routes = routes

    def _tool(self, route: Route, text: str, tip: str = "") -> Button:
        return Button(f"tool:{route}", text, self._routes[route], tip=tip)

    def draw(self, ui: Ui, stack: Stack) -> None:
        tool = self._tool
        board = self._studies.board
        turning = "Turn it to begin with f5" if board.variant.size == 8 else "Turn it the usual way"
        openings = [tool("openings", "Named openings"), tool("repertoire", "Your repertoire, and drills")]
        practice = [
            tool("play-from-here", "Play from here"),
            tool("endgames", "Endgames"),
            tool("guess", "Guess the move", "Through the game on the board, or else one from the list"),
        ]
        collection = [
            tool("add-games", "Add games"),
            tool("add-starts", "Add a list of random starts", "Such as XOT's. New Game then offers it"),
        ]
        this_game = [
            Button("afresh", "Clear the board", self._studies.start_afresh),
            Button("turn", turning, self._studies.turn_game if board.line[1:] else None),
            tool("picture", "Save as a picture"),
        ]
        halves = ({"Openings": openings, "Practice": practice}, {"Your collection": collection, "This game": this_game})
        with stack.columns(2, 240) as columns:
            for column, groups in zip(columns, halves, strict=True):
                for caption, buttons in groups.items():
                    ui.caption(column, caption)
                    for button in buttons:
                        draw_entry(ui, column, button)
                    column.row(2)
            draw_switches(ui, columns[-1], self._preferences, "move_numbers")


class FilterDialog(Dialog):
    """The board's findings follow each change, so there is nothing to confirm."""

    title = "Filter"
    lies_aside = True

    def __init__(self, games: GameCollection, board: GameBoard, close: Action) -> None:
        self._games = games
        self._board = board
        self._close = close
        only = games.filter
        years = {"since": str(only.since or ""), "until": str(only.until or "")}
        texts = {"player": only.player, "event": only.event, **years}
        self._fields = {name: TextField(text, selected=True) for name, text in texts.items()}
        self._typing = "event" if games.only_mine else "player"
        self._color = only.color
        self._players = games.players_matching(only.player)

    @property
    def field(self) -> TextField:
        return self._fields[self._typing]

    def _year(self, name: str) -> int | None:
        text = plain(self._fields[name].text).strip()
        return int(text) if re.fullmatch("[0-9]{4}", text) else None

    def update(self, frame: Frame) -> None:
        player, event = self._fields["player"].text, self._fields["event"].text
        only = Filter(player, self._color, event, self._year("since"), self._year("until"))
        if only.player != self._games.filter.player:
            self._players = self._games.players_matching(only.player)
        self._games.filter = only

    def _next_field(self) -> None:
        names = [name for name in self._fields if name != "player" or not self._games.only_mine]
        self._typing = names[(names.index(self._typing) + 1) % len(names)]

    def keys(self) -> Keys:
        return {"enter": self._close, "tab": self._next_field}

    def _toggle_mine(self) -> None:
        self._games.only_mine, self._typing = not self._games.only_mine, "player" if self._games.only_mine else "event"

    def _clear(self) -> None:
        self._games.only_mine, self._color, self._typing = False, None, "player"
        for field in self._fields.values():
            field.buffer.replace_all("")

    def _draw_field(self, ui: Ui, rect: Rect, name: str, placeholder: str) -> None:
        take_keys = None if name == self._typing else partial(setattr, self, "_typing", name)
        self._fields[name].draw(ui, rect, f"filter:{name}", placeholder, take_keys)

    def draw(self, ui: Ui, stack: Stack) -> None:
        games = self._games
        ui.switch(stack, "only-mine", "Only my games", games.only_mine, self._toggle_mine)
        if not games.only_mine:
            ui.caption(stack, "Player")
            self._draw_field(ui, stack.row(ROW, gap=2), "player", "Any part of a name")
            count = f"{len(self._players):,} players: " if self._players[1:] else ""
            ui.label(stack.row(20, gap=4), count + ", ".join(self._players[:5]), SMALL - 1, ui.theme.quiet)
        ui.caption(stack, "With the colour")
        choose = partial(setattr, self, "_color") if games.only_mine or games.filter.player.strip() else None
        colors: dict[Color | None, str] = {None: "Either", BLACK: "Black", WHITE: "White"}
        ui.choices(stack, "color", colors, self._color, choose)
        ui.caption(stack, "Years")
        for cell, name, text in zip(stack.row(ROW, gap=12).columns(2), ("since", "until"), ("From", "To"), strict=True):
            self._draw_field(ui, cell, name, text)
        ui.caption(stack, "Event")
        self._draw_field(ui, stack.row(ROW, gap=16), "event", "Any part of its name")
        found = games.findings(self._board.variant, self._board.position)
        is_odd = any(self._fields[name].text.strip() and not self._year(name) for name in ("since", "until"))
        text = "A year has four digits." if is_odd else f"{counted(found.games, 'game')} in this position."
        ui.paragraph(stack, text, color=ui.theme.warning if is_odd else None)

    def buttons(self) -> list[Button]:
        return [Button("clear", "Clear", self._clear), Button("done", "Done", self._close, style="primary")]


class EndgamesDialog(Dialog):
    title = "Endgame practice"
    width = 620

    def __init__(self, has_games: bool, start: Callable[[int, bool], object]) -> None:
        self._empties = 8
        self._from_database = has_games
        self._has_games = has_games
        self._start = start

    def keys(self) -> Keys:
        return {"enter": partial(self._start, self._empties, self._from_database)}

    def draw(self, ui: Ui, stack: Stack) -> None:
        goal = f"You get a position that you can draw, or win by up to {CLOSE_DISCS} discs."
        ui.paragraph(stack, f"{goal} Play it to the last move against perfect play.")
        ui.caption(stack, "Empty squares")
        counts = {count: str(count) for count in EMPTIES[::2]}
        ui.choices(stack, "empties", counts, self._empties, partial(setattr, self, "_empties"))
        ui.caption(stack, "From")
        sources = {True: "Your database", False: "The engine's own games"}
        choose = partial(setattr, self, "_from_database") if self._has_games else None
        ui.choices(stack, "source", sources, self._from_database, choose)
        if not self._has_games:
            ui.paragraph(stack, "There are no games in your database yet.", SMALL, ui.theme.quiet)

    def buttons(self) -> list[Button]:
        return [Button("start", "Start", self.keys()["enter"], "play", "primary")]
