"""`Key: value` lines round a transcript, as Othello Sensei and people write them."""

import re
import unicodedata

from game.records.source import plain

NOTES = "notes"
_KEYS = {
    "black": ("black", "black player", "player 1", "noir", "黒", "黒番", "先手"),
    "white": ("white", "white player", "player 2", "blanc", "白", "白番", "後手"),
    "event": ("event", "tournament", "tournoi", "大会"),
    "date": ("date", "year", "日付"),
    "result": ("result", "score", "結果"),
    "black discs": ("black discs", "black disks", "black score"),
    "white discs": ("white discs", "white disks", "white score"),
    "komi": ("komi",),
    "title": ("title",),
    NOTES: ("notes", "note", "comment", "comments", "remark", "remarks", "メモ", "コメント"),
    "other": ("round", "site", "place", "table", "name", "rating"),
}
_FIELDS = {spelling: key for key, spellings in _KEYS.items() for spelling in spellings}
_FIELD = re.compile(r"\s*+([^:：]{1,20})[:：](.*)", re.DOTALL)
_ONLY_MOVES = re.compile(r"\s*+(?:(?:[a-l][0-9]{1,2}|pass)\s*+(?:white\s*+:\s*+)?)++")


def read_field(line: str) -> tuple[str, str] | None:
    """The key and the value of a line with a known key. `Black: f5` is a move, and no name."""
    if not (found := _FIELD.fullmatch(line)):
        return None
    key = _FIELDS.get(unicodedata.normalize("NFKC", found[1]).strip().lower())
    if key is None or (key in ("black", "white") and _ONLY_MOVES.fullmatch(plain(found[2]).lower())):
        return None
    return key, found[2].strip()
