"""The coach: hints, review, lessons, puzzles and progress. It draws nothing; both front ends use it."""
