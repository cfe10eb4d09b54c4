"""The study room's parts: the database of games, openings, the repertoire and practice. It draws nothing."""
