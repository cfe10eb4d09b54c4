"""The coach in the window: advice during play, the review, lessons and puzzles."""
