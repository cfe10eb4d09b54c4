"""Fits the weights to labelled positions, and the selective cuts' margins to the weights."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numba
import numpy as np
from numpy.typing import NDArray

from game.engine import cache
from game.engine.core import Core, new_state
from game.engine.layout import DISC, INFINITE, KNOTS, MAX_DEPTH, MAX_SQUARES, PROVEN, probe_depth, word_kind
from game.engine.patterns import patterns
from game.engine.weights import Weights, knot_shares, phase_of
from game.lab.training import kernel
from game.lab.training.samples import Samples, words_type
from game.rules.variant import Variant

_SLICES_AN_EPOCH = 40  # the rate falls a step with each
_SPREAD_IN_KNOTS = 1.5
_SHARED_BY_ALL_KNOTS = 0.25
_DEEPEST_MEASURED = 8
_SOLVED_FOR_MARGINS = range(10, 17)


class Fitter:
    def __init__(self, variant: Variant) -> None:
        self._states = new_state(variant)
        self._kind = kind = word_kind(variant.size)
        self._shared = patterns(variant.size).shared_weight
        arrays = (
            numba.int16[::1],
            numba.int32[::1],
            numba.float32[:, ::1],
            numba.float32[::1],
            numba.float32[:, :, ::1],
        )
        self._learn: Callable[..., Any] = cache.load(
            kernel.learn_entry, kind, words_type(kind), *arrays, numba.float64, numba.uint32[::1]
        )
        shares = knot_shares()[[phase_of(empties, variant.size) for empties in range(MAX_SQUARES + 1)]]
        distances = np.arange(KNOTS)[:, None] - np.arange(KNOTS)
        nearness = np.exp(-abs(distances) / _SPREAD_IN_KNOTS) * (1 - _SHARED_BY_ALL_KNOTS) + _SHARED_BY_ALL_KNOTS
        self._phases = np.stack([shares, shares @ nearness], axis=1).astype(np.float32)

    def _pass(self, samples: Samples, knots: NDArray[np.float32], seen: NDArray[np.float32], rate: float) -> float:
        words, scratch = samples.words.reshape(-1, self._kind.limbs), np.zeros(2 * self._kind.lanes, np.uint32)
        return float(
            self._learn(self._states, words, samples.labels, self._shared, knots, seen, self._phases, rate, scratch)
        )

    def error(self, weights: Weights, samples: Samples) -> float:
        """The root of the mean squared error, in discs."""
        knots = np.ascontiguousarray(weights.knots)
        return math.sqrt(self._pass(samples, knots, np.zeros(0, np.float32), 0.0) / len(samples.labels))

    def fit(self, weights: Weights, samples: Samples, epochs: int, rate: float, seed: list[int]) -> Weights:
        """Go on from `weights`, at a rate that falls to nothing. One thread does it, so that it is repeatable."""
        random = np.random.default_rng(seed)
        knots, seen = np.array(weights.knots, order="C"), np.zeros(len(weights.knots), np.float32)
        rates = iter(np.linspace(rate, 0, epochs * _SLICES_AN_EPOCH, endpoint=False))
        for _ in range(epochs):
            for chosen in np.array_split(random.permutation(len(samples.labels)), _SLICES_AN_EPOCH):
                self._pass(Samples(samples.words.take(chosen, 0), samples.labels[chosen]), knots, seen, next(rates))
        return replace(weights, knots=knots)


def _margin_terms(empties: int, depth: int, area: int) -> list[float]:
    late, shallow = empties / area, probe_depth(depth)
    return [1, late, late**2, late**3, math.log(1 + depth - shallow), math.log(2 + shallow)]


def fit_sigmas(variant: Variant, weights: Weights, samples: Samples, count: int, seed: list[int]) -> Weights:
    """Measure how far deep values lie from their shallow predictions, and fit a smooth surface to that."""
    core, area = Core(variant, weights, table_megabytes=8), variant.size**2
    terms, gaps = [], []
    for index in np.random.default_rng(seed).integers(0, len(samples.labels), count):
        position = samples.position(index, core.kind, variant.size)
        empties = position.empty.bit_count()
        deepest = min(empties, _DEEPEST_MEASURED - (2 if variant.size > 8 else 0))
        to_the_end = [probe_depth(empties), empties] if empties in _SOLVED_FOR_MARGINS else []
        depths = sorted({*range(deepest + 1), *to_the_end})
        core.begin(forget=True)
        values = {depth: core.value(position, depth, -INFINITE, INFINITE, PROVEN - 1) for depth in depths}
        for depth in depths:
            if depth >= 2 and probe_depth(depth) in values:
                terms.append(_margin_terms(empties, depth, area))
                gaps.append(abs(values[depth] - values[probe_depth(depth)]))

    # The mean gap is modelled as the exponential of the terms' weighted sum, by reweighted least squares.
    design, observed = np.array(terms), np.array(gaps) + 1.0
    fitted = np.full(len(observed), math.log(observed.mean()))
    for _ in range(20):
        factors = np.linalg.lstsq(design, fitted + observed / np.exp(fitted) - 1, rcond=None)[0]
        fitted = design @ factors
    grid = [
        [_margin_terms(min(e, area), min(d, 24), area) for d in range(MAX_DEPTH + 1)] for e in range(MAX_SQUARES + 1)
    ]
    sigmas = np.exp(np.minimum(np.array(grid) @ factors, 10)) * math.sqrt(math.pi / 2)  # from mean gap to deviation
    return replace(weights, sigmas=np.clip(sigmas, DISC / 2, 20 * DISC).round().astype(np.int16))
