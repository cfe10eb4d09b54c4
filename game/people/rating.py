"""A person's rating, on the ladder's scale."""

from collections.abc import Iterable

FIRST_RATING = 600
_FIRST_STEP, _LEAST_STEP, _SETTLING_GAMES = 240, 40, 4  # the most that one game moves a rating falls with experience
_LOWEST_RATING = 100


def elo_ratings(results: Iterable[tuple[int, float]]) -> list[float]:
    """The first rating, and the one after each result: the rating of an opponent or a puzzle, and the points won."""
    ratings = [float(FIRST_RATING)]
    for games, (opponent, points) in enumerate(results):
        expected = 1 / (1 + 10 ** ((opponent - ratings[-1]) / 400))
        step = max(_LEAST_STEP, _FIRST_STEP / (1 + games / _SETTLING_GAMES))
        ratings.append(max(_LOWEST_RATING, ratings[-1] + step * (points - expected)))
    return ratings
