"""Judges all the moves of a game, several at a time. Any number of cores gives the same verdicts."""

from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import closing
from threading import Event

from game.coach.review.checking import PROVEN_EMPTIES
from game.coach.review.judging import explained, grade_move, review_limit
from game.coach.review.verdicts import Grade, Verdict
from game.engine.engine import Engine
from game.engine.engine_pool import shared_out
from game.records.record import Record
from game.support.processes import usable_cores
from game.tile import PASS

_NODES_A_MOVE = 150_000  # a review that stays within these is not hurried
_SPARE_NODES = 1_500_000
_MOST_THREADS = 4  # each has a table, and more would only wait their turn in Python


def judge_game(engine: Engine, game: Record, stop: Event, threads: int | None = None) -> Iterator[Verdict]:
    """A verdict for each disc placed, until stopped."""
    helpers = [engine.twin() for _ in range((threads or min(usable_cores(), _MOST_THREADS)) - 1)]
    judge = _Judge(game, stop)
    moves = range(len(judge.plies))
    slow = [index for index in moves if helpers and judge.may_need_a_proof(index)]
    with closing(shared_out([engine, *helpers], judge.verdict, moves, slow)) as verdicts:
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
        self._nodes = [Future[int]() for _ in self.plies]

    def verdict(self, engine: Engine, index: int) -> Verdict | None:
        ply = self.plies[index]
        position = self._game.positions[ply]
        move = self._game.moves[ply]
        is_preset = ply < self._game.preset
        nodes = 0
        try:
            hurried = self._is_over_the_allowance(index)
            limit = review_limit(position, hurried)
            analysis = engine.analyse(position, limit, also=[move], only=[move] if is_preset else [], stop=self._stop)
            nodes = analysis.nodes
        finally:
            self._nodes[index].set_result(nodes)  # or a later move would wait for ever
        if self._stop.is_set():
            return None
        if is_preset:
            return Verdict(ply, index + 1, position, analysis.best, analysis.best, analysis.exact, Grade.PRESET)
        return explained(engine, grade_move(position, move, analysis, ply, index + 1), hurried)

    def may_need_a_proof(self, index: int) -> bool:
        position = self._game.positions[self.plies[index]]
        return position.empty.bit_count() <= PROVEN_EMPTIES and review_limit(position).depth is not None

    def _is_over_the_allowance(self, index: int) -> bool:
        """The last few moves do not count, since other threads may still be searching them."""
        if self.may_need_a_proof(index):  # such a move may be judged first, and its search is small
            return False
        counted = self._nodes[: max(0, index + 1 - _MOST_THREADS)]
        nodes = sum(move.result() for move in counted)
        return self._game.variant.size == 8 and nodes > _SPARE_NODES + _NODES_A_MOVE * (len(counted) + 1)
