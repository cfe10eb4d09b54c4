"""A game in a few words."""

import re

from game.board_manager import Position
from game.records.record import Record
from game.records.replay import UNSTATED
from game.tile import BLACK, Color

_YEAR = re.compile(r"(?<![0-9])(?:19|20)[0-9]{2}")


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
    return f"{pairing(game)}, {game.variant.title}, move {game.discs_placed}"


def pairing(game: Record) -> str:
    return f"{game.black or 'Black'} against {game.white or 'White'}"


def score_text(game: Record, first: Color = BLACK) -> str:
    """As a tournament writes it. Empty if the game has no result."""
    if game.loss:
        return "0–1" if game.loss.loser is first else "1–0"
    margin = game.result.margin if game.result else game.recorded_margin
    if margin is None:
        return ""
    margin *= first
    area = game.variant.size**2
    return f"{(area + margin) // 2}–{(area - margin) // 2}" if game.variant.empties_to_winner else f"{margin:+}"


def winner_sign(game: Record) -> int | None:
    """Black's 1, White's -1, or 0 for a draw. A game that stops early goes by the result that its file gave."""
    if result := game.result:
        return result.winner or 0
    margin = game.recorded_margin
    return None if margin is None else (margin > 0) - (margin < 0)


def year_of(game: Record) -> int:
    return int(found[0]) if (found := _YEAR.search(game.date)) else 0


def day_of(game: Record) -> tuple[int, str]:
    """For sorting. A date that does not begin with its year is known only by that year."""
    year = year_of(game)
    return year, game.date if game.date.startswith(str(year)) else ""


def turn_text(position: Position) -> str:
    if position.is_over():
        return "The game is over"
    return f"{position.turn.label} must pass" if position.must_pass() else f"{position.turn.label} to move"
