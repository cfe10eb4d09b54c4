"""`random`: any legal move, each as likely as the next."""

from game.opponents.choice import Choice, Opponent, Turn


class RandomMover(Opponent):
    def choose(self, turn: Turn) -> Choice:
        return Choice(turn.random.choice(turn.position.find_selectable_tiles()))
