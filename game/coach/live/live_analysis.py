"""The coach during play: a hint, a running analysis, and a warning before a blunder."""

from __future__ import annotations

from game.board_manager import Position
from game.coach.jobs import AnalysisJob, Errand, WarmUpJob
from game.coach.live.hints import Hint, give_hint
from game.coach.review.verdicts import Grade, Verdict, judge_move
from game.engine.analysis import Analysis
from game.gameplay.snapshot import Snapshot, Status
from game.jobs.job import Job
from game.jobs.runner import Thinker
from game.opponents.choice import Limit
from game.rules.variant import Variant

_HINT_LIMIT = Limit(seconds=1.0)
_CHECK_LIMIT = Limit(seconds=0.4)
_ANALYSIS_LIMIT = Limit(seconds=60.0)  # a window that is left open must not keep a core busy for ever


def hint_job(variant: Variant, position: Position) -> AnalysisJob:
    return AnalysisJob(variant, position, _HINT_LIMIT, width=2, only_sound=True)


class Advisor:
    """It shares the worker with the AI, and so keeps out of the way whenever the AI has to move."""

    def __init__(self, thinker: Thinker) -> None:
        self.hint: Hint | None = None
        self.hint_wanted = False
        self.analysis: Analysis | None = None  # of every move
        self.problem = ""
        self._thinker = thinker
        self._errand: Errand | None = None
        self.position: Position | None = None

    @property
    def preparing(self) -> str:
        return self._errand.preparing if self._errand else ""

    @property
    def busy(self) -> bool:
        return bool(self._errand and not self._errand.done)

    def update(self, snapshot: Snapshot, analysing: bool, checking: bool) -> None:
        """`checking` values the moves in advance, so that `blunder` can answer at once."""
        position = snapshot.position
        if position != self.position or snapshot.status is Status.OVER:
            self.position, self.hint, self.hint_wanted, self.analysis = position, None, False, None
        job = self._job_for(snapshot, analysing, checking)
        if job != (self._errand and self._errand.job):
            self.rest()
            self._errand = Errand(self._thinker, job) if job else None
        if not self._errand or self._errand.done:
            return
        errand = self._errand
        errand.poll()
        self.problem = errand.problem
        if errand.problem:
            self.hint_wanted = False
        elif job == hint_job(snapshot.variant, position):
            if errand.done:
                self.hint, self.hint_wanted = give_hint(position, errand.result), False
        elif latest := errand.result or (errand.reports and errand.reports[-1]):
            self.analysis = max(latest, self.analysis or latest, key=lambda found: (found.exact, found.depth))

    def _job_for(self, snapshot: Snapshot, analysing: bool, checking: bool) -> Job | None:
        variant, position = snapshot.variant, snapshot.position
        if snapshot.status in (Status.THINKING, Status.OVER) or not position.selectable:
            return None
        if self.hint_wanted:
            return hint_job(variant, position)
        if analysing or checking:
            return AnalysisJob(variant, position, _ANALYSIS_LIMIT if analysing else _CHECK_LIMIT)
        return WarmUpJob(variant) if any(seat.level for seat in snapshot.seats.values()) else None

    @property
    def can_judge(self) -> bool:
        """Whether waiting would not make `blunder` surer. Nobody is kept waiting for the engine to compile."""
        return not self.busy or bool(self.preparing) or bool(self.analysis and self.analysis.depth >= 6)

    def blunder(self, variant: Variant, move: int) -> Verdict | None:
        """The verdict on a move that loses a lot, or throws away a win."""
        if not self.analysis or not self.position:
            return None
        verdict = judge_move(variant, self.position, move, self.analysis)
        missed_win = verdict.reason and verdict.reason.kind == "missed win"
        return verdict if verdict.grade is Grade.BLUNDER or missed_win else None

    def rest(self) -> None:
        if self._errand:
            self._errand.cancel()
        self._errand = None
