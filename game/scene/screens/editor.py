"""The position editor."""

from collections.abc import Callable
from functools import partial

from game.app.editor import Editor
from game.app.study_room import StudyRoom
from game.board_manager import Position
from game.gameplay.picture import Picture
from game.records.record import Record
from game.scene.navigation import Screen
from game.scene.ui import Button, Keys, Layout, Stack, Ui
from game.scene.ui.cards import button_row, draw_counts, draw_status
from game.scene.ui.theme import HEADING, PAD, ROW
from game.tile import BLACK, WHITE, Color

_BRUSHES = {"cycle": "Cycle", "black": "Black", "white": "White", "erase": "Erase"}
_PAINT = {"black": BLACK, "white": WHITE, "erase": None}
_NEXT_IN_CYCLE = {None: BLACK, BLACK: WHITE, WHITE: None}


class EditorScreen(Screen):
    def __init__(self, editor: Editor, studies: StudyRoom, play: Callable[[Record], object]) -> None:
        self._editor = editor
        self._studies = studies
        self._play = play
        self._brush = "cycle"

    def game(self) -> Record:
        return self._editor.game

    def picture(self) -> Picture:
        return Picture(self._editor.position)

    def click(self, square: int) -> None:
        position = self._editor.position
        there = position.color_at(square)
        color = _NEXT_IN_CYCLE[there] if self._brush == "cycle" else _PAINT[self._brush]
        self._editor.change(position.with_disc(square, None if color is there else color))

    def _set_turn(self, turn: Color) -> None:
        self._editor.change(self._editor.position.with_turn(turn))

    def keys(self) -> Keys:
        return {"u": self._editor.undo, "ctrl+z": self._editor.undo, "escape": self._editor.cancel}

    def draw(self, ui: Ui, layout: Layout) -> None:
        editor = self._editor
        position = editor.position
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
        clear = Button("clear", "Clear", partial(editor.change, position._replace(black=0, white=0)))
        start = Button("usual-start", "Start", partial(editor.change, Position.start(editor.variant)))
        undo = Button("undo", "Undo", editor.undo if editor.history[1:] else None)
        button_row(ui, stack.row(ROW, gap=14), [clear, start, undo])
        ui.button(stack.last_row(ROW + 4), Button("back", "Cancel", editor.cancel))
        study = Button("study", "Study it", None if problem else partial(self._studies.open_position, editor.game))
        begin = None if problem else partial(self._play, editor.game)
        play = Button("play-on", "Play from here", begin, style="primary")
        button_row(ui, stack.last_row(ROW + 4), [study, play])
