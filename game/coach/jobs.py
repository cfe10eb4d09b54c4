"""The coach's jobs for the worker, and a handle that follows one without ever waiting for it."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from threading import Event
from typing import TYPE_CHECKING, Any

from game.board_manager import Position
from game.coach.learn.puzzles import Puzzle
from game.coach.review.verdicts import Review, judge_game, review_limit
from game.engine.analysis import EVERY_MOVE, Analysis
from game.engine.early_ends import sound_moves
from game.jobs.job import Done, Failed, Interim, Job, Lost, Preparing, SendReply, Started, WorkerState
from game.jobs.runner import JobRunner
from game.opponents.choice import Limit
from game.records.record import Record
from game.rules.variant import Variant
from game.tile import Color

if TYPE_CHECKING:
    from game.engine.engine import Engine

_MAX_RESTARTS = 3


@dataclass(frozen=True)
class EngineJob(Job):
    variant: Variant

    def run(self, state: WorkerState, stop: Event, send: SendReply) -> object:
        engine = state.engine(self.variant, stop, lambda message: send(Preparing(message)))
        send(Started())
        return engine and self.think(engine, stop, send)

    @abstractmethod
    def think(self, engine: Engine, stop: Event, send: SendReply) -> object: ...


class WarmUpJob(EngineJob):
    """Has the engine ready by the time it is needed."""

    def think(self, engine: Engine, stop: Event, send: SendReply) -> None:
        return None


@dataclass(frozen=True)
class AnalysisJob(EngineJob):
    """Reports each Analysis as it deepens."""

    position: Position
    limit: Limit
    width: int = EVERY_MOVE
    only_sound: bool = False

    def think(self, engine: Engine, stop: Event, send: SendReply) -> Analysis:
        only = sound_moves(self.variant, self.position) if self.only_sound else []
        return engine.analyse(
            self.position,
            self.limit,
            width=self.width,
            only=only,
            stop=stop,
            on_progress=lambda found: send(Interim(found)),
        )


@dataclass(frozen=True)
class ReviewJob(EngineJob):
    """Reports each Verdict, and returns each side's worst moves as puzzles."""

    game: Record

    def think(self, engine: Engine, stop: Event, send: SendReply) -> dict[int, Puzzle]:
        verdicts = []
        for verdict in judge_game(engine, self.game, stop):
            verdicts.append(verdict)
            send(Interim(verdict))
        review, puzzles = Review(self.game, tuple(verdicts)), {}
        for verdict in (verdict for color in Color for verdict in review.worst([color])):
            position, reason = verdict.position, verdict.reason.fault if verdict.reason else ""
            analysis = engine.analyse(position, review_limit(position), width=EVERY_MOVE, stop=stop)
            puzzles[verdict.ply] = Puzzle.of(self.variant, position, analysis, verdict.played.move, reason)
        return puzzles


class JobHandle:
    """Call `poll` often. A job whose worker dies starts again."""

    def __init__(self, runner: JobRunner, job: Job) -> None:
        self.job = job
        self.reports: list[Any] = []
        self.result: Any = None
        self.done = False
        self.preparing = self.problem = ""
        self._runner, self._number, self._restarts = runner, runner.submit(job), 0

    def poll(self) -> None:
        for reply in self._runner.replies(self._number):
            match reply:
                case Preparing(message):
                    self.preparing = message
                case Started():
                    self.preparing = ""
                case Interim(value):
                    self.reports.append(value)
                case Done(value):
                    self.result, self.done = value, True
                case Lost() if self._restarts < _MAX_RESTARTS:
                    self._number, self._restarts, self.reports = self._runner.submit(self.job), self._restarts + 1, []
                case Lost() | Failed():
                    why = reply.message if isinstance(reply, Failed) else "its process keeps stopping"
                    self.problem, self.preparing, self.done = f"The coach cannot go on: {why}", "", True

    def cancel(self) -> None:
        if not self.done:
            self._runner.cancel(self._number)


class Reviewer:
    """A review as it comes in. Call `poll` often."""

    def __init__(self, runner: JobRunner, game: Record, on_done: Callable[[Review, dict[int, Puzzle]], object]) -> None:
        self.review = Review(game)
        self.handle = JobHandle(runner, ReviewJob(game.variant, game))
        self.puzzles: dict[int, Puzzle] = {}  # by ply
        self._on_done = on_done

    def poll(self) -> None:
        handle = self.handle
        if handle.done:
            return
        handle.poll()
        if len(handle.reports) != len(self.review.verdicts):
            self.review = Review(self.review.game, tuple(handle.reports))
        if handle.result is not None:
            self.puzzles = handle.result
            self._on_done(self.review, self.puzzles)
