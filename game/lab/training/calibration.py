"""Measures how the search's values change with depth, to level them and to set the selective cuts' margins."""

import math
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from game.engine.core import Core
from game.engine.layout import DISC, INFINITE, MAX_DEPTH, MAX_SQUARES, PROVEN, probe_depth
from game.engine.weights import Weights
from game.lab.training.samples import Samples
from game.rules.variant import Variant

_MIN_POSITIONS, _MAX_POSITIONS = 100, 3000
_USUAL_NODES, _FIRST_PLY_NODES = 10_000, 30
_CHEAP_LAST_PLIES = 5
_CONFIDENCE = 1
_OFFSET_STIFFNESS = 30  # an offset is pulled toward 0 as if by this many measurements

Measurement = tuple[int, list[int]]  # a position's empty squares, and its value at each depth from 0


def calibrate(variant: Variant, weights: Weights, samples: Samples, nodes: int, random: np.random.Generator) -> Weights:
    """Search about `nodes` nodes in all. The more there are, the deeper the margins are measured."""
    measured = measure(Core(variant, weights, table_megabytes=8), samples, nodes, random)
    constants = weights.constants - leaf_offsets(measured) / DISC
    return replace(weights, constants=constants.astype(np.float32), sigmas=fit_sigmas(measured, variant.size**2))


def measure(core: Core, samples: Samples, nodes: int, random: np.random.Generator) -> list[Measurement]:
    """Many positions are searched a little way, and a few deeply.

    Each one's depth is set beforehand. Stopping at a number of nodes would leave only lopsided positions at depth.
    """
    count = min(_MAX_POSITIONS, max(_MIN_POSITIONS, nodes // _USUAL_NODES))
    shares = 1 / np.arange(count // _MIN_POSITIONS, count // _MIN_POSITIONS + count)
    growth_a_ply = 1 + core.size / 8
    depths = np.log(nodes * shares / shares.sum() / _FIRST_PLY_NODES) // math.log(growth_a_ply)
    measured = []
    for index, deepest in zip(random.integers(0, len(samples.labels), count), depths.astype(int), strict=True):
        position = samples.position(index, core.kind, core.size)
        empties = position.empty.bit_count()
        core.begin(forget=True)
        values = [
            core.value(position, depth, -INFINITE, INFINITE, PROVEN if depth == empties else _CONFIDENCE)
            for depth in range(1 + (empties if empties <= deepest + _CHEAP_LAST_PLIES else deepest))
        ]
        measured.append((empties, values))
    return measured


def leaf_offsets(measured: list[Measurement]) -> NDArray[np.floating]:
    """By empty squares, how much a search overrates the mover at its leaves. It makes values swing with depth.

    The last move of a search is the best of several estimates, and so is too often one that is too hopeful.
    """
    normal = _OFFSET_STIFFNESS * np.eye(MAX_SQUARES + 1)
    totals = np.zeros(MAX_SQUARES + 1)
    for empties, values in measured:
        for depth in range(3, min(len(values), empties)):
            leaves = slice(empties - depth, empties - depth + 2)  # this depth's, and those of the one before
            normal[leaves, leaves] += 1
            totals[leaves] += (-1) ** depth * (values[depth] - values[depth - 1])
    return np.linalg.solve(normal, totals)


def _terms(empties: int, depth: int, shallow: int, area: int) -> list[float]:
    early = (empties - shallow) / area
    far = 1 / math.sqrt(depth - shallow)
    sight = math.log(2 + shallow)
    return [1, early, early**2, early**3, early**4, far, far * early, far * early**2, sight, sight * early]


def fit_sigmas(measured: list[Measurement], area: int) -> NDArray[np.int16]:
    """Fit a smooth surface to how far deep values lie from shallow ones."""
    terms, gaps = [], []
    for empties, values in measured:
        for depth in range(2, len(values)):
            for shallow in {0, probe_depth(depth)}:
                terms.append(_terms(empties, depth, shallow, area))
                gaps.append(abs(values[depth] - values[shallow]))

    # The mean gap is modelled as the exponential of the terms' weighted sum, by reweighted least squares.
    design = np.array(terms)
    observed = np.array(gaps) + 1.0
    fitted = np.full(len(observed), math.log(observed.mean()))
    for _ in range(20):
        factors = np.linalg.lstsq(design, fitted + observed / np.exp(fitted) - 1, rcond=None)[0]
        fitted = design @ factors

    def deviation(empties: int, depth: int, probes: bool) -> float:
        depth = max(2, min(depth, empties))
        mean_gap = factors @ _terms(min(empties, area), depth, probe_depth(depth) if probes else 0, area)
        return math.exp(min(mean_gap, 10)) * math.sqrt(math.pi / 2)

    sigmas = [
        [[deviation(empties, depth, probes) for probes in (False, True)] for depth in range(MAX_DEPTH + 1)]
        for empties in range(MAX_SQUARES + 1)
    ]
    return np.clip(sigmas, DISC / 2, 20 * DISC).round().astype(np.int16)
