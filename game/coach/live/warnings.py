"""Which moves are worth stopping a player for."""

from game.coach.review.verdicts import Grade, Verdict

_DECIDED_SHARE = 0.45  # of the board: beyond such a lead, a few discs more or less change nothing


def is_serious(verdict: Verdict) -> bool:
    """It loses a lot while the game is still open, or it throws away a win. The verdict needs no reason yet."""
    decided = _DECIDED_SHARE * verdict.position.size**2
    is_open = verdict.best.value > -decided and verdict.played.value < decided
    return verdict.misses_a_win or (verdict.grade is Grade.BLUNDER and is_open)
