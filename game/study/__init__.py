"""The database of games, the explorer and the repertoire."""
