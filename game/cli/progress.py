"""`othello3d progress`."""

import json
import sys
from typing import Any

from game.cli import options
from game.people.people import People
from game.people.standing import Standing
from game.storage.preferences import KeptPreferences
from game.storage.store import Store
from game.support.notices import Notices
from game.tile import Color

_COLUMNS = ("rating", "stars", "games", "lessons", "puzzles")


def progress(as_json: options.Json = False) -> None:
    """Show each player's rating, stars, games, lessons, puzzles and repertoire."""
    store = Store(Notices())
    people = People(store, KeptPreferences(store))
    players: list[dict[str, Any]] = []
    for person in people.profiles.ids:
        done = people.progress(person)
        standing = Standing(done.entries, person, people.profiles[person].experience)
        games = len(standing.encounters)
        figures = (standing.rating, standing.all_stars, games, done.lessons_done, done.puzzles_solved)
        lines = {color.id: len(done.repertoires[color].lines) for color in Color}
        named = dict(zip(_COLUMNS, figures, strict=True))
        players.append({"name": people.profiles.title(person), **named, "repertoire": lines})
    for warning in store.notices.warnings:
        print(warning, file=sys.stderr)
    if as_json:
        print(json.dumps(players))
        return
    print(*(f"{title.capitalize():>7}" for title in _COLUMNS), "Black lines", "White lines", "Player", sep="  ")
    for player in players:
        cells = [f"{'-' if player[name] is None else player[name]:>7}" for name in _COLUMNS]
        print(*cells, *(f"{count:11}" for count in player["repertoire"].values()), player["name"], sep="  ")
