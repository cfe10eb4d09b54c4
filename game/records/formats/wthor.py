"""WTHOR, the French federation's database: a `.wtb` file of games, with two files of names beside it."""

import struct
from collections.abc import Iterator

from game.records.formats.tags import tag_text
from game.records.record import Record
from game.records.replay import Item, Replay, attempt
from game.records.source import Source
from game.rules.variant import Variant, standard
from game.support.errors import UnreadableError

_HEADER = struct.Struct("<BBBBIHHBBBx")
_GAME_HEAD = struct.Struct("<HHHBx")
_PLAYER_BYTES, _TOURNAMENT_BYTES = 20, 26


def recognises(source: Source) -> bool:
    return _has_header(source.raw_head)


def _has_header(data: bytes) -> bool:
    if len(data) < _HEADER.size:
        return False
    century, _, month, day, games, names, _, size, puzzles, _ = _HEADER.unpack_from(data)
    dated = 19 <= century <= 21 and month <= 12 and day <= 31
    return dated and size in (0, 8, 10) and puzzles <= 1 and not (games and names)


def read(source: Source, variant: Variant | None = None) -> Iterator[Item]:
    *_, games, names, year, size, puzzles, _ = _HEADER.unpack_from(source.raw_head)
    if names or puzzles:
        raise UnreadableError(f"it is a WTHOR file of {'names' if names else 'puzzles'}; the games are in .wtb files")
    rules = standard(size or 8)
    length = _GAME_HEAD.size + rules.size**2 - 4
    players = _names(source, ".jou", _PLAYER_BYTES)
    events = _names(source, ".trn", _TOURNAMENT_BYTES)
    data = b""
    skip = _HEADER.size
    count = 0
    for block in source.blocks():
        data = data + block[skip:]
        skip = 0
        whole = len(data) - len(data) % length
        for at in range(0, whole, length):
            count += 1
            if count <= games or any(data[at : at + length]):  # a header may count too few
                yield attempt(_game, data[at : at + length], rules, players, events, year)
        data = data[whole:]
    if count < games:
        yield UnreadableError(f"the file is cut short: it should hold {games:,} games")


def _game(data: bytes, variant: Variant, players: dict[int, str], events: dict[int, str], year: int) -> Record:
    event, black, white, black_score = _GAME_HEAD.unpack_from(data)
    base = variant.size + 2
    names = (f"{chr(ord('a') + code % base - 1)}{code // base}" for code in data[_GAME_HEAD.size :].rstrip(b"\0"))
    tags = {"black": players.get(black, ""), "white": players.get(white, ""), "event": events.get(event, "")}
    margin = 2 * min(black_score, variant.size**2) - variant.size**2
    return Replay(variant).play_all(names).finish(None, **tags, date=str(year), recorded_margin=margin)


def _names(games: Source, suffix: str, width: int) -> dict[int, str]:
    """The names by number, from the newest file of that kind beside the games; none if there is none."""
    files = filter(_has_header, games.beside(suffix))
    data = max(files, key=lambda data: (data[:4], len(data)), default=b"")[_HEADER.size :]
    fields = (data[at : at + width].partition(b"\0")[0] for at in range(0, len(data), width))
    encoding = games.reading.encoding or "latin-1"
    return {number: tag_text(field.decode(encoding, "replace")) for number, field in enumerate(fields)}
