"""A game in a few words."""

from game.records.record import Record
from game.records.replay import UNSTATED


def summary(game: Record, by_name: bool = False) -> str:
    """How a game stands, for a list."""
    black, white = game.position.count_pieces()
    if result := game.result:
        name = game.name_of(result.winner) if by_name and result.winner else ""
        headline = f"{name} won" if name else result.headline
        if game.loss:
            return headline if game.loss.cause == UNSTATED else f"{headline} ({game.loss.cause})"
        return f"{black}-{white}, {headline}{' (komi)' if game.komi else ''}"
    if game.recorded_margin is not None:
        return f"Stopped, {game.recorded_margin:+} for Black"
    return f"Unfinished, {black}-{white}" if game.moves else f"{game.position.turn.label} to move"


def describe(game: Record) -> str:
    return f"{game.black or 'Black'} against {game.white or 'White'}, {game.variant.title}, move {game.discs_placed}"
