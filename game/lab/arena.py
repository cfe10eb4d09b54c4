"""Plays a match: pairs of games with the colours swapped, in several worker processes."""

import time
from collections import deque
from collections.abc import Generator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from random import Random
from threading import Event

from game.board_manager import Position
from game.controller import PAUSED, Controller, Status
from game.gameplay.setup import Seats, Setup
from game.jobs.handle import JobHandle
from game.jobs.job import Job, WorkerState
from game.jobs.messages import SendReply
from game.jobs.runner import InlineRunner, ProcessRunner
from game.records.record import Record
from game.rules.variant import Variant
from game.support.errors import OthelloError
from game.tile import BLACK, PASS, WHITE, Color

_POLL_SECONDS = 0.005
_MAX_TRIES = 10_000


@dataclass(frozen=True)
class PlayedGame:
    """Games 2n and 2n + 1 share an opening. Pairs of values hold the first player's, then the second's."""

    number: int
    record: Record
    first_player: Color
    seconds: tuple[float, float]
    moves: tuple[int, int]


@dataclass(frozen=True)
class GameJob(Job):
    number: int
    players: Seats
    opening: Record
    clock: float | None
    seed: int

    def run(self, state: WorkerState, stop: Event, send: SendReply) -> PlayedGame | None:
        first_player = WHITE if self.number % 2 else BLACK
        black, white = self.players if first_player is BLACK else self.players[::-1]
        opening = self.opening
        setup = Setup(opening.variant, black, white, self.clock, opening.start, (opening.moves,))
        controller = Controller(setup, InlineRunner(state, stop), random=Random(self.seed))
        notices: list[str] = []
        controller.notice.connect(notices.append)
        while controller.status is not Status.OVER:
            if stop.is_set():
                return None
            if controller.status is Status.PAUSED:
                raise OthelloError(notices[-1].removeprefix(PAUSED))
            controller.update(0)  # each AI is charged its own figure, so no time need pass here
        positions = controller.board.positions
        mine, theirs = (
            [choice.seconds for ply, choice in controller.choices.items() if positions[ply].turn is color]
            for color in (first_player, first_player.opponent)
        )
        game = replace(controller.line(), id="")
        return PlayedGame(self.number, game, first_player, (sum(mine), sum(theirs)), (len(mine), len(theirs)))


def random_opening(variant: Variant, plies: int, random: Random) -> Record:
    game = Record(variant, Position.start(variant))
    while len(game.moves) < plies and not game.position.is_over():
        game = game.after(random.choice(game.position.find_selectable_tiles() or [PASS]))
    return game


def random_openings(variant: Variant, count: int, random: Random) -> list[Record]:
    """A few random moves each, and all different as far as the board allows."""
    found: dict[Position, Record] = {}
    for _ in range(min(count * 20, _MAX_TRIES)):
        game = random_opening(variant, min(6, variant.size - 1), random)
        if not game.position.is_over():
            found[game.position] = game
        if len(found) == count:
            break
    return list(found.values())


def play_match(
    players: Seats, openings: Sequence[Record], games: int, clock: float | None, workers: int, random: Random
) -> Generator[PlayedGame, None, None]:
    """Yield each game as it ends. Closing the iterator ends the workers."""
    waiting = deque(
        GameJob(number, players, replace(openings[number // 2 % len(openings)]), clock, random.getrandbits(64))
        for number in range(games)
    )
    with ExitStack() as stack:
        idle = [stack.enter_context(ProcessRunner()) for _ in range(min(workers, games))]
        busy: dict[ProcessRunner, JobHandle] = {}
        while waiting or busy:
            while waiting and idle:
                runner = idle.pop()
                busy[runner] = JobHandle(runner, waiting.popleft())  # a game whose worker dies is played again
            time.sleep(_POLL_SECONDS)
            for runner, game in list(busy.items()):
                game.poll()
                if game.failure:
                    raise OthelloError(f"The match stopped: {game.failure.message}")
                if game.done:
                    del busy[runner]
                    idle.append(runner)
                    yield game.result
