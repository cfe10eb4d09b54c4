"""Learning an evaluation from the engine's own games, and working out its book and balanced starts."""
