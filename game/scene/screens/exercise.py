"""Finding moves on the board: lessons, puzzles, drills, and a second try at a mistake."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from game.app.courses import Courses
from game.app.practice import Practice
from game.app.study_room import StudyRoom
from game.gameplay.picture import Ink, Picture
from game.opponents.roster import LEVELS
from game.people.people import People
from game.practice.attempt import Attempt, Kind, ShownLine
from game.records.record import Record
from game.scene.board.line_playback import LinePlayback
from game.scene.navigation import Screen
from game.scene.panels.sides import sides_of
from game.scene.screens.lesson_links import lesson_links
from game.scene.ui import Action, Button, Frame, Keys, Layout, Stack, Ui
from game.scene.ui.cards import BAR_HEIGHT, Note, button_row, draw_counts, draw_note, draw_status
from game.support.errors import IllegalMoveError
from game.tile import PASS, last_placed, square_name

_INKS: dict[Kind, Ink] = {"wrong": "warning", "onward": "good", "done": "good"}


@dataclass
class ExerciseScreen(Screen):
    _practice: Practice
    _courses: Courses
    _studies: StudyRoom
    _people: People
    _go_back: Action
    _new_game: Callable[[str], object]
    _frame: Frame
    _played: tuple[ShownLine, LinePlayback] | None = None

    @property
    def attempt(self) -> Attempt:
        return self._practice.attempt

    @property
    def _onward(self) -> Button:
        practice = self._practice
        if not practice.is_last:
            return Button("next", "Next", practice.go_on, style="primary", tip="Enter")
        if sequel := practice.series.sequel:
            return Button(sequel.id, sequel.label, practice.go_on, style="primary")
        if practice.series.course_ended and (standing := self._people.standing()):
            level = standing.suggestion.level
            return Button("play-now", f"Play {LEVELS[level].name}", partial(self._new_game, level), style="primary")
        return Button("done", "Done", self._go_back, "check", "primary", "Enter")

    @property
    def _playback(self) -> LinePlayback | None:
        """None while a move is asked for."""
        if not (replay := self.attempt.replay):
            return None
        if not self._played or self._played[0][:2] != replay[:2]:
            self._played = replay, LinePlayback(replay.start, replay.moves, self._frame, at_once=True)
        return None if self.attempt.state == "onward" and self._played[1].is_over else self._played[1]

    def game(self) -> Record:
        return Record(self.attempt.variant, self.attempt.position)

    def picture(self) -> Picture:
        attempt = self.attempt
        replay = self.attempt.replay
        if replay and (playback := self._playback):
            return replace(playback.picture(), marks=replay.marks)
        last_move = last_placed(replay.moves) if replay else None
        return Picture(attempt.position, last_move, playable=True, marks=attempt.marks)

    def click(self, square: int) -> None:
        state = self.attempt.state
        if state == "done":
            raise IllegalMoveError(f"Press {self._onward.text} to go on.")
        if state == "wrong" and self.attempt.replay:
            self._retry()
        elif not self._playback:
            self._practice.make_move(square)

    def _retry(self) -> None:
        self.attempt.retry()
        self._played = None

    def _watch_again(self) -> None:
        if (replay := self.attempt.replay) and (whole := self.attempt.whole_replay):
            self._played = replay, LinePlayback(whole.start, whole.moves, self._frame)

    def _buttons(self) -> list[Button]:
        """They keep their places: the way on is always at the right."""
        attempt = self.attempt
        replay = self.attempt.replay
        if attempt.state == "done":
            return [Button("watch", "Watch again", self._watch_again if replay else None), self._onward]
        give_help = None if attempt.state in ("waiting", "answer") else attempt.help
        aids = [Button("help", attempt.help_label, give_help, tip="H")] if attempt.help_label else []
        if attempt.state == "wrong" and replay:
            return [*aids, Button("retry", attempt.retry_label, self._retry, style="primary", tip="Enter")]
        return [*aids, Button("skip", "Skip", self._onward.action)] if aids else [self._onward._replace(style="normal")]

    def keys(self) -> Keys:
        return {"escape": self._go_back} | {
            "h" if button.id == "help" else "enter": button.action
            for button in self._buttons()
            if button.id == "help" or button.style == "primary"
        }

    def draw(self, ui: Ui, layout: Layout) -> None:
        practice = self._practice
        attempt = practice.attempt
        series = practice.series
        playback = self._playback
        sides = sides_of(series.game, self._people.profiles) if series.game else ()
        draw_counts(ui, layout.header, self.picture().position, sides)
        mover = None if playback else attempt.side
        draw_status(ui, layout.footer, self._status(playback), mover, busy=attempt.state == "waiting")
        stack = Stack(layout.sidebar)
        step_back = partial(practice.go_to, practice.index - 1) if practice.index else None
        earlier = Button("previous", "The one before", step_back)
        back = Button("back", "Back", self._go_back, "back", tip="Esc")
        button_row(ui, stack.row(BAR_HEIGHT), [back, earlier] if series.attempts[1:] else [back])
        for cell, button in zip(stack.last_row(BAR_HEIGHT).columns(2)[::-1], self._buttons()[::-1], strict=False):
            ui.button(cell, button)
        count = f" · {practice.index + 1} of {len(series.attempts)}" if series.attempts[1:] else ""
        draw_note(ui, stack, Note("task", series.title + count, f"{attempt.task}\n{series.remark()}".strip()))
        if feedback := attempt.feedback:
            links = lesson_links(feedback.terms, self._courses)
            if attempt.state == "done" and attempt.game:
                study = partial(self._studies.open_game, attempt.game, ())
                links.append(Button("study-it", "Go through it in the study room", study))
            ink = "warning" if feedback.is_bad_news else _INKS.get(feedback.kind, "info")
            draw_note(ui, stack, Note("feedback", feedback.title, feedback.text, ink=ink, links=links))
        if series.course_ended and attempt.state == "done" and practice.is_last:
            draw_note(ui, stack, Note("ending", f"{series.course_ended}: done", "Now try it all in a game."))

    def _status(self, playback: LinePlayback | None) -> str:
        attempt = self.attempt
        replay = self.attempt.replay
        if playback and replay and replay.moves[1:]:
            shown = playback.picture()
            is_final = attempt.state == "done" and playback.is_over
            if shown.position != replay.start and shown.last_move is not None and not is_final:
                mover = shown.position.turn.opponent.label
                if playback.text().endswith(square_name(PASS)):
                    return f"{mover} has no move, and passes"
                return f"{mover} plays {square_name(shown.last_move, attempt.variant.size)}"
        if playback:
            if attempt.state == "done":
                return "Finished" if attempt.feedback and attempt.feedback.is_bad_news else "Well done"
            when_ready = f"{attempt.retry_label} when you are ready"
            return when_ready if attempt.state == "wrong" else "Your move is on the board"
        return f"Your move, with {attempt.side.label}"
