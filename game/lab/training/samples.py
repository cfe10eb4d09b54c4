"""Self-play: games of the engine against itself, kept as labelled positions."""

import io
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from game.board_manager import Position
from game.engine.core import Core, set_position
from game.engine.layout import WordKind
from game.lab.training.loading import training_loops
from game.rules.variant import Variant
from game.support.folders import write_atomically
from game.tile import BLACK

# A search meets bad positions as well as good ones, so some moves are careless. Spreads are in discs.
_OPENING_SPREADS = (2.0, 4.0, 8.0, 30.0)  # a short opening takes the last, or it would be the same too often
_CARELESS_SHARES = (0.05, 0.15, 0.3)
_CARELESS_SPREAD = 5.0
_LEADER_SLIPS = 0.6  # added to a clear leader's share in half of the games, which keeps them close
_MIN_CARELESSNESS = 0.2
_TRUST = 0.45  # a label is the search's own value by this share, and for the rest the next position's label


def _stored(path: Path, name: str) -> NDArray[Any]:
    with np.load(path) as file:
        return np.asarray(file[name])


class Samples(NamedTuple):
    words: NDArray[Any]  # by position, side and limb
    labels: NDArray[np.int16]

    @classmethod
    def read(cls, paths: list[Path]) -> Self:
        """The files are gone through twice, so that hours of games are never in memory twice."""
        labels = [_stored(path, "labels") for path in paths]
        ends = np.cumsum([len(part) for part in labels])
        first = _stored(paths[0], "words")
        words = np.empty((ends[-1], *first.shape[1:]), first.dtype)
        for path, part, end in zip(paths, labels, ends, strict=True):
            words[end - len(part) : end] = _stored(path, "words")
        return cls(words, np.concatenate(labels))

    def write(self, path: Path) -> None:
        file = io.BytesIO()
        np.savez(file, words=self.words, labels=self.labels)
        write_atomically(path, file.getvalue())

    def position(self, index: int, kind: WordKind, size: int) -> Position:
        own, other = (kind.squares(word, size) for word in self.words[index])
        return Position(size, own, other, BLACK)


def _maturity(variant: Variant, depth: int) -> float:
    """From 0 to 1. A shallow round on a large board has little trust and few careless moves.

    Both stop labels from being carried back, and what is known of the end would not reach the opening.
    """
    return (min(1, depth / 4) * min(1, 64 / variant.size**2)) ** 2


def _plan_game(variant: Variant, maturity: float, random: np.random.Generator) -> tuple[int, NDArray[np.floating]]:
    """The length of the opening, which is played carelessly, and the spreads of `kernel.play_entry`."""
    area, short = variant.size**2, 2 * variant.size
    opening = int(random.integers(1, short if random.random() < 0.5 else area * 3 // 4))
    share = _CARELESS_SHARES[random.integers(len(_CARELESS_SHARES))]
    shares = max(maturity, _MIN_CARELESSNESS) * np.array([share, share + _LEADER_SLIPS * (random.random() < 0.5)])
    spreads = (random.random((2 * area, 1)) < shares) * _CARELESS_SPREAD
    spreads[:opening] = _OPENING_SPREADS[random.integers(len(_OPENING_SPREADS)) if opening > variant.size else -1]
    return opening, spreads


def play_games(core: Core, variant: Variant, games: int, depth: int, exact_from: int, seed: list[int]) -> Samples:
    """The same seed gives the same games."""
    random = np.random.default_rng(seed)
    play = training_loops(core.kind)["play_entry"]
    states = core.states[0]
    longest = 2 * variant.size**2
    words = np.zeros((games * variant.size**2 * 9 // 8 + longest, 2, core.kind.limbs), core.kind.limb)
    labels = np.zeros(len(words), np.int16)
    kept = np.zeros(longest, np.uint8)
    filled = 0
    noise = random.gumbel(size=(games + longest, variant.size**2))
    maturity = _maturity(variant, depth)
    set_position(states, Position.start(variant))
    for game in range(games):
        if filled + longest > len(words):
            break
        core.begin(forget=True)
        rows = words[filled:].reshape(-1, core.kind.limbs)
        plan = _plan_game(variant, maturity, random)
        filled += play(states, depth, exact_from, _TRUST * maturity, *plan, noise[game:], rows, labels[filled:], kept)
    return Samples(words[:filled], labels[:filled])
