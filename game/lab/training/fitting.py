"""Fits the network to labelled positions."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from game.engine.core import new_state
from game.engine.layout import BIAS, DISC, LINEAR, MAX_SQUARES, SQUARED, UNIT_STEPS, UNITS, word_kind
from game.engine.memory import aligned_zeros
from game.engine.patterns import patterns
from game.engine.weights import Weights, features_present
from game.lab.training.loading import training_loops
from game.lab.training.samples import Samples
from game.rules.variant import Variant

_BATCH = 2048  # positions between two steps of the heads
_MIN_STEPS = 500  # a few positions are gone through again and again, until the heads have had this many
_FEATURE_RATE = 2e-4
_HEAD_RATES = np.array([0.001, 0.016, 0.016], np.float32)[:, None]  # by row
_CONSTANT_RATE = 0.008
_NEIGHBOURS = 9  # a head shares its steps with those for up to this many empty squares more or fewer
_NEIGHBOUR_SHARE = 0.5
_SLOPE_MEMORY = 100  # steps


def first_weights(size: int, random: np.random.Generator) -> Weights:
    """The heads are random, so that the units learn different things."""
    weights = Weights.blank(size)
    scale = 16 / math.sqrt(UNITS)
    weights.heads[:, BIAS] = random.uniform(0.3, 0.7, UNITS)
    weights.heads[:, SQUARED] = scale * random.uniform(0.5, 1.5, UNITS) * np.resize([1, -1], UNITS)
    weights.heads[:, LINEAR] = scale * random.uniform(-0.3, 0.3, UNITS)
    return weights


class _Steps:
    """Turns slopes into steps of a steady size (RMSprop), and shares each with its neighbours."""

    _distances = abs(np.arange(MAX_SQUARES + 1)[:, None] - np.arange(MAX_SQUARES + 1))
    _shares = np.where(_distances, _NEIGHBOUR_SHARE * np.maximum(0, 1 - _distances / _NEIGHBOURS), 1).astype(np.float32)

    def __init__(self) -> None:
        self._mean_square: NDArray[np.floating] = np.zeros(1, np.float32)
        self._count = 0

    def for_slopes(self, slopes: NDArray[np.float32]) -> NDArray[np.float32]:
        self._count = min(self._count + 1, _SLOPE_MEMORY)
        self._mean_square = self._mean_square + (slopes * slopes - self._mean_square) / self._count
        return np.tensordot(self._shares, slopes / (np.sqrt(self._mean_square) + 1e-6), 1)


class Fitter:
    def __init__(self, variant: Variant) -> None:
        self._states = new_state(variant)
        self._size = variant.size
        self._kind = word_kind(variant.size)
        self._list_features = training_loops(self._kind)["features_entry"]
        self._learn = training_loops(self._kind)["learn_entry"]

    def _batches(
        self, samples: Samples, order: NDArray[np.integer]
    ) -> Iterator[tuple[NDArray[np.int32], NDArray[np.float32]]]:
        """Each position's features and empty squares, and its label in discs."""
        learned_as = patterns(self._size).learned_as
        for start in range(0, len(order), _BATCH):
            chosen = order[start : start + _BATCH]
            found = np.empty((len(chosen), features_present(self._size) + 1), np.int32)
            words = samples.words.take(chosen, 0).reshape(-1, self._kind.limbs)
            self._list_features(self._states, words, learned_as, found)
            yield found, samples.labels[chosen] / np.float32(DISC)

    def error(self, weights: Weights, samples: Samples) -> float:
        """The root of the mean squared error, in discs."""
        features = _as_floats(weights)
        heads = weights.heads.copy()
        squared = 0.0
        for found, labels in self._batches(samples, np.arange(len(samples.labels))):
            errors = labels - weights.constants[found[:, -1]]
            self._learn(self._states, found, errors, features, np.zeros(0, np.int32), heads, heads, 0.0)
            squared += float(errors @ errors)
        return math.sqrt(squared / len(samples.labels))

    def fit(self, weights: Weights, samples: Samples, epochs: int, random: np.random.Generator) -> Weights:
        """Go on from `weights`, at a rate that falls to nothing. One thread does it, so that it is repeatable."""
        features = _as_floats(weights)
        heads = weights.heads.copy()
        constants = weights.constants.copy()
        seen = np.zeros(len(weights.features), np.int32)
        head_steps = _Steps()
        constant_steps = _Steps()
        batches = math.ceil(len(samples.labels) / _BATCH)
        epochs = max(epochs, math.ceil(_MIN_STEPS / batches))
        paces = iter(np.linspace(1, 0, epochs * batches, endpoint=False).tolist())
        for _ in range(epochs):
            for found, labels in self._batches(samples, random.permutation(len(samples.labels))):
                pace = next(paces)
                empties = found[:, -1]
                slopes = np.zeros_like(heads)
                errors = labels - constants[empties]
                self._learn(self._states, found, errors, features, seen, heads, slopes, pace * _FEATURE_RATE)
                heads += pace * _HEAD_RATES * head_steps.for_slopes(slopes)
                error_sums = np.bincount(empties, errors, len(constants)).astype(np.float32)
                constants += pace * _CONSTANT_RATE * constant_steps.for_slopes(error_sums)
        steps = np.rint(features * UNIT_STEPS).astype(np.int8).reshape(-1, UNITS)
        return replace(weights, features=steps, heads=heads, constants=constants)


def _as_floats(weights: Weights) -> NDArray[np.float32]:
    floats = aligned_zeros(4 * weights.features.size).view(np.float32)
    floats[:] = weights.features.ravel() / np.float32(UNIT_STEPS)
    return floats
