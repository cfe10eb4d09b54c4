"""The panels that open over the board. The game and its clocks wait while one is open."""
