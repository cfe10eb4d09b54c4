"""The top of the search: iterative deepening over the root's moves."""

from collections.abc import Callable, Collection, Iterator, Mapping
from copy import copy
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from game.board_manager import Position
from game.engine.analysis import Analysis, Line
from game.engine.core import Core, SearchStoppedError
from game.engine.layout import DISC, INFINITE, PROVEN
from game.tile import PASS

_INSTANT_EMPTIES = 10  # solved at once
_LINE_EMPTIES = 14  # an exact line is completed from here, where the table no longer holds it
_ESTIMATE_GAP = 10  # an estimate that comes closer to the end than this costs more than a search to it
# For each confidence, the empty squares from which a selective search to the end pays for itself before the proof.
_SELECTIVE_FROM = (17, 22, 26)


class Iteration(NamedTuple):
    depth: int
    confidence: int


def schedule(empties: int, most_depth: int | None) -> list[Iteration]:
    """Deeper and deeper estimates, then searches to the end that are surer and surer."""
    if most_depth is not None and most_depth < empties:
        return [Iteration(depth, 0) for depth in range(1, most_depth + 1)]
    if empties <= _INSTANT_EMPTIES:
        return [Iteration(1, 0), Iteration(empties, PROVEN)] if empties > 1 else [Iteration(empties, PROVEN)]
    estimates = [Iteration(depth, 0) for depth in range(1, max(2, empties - _ESTIMATE_GAP) + 1)]
    confidences = [confidence for confidence, least in enumerate(_SELECTIVE_FROM) if empties >= least]
    return estimates + [Iteration(empties, confidence) for confidence in (*confidences, PROVEN)]


def narrowed_value(search: Callable[[int, int], int], guess: int, low: int, high: int, depth: int, empties: int) -> int:
    """Search in a narrow window round `guess`, and move it until the value lies inside, or beyond `low` or `high`."""
    reach = DISC
    if depth == empties:
        guess = 2 * DISC * round(guess / (2 * DISC))  # final leads are nearly always even
    elif depth < 4:
        reach = INFINITE
    while True:
        alpha, beta = max(low, min(guess, high - 1) - reach), min(high, max(guess, low + 1) + reach)
        beta = max(beta, alpha + 2)
        guess = search(alpha, beta)
        if alpha < guess < beta or not low < guess < high:
            return min(max(guess, low), high)
        low, high = (guess - 1, high) if guess >= beta else (low, guess + 1)
        if depth < empties:  # a proof is cheapest in the narrowest window
            reach += reach // 2


@dataclass(eq=False)
class _Candidate:
    move: int
    after: Position
    known: Line | None = None
    value: int = 0

    def known_to(self, iteration: Iteration) -> Line | None:
        """A proof needs no help, and no iteration should see past its depth."""
        is_seen = self.known and iteration.confidence != PROVEN and len(self.known.moves) <= iteration.depth
        return self.known if is_seen else None


class Ranking(NamedTuple):
    moves: tuple[_Candidate, ...]  # best first
    iteration: Iteration


