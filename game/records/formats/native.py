"""The game's own format: JSON with a version number. docs/formats.md describes it."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Iterator
from typing import Any, get_args

from game.board_manager import Position
from game.records.formats import board
from game.records.record import Record
from game.records.replay import Item, Replay, attempt
from game.records.result import Cause, Loss
from game.records.source import MAX_GAME_CHARS, Source, game_too_long
from game.rules.variant import Variant, find_variant
from game.support.errors import SettingsError, UnreadableError
from game.support.text import printable
from game.tile import BLACK, WHITE, square_name

VERSION = 1
OPENING = f'{{"format": "othello3d", "version": {VERSION}, "games": [\n'
BETWEEN = ",\n"
CLOSING = "\n]}\n"
_GAMES_KEY = re.compile(r'"games"\s*:\s*\[')
_GAP = re.compile(r"[\s,]*")
_TEXTS = ("black", "white", "event", "date")
_COLORS = {"black": BLACK, "white": WHITE}


class NewerVersionError(UnreadableError):
    """A file that a later release wrote. It is left as it is."""


def recognises(source: Source) -> bool:
    return bool(re.match(r'\s*(?:\{\s*["}]|\[\s*[\[{"\]])', source.head))


def check_version(document: object, format_name: str = "othello3d", newest: int = VERSION) -> dict[str, Any]:
    if not isinstance(document, dict) or document.get("format") != format_name:
        raise UnreadableError("it is JSON, but not a file of Othello 3D")
    version = document.get("version")
    if not isinstance(version, int | float) or isinstance(version, bool) or not version >= 1:
        raise UnreadableError("its version number is missing")
    if version > newest:
        raise NewerVersionError(f"it comes from a newer Othello 3D (format version {version}); upgrade to open it")
    return document


def parse_json(text: str) -> object:
    try:
        return json.loads(text)
    except RecursionError:
        raise UnreadableError("its JSON is nested too deeply") from None
    except ValueError as error:
        raise UnreadableError(f"its JSON is damaged ({error})") from None


def read(source: Source, variant: Variant | None = None) -> Iterator[Item]:
    chunks, text = source.chunks(), ""
    for chunk in chunks:
        text += chunk
        if len(text) > MAX_GAME_CHARS:
            games = _stream_games(text, chunks)
            break
    else:
        listed = check_version(parse_json(text.rstrip("\x1a"))).get("games")
        if not isinstance(listed, list):
            raise UnreadableError("its list of games is missing")
        games = iter(listed)
    for game in games:
        yield attempt(from_json, game)


def _stream_games(text: str, chunks: Iterator[str]) -> Iterator[object]:
    """The games of a large file, one at a time. Its format and version must come before them."""
    key = _GAMES_KEY.search(text)
    if not key:
        raise game_too_long()
    check_version(parse_json(text[: key.end()] + "]}"))
    at, decoder = key.end(), json.JSONDecoder()
    while True:
        gap = _GAP.match(text, at)
        at = gap.end() if gap else at
        if text[at : at + 1] == "]":
            return
        try:
            game, at = decoder.raw_decode(text, at)
        except (ValueError, RecursionError):
            chunk = next(chunks, None)
            if chunk is None or len(text) - at > MAX_GAME_CHARS:
                raise UnreadableError("its JSON is damaged, or a game in it is too long") from None
            text, at = text[at:] + chunk, 0
        else:
            yield game


def _field(game: dict[str, Any], name: str, kind: type, default: Any = None) -> Any:
    value = game.get(name)
    if value is None:
        return default
    if kind is int and type(value) is float and value.is_integer():  # as some JSON tools write them
        value = int(value)
    if type(value) is not kind and not (kind is float and type(value) is int):
        raise UnreadableError(f'"{name}" has a value of the wrong kind')
    if isinstance(value, int | float) and not (-1e3 if name == "recorded_margin" else 0) <= value < 1e9:
        raise UnreadableError(f'"{name}" is out of range')
    return value


def _pair(game: dict[str, Any], name: str, kind: type) -> Any:
    values = _field(game, name, list)
    if values is not None and (len(values) != 2 or None in values):
        raise UnreadableError(f'"{name}" must hold two values')
    return values and tuple(_field({name: value}, name, kind) for value in values)


def from_json(game: object) -> Record:
    if not isinstance(game, dict) or game.get("moves") is None:
        raise UnreadableError("it is not a game")
    try:
        variant = find_variant(_field(game, "variant", str, "standard"), _field(game, "size", int))
    except SettingsError as error:
        raise UnreadableError(str(error)) from None
    start = board.parse_position(_field(game, "start", str, ""))
    if game.get("start") and (start is None or start.size != variant.size):
        raise UnreadableError('"start" is not a position on this board')
    loss = _field(game, "loss", dict)
    if loss and (_field(loss, "loser", str) not in _COLORS or loss.get("cause") not in get_args(Cause)):
        raise UnreadableError('"loss" needs a loser and a cause')
    seats = _pair(game, "seats", str)
    return (
        Replay(variant, start)
        .play_all(_field(game, "moves", str, "").split())
        .finish(
            **{name: printable(_field(game, name, str, "")) for name in _TEXTS},
            seats=seats and tuple(who if who.isalnum() else "external" for who in seats),
            clock=_field(game, "clock", float) or None,
            time_left=_pair(game, "time_left", float),
            move_time=_field(game, "move_time", float) or None,
            depth=_field(game, "depth", int) or None,
            preset=_field(game, "preset", int, 0),
            loss=Loss(_COLORS[loss["loser"]], loss["cause"], printable(_field(loss, "detail", str, "")))
            if loss
            else None,
            recorded_margin=_field(game, "recorded_margin", int),
        )
    )


def to_json(game: Record) -> dict[str, Any]:
    loss, custom = game.loss, game.start != Position.start(game.variant)
    fields = {
        "variant": game.variant.name,
        "size": game.variant.size,
        "start": board.write(Record(game.variant, game.start)).strip() if custom else None,
        "moves": " ".join(square_name(move, game.variant.size) for move in game.moves),
        **{name: printable(getattr(game, name)) or None for name in _TEXTS},
        "seats": game.seats,
        "clock": game.clock,
        "time_left": game.time_left,
        "move_time": game.move_time if game.move_time and math.isfinite(game.move_time) else None,
        "depth": game.depth,
        "preset": game.preset or None,
        "loss": loss and {"loser": loss.loser.label.lower(), "cause": loss.cause, "detail": printable(loss.detail)},
        "recorded_margin": game.recorded_margin,
    }
    return {name: value for name, value in fields.items() if value is not None}


def write(game: Record) -> str:
    return json.dumps(to_json(game), ensure_ascii=False)
