"""Reading any format by its content, and writing the one that is asked for."""

from game.records.formats.reading import parse_game, pick_game, read_games, read_items
from game.records.formats.writing import FORMATS, format_for, format_game, save_game

__all__ = ["FORMATS", "format_for", "format_game", "parse_game", "pick_game", "read_games", "read_items", "save_game"]
