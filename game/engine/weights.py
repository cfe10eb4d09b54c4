"""A learned evaluation, and its file.

Each weight is stored at a few knots between the start and the end of the game, and is interpolated for the
phases between them. The file also holds the fitted errors of shallow searches, for the selective cuts.
"""

from __future__ import annotations

import io
import zipfile
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from game.engine.data_files import data_path
from game.engine.layout import DISC, KNOTS, MAX_DEPTH, MAX_SQUARES, PHASES, WEIGHT_SHIFT
from game.engine.patterns import patterns
from game.rules.variant import Variant
from game.support.errors import OthelloError

_STEPS_A_DISC = 32  # how finely the file rounds
_FIRST_GUESS_OF_SIGMA = 4 * DISC


def phase_of(empties: int, size: int) -> int:
    return min(empties * PHASES // (size * size - 3), PHASES - 1)


def knot_shares() -> NDArray[np.float32]:
    """How much each knot counts in each phase."""
    places = np.linspace(0, KNOTS - 1, PHASES)[:, None]
    return np.maximum(0, 1 - abs(places - np.arange(KNOTS))).astype(np.float32)


@dataclass(frozen=True, eq=False)
class Weights:
    size: int
    knots: NDArray[np.float32]  # in discs, by learned weight and knot
    sigmas: NDArray[np.int16]  # in the engine's units, by empty squares and depth

    @classmethod
    def blank(cls, size: int) -> Weights:
        knots = np.zeros((patterns(size).shared_weight.max() + 1, KNOTS), np.float32)
        return cls(size, knots, np.full((MAX_SQUARES + 1, MAX_DEPTH + 1), _FIRST_GUESS_OF_SIGMA, np.int16))

    @classmethod
    def read(cls, path: Path, size: int) -> Weights:
        try:
            with np.load(path) as file:
                steps, sigmas = np.cumsum(file["changes"], axis=0, dtype=np.int16), file["sigmas"]
            blank = cls.blank(size)
            if steps.T.shape != blank.knots.shape or sigmas.shape != blank.sigmas.shape:
                raise ValueError
        except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile):
            raise OthelloError(f"{path} is missing, or is not an evaluation for {size}x{size}") from None
        return cls(size, (steps.T / _STEPS_A_DISC).astype(np.float32), sigmas)

    def to_bytes(self) -> bytes:
        steps = np.rint(self.knots.T * _STEPS_A_DISC).astype(np.int16)
        file = io.BytesIO()
        # Changes from knot to knot are small, and so compress well.
        np.savez_compressed(
            file, changes=np.ascontiguousarray(np.diff(steps, axis=0, prepend=np.int16(0))), sigmas=self.sigmas
        )
        return file.getvalue()

    @cached_property
    def by_phase(self) -> NDArray[np.int16]:
        """The weights as the search reads them."""
        shared, knots = patterns(self.size).shared_weight, np.ascontiguousarray(self.knots.T)
        table = np.empty((PHASES, len(shared)), np.int16)
        for phase, shares in enumerate(knot_shares() * (DISC << WEIGHT_SHIFT)):
            mixed = sum(share * knots[knot] for knot, share in enumerate(shares) if share)
            table[phase] = np.rint(mixed).astype(np.int16)[shared]
        return table


@lru_cache(maxsize=2)
def shipped_weights(variant: Variant) -> Weights:
    return Weights.read(data_path(variant, "weights.npz"), variant.size)
