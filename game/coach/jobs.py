"""The coach's work for the worker."""

from abc import abstractmethod
from dataclasses import dataclass
from threading import Event

from game.board_manager import Position
from game.engine.analysis import EVERY_MOVE, Analysis
from game.engine.engine import Engine
from game.engine.limit import Limit
from game.jobs.handle import JobHandle
from game.jobs.job import Job, WorkerState
from game.jobs.messages import Interim, Preparing, SendReply, Started
from game.rules.variant import Variant


@dataclass(frozen=True)
class EngineJob(Job):
    variant: Variant

    def run(self, state: WorkerState, stop: Event, send: SendReply) -> object:
        engine = state.engine.get(self.variant, stop, lambda message: send(Preparing(message)))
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
    """Sends each Analysis as it deepens."""

    position: Position
    limit: Limit
    width: int = EVERY_MOVE

    def think(self, engine: Engine, stop: Event, send: SendReply) -> Analysis:
        return engine.analyse(
            self.position, self.limit, width=self.width, stop=stop, on_progress=lambda found: send(Interim(found))
        )


def problem_of(handle: JobHandle | None) -> str:
    return f"The coach cannot go on: {handle.failure.message}" if handle and handle.failure else ""
