"""Reviews many games at once, with a worker for each core. No game is worked through twice."""

import time
from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from threading import Event
from typing import NamedTuple

from game.coach.jobs import problem_of
from game.coach.review.kept_reviews import keep_review, kept_review, review_path
from game.coach.review.verdicts import Review, Verdict
from game.coach.review.whole_game import judge_game
from game.coach.survey.survey import PlayersGame
from game.jobs.handle import JobHandle
from game.jobs.job import Job, WorkerState
from game.jobs.messages import Interim, Preparing, SendReply
from game.jobs.runner import JobRunner, ProcessRunner
from game.records.record import Record
from game.storage.store import Store
from game.support.processes import usable_cores

_KEPT_A_JOB = 25  # reviews that have only to be read
_POLL_SECONDS = 0.004  # of the caller's time, so that a window keeps its pace
_LEAST_TIMED = 4  # games, before the time that is left can be told


class _Judged(NamedTuple):
    path: Path
    verdicts: tuple[Verdict, ...]
    is_new: bool


@dataclass(frozen=True)
class _ReviewsJob(Job):
    """Sends a _Judged for each game."""

    games: tuple[Record, ...]

    def run(self, state: WorkerState, stop: Event, send: SendReply) -> None:
        for game in self.games:
            verdicts = kept_review(game).verdicts
            is_new = not verdicts
            if is_new and (engine := state.engine.get(game.variant, stop, lambda text: send(Preparing(text)))):
                verdicts = tuple(judge_game(engine, game, stop, threads=1))
            if stop.is_set():
                return
            send(Interim(_Judged(review_path(game), verdicts, is_new)))


def background_runner() -> JobRunner:
    return ProcessRunner(in_background=True)


class ReviewPool:
    """Call `poll` often, and `close` to stop. Each review is kept as it arrives, so stopping loses only a few."""

    def __init__(
        self,
        games: Sequence[PlayersGame],
        store: Store,
        on_review: Callable[[PlayersGame, Review], object],
        workers: int | None = None,
        make_runner: Callable[[], JobRunner] = background_runner,
    ) -> None:
        self.problem = ""
        self._store = store
        self._on_review = on_review
        self._workers = workers or usable_cores()
        self._make_runner = make_runner
        self._waiting = defaultdict[Path, list[PlayersGame]](list)
        for played in games:
            self._waiting[review_path(played.game)].append(played)
        kept: list[Record] = []
        new: list[Record] = []
        for path, alike in self._waiting.items():
            (kept if path.exists() else new).append(alike[0].game.line())
        self._jobs = deque(_ReviewsJob(tuple(kept[at : at + _KEPT_A_JOB])) for at in range(0, len(kept), _KEPT_A_JOB))
        self._jobs += (_ReviewsJob((game,)) for game in new)
        self._running: dict[JobRunner, JobHandle] = {}
        self._arrived = deque[_Judged]()
        self._new_at: list[float] = []  # when each new review came

    @property
    def done(self) -> bool:
        return not (self._jobs or self._running or self._arrived)

    @property
    def preparing(self) -> str:
        return max((handle.preparing for handle in self._running.values()), default="")

    @property
    def seconds_left(self) -> float | None:
        times = self._new_at
        if len(times) < _LEAST_TIMED + self._workers:
            return None
        return len(self._waiting) * (times[-1] - times[0]) / (len(times) - 1)

    def poll(self) -> bool:
        """Whether anything has happened."""
        has_news = bool(self._arrived)
        for runner, handle in list(self._running.items()):
            has_news |= handle.poll()
            self._arrived += handle.interim
            handle.interim.clear()
            if handle.done:
                self.problem = problem_of(handle) or self.problem
                self._give_work_to(runner)
        if self._jobs and len(self._running) < self._workers:
            self._give_work_to(self._make_runner())
        deadline = time.perf_counter() + _POLL_SECONDS
        while self._arrived and time.perf_counter() < deadline:
            self._take(self._arrived.popleft())
        return has_news

    def _give_work_to(self, runner: JobRunner) -> None:
        if self._jobs:
            self._running[runner] = JobHandle(runner, self._jobs.popleft())
        else:
            del self._running[runner]
            runner.close(at_once=True)

    def _take(self, judged: _Judged) -> None:
        alike = self._waiting.pop(judged.path, [])  # a worker that was restarted may send one again
        if alike and judged.is_new:
            self._new_at.append(time.perf_counter())
            keep_review(self._store, Review(alike[0].game, judged.verdicts))
        for played in alike:
            self._on_review(played, Review(played.game, judged.verdicts))

    def close(self) -> None:
        self._jobs.clear()
        self._arrived.clear()
        while self._running:
            self._running.popitem()[0].close(at_once=True)
