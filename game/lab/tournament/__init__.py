"""Many players at once: a round robin, or a climb of the ladder of levels."""
