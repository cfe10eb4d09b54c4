"""Many games at once, on numpy arrays."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.board_manager import Position
from game.rules.rows import flips_of, masks_of, moves_of, rows_of, rows_with, squares_of
from game.rules.variant import Variant, checked_variant
from game.support.errors import IllegalMoveError, SettingsError
from game.tile import BLACK, PASS, Color


class Boards:
    """`count` games, which all take a step together. A finished game waits until it is reset."""

    def __init__(self, count: int, variant: Variant | None = None) -> None:
        if count < 1:
            raise SettingsError(f"There must be at least one board, not {count}")
        self.variant = checked_variant(variant)
        self._size = size = self.variant.size
        self._own = rows_of([0], size).repeat(count, axis=1)  # the mover's discs
        self._other = self._own.copy()
        self._turn = np.zeros(count, np.int8)
        self._games = np.arange(count)
        self.reset()

    def __len__(self) -> int:
        return len(self._games)

    def __getitem__(self, index: int) -> Position:
        (own,), (other,) = (masks_of(rows[:, [index]]) for rows in (self._own, self._other))
        turn = Color(self._turn[index])
        return Position(self._size, turn.pick(own, other), turn.pick(other, own), turn)

    def reset(self, which: ArrayLike | None = None, position: Position | None = None) -> None:
        """Put some games, or all, at the start or at `position`. `which` is a mask or a list of indexes."""
        position = position or Position.start(self.variant)
        if position.size != self._size:
            raise SettingsError(f"That position is not on the {self._size}x{self._size} board")
        games = self._games if which is None else self._games[np.asarray(which)] if np.size(which) else []
        for rows, discs in zip((self._own, self._other), position.sides, strict=True):
            rows[:, games] = rows_of([discs], self._size)
        self._turn[games] = position.turn
        self._look_for_moves()

    @property
    def turn(self) -> NDArray[np.int8]:
        """1 where Black is to move, and -1 for White."""
        return self._turn.copy()

    @property
    def over(self) -> NDArray[np.bool_]:
        return self._over.copy()

    def legal(self) -> NDArray[np.bool_]:
        """A column for each square, and a last one for the pass, which a finished game has too."""
        return np.column_stack([squares_of(self._moves), self._is_stuck])

    def to_array(self) -> NDArray[np.int8]:
        """A board for each game, of 1 (Black), -1 (White) and 0 (empty)."""
        cells = squares_of(self._own).view(np.int8) - squares_of(self._other).view(np.int8)
        return (cells * self._turn[:, None]).reshape(len(self), self._size, self._size)

    def margins(self) -> NDArray[np.int_]:
        """Black's lead in each game. In a finished one it is counted by the variant's rules."""
        own, other = (np.bitwise_count(rows).sum(axis=0, dtype=int) for rows in (self._own, self._other))
        leads: NDArray[np.int_] = (own - other) * self._turn * BLACK + self.variant.black_bonus * self._over
        if self.variant.empties_to_winner:
            leads += np.sign(leads) * (self._size**2 - own - other) * self._over
        return leads

    def random_moves(self, random: np.random.Generator | int | None = None) -> NDArray[np.int_]:
        """A legal move for each game, each as likely as the next. `random` is a generator or a seed."""
        counts = np.bitwise_count(self._moves)
        ends = counts.copy()  # how many moves there are up to the end of each row
        for row in range(1, self._size):
            ends[row] += ends[row - 1]
        chosen = (np.random.default_rng(random).random(len(self)) * ends[-1]).astype(np.uint8)
        rows = (ends[:-1] <= chosen).sum(axis=0)
        place = (rows, self._games)
        bits = self._moves[place]
        to_skip = chosen - (ends - counts)[place]
        for skipped in range(int(to_skip.max())):
            bits &= bits - (to_skip > skipped)  # clears the lowest
        columns = np.bitwise_count(~bits & (bits - 1))
        return np.where(self._is_stuck, self._size**2, rows * self._size + columns)

    def step(self, moves: ArrayLike) -> None:
        """A square for each game; a pass is PASS or `size * size`. Raises IllegalMoveError, and then no game moves."""
        squares = np.asarray(moves)
        if squares.shape != (len(self),) or squares.dtype.kind not in "iu":
            raise IllegalMoveError(f"A step takes {len(self)} whole numbers, one for each board")
        squares = squares.astype(int)
        is_placed = (squares < self._size**2) & ~self._over
        placed = rows_with(np.where(is_placed, squares, PASS), self._size)
        is_pass = (squares == PASS) | (squares == self._size**2)
        is_legal = (placed & self._moves).any(axis=0) | (is_pass & self._is_stuck) | self._over
        if not is_legal.all():
            self._refuse(int(is_legal.argmin()), squares)

        flipped = flips_of(self._own, self._other, placed)
        own = self._own | flipped | placed
        other = self._other ^ flipped
        self._own = np.where(self._over, own, other)
        self._other = np.where(self._over, other, own)
        self._turn = np.where(self._over, self._turn, -self._turn)
        self._look_for_moves()

    def _refuse(self, index: int, squares: NDArray[np.int_]) -> None:
        try:
            self[index].move(PASS if squares[index] == self._size**2 else int(squares[index]))
        except IllegalMoveError as error:
            raise IllegalMoveError(f"Board {index}: {error}") from None

    def _look_for_moves(self) -> None:
        self._moves = moves_of(self._own, self._other)
        self._is_stuck = np.asarray(~self._moves.any(axis=0))
        self._over = self._is_stuck.copy()
        if (stuck := np.flatnonzero(self._is_stuck)).size:
            self._over[stuck] = ~moves_of(self._other.take(stuck, 1), self._own.take(stuck, 1)).any(axis=0)
