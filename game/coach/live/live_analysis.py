"""The coach during play: a hint, a running analysis, and a warning before a blunder."""

from __future__ import annotations

from game.board_manager import Position
from game.coach.jobs import AnalysisJob, WarmUpJob, problem_of
from game.coach.live.hints import Hint, give_hint
from game.coach.review.verdicts import Grade, Verdict, judge_move
from game.engine.analysis import Analysis
from game.engine.limit import Limit
from game.engine.loading import needs_compiling
from game.gameplay.snapshot import Snapshot, Status
from game.jobs.handle import JobHandle
from game.jobs.job import Job
from game.jobs.runner import JobRunner
from game.rules.variant import Variant

_HINT_LIMIT = Limit(seconds=1.0)
_CHECK_LIMIT = Limit(seconds=0.4)
_ANALYSIS_LIMIT = Limit(seconds=60.0)  # a window that is left open must not keep a core busy for ever


def hint_job(variant: Variant, position: Position) -> AnalysisJob:
    return AnalysisJob(variant, position, _HINT_LIMIT, width=2)


class LiveAnalysis:
    """It shares the worker with the AI, and so keeps out of the way whenever the AI has to move."""

    def __init__(self, runner: JobRunner) -> None:
        self.hint: Hint | None = None
        self.hint_wanted = False
        self.analysis: Analysis | None = None  # of every move
        self.problem = ""
        self._runner = runner
        self._handle: JobHandle | None = None
        self._uncompiled: dict[Variant, bool] = {}  # it is then compiled at once, long before it is needed
        self.position: Position | None = None

    @property
    def preparing(self) -> str:
        """Why advice that has been asked for is slow to come."""
        return self._handle.preparing if self._handle and isinstance(self._handle.job, AnalysisJob) else ""

    @property
    def busy(self) -> bool:
        return bool(self._handle and not self._handle.done)

    def update(self, snapshot: Snapshot, analysing: bool, checking: bool) -> bool:
        """Whether there is news. `checking` values the moves in advance, so that `blunder` can answer at once."""
        position = snapshot.position
        if position != self.position or snapshot.status is Status.OVER:
            self.position, self.hint, self.hint_wanted, self.analysis = position, None, False, None
        job = self._job_for(snapshot, analysing, checking)
        if job != (self._handle and self._handle.job):
            self.rest()
            self._handle = JobHandle(self._runner, job) if job else None
        if not (handle := self._handle) or not handle.poll():
            return False
        self.problem = problem_of(handle)
        if self.problem:
            self.hint_wanted = False
        elif job == hint_job(snapshot.variant, position):
            if handle.done:
                self.hint, self.hint_wanted = give_hint(position, handle.result), False
        elif latest := handle.result or (handle.interim and handle.interim[-1]):
            self.analysis = max(latest, self.analysis or latest, key=lambda found: (found.exact, found.depth))
        return True

    def _job_for(self, snapshot: Snapshot, analysing: bool, checking: bool) -> Job | None:
        variant, position = snapshot.variant, snapshot.position
        if snapshot.status in (Status.THINKING, Status.OVER) or not position.selectable:
            return None
        if self.hint_wanted:
            return hint_job(variant, position)
        if analysing or checking:
            return AnalysisJob(variant, position, _ANALYSIS_LIMIT if analysing else _CHECK_LIMIT)
        if variant not in self._uncompiled:
            self._uncompiled[variant] = needs_compiling(variant)
        is_wanted = self._uncompiled[variant] or any(seat.level for seat in snapshot.seats.values())
        return WarmUpJob(variant) if is_wanted else None

    @property
    def can_judge(self) -> bool:
        """Whether waiting would not make `blunder` surer. Nobody is kept waiting for the engine to compile."""
        return not self.busy or bool(self.preparing) or bool(self.analysis and self.analysis.depth >= 6)

    def blunder(self, move: int) -> Verdict | None:
        """The verdict on a move that loses a lot, or throws away a win."""
        if not self.analysis or not self.position:
            return None
        verdict = judge_move(self.position, move, self.analysis)
        missed_win = verdict.reason and verdict.reason.kind == "missed win"
        return verdict if verdict.grade is Grade.BLUNDER or missed_win else None

    def rest(self) -> None:
        if self._handle:
            self._handle.cancel()
        self._handle = None
