"""The questions that reasons put to the engine: what a move loses, and what a side can force."""

import math
from collections.abc import Callable, Iterator

from game.board_manager import Position
from game.coach.features import is_legal
from game.coach.reasons.facts import Outcome
from game.engine.analysis import Line
from game.engine.prober import Prober
from game.tile import PASS, Color

Goal = Callable[[Position], bool | None]  # None while it is still open

_DEPTHS = {10: (7, 5), 12: (6, 4)}  # by size: for a value, and for the moves within a line
_USUAL_DEPTHS = (12, 8)
_SOLVED_EMPTIES = 12  # solving these is as quick as an estimate
_RANKED_EMPTIES = 17  # solving every move takes too long before this
_NARROW_DISCS = 4  # unless only a few values are possible
_MAX_LOSS = 12.0  # beyond this a move is simply bad
_SOUND_DISCS = 1.0  # estimates that lie this close cannot be told apart
_DEFENCE_DISCS = 2.5  # a defence that costs this much may still be the best one
_NEARLY = 0.1
_TRUSTED_PLIES = 8  # of an estimate's line
_MAX_STEPS, _MAX_NODES = 400, 4_000_000  # in one proof


class _UndecidedError(Exception):
    """A proof is too long, as when a game is so one-sided that nearly all moves are equal."""


def taking(side: Color, square: int) -> Goal:
    """The goal of being the side that plays a corner."""
    return lambda position: None if position.empty >> square & 1 else position.color_at(square) is side


