"""What a game is played with: its settings, seats, clocks and aids, and the picture that a board shows."""
