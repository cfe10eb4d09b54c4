"""The coach during play: hints, analysis and the blunder warning."""