class Lookahead:
    """For the positions round one move. If `exact`, what it says of lines is proven; measures may be estimates."""

    def __init__(self, prober: Prober, size: int, exact: bool, more_plies: int = 0) -> None:
        """Two plies fewer than usual are enough to see what is worth many discs."""
        self.exact = exact
        self._prober = prober
        self._value_depth, self._line_depth = (depth + more_plies for depth in _DEPTHS.get(size, _USUAL_DEPTHS))
        self._values: dict[tuple[Position, int], float] = {}
        self._losses: dict[Position, dict[int, float]] = {}
        self._best: dict[Position, int] = {}
        self._sound_moves: dict[tuple[Position, float], list[int]] = {}

    def _depth(self, position: Position, usual: int, proven: bool) -> int:
        empties = position.empty.bit_count()
        return empties if proven or empties <= _SOLVED_EMPTIES else min(usual, empties - 4)

    def _value(self, position: Position, depth: int) -> float:
        if (position, depth) not in self._values:
            self._values[position, depth] = self._prober.value(position, depth)
        return self._values[position, depth]

    def estimate(self, position: Position) -> float:
        """For the mover. The position may be one that no game can reach."""
        return self._value(position, self._depth(position, self._value_depth, proven=False))

    def values(self, position: Position, low: float, high: float, close: float) -> dict[int, float]:
        """Of each move, within limits. Where solving all is slow, only those `close` to `high` are solved."""
        if not self.exact or position.empty.bit_count() <= _RANKED_EMPTIES or high - low <= _NARROW_DISCS:
            return self._values_within(position, low, high, self.exact)
        floor = math.ceil(high - close) - 1
        solved, estimates = (self._values_within(position, *at) for at in ((floor, high, True), (low, floor, False)))
        return {move: value if value > floor else estimates[move] for move, value in solved.items()}

    def _values_within(self, position: Position, low: float, high: float, proven: bool) -> dict[int, float]:
        after = {move: position.move(move) for move in position.find_selectable_tiles()}
        return {
            move: -self._prober.value(at, self._depth(at, self._value_depth, proven), -high, -low)
            for move, at in after.items()
        }

    def losses(self, position: Position) -> dict[int, float]:
        """What each move gives up, the best first."""
        if position not in self._losses:
            proven = self.exact and position.empty.bit_count() <= _RANKED_EMPTIES
            guess = self._value(position, self._depth(position, self._value_depth, proven))
            values = self._values_within(position, guess - _MAX_LOSS, guess + _MAX_LOSS, proven)
            ranked = sorted(values, key=values.__getitem__, reverse=True)
            self._losses[position] = {move: values[ranked[0]] - values[move] for move in ranked}
        return self._losses[position]

    def only_good_move(self, position: Position, margin: float) -> int | None:
        """The move that a quick look finds better than all others by a margin."""
        depth, moves = self._depth(position, self._line_depth, proven=False), position.find_selectable_tiles()
        if len(moves) < 2:
            return None
        limit = margin - self._value(position, depth) - _NEARLY
        good = [move for move in moves if self._prober.is_at_most(position.move(move), depth - 1, limit)]
        return good[0] if len(good) == 1 else None

    def learn(self, position: Position, line: Line) -> None:
        """Take over a line of the analysis, which is deeper than anything here, and spares searching it again."""
        position, value = position.move(line.move), -line.value
        for move in line.moves[1 : None if self.exact else _TRUSTED_PLIES]:
            self._best[position] = move
            if self.exact:
                self._values[position, position.empty.bit_count()] = value
            position, value = position.move(move), -value

    def _sound(self, position: Position, tolerance: float) -> Iterator[int]:
        depth, moves = self._depth(position, self._line_depth, self.exact), position.find_selectable_tiles() or [PASS]
        if not moves[1:]:
            yield from [] if position.is_over() else moves
            return
        is_solved, value, any_found = depth == position.empty.bit_count(), self._value(position, depth), False
        for move in moves:
            after = position.move(move)
            if self._prober.is_at_most(after, depth - 1, (0 if is_solved else tolerance) - value):
                any_found = True
                if is_solved:
                    self._values[after, depth - 1] = -value
                yield move
        if not any_found:  # a selective search can disagree with itself
            yield min(moves, key=lambda move: self._value(position.move(move), depth - 1))

    def sound_moves(self, position: Position, tolerance: float = _SOUND_DISCS) -> list[int]:
        """The moves that best play may choose. With exact values these are just the perfect ones."""
        key = (position, 0.0 if self.exact else tolerance)
        if key not in self._sound_moves:
            self._sound_moves[key] = list(self._sound(position, tolerance))
        return self._sound_moves[key]

    def line(self, position: Position, moves: tuple[int, ...], plies: int) -> tuple[int, ...]:
        """`moves`, carried on with best play to at least `plies`."""
        for move in moves:
            position = position.move(move)
        while len(moves) < plies and not position.is_over():
            if position not in self._best:
                self._best[position] = next(self._sound(position, 0.0))
            moves = (*moves, self._best[position])
            position = position.move(moves[-1])
        return moves

    def can_force(self, position: Position, side: Color, goal: Goal, plies: int) -> bool | None:
        """Whether `side` reaches a goal with some sound line, whichever sound moves the other side chooses.

        With exact values it looks to the end of the game, and not just `plies` ahead. None means that it cannot tell.
        """
        known, last_node = dict[Position, bool](), self._prober.nodes + _MAX_NODES

        def reaches(at: Position, left: int) -> bool:
            if (settled := goal(at)) is not None:
                return settled
            if at.is_over() or (not left and not self.exact):
                return False
            if at not in known:
                if len(known) >= _MAX_STEPS or self._prober.nodes > last_node:
                    raise _UndecidedError
                moves = self.sound_moves(at, _SOUND_DISCS if at.turn is side else _DEFENCE_DISCS)
                known[at] = (any if at.turn is side else all)(reaches(at.move(move), left - 1) for move in moves)
            return known[at]

        try:
            return reaches(position, plies)
        except _UndecidedError:
            return None

    def corner_for(self, position: Position, side: Color, corner: int, plies: int) -> Outcome | None:
        """If a side gets a corner with best play."""
        if not self.can_force(position, side, taking(side, corner), plies):
            return None
        is_at_once = position.turn is side and is_legal(position, corner)
        return Outcome("corner", 1 << corner, side, self.exact or is_at_once)

    def last_move_for(self, position: Position, side: Color, region: int) -> Outcome | None:
        """If a side fills the last square of a region with best play. Some square of it must still be empty."""

        def goal(at: Position) -> bool | None:
            return None if at.empty & region else at.turn is not side

        left = region & position.empty
        reached = left and self.can_force(position, side, goal, 2 * left.bit_count() + 2)
        return Outcome("last move", left, side, self.exact) if reached else None
