"""The coach: reasons, help during play, reviews, lessons and puzzles. It draws nothing."""
