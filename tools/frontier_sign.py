"""Plays `frontier` against its twin that rewards exposed discs: `uv run python tools/frontier_sign.py`."""

from random import Random

from game.engine.limit import Limit
from game.lab.arena import random_openings
from game.opponents.choice import Turn
from game.opponents.classic.frontier import Frontier
from game.rules.variant import DUO
from game.tile import PASS, Color

PAIRS = 50

if __name__ == "__main__":
    random, wins = Random(1), 0
    for opening in random_openings(DUO, PAIRS, random):
        for penalising in Color:
            game = opening
            while not (result := game.result):
                player = Frontier(exposed_sign=-1 if game.position.turn is penalising else 1)
                turn = Turn(game, Limit(depth=3), random)
                game = game.after(player.choose(turn).square if game.position.selectable else PASS)
            wins += result.winner is penalising
    print(f"Penalising exposed discs won {wins} of {2 * PAIRS} games of Duo-Othello at depth 3.")
