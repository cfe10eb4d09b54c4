"""Finding a move on the board: lessons, puzzles, and a second try at a mistake."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from game.coach.learn.exercise import Exercise
from game.gameplay.picture import Mark, Picture, Shape
from game.records.record import Record
from game.scene.board.line_playback import LinePlayback
from game.scene.navigation import Navigator, Screen
from game.scene.ui.cards import BAR_HEIGHT, Note, button_row, draw_counts, draw_note, draw_status
from game.scene.ui.frame import Frame
from game.scene.ui.layout import Layout
from game.scene.ui.rect import Stack
from game.scene.ui.widgets import Button, Keys, Ui
from game.storage.progress import Progress
from game.support.errors import IllegalMoveError

_WRONG_MOVE_SECONDS = 2.2  # for which its result stays on the board


class ExerciseScreen(Screen):
    def __init__(
        self,
        progress: Progress,
        navigator: Navigator,
        frame: Frame,
        title: str,
        exercises: Sequence[Exercise],
        first: int = 0,
        sequel: Button | None = None,
        key: str = "",
    ) -> None:
        """`sequel` is offered after the last exercise, and finishing that one is remembered as `key`."""
        self._progress, self._navigator, self._frame = progress, navigator, frame
        self._title, self._exercises, self._key = title, exercises, key
        self._sequel = sequel or Button("done", "Done", navigator.go_back, "check", "primary")
        self._begin(first)

    def _begin(self, index: int) -> None:
        self._index, self._exercise = index, self._exercises[index]
        self._tried: list[int] = []
        self._tried_at = 0.0
        self._revealed = False
        self._line: LinePlayback | None = None

    @property
    def _solved(self) -> bool:
        return bool(self._tried) and self._exercise.accepts(self._tried[-1])

    @property
    def _is_last(self) -> bool:
        return self._index + 1 == len(self._exercises)

    @property
    def _onward(self) -> Button:
        return (
            self._sequel
            if self._is_last
            else Button("next", "Next", partial(self._begin, self._index + 1), style="primary")
        )

    def game(self) -> Record:
        return Record(self._exercise.variant, self._exercise.position)

    def picture(self) -> Picture:
        exercise, now = self._exercise, self._frame.now
        if self._line:
            return self._line.picture()
        if self._solved or (self._tried and now < self._tried_at + _WRONG_MOVE_SECONDS):
            move = self._tried[-1]
            if not self._solved:
                self._frame.invalidate(self._tried_at + _WRONG_MOVE_SECONDS - now)
            mark = Mark(move, Shape.STAR, "good") if self._solved else Mark(move, Shape.CROSS, "bad")
            return Picture(exercise.position.move(move), marks=(*exercise.marks(move), mark))
        marks = [Mark(move, Shape.CROSS, "bad") for move in self._tried]
        if self._revealed:
            marks.append(Mark(exercise.line[0], Shape.STAR, "good"))
        return Picture(exercise.position, playable=True, marks=(*exercise.marks(None), *marks))

    def click(self, square: int) -> None:
        if self._solved:
            raise IllegalMoveError(f"You have found it. Press {self._onward.text} to go on.")
        if self._line:
            self._line = None
            return
        self._exercise.position.move(square)
        self._tried, self._tried_at = [*(move for move in self._tried if move != square), square], self._frame.now
        if self._solved and self._exercise.key and not self._revealed:
            self._progress.mark_done(self._exercise.key)
        if self._solved and self._is_last and self._key:
            self._progress.mark_done(self._key)

    def _reveal(self) -> None:
        self._revealed, self._tried_at = True, 0.0

    def _watch(self) -> None:
        self._line = None if self._line else LinePlayback(self._exercise.position, self._exercise.line, self._frame)

    def keys(self) -> Keys:
        return {"enter": self._onward.action} if self._solved else {"h": self._reveal}

    def draw(self, ui: Ui, layout: Layout) -> None:
        exercise, position = self._exercise, self.picture().position
        draw_counts(ui, layout.header, position if self._line else position.with_turn(exercise.position.turn))
        if self._line:
            draw_status(ui, layout.footer, f"Best play: {self._line.text()}", None)
        else:
            turn = exercise.position.turn
            draw_status(ui, layout.footer, "Well done" if self._solved else f"Your move, with {turn.label}", turn)

        stack = Stack(layout.sidebar)
        earlier = Button("previous", "Previous", partial(self._begin, self._index - 1) if self._index else None)
        skip = Button("skip", "Skip", self._onward.action)
        button_row(
            ui,
            stack.row(BAR_HEIGHT),
            [Button("back", "Back", self._navigator.go_back, "back", tip="Esc"), earlier, skip],
        )
        draw_note(
            ui, stack, Note("task", f"{self._title} · {self._index + 1} of {len(self._exercises)}", exercise.task)
        )
        if self._tried or self._revealed:
            draw_note(ui, stack, self._feedback())
        else:
            ui.button(stack.row(BAR_HEIGHT), self._reveal_button)

    @property
    def _reveal_button(self) -> Button:
        return Button("reveal", "Show the answer", self._reveal, "bulb", tip="H")

    def _feedback(self) -> Note:
        exercise = self._exercise
        watch = [Button("watch", "Stop" if self._line else "Watch best play", self._watch)] if exercise.line[1:] else []
        if self._solved:
            return Note("right", "Right!", exercise.comment(self._tried[-1]), [*watch, self._onward], "good")
        if self._revealed:
            return Note("answer", "The answer", f"{exercise.answer} Play it to go on.", watch, "info")
        return Note(
            "wrong",
            "Not that one",
            f"{exercise.comment(self._tried[-1])} Try another move.",
            [self._reveal_button],
            "warning",
        )
