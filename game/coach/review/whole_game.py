"""Judges all the moves of a game, several at a time. Any number of cores gives the same verdicts."""

from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import closing
from threading import Event

from game.coach.review.judging import explained, grade_move, review_limit
from game.coach.review.verdicts import Grade, Verdict
from game.engine.analysis import Analysis
from game.engine.engine import Engine
from game.engine.engine_pool import shared_out
from game.records.record import Record
from game.support.processes import usable_cores
from game.tile import PASS, move_number

_NODES_A_MOVE = 150_000  # a review that stays within these is not hurried
_SPARE_NODES = 1_500_000
_MOST_THREADS = 4  # each has a table, and more would only wait their turn in Python


def judge_game(engine: Engine, game: Record, stop: Event, threads: int | None = None) -> Iterator[Verdict]:
    """A verdict for each disc placed, until stopped."""
    helpers = [engine.twin() for _ in range((threads or min(usable_cores(), _MOST_THREADS)) - 1)]
    judge = _Judge(game, stop)
    with closing(shared_out([engine, *helpers], judge.verdict, range(len(judge.plies)))) as verdicts:
        for verdict in verdicts:
            if verdict is None or stop.is_set():
                return
            yield verdict


class _Judge:
    """A wild game has many more moves to search, and gets less depth while it is over its allowance of nodes."""

    def __init__(self, game: Record, stop: Event) -> None:
        self.plies = [ply for ply, move in enumerate(game.moves) if move != PASS]
        self._game = game
        self._stop = stop
        self._nodes_before = [Future[int]() for _ in range(len(self.plies) + 1)]
        self._nodes_before[0].set_result(0)
        self._was_hurried = False

    def verdict(self, engine: Engine, index: int) -> Verdict | None:
        ply = self.plies[index]
        try:
            analysis, hurried = self._analysis_within_the_allowance(engine, index)
        except BaseException as error:
            self._nodes_before[index + 1].set_exception(error)
            raise
        self._nodes_before[index + 1].set_result(self._nodes_before[index].result() + analysis.nodes)
        if self._stop.is_set():
            return None
        position = self._game.positions[ply]
        number = move_number(self._game.moves, ply + 1)
        if ply < self._game.preset:
            return Verdict(ply, number, position, analysis.best, analysis.best, analysis.exact, Grade.PRESET)
        return explained(engine, grade_move(position, self._game.moves[ply], analysis, ply, number), hurried)

    def _analysis_within_the_allowance(self, engine: Engine, index: int) -> tuple[Analysis, bool]:
        """Earlier moves may still be in hand, so it guesses whether to hurry, and searches again if that was wrong."""
        guess = self._is_hurried(index) if self._nodes_before[index].done() else self._was_hurried
        analysis = self._analysis(engine, self.plies[index], guess)
        self._was_hurried = hurried = self._is_hurried(index)
        return (analysis if hurried == guess else self._analysis(engine, self.plies[index], hurried)), hurried

    def _is_hurried(self, index: int) -> bool:
        nodes = self._nodes_before[index].result()
        return self._game.variant.size == 8 and nodes > _SPARE_NODES + _NODES_A_MOVE * (index + 1)

    def _analysis(self, engine: Engine, ply: int, hurried: bool) -> Analysis:
        position = self._game.positions[ply]
        played = [self._game.moves[ply]]
        only = played if ply < self._game.preset else []
        return engine.analyse(position, review_limit(position, hurried), also=played, only=only, stop=self._stop)
