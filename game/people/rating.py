"""A person's rating, on the ladder's scale.

As in Glicko, it comes with an uncertainty, so the first games move it far and later ones little. Glicko's formula
overshoots when it is very unsure, so Bayes' rule is worked out directly, for every rating that the person could have.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

FIRST_RATING = 600  # for puzzles
EXPERIENCE = {"new": 400, "casual": 900, "keen": 1400, "club": 1900}  # what a person may say, and the rating for it
_UNSAID = 550
_STEP = 10
_RATINGS = np.arange(100, 3300, _STEP)
_FIRST_DOUBT = 250  # a standard deviation
_NO_GUIDE = 0.25  # the chance that the first guess is no guide at all
_ANYONE, _ANYONES_DOUBT = 1100, 600  # what is then known
_DRIFT = 20  # how far strength changes from one game to the next, as a standard deviation
_SURPRISE = 0.001  # the chance, at each game, that it has changed altogether
_FIRST_PUZZLE_STEP, _LEAST_PUZZLE_STEP, _SETTLING_PUZZLES = 240, 40, 4

Chances = NDArray[np.float64]
Results = Iterable[tuple[int, float]]  # each the rating of an opponent or a puzzle, and the points won


class Estimate(NamedTuple):
    rating: float  # the person is as likely to be stronger as weaker
    at_least: float  # four times in five


def _bell(places: NDArray[np.int_], deviation: float) -> Chances:
    heights = np.exp(-0.5 * (places / deviation) ** 2)
    return np.asarray(heights / heights.sum())


_ANYONES_CHANCES = _bell(_RATINGS - _ANYONE, _ANYONES_DOUBT)


def _or_anyone(chances: Chances, share: float) -> Chances:
    return np.asarray((1 - share) * chances / chances.sum() + share * _ANYONES_CHANCES)


def _estimate(chances: Chances) -> Estimate:
    return Estimate(*map(float, np.interp([0.5, 0.2], np.cumsum(chances) / chances.sum(), _RATINGS + _STEP / 2)))


def estimates(results: Results, experience: str = "") -> list[Estimate]:
    """The one before any game, and the one after each."""
    chances = _or_anyone(_bell(_RATINGS - EXPERIENCE.get(experience, _UNSAID), _FIRST_DOUBT), _NO_GUIDE)
    drift = _bell(np.arange(-4 * _DRIFT, 4 * _DRIFT + 1, _STEP), _DRIFT)
    found = [_estimate(chances)]
    for opponent, points in results:
        winning = 1 / (1 + 10 ** ((opponent - _RATINGS) / 400))
        chances = chances * winning**points * (1 - winning) ** (1 - points)
        found.append(_estimate(chances))
        chances = _or_anyone(np.asarray(np.convolve(chances, drift, "same"), np.float64), _SURPRISE)
    return found


def puzzle_rating(results: Results) -> float:
    """By Elo's rule. Puzzles come by the dozen, so it can afford to move in small steps."""
    rating = float(FIRST_RATING)
    for tried, (puzzle, points) in enumerate(results):
        expected = 1 / (1 + 10 ** ((puzzle - rating) / 400))
        step = max(_LEAST_PUZZLE_STEP, _FIRST_PUZZLE_STEP / (1 + tried / _SETTLING_PUZZLES))
        rating = max(float(_RATINGS[0]), rating + step * (points - expected))
    return rating
