"""A review as a job for the worker, and as it comes in."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from threading import Event
from typing import TYPE_CHECKING

from game.coach.jobs import EngineJob
from game.coach.learn.puzzles import Puzzle
from game.coach.review.verdicts import Review, judge_game, review_limit
from game.engine.analysis import EVERY_MOVE
from game.jobs.handle import JobHandle
from game.jobs.messages import Interim, SendReply
from game.jobs.runner import JobRunner
from game.records.record import Record
from game.tile import Color

if TYPE_CHECKING:
    from game.engine.engine import Engine


@dataclass(frozen=True)
class ReviewJob(EngineJob):
    """Sends each Verdict, and returns each side's worst moves as puzzles."""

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


class Reviewer:
    """Call `poll` often."""

    def __init__(self, runner: JobRunner, game: Record, on_done: Callable[[Review, dict[int, Puzzle]], object]) -> None:
        self.review = Review(game)
        self.handle = JobHandle(runner, ReviewJob(game.variant, game))
        self.puzzles: dict[int, Puzzle] = {}  # by ply
        self._on_done = on_done

    def poll(self) -> bool:
        """Whether anything has happened."""
        if not self.handle.poll():
            return False
        self.review = Review(self.review.game, tuple(self.handle.interim))
        if self.handle.result is not None:
            self.puzzles = self.handle.result
            self._on_done(self.review, self.puzzles)
        return True
