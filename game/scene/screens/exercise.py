"""Finding moves on the board: lessons, puzzles, drills, and a second try at a mistake."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from game.gameplay.picture import Ink, Picture
from game.practice.attempt import Attempt, Kind, ShownLine
from game.records.record import Record
from game.scene.board.line_playback import LinePlayback
from game.scene.navigation import Routes, Screen
from game.scene.screens.lesson_links import lesson_links
from game.scene.ui.cards import BAR_HEIGHT, Note, Side, button_row, draw_counts, draw_note, draw_status
from game.scene.ui.frame import Frame
from game.scene.ui.layout import Layout
from game.scene.ui.rect import Stack
from game.scene.ui.widgets import Action, Button, Keys, Ui
from game.support.errors import IllegalMoveError
from game.tile import PASS, last_placed, square_name

_INKS: dict[Kind, Ink] = {"wrong": "warning", "onward": "good", "done": "good"}


class Series(NamedTuple):
    title: str
    attempts: Sequence[Callable[[], Attempt]]
    sequel: Button | None = None  # offered after the last one
    ending: Note | None = None  # shown then too
    remark: Callable[[], str] = str  # for the heading, such as a rating that moves
    sides: Sequence[Side] = ()


class ExerciseScreen(Screen):
    def __init__(self, series: Series, go_back: Action, routes: Routes, frame: Frame) -> None:
        self._series, self.go_back, self._routes, self._frame = series, go_back, routes, frame
        self._index, self.attempt = 0, series.attempts[0]()
        self._played: tuple[ShownLine, LinePlayback] | None = None

    def _begin(self, index: int) -> None:
        self.attempt.close()
        self._index, self.attempt = index, self._series.attempts[index]()

    @property
    def _onward(self) -> Button:
        if self._index + 1 < len(self._series.attempts):
            return Button("next", "Next", partial(self._begin, self._index + 1), style="primary", tip="Enter")
        return self._series.sequel or Button("done", "Done", self.go_back, "check", "primary", "Enter")

    @property
    def _playback(self) -> LinePlayback | None:
        """None while a move is asked for."""
        if not (replay := self.attempt.replay):
            return None
        if not self._played or self._played[0][:2] != replay[:2]:
            self._played = replay, LinePlayback(replay.start, replay.moves, self._frame, at_once=True)
        return None if self.attempt.state == "onward" and self._played[1].is_over else self._played[1]

    def update(self, elapsed: float, covered: bool) -> bool:
        return self.attempt.poll()

    def leave(self) -> None:
        self.attempt.close()

    def game(self) -> Record:
        return Record(self.attempt.variant, self.attempt.position)

    def picture(self) -> Picture:
        attempt, replay = self.attempt, self.attempt.replay
        if replay and (playback := self._playback):
            return replace(playback.picture(), marks=replay.marks)
        return Picture(
            attempt.position, last_placed(replay.moves) if replay else None, playable=True, marks=attempt.marks
        )

    def click(self, square: int) -> None:
        state = self.attempt.state
        if state == "done":
            raise IllegalMoveError(f"Press {self._onward.text} to go on.")
        if state == "wrong" and self.attempt.replay:
            self._retry()
        elif not self._playback:
            self.attempt.play(square)

    def _retry(self) -> None:
        self.attempt.retry()
        self._played = None

    def _watch_again(self) -> None:
        if (replay := self.attempt.replay) and (whole := self.attempt.whole_replay):
            self._played = replay, LinePlayback(whole.start, whole.moves, self._frame)

    def _buttons(self) -> list[Button]:
        """They keep their places: the way on is always at the right."""
        attempt, replay = self.attempt, self.attempt.replay
        if attempt.state == "done":
            return [Button("watch", "Watch again", self._watch_again if replay else None), self._onward]
        give_help = None if attempt.state in ("waiting", "answer") else attempt.help
        aids = [Button("help", attempt.help_label, give_help, tip="H")] if attempt.help_label else []
        if attempt.state == "wrong" and replay:
            return [*aids, Button("retry", attempt.retry_label, self._retry, style="primary", tip="Enter")]
        return [*aids, Button("skip", "Skip", self._onward.action)] if aids else [self._onward._replace(style="normal")]

    def keys(self) -> Keys:
        return {"escape": self.go_back} | {
            "h" if button.id == "help" else "enter": button.action
            for button in self._buttons()
            if button.id == "help" or button.style == "primary"
        }

    def draw(self, ui: Ui, layout: Layout) -> None:
        attempt, series, playback = self.attempt, self._series, self._playback
        draw_counts(ui, layout.header, self.picture().position, series.sides)
        draw_status(
            ui,
            layout.footer,
            self._status(playback),
            None if playback else attempt.side,
            busy=attempt.state == "waiting",
        )
        stack = Stack(layout.sidebar)
        earlier = Button("previous", "The one before", partial(self._begin, self._index - 1) if self._index else None)
        back = Button("back", "Back", self.go_back, "back", tip="Esc")
        button_row(ui, stack.row(BAR_HEIGHT), [back, earlier] if series.attempts[1:] else [back])
        for cell, button in zip(stack.last_row(BAR_HEIGHT).columns(2)[::-1], self._buttons()[::-1], strict=False):
            ui.button(cell, button)
        count = f" · {self._index + 1} of {len(series.attempts)}" if series.attempts[1:] else ""
        draw_note(ui, stack, Note("task", series.title + count, f"{attempt.task}\n{series.remark()}".strip()))
        if feedback := attempt.feedback:
            links = lesson_links(feedback.terms, self._routes)
            if attempt.state == "done" and attempt.game:
                links.append(
                    Button(
                        "study-it", "Go through it in the study room", partial(self._routes.study_game, attempt.game)
                    )
                )
            draw_note(
                ui,
                stack,
                Note(
                    "feedback",
                    feedback.title,
                    feedback.text,
                    ink="warning" if feedback.is_bad_news else _INKS.get(feedback.kind, "info"),
                    links=links,
                ),
            )
        if series.ending and attempt.state == "done" and self._index + 1 == len(series.attempts):
            draw_note(ui, stack, series.ending)

    def _status(self, playback: LinePlayback | None) -> str:
        attempt, replay = self.attempt, self.attempt.replay
        if playback and replay and replay.moves[1:]:
            shown = playback.picture()
            is_final = attempt.state == "done" and playback.is_over
            if shown.position != replay.start and shown.last_move is not None and not is_final:
                has_passed = playback.text().endswith(square_name(PASS))
                move = (
                    "has no move, and passes"
                    if has_passed
                    else f"plays {square_name(shown.last_move, attempt.variant.size)}"
                )
                return f"{shown.position.turn.opponent.label} {move}"
        if playback:
            if attempt.state == "done":
                return "Finished" if attempt.feedback and attempt.feedback.is_bad_news else "Well done"
            return (
                f"{attempt.retry_label} when you are ready" if attempt.state == "wrong" else "Your move is on the board"
            )
        return f"Your move, with {attempt.side.label}"