class Root:
    """`width` best moves get a value, and so do the moves in `also`. The rest are only shown to be worse."""

    def __init__(
        self,
        core: Core,
        position: Position,
        moves: list[int],
        width: int,
        also: Collection[int],
        bonus: int,
        known: Mapping[int, Line],
    ) -> None:
        """`known` has the lines of moves whose outcome is forced."""
        self._core = core
        self._empties = position.empty.bit_count()
        self._candidates = [_Candidate(move, position.move(move), known.get(move)) for move in moves]
        self._width, self._also, self._bonus = width, also, bonus

    def deepen(self, iterations: list[Iteration]) -> Iterator[Ranking]:
        """A ranking after each iteration. If stopped, one more where the unfinished one has found a better move."""
        previous: Iteration | None = None
        for iteration in iterations:
            valued: list[_Candidate] = []
            try:
                if iteration.confidence == PROVEN and previous and previous.confidence and self._width == 1:
                    self._begin_with_the_easiest_of_the_best(previous)
                self._search(iteration, valued)
            except SearchStoppedError:
                if previous and self._width == 1 and not self._also and valued[1:]:
                    yield self._ranking(valued, previous)
                return
            self._candidates = valued + [candidate for candidate in self._candidates if candidate not in valued]
            yield self._ranking(valued, iteration)
            previous = iteration

    def _begin_with_the_easiest_of_the_best(self, last: Iteration) -> None:
        """Only one of them needs a proof of its value, and that is smaller where there are fewer replies."""
        best, *others = self._candidates
        bar = best.value - DISC
        as_good = [at for at in others if at.value > bar and self._bounded(at, last, bar, bar + 1) > bar]
        easiest = min([best, *as_good], key=lambda at: at.after.selectable.bit_count())
        easiest.value = best.value
        self._candidates.sort(key=lambda at: at is not easiest)

    def _search(self, iteration: Iteration, valued: list[_Candidate]) -> None:
        """Fill `valued`, best first."""
        for candidate in self._candidates:
            floor = -INFINITE
            if len(valued) >= self._width and candidate.move not in self._also:
                floor = valued[self._width - 1].value
                candidate.value = self._bounded(candidate, iteration, floor, floor + 1)
                if candidate.value <= floor:
                    continue
            candidate.value = max(floor, self._value(candidate, iteration, floor))
            valued.append(candidate)
            valued.sort(key=lambda found: -found.value)

    def _value(self, candidate: _Candidate, iteration: Iteration, floor: int) -> int:
        search = partial(self._bounded, candidate, iteration)
        return narrowed_value(search, candidate.value, floor, INFINITE, iteration.depth, self._empties)

    def _bounded(self, candidate: _Candidate, iteration: Iteration, alpha: int, beta: int) -> int:
        if line := candidate.known_to(iteration):
            return round(line.value) * DISC
        depth = iteration.depth - (candidate.move != PASS)
        return -self._core.value(candidate.after, depth, -beta, -alpha, iteration.confidence)

    def _ranking(self, valued: list[_Candidate], iteration: Iteration) -> Ranking:
        kept = (found for rank, found in enumerate(valued) if rank < self._width or found.move in self._also)
        return Ranking(tuple(map(copy, kept)), iteration)

    def analysis(self, ranking: Ranking) -> Analysis:
        """The lines are read from the table, which takes longer than a shallow iteration."""
        iteration = ranking.iteration
        exact = iteration == Iteration(self._empties, PROVEN)
        lines = (Line(self._line(found, iteration, exact), found.value / DISC + self._bonus) for found in ranking.moves)
        return Analysis(tuple(lines), iteration.depth, exact)

    def _line(self, candidate: _Candidate, iteration: Iteration, exact: bool) -> tuple[int, ...]:
        """The expected play. Every move of an exact line is checked to keep the value."""
        if line := candidate.known_to(iteration):
            return line.moves
        moves = [candidate.move]
        position = candidate.after
        value = -candidate.value
        while self._empties - position.empty.bit_count() < iteration.depth and not position.is_over():
            move = PASS if not position.selectable else self._core.remembered_move(position)
            if exact and move != PASS:
                move = self._move_that_keeps(position, value, move)
            if move is None:
                break
            moves.append(move)
            position = position.move(move)
            value = -value
        return tuple(moves)

    def _move_that_keeps(self, position: Position, value: int, likely: int | None) -> int | None:
        empties = position.empty.bit_count()
        others = position.find_selectable_tiles() if empties <= _LINE_EMPTIES else []
        try:
            for move in others if likely is None else [likely, *others]:
                if self._core.value(position.move(move), empties, -value, 1 - value, PROVEN) <= -value:
                    return move
        except SearchStoppedError:
            pass
        return None
