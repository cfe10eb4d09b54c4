"""The coach beside a game in play: hints, analysis, and holding a move back until it passes the blunder check."""

from __future__ import annotations

from collections.abc import Sequence

from game.app.application import Application
from game.board_manager import Position
from game.coach.live.live_analysis import LiveAnalysis
from game.coach.live.warnings import is_serious, suits_a_beginner
from game.coach.reasons.facts import Fact
from game.coach.reasons.wording import say
from game.coach.review.verdicts import Verdict
from game.gameplay.aids import Aid
from game.gameplay.snapshot import Status
from game.support.errors import OthelloError
from game.support.signals import Signal


class LiveCoach:
    """Call `update` often, and `rest` when something else needs the worker."""

    def __init__(self, app: Application) -> None:
        self.changed: Signal[[]] = Signal()
        self.live = LiveAnalysis(app.runner)
        self.analysis_is_on = False
        self.warning: Verdict | None = None
        self._app, self._controller = app, app.controller
        app.progress.load_games()  # the wording goes by the rating
        self._held: tuple[Position, int] | None = None  # a move that waits for the check, or for an answer to it

    @property
    def analysing(self) -> bool:
        return self.analysis_is_on and self._app.allows(Aid.HINTS)

    @property
    def can_hint(self) -> bool:
        try:
            self._app.check_hint()
        except OthelloError:
            return False
        return True

    def ask_for_hint(self) -> None:
        self._app.check_hint()
        self._controller.note_help()
        self.think_again()
        self.live.hint_wanted = not self.live.hint

    def show_analysis(self, shown: bool) -> None:
        self.analysis_is_on = self._controller.exploring = shown
        self.changed.emit()

    def toggle_analysis(self) -> None:
        self.show_analysis(not self.analysis_is_on)

    def play(self, square: int) -> None:
        """Play a person's move, once it has passed the blunder check. A second click on it needs none."""
        snapshot = self._controller.snapshot()
        move = (snapshot.position, square)
        if (
            snapshot.status is Status.HUMAN
            and self._app.allows(Aid.WARNING)
            and not (self.warning and move == self._held)
        ):
            snapshot.position.move(square)
            self._held, self.warning, self.live.hint_wanted = move, None, False
        else:
            self.think_again()
            self._controller.click_on_tile(square)

    def think_again(self) -> None:
        self._held = self.warning = None
        self.changed.emit()

    def rest(self) -> None:
        self.live.rest()

    def update(self) -> None:
        snapshot = self._controller.snapshot()
        to_move = snapshot.status is Status.HUMAN
        if self.live.update(snapshot, self.analysing, checking=to_move and self._app.allows(Aid.WARNING)):
            self.changed.emit()
        if self.warning or (self.analysing and self.live.analysis and self.live.position == snapshot.position):
            self._controller.note_help()
        if self._held and not (to_move and self._held[0] == snapshot.position):
            self.think_again()
        elif self._held and not self.warning and self.live.can_judge:
            self._check(self._held[1])

    def _check(self, square: int) -> None:
        verdict = self.live.check(square) if self.live.analysis else None
        if self.live.analysis and not verdict:
            return  # its reason is still to come
        if verdict and verdict.reason and is_serious(verdict):
            plain = self._app.reads_plainly(verdict.color)
            self.warning = None if plain and not suits_a_beginner(verdict) else verdict.worded(plain)
        self.changed.emit()
        if not self.warning:
            self._held = None
            self._controller.click_on_tile(square)
            self.update()  # so that the coach has left the worker before the AI needs it

    def words_for(self, facts: Sequence[Fact], pointer: str) -> str:
        """In the wording that suits the side to move. `pointer` stands for its move, where that is plain."""
        position = self._controller.snapshot().position
        plain = self._app.reads_plainly(position.turn)
        return say(facts, position.size, plain, position.turn, {facts[0].move: pointer} if plain else {}, is_you=True)
