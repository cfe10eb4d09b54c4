"""How long a level sits over a move in a game with clocks, so that it spends its time as a person would."""

from game.opponents.choice import Turn

_FORCED_SECONDS = 0.5
_MOST_SECONDS = 12.0  # or the person would be bored
_MOST_OF_THE_CLOCK = 0.12
_SPARE_MOVES = 5
_OPENING_SHARE, _ENDING_SHARE = 0.22, 0.12  # of the board: filled, and empty
_QUICK = 0.25  # of the usual time, in a known opening and for the last few squares
_SPREAD = 0.6  # of the logarithm: most moves come quickly, and a few take long


def seconds_to_ponder(level: int, turn: Turn) -> float:
    """The weaker levels are hastier."""
    if turn.time_left is None:
        return 0.0
    position = turn.position
    most = min(_MOST_SECONDS, _MOST_OF_THE_CLOCK * turn.time_left, turn.limit.seconds or _MOST_SECONDS)
    if position.selectable.bit_count() == 1:
        return min(most, _FORCED_SECONDS)
    empties = position.empty.bit_count()
    fair_share = turn.time_left / (empties / 2 + _SPARE_MOVES) + turn.game.increment / 2
    is_middle_game = _ENDING_SHARE < empties / position.size**2 < 1 - _OPENING_SHARE
    usual = min(fair_share, _MOST_SECONDS / 1.5) * (0.4 + 0.05 * level) * (1 if is_middle_game else _QUICK)
    return min(most, usual * turn.random.lognormvariate(0, _SPREAD))
