"""The console's hint and review."""

from __future__ import annotations

import time
from collections.abc import Callable

from game.app.application import Application
from game.coach.jobs import problem_of
from game.coach.live.hints import HintJob
from game.coach.reasons.wording import say
from game.coach.review import report
from game.gameplay.snapshot import Status
from game.jobs.handle import JobHandle
from game.support.errors import OthelloError


class ConsoleCoach:
    def __init__(self, app: Application, tell: Callable[[str], object]) -> None:
        self._app, self._say = app, tell
        app.progress.load_games()  # the wording goes by the rating

    def hint(self) -> None:
        self._app.check_hint()
        self._app.controller.note_help()
        snapshot = self._app.controller.snapshot()
        handle = JobHandle(self._app.runner, HintJob(snapshot.variant, snapshot.position))
        self._follow(handle, handle.poll)
        plain = self._app.reads_plainly(snapshot.position.turn)
        self._say(f"Hint: {say(handle.result.facts, snapshot.variant.size, plain)}")

    def review(self) -> None:
        game = self._app.game_to_review()
        if self._app.controller.snapshot().status is Status.THINKING:
            raise OthelloError("Wait for the computer's move")
        reviewer, plain, told = self._app.reviewer(game), self._app.people.reads_plainly(), 0

        def tell_more() -> None:
            nonlocal told
            reviewer.poll()
            for verdict in reviewer.review.verdicts[told:]:
                self._say(report.verdict_text(verdict, plain))
                told += 1

        self._say("\n".join(report.heading_lines(reviewer.review)))
        tell_more()
        if reviewer.handle:
            self._follow(reviewer.handle, tell_more)
        self._say("\n".join(report.summary_lines(reviewer.review)))

    def _follow(self, handle: JobHandle, poll: Callable[[], object]) -> None:
        announced = ""
        while not handle.done:
            time.sleep(0.02)
            poll()
            if handle.preparing not in ("", announced):
                self._say(announced := handle.preparing)
        if problem := problem_of(handle):
            raise OthelloError(problem)
