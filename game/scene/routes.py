"""Makes each screen and dialog, and hands it the parts that it uses."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from game.app.application import Application
from game.app.live_coach import LiveCoach
from game.app.study_room import StudyRoom
from game.coach.review.page import review_page
from game.coach.review.verdicts import Review
from game.practice.lessons import Lesson
from game.practice.puzzles import Puzzle
from game.records.record import Record
from game.scene.courses import lesson_series, puzzle_series
from game.scene.dialogs.files import OpenDialog, SaveDialog, SaveOneDialog
from game.scene.dialogs.help import HelpDialog
from game.scene.dialogs.learn import LearnDialog, ThemesDialog
from game.scene.dialogs.menu import MenuDialog
from game.scene.dialogs.new_game import NewGameDialog
from game.scene.dialogs.people import PeopleDialog
from game.scene.dialogs.progress import ProgressDialog
from game.scene.dialogs.settings import SettingsDialog
from game.scene.messages import Messages
from game.scene.navigation import Navigator, StudyTool
from game.scene.platform.audio import Audio
from game.scene.screens.editor import EditorScreen
from game.scene.screens.exercise import ExerciseScreen, Series
from game.scene.screens.play import PlayScreen
from game.scene.screens.review import ReviewScreen
from game.scene.sharing import Sharing
from game.scene.study_routes import StudyRouter
from game.scene.ui.frame import Frame
from game.scene.ui.widgets import Action, Keys


class Router:
    def __init__(self, app: Application, navigator: Navigator, messages: Messages, frame: Frame, audio: Audio) -> None:
        self.sharing = Sharing(app, navigator, messages)
        self._app, self._navigator, self._messages, self._frame = app, navigator, messages, frame
        self._audio = audio
        self._coach = LiveCoach(app)
        self._coach.changed.connect(frame.invalidate)
        self.room = StudyRoom(app)
        self._study = StudyRouter(app, self.room, navigator, self, self.sharing, self._practise)

    def shortcuts(self) -> Keys:
        return {
            **dict.fromkeys(["n", "ctrl+n"], self.new_game),
            "k": self.learn,
            "v": self.review,
            "x": self.study,
            "e": self.edit,
            "ctrl+l": self.library,
            "ctrl+o": self.open,
            "ctrl+s": self.save,
            "ctrl+c": self.copy_game,
            "ctrl+shift+c": self.sharing.copy_position,
            "ctrl+v": self.paste,
        }

    def play(self) -> None:
        self._navigator.show(
            PlayScreen(self._app, self._coach, self.room, self, self._messages, self._frame, self._audio)
        )

    def new_game(self, opponent: str = "") -> None:
        self._navigator.go_home()
        self._navigator.open(NewGameDialog(self._app, self._navigator, self, opponent))

    def menu(self) -> None:
        self._navigator.open(MenuDialog(self._app, self._navigator, self))

    def help(self) -> None:
        self._navigator.open(HelpDialog(self._navigator.close_dialog))

    def people(self, done: Action | None = None) -> None:
        """`done` leads back to the dialog that asked, for which nobody else takes over the computer."""
        self._navigator.open(PeopleDialog(self._app, done or self._navigator.go_home, can_switch=done is None))

    def settings(self) -> None:
        self._navigator.open(SettingsDialog(self._app))

    def toggle_analysis(self) -> None:
        self._coach.toggle_analysis()
        self._navigator.close_dialog()

    @property
    def _playing_rating(self) -> int | None:
        return standing.rating if (standing := self._app.people.standing()) else None

    def learn(self) -> None:
        self._navigator.open(LearnDialog(self._app.progress, self._playing_rating, self))

    def _practise(self, series: Series, replaces: bool = False) -> None:
        """What is chosen in Learn leads back there."""
        navigator, earlier = self._navigator, self._navigator.screen
        is_from_learn = navigator.is_home and isinstance(navigator.dialog, LearnDialog | ThemesDialog)
        screen = ExerciseScreen(series, self._back_to_learn if is_from_learn else navigator.go_back, self, self._frame)
        if replaces and isinstance(earlier, ExerciseScreen):
            screen.go_back = earlier.go_back
            navigator.go_back()
        navigator.show(screen)

    def _back_to_learn(self) -> None:
        self._navigator.go_back()
        self.learn()

    def lesson(self, lesson: Lesson, follows: bool = False) -> None:
        """One that `follows` another takes its place."""
        if self._app.people.profile.offer_lessons:
            self._app.change_profile(offer_lessons=False)
        self._practise(lesson_series(lesson, self._app, self, not follows and not self._navigator.is_home), follows)

    def themes(self) -> None:
        self._navigator.open(ThemesDialog(self._app.progress, self))

    def next_puzzles(self, theme: str = "") -> None:
        people = self._app.people
        puzzles = self._app.progress.next_puzzles(theme, self._playing_rating)
        title, more = theme[:1].upper() + theme[1:] or "Puzzles", partial(self.next_puzzles, theme)
        self._practise(puzzle_series(title, puzzles, self._app, people.reads_plainly(), more), replaces=True)

    def puzzles(self, title: str, puzzles: Sequence[Puzzle], plain: bool | None = None) -> None:
        plain = self._app.people.reads_plainly() if plain is None else plain
        self._practise(puzzle_series(title, puzzles, self._app, plain, None))

    def study(self, tool: StudyTool = "room") -> None:
        self._study.open(tool)

    def study_game(self, game: Record) -> None:
        self.room.open_game(game, 0)
        self._navigator.go_home()

    def progress(self) -> None:
        self._navigator.open(
            ProgressDialog(self._app, self, self.learn if isinstance(self._navigator.dialog, LearnDialog) else None)
        )

    def review(self) -> None:
        reviewer = self._app.reviewer(self._app.game_to_review())
        self._navigator.show(ReviewScreen(reviewer, self._app, self._coach, self._navigator, self, self._frame))

    def save_review(self, review: Review, plain: bool) -> None:
        page, remark = (
            partial(review_page, review, plain),
            "One .html file, with the graph and a diagram for each mistake.",
        )
        self._navigator.open(SaveOneDialog(self.sharing, "Save the review as a web page", "review.html", remark, page))

    def edit(self) -> None:
        self._navigator.show(EditorScreen(self._navigator.screen.game(), self._app, self._navigator))

    def library(self) -> None:
        self.sharing.open_library()

    def open(self) -> None:
        self._navigator.open(OpenDialog(self.sharing))

    def save(self) -> None:
        controller = self._app.controller
        self._navigator.open(SaveDialog(self.sharing, controller.record(), controller.line()))

    def copy_game(self) -> None:
        self.sharing.copy_game()

    def paste(self) -> None:
        self.sharing.paste()
