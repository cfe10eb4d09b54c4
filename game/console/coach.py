"""The console's hint and review."""

from __future__ import annotations

import time
from collections.abc import Callable

from game.coach.jobs import JobHandle, Reviewer
from game.coach.live.hints import give_hint
from game.coach.live.live_analysis import hint_job
from game.coach.review import report
from game.controller import Controller
from game.gameplay.snapshot import Status
from game.jobs.runner import JobRunner
from game.storage.progress import Progress
from game.support.errors import OthelloError


class ConsoleCoach:
    def __init__(self, controller: Controller, runner: JobRunner, say: Callable[[str], object]) -> None:
        self._controller, self._runner, self._say = controller, runner, say
        self.progress = Progress(say)

    def hint(self) -> None:
        snapshot = self._controller.snapshot()
        if not snapshot.accepts_move:
            raise OthelloError("A hint needs a move of yours to be due")
        handle = JobHandle(self._runner, hint_job(snapshot.variant, snapshot.position))
        self._follow(handle, handle.poll)
        self._say(f"Hint: {give_hint(snapshot.position, handle.result).text}")

    def review(self) -> None:
        game = self._controller.record()
        if not game.discs_placed:
            raise OthelloError("There is no move to review yet")
        if self._controller.snapshot().status is Status.THINKING:
            raise OthelloError("Wait for the computer's move")
        reviewer, told = Reviewer(self._runner, game, self.progress.add_review), 0

        def tell_more() -> None:
            nonlocal told
            reviewer.poll()
            for verdict in reviewer.review.verdicts[told:]:
                self._say(report.verdict_text(verdict))
                told += 1

        self._say("\n".join(report.heading_lines(reviewer.review)))
        self._follow(reviewer.handle, tell_more)
        self._say("\n".join(report.summary_lines(reviewer.review)))

    def _follow(self, handle: JobHandle, poll: Callable[[], None]) -> None:
        announced = ""
        while not handle.done:
            time.sleep(0.02)
            poll()
            if handle.preparing not in ("", announced):
                self._say(announced := handle.preparing)
        if handle.problem:
            raise OthelloError(handle.problem)
