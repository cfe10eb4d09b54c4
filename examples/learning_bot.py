"""An agent that learns what each square is worth, by playing itself: temporal-difference learning, TD(0).

It is told only who has won. It learns as it is loaded, in about a second, so each game has a fresh pupil.

    python examples/learning_bot.py                                 # watch it learn
    othello3d tournament examples/learning_bot.py --ladder --depth 1   # with no search, only what it has learned
"""

import numpy as np
from numpy.typing import NDArray

from game import Boards, Color, Position, SettingsError

Weights = NDArray[np.float64]

SIZE = 8
GAMES_AT_ONCE = 512
STEPS = 600  # each is a move in every game
RATE = 0.5
EXPLORATION = 0.25  # the share of moves that are made at random


def symmetric(squares: Weights) -> Weights:
    """What is learned of one corner holds for all four."""
    board = squares.reshape(SIZE, SIZE)
    board = board + board.T
    return np.asarray((board + board[::-1] + board[:, ::-1] + board[::-1, ::-1]).ravel() / 8)


def learn(steps: int = STEPS, seed: int = 0) -> Weights:
    """A board's value for Black is tanh(weights · discs). Each step moves it towards the value of the next board."""
    random = np.random.default_rng(seed)
    boards = Boards(GAMES_AT_ONCE)
    weights = np.zeros(SIZE * SIZE)
    for _ in range(steps):
        before = boards.to_array().reshape(GAMES_AT_ONCE, -1)
        # It prefers the squares that it has learned to value. The last column is the pass.
        appeal = np.append(weights, 0) + random.normal(0, 1e-3, (GAMES_AT_ONCE, SIZE * SIZE + 1))
        greedy = np.where(boards.legal(), appeal, -np.inf).argmax(axis=1)
        boards.step(np.where(random.random(GAMES_AT_ONCE) < EXPLORATION, boards.random_moves(random), greedy))

        after = boards.to_array().reshape(GAMES_AT_ONCE, -1)
        value = np.tanh(before @ weights)
        target = np.where(boards.over, np.sign(boards.margins()), np.tanh(after @ weights))
        weights += RATE * symmetric(((target - value) * (1 - value**2)) @ before) / GAMES_AT_ONCE
        boards.reset(boards.over)
    return weights


WEIGHTS = learn()


def evaluate(position: Position, me: Color) -> float:
    if position.size != SIZE:
        raise SettingsError("This agent has learned only the 8x8 board")
    return float(me * position.to_array().ravel() @ WEIGHTS)


if __name__ == "__main__":
    print((100 * WEIGHTS / np.abs(WEIGHTS).max()).round().astype(int).reshape(SIZE, SIZE))
