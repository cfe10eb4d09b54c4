"""Which games of the database a search is about."""

import sqlite3
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.records.names import is_a_program, name_key, name_words
from game.tile import Color

_MOST_WORDS = 20


class Filter(NamedTuple):
    player: str = ""  # any part of a name
    color: Color | None = None  # that the player had
    event: str = ""
    since: int | None = None
    until: int | None = None
    names: tuple[str, ...] = ()  # whole names of one player, in place of `player`
    with_programs: bool = True

    @property
    def goes_by_names(self) -> bool:
        return bool(self.names or self.player.strip() or self.event.strip())


def _sql_list(numbers: Iterable[int]) -> str:
    return f"({','.join(map(str, numbers))})"


def _names_like(connection: sqlite3.Connection, text: str) -> tuple[list[int], list[int]]:
    """Those that have each of its words, in any order; and those among them that are just that name."""
    text = text.encode(errors="replace").decode()
    words = name_words(text)[:_MOST_WORDS]  # a lone accent leaves none
    test = " AND ".join(["instr(words, ?)"] * len(words)) or "FALSE"
    found = connection.execute(f"SELECT id, words FROM names WHERE {test}", words).fetchall()
    key = name_key(text)
    return [number for number, _ in found], [number for number, name in found if name_key(str(name)) == key]


def matching_names(connection: sqlite3.Connection, text: str, whole_first: bool) -> str:
    """As a list for SQL."""
    alike, whole = _names_like(connection, text)
    return _sql_list(whole if whole_first and whole else alike)


def _games_where(connection: sqlite3.Connection, test: str) -> NDArray[np.integer]:
    (numbers,) = connection.execute(f"SELECT group_concat(id) FROM games WHERE {test}").fetchone()
    return np.fromstring(numbers or "", np.int64, sep=",")


def matching_games(connection: sqlite3.Connection, only: Filter) -> NDArray[np.integer]:
    """For a filter that `goes_by_names`."""
    tests = []
    if only.names or only.player.strip():
        whole = [number for name in only.names for number in _names_like(connection, name)[1]]
        players = _sql_list(whole) if only.names else matching_names(connection, only.player, whole_first=True)
        tests.append(f"({' OR '.join(f'{color.id} IN {players}' for color in Color if only.color in (None, color))})")
    if only.event.strip():
        tests.append(f"event IN {matching_names(connection, only.event, whole_first=False)}")
    return _games_where(connection, " AND ".join(tests))


def program_games(connection: sqlite3.Connection) -> NDArray[np.integer]:
    """By their players' names, or by their seats if they were played in this game."""
    names = connection.execute("SELECT id, name FROM names")
    programs = _sql_list(number for number, name in names if is_a_program(str(name)))
    seated = """SELECT id FROM records WHERE instr(json, '"seats": [') AND NOT instr(json, '["human", "human"]')"""
    return _games_where(connection, f"black IN {programs} OR white IN {programs} OR id IN ({seated})")
