"""The errors that a user can cause. Each message is one or two plain lines, fit to be shown as it is."""


class OthelloError(Exception):
    """The base of every error that the game raises on purpose."""


class UnreadableError(OthelloError, ValueError):
    """Text or a file that is not a move, a position or a game."""


class IllegalMoveError(OthelloError, ValueError):
    """A move that is well formed, but that the rules or the state of the game do not allow."""


class UnwritableError(OthelloError):
    """A game that the chosen format cannot hold, or a file that cannot be written."""


class SettingsError(OthelloError, ValueError):
    """A wrong value in the constants file, a flag or an argument."""


class ForfeitError(OthelloError):
    """A player that cannot go on: it crashed, hung or answered with an illegal move."""
