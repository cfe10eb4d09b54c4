"""Lessons, puzzles, drills, endgames and guessing, and when each is due."""
