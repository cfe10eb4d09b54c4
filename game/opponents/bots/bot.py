"""`FILE.py`: a bot's seat at the game. Each game has a new process, which reads the file afresh."""

import os
import time
from pathlib import Path

from game.opponents.bots.messages import Fault, MoveRequest, TraceRequest, packed, unpacked
from game.opponents.choice import Choice, Turn
from game.opponents.program import MOVE_SECONDS, Program
from game.opponents.roster import bot_name
from game.opponents.trace.recorder import TooLargeError
from game.opponents.trace.tree import Plan, Trace
from game.support.processes import python_command

_LOADING_SECONDS = 20.0
_SPARE_SECONDS = 0.5  # beyond its time for a move, for a machine that is busy


class Bot(Program):
    longest_line = -1  # a whole trace is one line

    def __init__(self, file: str) -> None:
        path = Path(os.path.abspath(os.path.expanduser(file)))  # noqa: PTH100, PTH111
        super().__init__(bot_name(file), [*python_command("game.opponents.bots.host"), str(path)], path.parent)

    def greet(self) -> None:
        self.allow(_LOADING_SECONDS)
        self._reply()

    def patience(self, seconds: float) -> float:
        return seconds + _SPARE_SECONDS

    def ask(self, turn: Turn) -> Choice:
        seed = turn.random.getrandbits(32)
        self.send(packed(MoveRequest(turn.game, turn.limit, seed, self.deadline - time.perf_counter())))
        choice = self._reply()
        assert isinstance(choice, Choice)
        return choice

    def trace(self, turn: Turn, plan: Plan, most_nodes: float) -> Trace:
        self.prepare(turn.variant, turn.limit, turn.stop, lambda _: None)
        self.allow(MOVE_SECONDS)
        self.send(packed(TraceRequest(turn.game, plan, most_nodes, MOVE_SECONDS)))
        trace = self._reply()
        if isinstance(trace, TooLargeError):
            raise trace
        assert isinstance(trace, Trace)
        return trace

    def _reply(self) -> object:
        reply = unpacked(self.receive())
        self.output.catch_up()
        if isinstance(reply, Fault):
            raise self.failure(reply.deed)
        return reply

    def end_game(self) -> None:
        self.close()
