"""Why a move is good or bad: facts that are tested by search, and only then put into words."""
