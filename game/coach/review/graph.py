"""The scale of the evaluation's graph and bar."""

import math


def graph_height(black_lead: float, size: int) -> float:
    """Black's share, between 0 and 1. Small leads get most of the room, as they decide games."""
    return 0.5 + 0.47 * math.tanh(black_lead / (size * size / 3))
