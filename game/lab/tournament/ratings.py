"""Ratings from results, by Elo's curve: the Bradley-Terry model, fitted by Newton's method."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

_ELO = 400 / math.log(10)  # rating points for each factor of e in the odds
_Z_95 = 1.96
# Before any game, as standard deviations. Without some such belief, one who never lost would be rated at infinity.
_DOUBT, _KNOWN_DOUBT = 700, 1
_LONGEST_STEP = 1.0  # in factors of e. A full step from far off can overshoot
_MOST_STEPS = 100


class Rating(NamedTuple):
    value: int
    low: int  # the 95% interval
    high: int


def fit_ratings(
    names: Sequence[str], results: Iterable[tuple[str, str, float]], known: Mapping[str, int], usual: int = 0
) -> dict[str, Rating]:
    """A result is two names and the first one's points. With none `known`, the ratings average `usual`."""
    count = len(names)
    places = {name: place for place, name in enumerate(names)}
    points = np.zeros((count, count))
    for one, other, won in results:
        points[places[one], places[other]] += won
        points[places[other], places[one]] += 1 - won
    games = points + points.T
    belief = np.array([known.get(name, usual) for name in names]) / _ELO
    firmness = np.array([_ELO / (_KNOWN_DOUBT if name in known else _DOUBT) for name in names]) ** 2

    strengths = belief.copy()
    for _ in range(_MOST_STEPS):
        chances = 1 / (1 + np.exp(strengths[None, :] - strengths[:, None]))
        slope = (points - games * chances).sum(axis=1) - firmness * (strengths - belief)
        weights = games * chances * (1 - chances)
        covariance = np.linalg.inv(np.diag(weights.sum(axis=1) + firmness) - weights)
        step = covariance @ slope
        strengths += step / max(1.0, np.abs(step).max() / _LONGEST_STEP)
        if np.abs(step).max() < 1e-6:
            break
    if not known:  # only differences can be measured, so the doubt is that of the distance from the average
        centring = np.eye(count) - 1 / count
        covariance = centring @ covariance @ centring
    reaches = _Z_95 * _ELO * np.sqrt(np.diag(covariance))
    return {
        name: Rating(round(value), round(value - reach), round(value + reach))
        for name, value, reach in zip(names, _ELO * strengths, reaches, strict=True)
    }
