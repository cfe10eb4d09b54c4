"""Makes each screen and dialog, and hands it the parts that it uses."""

from __future__ import annotations

from functools import partial

from game.app.application import Application
from game.app.live_coach import LiveCoach
from game.coach.learn.lessons import LESSONS
from game.coach.review.reviewer import Reviewer
from game.coach.review.verdicts import Review
from game.scene.dialogs.files import OpenDialog, SaveDialog, SavePageDialog
from game.scene.dialogs.help import HelpDialog
from game.scene.dialogs.learn import LearnDialog
from game.scene.dialogs.menu import MenuDialog
from game.scene.dialogs.new_game import NewGameDialog
from game.scene.dialogs.people import PeopleDialog
from game.scene.dialogs.progress import ProgressDialog
from game.scene.dialogs.settings import SettingsDialog
from game.scene.messages import Messages
from game.scene.navigation import Navigator
from game.scene.platform.audio import Audio
from game.scene.screens.editor import EditorScreen
from game.scene.screens.exercise import ExerciseScreen
from game.scene.screens.play import PlayScreen
from game.scene.screens.review import ReviewScreen
from game.scene.sharing import Sharing
from game.scene.ui.frame import Frame
from game.scene.ui.widgets import Action, Button, Keys


class Router:
    def __init__(self, app: Application, navigator: Navigator, messages: Messages, frame: Frame, audio: Audio) -> None:
        self.sharing = Sharing(app, navigator, messages)
        self.reviewer: Reviewer | None = None  # the last review, kept so that going back to it costs nothing
        self._app, self._navigator, self._messages, self._frame = app, navigator, messages, frame
        self._audio = audio
        self._coach = LiveCoach(app)
        self._coach.changed.connect(frame.invalidate)

    def shortcuts(self) -> Keys:
        return {
            **dict.fromkeys(["n", "ctrl+n"], self.new_game),
            "k": self.learn,
            "v": self.review,
            "e": self.edit,
            "ctrl+l": self.library,
            "ctrl+o": self.open,
            "ctrl+s": self.save,
            "ctrl+c": self.copy_game,
            "ctrl+shift+c": self.sharing.copy_position,
            "ctrl+v": self.paste,
        }

    def play(self) -> None:
        self._navigator.show(PlayScreen(self._app, self._coach, self, self._messages, self._frame, self._audio))

    def new_game(self, opponent: str = "") -> None:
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

    def learn(self) -> None:
        self._navigator.open(LearnDialog(self._app.progress, self._navigator, self, self._frame))

    def lesson(self, index: int) -> None:
        lesson, sequel = LESSONS[index], None
        if index + 1 < len(LESSONS):
            sequel = Button("next-lesson", "Next lesson", partial(self.lesson, index + 1), style="primary")
        if self._app.people.profile.offer_lessons:
            self._app.change_profile(offer_lessons=False)
        title, parts = f"{index + 1}. {lesson.title}", (self._app.progress, self._navigator, self._frame)
        self._navigator.go_home()
        self._navigator.show(ExerciseScreen(*parts, title, lesson.steps, sequel=sequel, key=lesson.key))

    def progress(self) -> None:
        self._navigator.open(ProgressDialog(self._app, self))

    def review(self) -> None:
        app, game, kept = self._app, self._app.game_to_review(), self.reviewer
        if kept is None or kept.review.game != game or kept.handle.result is None:
            kept = self.reviewer = Reviewer(app.runner, game, app.people.add_review)
        self._navigator.show(ReviewScreen(kept, app, self._coach, self._navigator, self, self._frame))

    def save_review(self, review: Review) -> None:
        self._navigator.open(SavePageDialog(self.sharing, review))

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
