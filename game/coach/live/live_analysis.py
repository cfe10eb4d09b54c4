"""The coach during play: a hint, a running analysis, and a warning before a blunder."""

from __future__ import annotations

from game.board_manager import Position
from game.coach.jobs import AnalysisJob, WarmUpJob, problem_of
from game.coach.live.hints import Hint, HintJob
from game.coach.live.warnings import is_serious
from game.coach.review.reviewer import VerdictJob
from game.coach.review.verdicts import Verdict, grade_move
from game.engine.analysis import Analysis
from game.engine.limit import Limit
from game.engine.loading import needs_compiling
from game.gameplay.snapshot import Snapshot, Status
from game.jobs.handle import JobHandle
from game.jobs.job import Job
from game.jobs.runner import JobRunner
from game.rules.variant import Variant

_CHECK_LIMIT = Limit(seconds=0.4)
_ANALYSIS_LIMIT = Limit(seconds=60.0)  # a window that is left open must not keep a core busy for ever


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
        self._to_judge: int | None = None  # a move that the analysis finds serious
        self._judged: Verdict | None = None

    @property
    def preparing(self) -> str:
        """Why advice that has been asked for is slow to come."""
        return self._handle.preparing if self._handle and not isinstance(self._handle.job, WarmUpJob) else ""

    @property
    def busy(self) -> bool:
        return bool(self._handle and not self._handle.done)

    def update(self, snapshot: Snapshot, analysing: bool, checking: bool) -> bool:
        """Whether there is news. `checking` values the moves in advance, so that `check` can answer at once."""
        position = snapshot.position
        if position != self.position or snapshot.status is Status.OVER:
            self.position, self.hint, self.hint_wanted, self.analysis = position, None, False, None
            self._to_judge = self._judged = None
        job = self._job_for(snapshot, analysing, checking)
        if job != (self._handle and self._handle.job):
            self.rest()
            self._handle = JobHandle(self._runner, job) if job else None
        if not (handle := self._handle) or not handle.poll():
            return False
        self.problem = problem_of(handle)
        if self.problem:
            self.hint_wanted, self._to_judge, self.analysis = False, None, None
        elif isinstance(job, HintJob):
            self.hint, self.hint_wanted = handle.result, not handle.done
        elif isinstance(job, VerdictJob):
            self._judged = handle.result
        elif latest := handle.result or (handle.interim and handle.interim[-1]):
            self.analysis = max(latest, self.analysis or latest, key=lambda found: (found.exact, found.depth))
        return True

    def _job_for(self, snapshot: Snapshot, analysing: bool, checking: bool) -> Job | None:
        variant, position = snapshot.variant, snapshot.position
        if snapshot.status in (Status.THINKING, Status.OVER) or not position.selectable:
            return None
        if self.hint_wanted:
            return HintJob(variant, position)
        if self._to_judge is not None and not (self._judged and self._judged.played.move == self._to_judge):
            return VerdictJob(variant, position, self._to_judge)
        if analysing or checking:
            return AnalysisJob(variant, position, _ANALYSIS_LIMIT if analysing else _CHECK_LIMIT)
        if variant not in self._uncompiled:
            self._uncompiled[variant] = needs_compiling(variant)
        is_wanted = self._uncompiled[variant] or any(seat.level for seat in snapshot.seats.values())
        return WarmUpJob(variant) if is_wanted else None

    @property
    def can_judge(self) -> bool:
        """Whether waiting would not make `check` surer. Nobody is kept waiting for the engine to compile."""
        return not self.busy or bool(self.preparing) or bool(self.analysis and self.analysis.depth >= 6)

    def check(self, move: int) -> Verdict | None:
        """The verdict on a move: at once if it is not serious, and otherwise when its reason has come."""
        assert self.position is not None and self.analysis is not None
        verdict = grade_move(self.position, move, self.analysis)
        if not is_serious(verdict):
            return verdict
        self._to_judge = move
        return self._judged if self._judged and self._judged.played.move == move else None

    def rest(self) -> None:
        if self._handle:
            self._handle.cancel()
        self._handle = None
