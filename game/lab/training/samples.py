"""Self-play: games of the engine against itself, kept as labelled positions."""

from __future__ import annotations

import io
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numba
import numpy as np
from numpy.typing import NDArray

from game.board_manager import Position
from game.engine import cache
from game.engine.core import Core, set_position
from game.engine.layout import WordKind
from game.lab.training import kernel
from game.rules.variant import Variant
from game.support.folders import write_atomically
from game.tile import BLACK

_RANDOM_SHARE = (0.0, 0.04, 0.04, 0.12)  # of a game's later moves; searches meet bad positions as well as good


class Samples(NamedTuple):
    words: NDArray[Any]  # by position, side and limb
    labels: NDArray[np.int16]

    @classmethod
    def read(cls, paths: list[Path]) -> Samples:
        words, labels = [], []
        for path in paths:
            with np.load(path) as file:
                words.append(file["words"])
                labels.append(file["labels"])
        return cls(np.concatenate(words), np.concatenate(labels))

    def write(self, path: Path) -> None:
        file = io.BytesIO()
        np.savez(file, words=self.words, labels=self.labels)
        write_atomically(path, file.getvalue())

    def position(self, index: int, kind: WordKind, size: int) -> Position:
        own, other = (kind.squares(word, size) for word in self.words[index])
        return Position(size, own, other, BLACK)


def words_type(kind: WordKind) -> Any:
    return numba.from_dtype(np.dtype(kind.limb))[:, ::1]


def load_play(kind: WordKind) -> Callable[..., Any]:
    numbers = (numba.int64, numba.int64, numba.int64[::1])
    return cache.load(kernel.play_entry, kind, *numbers, words_type(kind), numba.int16[::1], numba.boolean[::1])


def play_games(core: Core, variant: Variant, games: int, depth: int, exact_from: int, seed: list[int]) -> Samples:
    """The same seed gives the same games. Each opens with some random moves."""
    random, play, states = np.random.default_rng(seed), load_play(core.kind), core.states[0]
    longest = 2 * variant.size**2
    words = np.zeros((games * variant.size**2 * 9 // 8 + longest, 2, core.kind.limbs), core.kind.limb)
    labels, trusted, filled = np.zeros(len(words), np.int16), np.zeros(longest, np.bool_), 0
    set_position(states, Position.start(variant))
    core.begin(forget=True)
    for _ in range(games):
        if filled + longest > len(words):
            break
        dice = random.integers(0, 1 << 30, longest)
        opening = random.integers(2, 2 * variant.size)
        dice[opening:][random.random(longest - opening) >= random.choice(_RANDOM_SHARE)] = -1
        core.begin(forget=True)
        rows = words[filled:].reshape(-1, core.kind.limbs)
        filled += play(states, depth, exact_from, dice, rows, labels[filled:], trusted)
    return Samples(words[:filled], labels[:filled])
