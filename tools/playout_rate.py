"""Random games a second on 8x8: `game.Boards` beside OpenSpiel's Python loop, in the same run.

uv run --with open_spiel python -m tools.playout_rate
"""

import random
import time
from collections.abc import Callable
from functools import partial
from statistics import median

import numpy as np
import pyspiel

from game import Boards

_RUNS = 5


def in_open_spiel(games: int) -> None:
    othello = pyspiel.load_game("othello")
    for _ in range(games):
        state = othello.new_initial_state()
        while not state.is_terminal():
            state.apply_action(random.choice(state.legal_actions()))


def in_a_batch(games: int) -> None:
    generator = np.random.default_rng()
    boards = Boards(games)
    while not boards.over.all():
        boards.step(boards.random_moves(generator))


def rate(play: Callable[[int], None], games: int) -> float:
    started = time.perf_counter()
    play(games)
    return games / (time.perf_counter() - started)


if __name__ == "__main__":
    peer = partial(rate, in_open_spiel, 1000)
    for count in (256, 1024, 4096, 16384):
        runs = [(rate(in_a_batch, count), peer()) for _ in range(_RUNS)]
        ratio = median(ours / theirs for ours, theirs in runs)
        print(
            f"{count:6} boards: {median(ours for ours, _ in runs):7,.0f} games a second, {ratio:.1f} times OpenSpiel's"
        )
