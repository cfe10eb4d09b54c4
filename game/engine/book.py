"""The opening book: values that the engine has worked out, looked up by position under every symmetry."""

import hashlib
import io
from collections.abc import Mapping
from functools import cache

import numpy as np

from game.board_manager import Position
from game.engine.analysis import Line
from game.engine.data_files import data_path
from game.rules.geometry import geometry, transformed
from game.rules.variant import Variant

_STEPS_A_DISC = 100


def book_key(position: Position) -> int:
    """The same for positions that differ only by a turn of the board, a mirror or the names of the colours."""
    own, other = position.sides
    least = min((transformed(own, way), transformed(other, way)) for way in geometry(position.size).symmetries)
    return int.from_bytes(hashlib.sha256(repr(least).encode()).digest()[:7])


class Book:
    """`values` holds the mover's lead by key. `searched` holds the keys of positions whose best moves have one."""

    def __init__(self, values: Mapping[int, float], searched: frozenset[int]) -> None:
        self._values, self._searched = values, searched

    def value(self, position: Position) -> float | None:
        """For the mover."""
        return self._values.get(book_key(position))

    def lines(self, position: Position) -> list[Line]:
        """The moves that the book knows here, best first."""
        if book_key(position) not in self._searched:
            return []
        values = {move: self._values.get(book_key(position.move(move))) for move in position.find_selectable_tiles()}
        lines = [Line((move,), -value) for move, value in values.items() if value is not None]
        return sorted(lines, key=lambda line: -line.value)

    def to_bytes(self) -> bytes:
        file = io.BytesIO()
        keys = sorted(self._values)
        steps = np.array([round(self._values[key] * _STEPS_A_DISC) for key in keys], np.int16)
        searched = [key in self._searched for key in keys]
        np.savez_compressed(file, keys=np.array(keys, np.int64), steps=steps, searched=searched)
        return file.getvalue()


@cache
def shipped_book(variant: Variant) -> Book:
    """Empty for a board that has none."""
    path = data_path(variant, "book.npz")
    if not path.exists():
        return Book({}, frozenset())
    with np.load(path) as file:
        keys = file["keys"]
        values = file["steps"] / _STEPS_A_DISC
        return Book(dict(zip(keys.tolist(), values.tolist(), strict=True)), frozenset(keys[file["searched"]].tolist()))
