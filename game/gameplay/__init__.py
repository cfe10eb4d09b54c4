"""The game in progress: its settings, seats and clocks, and the snapshot that front ends draw."""
