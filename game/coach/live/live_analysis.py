"""The coach during play: a hint, a running analysis, and a warning before a blunder."""

from collections.abc import Sequence
from operator import attrgetter

from game.board_manager import Position
from game.coach.jobs import WarmUpJob, problem_of
from game.coach.live.book_analysis import AnalysisJob
from game.coach.live.hints import HintJob
from game.coach.live.warnings import is_serious
from game.coach.reasons.reason import Reason
from game.coach.review.judging import grade_move
from game.coach.review.reviewer import VerdictJob
from game.coach.review.verdicts import Verdict
from game.engine.analysis import Analysis
from game.engine.book import Search
from game.engine.limit import Limit
from game.engine.loading import needs_compiling
from game.jobs.handle import JobHandle
from game.jobs.job import Job
from game.jobs.runner import JobRunner
from game.rules.variant import Variant

_CHECK_LIMIT = Limit(seconds=0.4)
_ANALYSIS_LIMIT = Limit(seconds=60.0)  # a window that is left open must not keep a core busy for ever


class LiveAnalysis:
    def __init__(self, runner: JobRunner, variant: Variant, warms_up: bool) -> None:
        """With `warms_up` the engine is loaded at once. One that is still to be compiled always is."""
        self.hint: Reason | None = None
        self.hint_wanted = False
        self.analysis: Analysis | None = None  # of every move
        self.searches: tuple[Search, ...] = ()  # for the book, once the analysis is deep enough
        self.problem = ""
        self._runner = runner
        self._handle: JobHandle | None = None
        self._variant = variant
        self._warm_up = WarmUpJob(variant) if warms_up or needs_compiling(variant) else None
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

    def follow(self, position: Position | None) -> None:
        if position != self.position:
            self.position = position
            self.hint_wanted = False
            self.hint = self.analysis = self._to_judge = self._judged = None
            self.searches = ()

    def update(self, line: Sequence[Position], analysing: bool, checking: bool) -> bool:
        """Whether there is news. `checking` values the moves in advance, so that `check` can answer at once.

        `line` leads to the position. It is empty while the AI has to move, since the two share the worker.
        """
        self.follow(line[-1] if line else None)
        job = self._job_for(line, analysing, checking) if line and line[-1].selectable else None
        if job != (self._handle and self._handle.job):
            self.rest()
            self._handle = JobHandle(self._runner, job) if job else None
        if not (handle := self._handle) or not handle.poll():
            return False
        self.problem = problem_of(handle)
        if self.problem:
            self.hint_wanted, self._to_judge, self.analysis = False, None, None
        elif isinstance(job, HintJob):
            self.hint = handle.result
            self.hint_wanted = not handle.done
        elif isinstance(job, VerdictJob):
            self._judged = handle.result
        elif latest := handle.result or (handle.interim and handle.interim[-1]):
            self.analysis = max(latest.analysis, self.analysis or latest.analysis, key=attrgetter("exact", "depth"))
            self.searches = latest.searches or self.searches
        return True

    def _job_for(self, line: Sequence[Position], analysing: bool, checking: bool) -> Job | None:
        variant = self._variant
        position = line[-1]
        if self.hint_wanted:
            return HintJob(variant, position)
        if self._to_judge is not None and not (self._judged and self._judged.played.move == self._to_judge):
            return VerdictJob(variant, position, self._to_judge)
        if analysing or checking:
            return AnalysisJob(variant, tuple(line), _ANALYSIS_LIMIT if analysing else _CHECK_LIMIT)
        return self._warm_up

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
