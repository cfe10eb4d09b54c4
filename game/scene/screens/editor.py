"""The position editor."""

from __future__ import annotations

from functools import partial

from game.app.application import Application
from game.board_manager import Position
from game.gameplay.picture import Picture
from game.records.record import Record
from game.scene.navigation import Navigator, Screen
from game.scene.ui.cards import button_row, draw_counts, draw_status
from game.scene.ui.layout import Layout
from game.scene.ui.rect import Stack
from game.scene.ui.theme import HEADING, PAD, ROW, SMALL
from game.scene.ui.widgets import Button, Keys, Ui
from game.tile import BLACK, WHITE, Color

_BRUSHES = {"cycle": "Cycle", "black": "Black", "white": "White", "erase": "Erase"}
_PAINT = {"black": BLACK, "white": WHITE, "erase": None}
_NEXT_IN_CYCLE = {None: BLACK, BLACK: WHITE, WHITE: None}


class EditorScreen(Screen):
    def __init__(self, shown: Record, app: Application, navigator: Navigator) -> None:
        self._app, self._navigator = app, navigator
        self._variant = shown.variant
        self._history = [shown.position]
        self._brush = "cycle"

    @property
    def _position(self) -> Position:
        return self._history[-1]

    def game(self) -> Record:
        return Record(self._variant, self._position)

    def picture(self) -> Picture:
        return Picture(self._position)

    def click(self, square: int) -> None:
        there = self._position.color_at(square)
        color = _NEXT_IN_CYCLE[there] if self._brush == "cycle" else _PAINT[self._brush]
        self._history.append(self._position.with_disc(square, None if color is there else color))

    def _undo(self) -> None:
        if len(self._history) > 1:
            self._history.pop()

    def _set_turn(self, turn: Color) -> None:
        self._history.append(self._position.with_turn(turn))

    def _play(self) -> None:
        self._app.play_from(self.game())
        self._navigator.go_home()

    def keys(self) -> Keys:
        return dict.fromkeys(["u", "ctrl+z"], self._undo)

    def draw(self, ui: Ui, layout: Layout) -> None:
        position = self._position
        draw_counts(ui, layout.header, position)
        problem = "Neither side has a move here" if position.is_over() else ""
        passing = f"{position.turn.label} has no move, and will pass" if position.must_pass() else ""
        draw_status(ui, layout.footer, problem or passing or "Click a square to change it", None)

        rect = layout.sidebar._replace(height=432)
        ui.panel(rect)
        stack = Stack(rect.inset(PAD))
        ui.label(stack.row(30, gap=12), "Edit position", HEADING, bold=True)
        ui.caption(stack, "A click places")
        ui.choices(stack.row(ROW, gap=14), "brush", _BRUSHES, self._brush, partial(setattr, self, "_brush"))
        ui.caption(stack, "Side to move")
        ui.choices(stack.row(ROW, gap=14), "turn", {c: c.label for c in Color}, position.turn, self._set_turn)
        ui.caption(stack, "Board")
        clear = Button("clear", "Clear", partial(self._history.append, position._replace(black=0, white=0)))
        start = Button("usual-start", "Start", partial(self._history.append, Position.start(self._variant)))
        button_row(
            ui,
            stack.row(ROW, gap=14),
            [clear, start, Button("undo", "Undo", self._undo if self._history[1:] else None)],
        )
        settings = self._app.settings
        black, white = (settings.seat(who).label for who in (settings.black, settings.white))
        ui.paragraph(stack, f"Black: {black}. White: {white}. New Game chooses the players.", SMALL, ui.theme.quiet)
        play = Button("play-on", "Play from here", None if problem else self._play, style="primary")
        button_row(ui, stack.last_row(ROW + 4), [Button("back", "Cancel", self._navigator.go_back), play])
