"""The questions that reasons put to the engine: which moves are good, and what a side can force."""

from collections.abc import Callable, Iterator, Sequence

from game.board_manager import Position
from game.engine.analysis import Line
from game.engine.prober import Prober
from game.tile import PASS, Color

Goal = Callable[[Position], bool | None]  # None while it is still open

_DEPTHS = {10: (8, 5), 12: (6, 4)}  # by size: to tell moves apart, and to carry a line on
_USUAL_DEPTHS = (15, 8)
_SOLVED_EMPTIES = 12  # solving these is as quick as an estimate
_ESTIMATE_GAP = 4  # an estimate that comes closer to the end than this is no quicker than a proof
_SOUND_DISCS = 1.0  # estimates that lie this close cannot be told apart
_DEFENCE_DISCS = 2.5  # a defence that costs this much may still be the best one
_MAX_LOSS = 12.0  # beyond this a move is simply bad
_TRUSTED_PLIES = 10  # of an estimate's line
_MAX_STEPS = 400  # in one proof
_MAX_NODES = 4_000_000


class _UndecidedError(Exception):
    """A proof is too long, as when a game is so one-sided that nearly all moves are equal."""


class Lookahead:
    """For the positions round one move. If `exact`, all that it says of moves and lines is proven."""

    def __init__(self, prober: Prober, size: int, exact: bool, more_plies: int = 0) -> None:
        self.exact = exact
        self._prober = prober
        self._size = size
        self._more_plies = more_plies
        choosing_depth, self._line_depth = _DEPTHS.get(size, _USUAL_DEPTHS)
        self._choosing_depth = choosing_depth + more_plies
        self._values: dict[tuple[Position, int], float] = {}
        self._known_losses: dict[tuple[Position, int], dict[int, float]] = {}
        self._best_moves: dict[Position, int] = {}
        self._moves_within: dict[tuple[Position, float, int], list[int]] = {}

    def deeper(self) -> "Lookahead":
        return Lookahead(self._prober, self._size, self.exact, self._more_plies + 2)

    def learn(self, position: Position, line: Line) -> None:
        """Take over a line of the analysis, which is deeper than anything here, and spares searching it again."""
        value = line.value
        for ply, move in enumerate(line.moves[: None if self.exact else _TRUSTED_PLIES]):
            if ply:
                self._best_moves[position] = move
            if ply and self.exact:
                self._values[position, position.empty.bit_count()] = value
            position = position.move(move)
            value = -value

    def estimate(self, position: Position) -> float:
        """A quick value for the mover. The position may be one that no game can reach."""
        return self._value(position, self._depth(position, self._line_depth + 2, proven=False))

    def value(self, position: Position) -> float:
        """For the mover."""
        return self._value(position, self._depth(position, self._choosing_depth, self.exact))

    def quick_losses(self, position: Position) -> dict[int, float]:
        """Roughly what each move gives up, the best first."""
        return self._losses(position, self._depth(position, self._line_depth, proven=False))

    def ranked(self, position: Position, moves: Sequence[int]) -> list[int]:
        """The best first, by a quick search."""
        if len(moves) < 2:
            return list(moves)
        return sorted(moves, key=lambda move: self.estimate(position.move(move)))

    def moves_within(self, position: Position, discs: float) -> list[int]:
        """The moves that lose no more than so many discs. Asking yes or no of each is far quicker than valuing it."""
        if self.exact:
            return self._all_within(position, discs, self._choosing_depth)
        moves = self._all_within(position, min(discs, _MAX_LOSS), self._choosing_depth)
        return self.ranked(position, [move for move in moves if move != PASS])

    def is_within(self, position: Position, move: int, discs: float) -> bool:
        """Whether a move is legal, and loses no more than so many discs."""
        if not position.find_swappable_pieces(move):
            return False
        depth = self._depth(position, self._choosing_depth, self.exact)
        return self._prober.is_at_most(position.move(move), depth - 1, discs - self._value(position, depth))

    def line(self, position: Position, moves: tuple[int, ...], plies: int) -> tuple[int, ...]:
        """`moves`, carried on with best play to at least `plies`."""
        for move in moves:
            position = position.move(move)
        while len(moves) < plies and not position.is_over():
            if position not in self._best_moves:
                self._best_moves[position] = next(self._each_within(position, 0.0, self._line_depth))
            moves = (*moves, self._best_moves[position])
            position = position.move(moves[-1])
        return moves

    def can_force(self, position: Position, side: Color, goal: Goal, plies: int) -> bool | None:
        """Whether `side` reaches a goal with some sound line, whichever sound moves the other side chooses.

        With exact values it looks to the end of the game, and not just `plies` ahead. None means that it cannot tell.
        """
        known = dict[Position, bool]()
        last_node = self._prober.nodes + _MAX_NODES

        def reaches(at: Position, plies_left: int) -> bool:
            if (settled := goal(at)) is not None:
                return settled
            if at.is_over() or (not plies_left and not self.exact):
                return False
            if at not in known:
                if len(known) >= _MAX_STEPS or self._prober.nodes > last_node:
                    raise _UndecidedError
                tolerance = _SOUND_DISCS if at.turn is side else _DEFENCE_DISCS
                moves = self._all_within(at, 0.0 if self.exact else tolerance, self._line_depth)
                results = (reaches(at.move(move), plies_left - 1) for move in moves)
                known[at] = any(results) if at.turn is side else all(results)
            return known[at]

        try:
            return reaches(position, plies)
        except _UndecidedError:
            return None

    def gets_corner(self, position: Position, side: Color, corner: int, plies: int) -> bool | None:
        def goal(at: Position) -> bool | None:
            return None if at.empty >> corner & 1 else at.color_at(corner) is side

        return self.can_force(position, side, goal, plies)

    def gets_last_move(self, position: Position, side: Color, region: int) -> bool:
        """Whether a side fills the last square of a region. Some square of it must still be empty."""

        def goal(at: Position) -> bool | None:
            return None if at.empty & region else at.turn is not side

        left = (region & position.empty).bit_count()
        return bool(left and self.can_force(position, side, goal, 2 * left + 2))

    def keeps_discs(self, position: Position, side: Color, discs: int) -> bool:
        """Whether a side ends the game with some discs. It needs exact values."""

        def goal(at: Position) -> bool | None:
            return at.discs(side) & discs == discs if at.is_over() else None

        return bool(self.can_force(position, side, goal, 0))

    def _depth(self, position: Position, usual: int, proven: bool) -> int:
        empties = position.empty.bit_count()
        return empties if proven or empties <= _SOLVED_EMPTIES else min(usual, empties - _ESTIMATE_GAP)

    def _value(self, position: Position, depth: int) -> float:
        if (position, depth) not in self._values:
            self._values[position, depth] = self._prober.value(position, depth)
        return self._values[position, depth]

    def _losses(self, position: Position, depth: int) -> dict[int, float]:
        if (position, depth) not in self._known_losses:
            floor = self._value(position, depth) - _MAX_LOSS
            after = {move: position.move(move) for move in position.find_selectable_tiles()}
            values = {move: -self._prober.value(at, depth - 1, high=-floor) for move, at in after.items()}
            ranked = sorted(values, key=values.__getitem__, reverse=True)
            losses = {move: values[ranked[0]] - values[move] if values[move] > floor else _MAX_LOSS for move in ranked}
            self._known_losses[position, depth] = losses
        return self._known_losses[position, depth]

    def _all_within(self, position: Position, discs: float, usual_depth: int) -> list[int]:
        key = (position, discs, self._depth(position, usual_depth, self.exact))
        if key not in self._moves_within:
            self._moves_within[key] = list(self._each_within(position, discs, usual_depth))
        return self._moves_within[key]

    def _each_within(self, position: Position, discs: float, usual_depth: int) -> Iterator[int]:
        moves = position.find_selectable_tiles() or [PASS]
        if len(moves) == 1:
            yield from [] if position.is_over() else moves
            return
        depth = self._depth(position, usual_depth, self.exact)
        limit = discs - self._value(position, depth)
        likely = self._prober.likely_move(position)
        moves.sort(key=lambda move: move != likely)
        found = (move for move in moves if self._prober.is_at_most(position.move(move), depth - 1, limit))
        if (first := next(found, None)) is None:  # a selective search can disagree with itself
            first = min(moves, key=lambda move: self._value(position.move(move), depth - 1))
        yield first
        yield from found
