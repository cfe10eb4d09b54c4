"""A user's folder with every kind of stored file in it, and seeded ways to damage one."""

import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from threading import Event

from game.engine.book import Search
from game.gameplay.settings import Settings
from game.gameplay.start_list import add_start_list
from game.people.profiles import FIRST
from game.practice.puzzles import shipped_puzzles
from game.records.formats import format_game, parse_game
from game.remote.letters import Letter, Request, Writer
from game.remote.receiving import receive
from game.rules.variant import standard
from game.storage.library import key_of
from game.study.database import Database, database_path
from game.study.importing import Importer
from game.tile import BLACK
from tests.app.copy import two_people
from tests.helpers import WIPE_OUT, game_of, random_game, squares

KINDS = (
    "preferences.json", "profiles/*/profile.json", "progress/game-*", "progress/lesson-*", "progress/puzzle-*",
    "progress/tries-*", "progress/repertoire-*", "profiles/*/progress/*", "library/*", "playing/*.json", "favourites/*",
    "deleted/*.json", "deleted/*/profile.json", "reviews/*", "starts.txt", "games.sqlite", "writing.lock",
    "scratch/*", "progress/named-*", "progress/book-*", "friends/*",
)  # fmt: skip
_ODD_VALUES = (
    "NaN", "Infinity", "-Infinity", "1e999", "1e300", "-1e300", "-1", "0", "7", "0.5", "1" + "0" * 30, "true", "null",
    '""', '"\\ud800"', '"\\u0000"', '"../.."', '"f5"', '"pass"', '"human"', '"first"', f'"{"long " * 2000}"', "[]",
    "{}", '["\\ud800", "\\udfff"]', "[NaN, NaN, NaN]", "[1e300, -1e300]", "[0, 0, 0]", '{"\\ud800": 1}', "[[[]]]",
    "[" * 900 + "]" * 900,
)  # fmt: skip
_ODD_CELLS = (None, -1, 2**62, 0.5, "", "x", '{"moves": 1}', b"", b"\xff", b"\x25" * 18, b"\x7f" * 36)


def fill_home(scratch):
    """As a family would, through the game itself."""
    copy = two_people()
    child, gone = copy.people.profiles.add(), copy.people.profiles.add()
    copy.people.profiles.change(
        child, name="Zoë", aids={"hints": False}, wording="plain", emblem="pig", experience="keen"
    )
    copy.matchmaker.remove_player(gone)
    copy.preferences.change(volume=0.5, view=[10, 50, 1], window=[1000, 700], folder=str(scratch), search="a")
    copy.preferences.change(person=FIRST, board_set="marble", text_size="large", graphics="low", aids={"a": True})
    copy.preferences.change(light="evening", shows_moves=True, taps_twice=False, constants_seen="0")
    copy.matchmaker.new_game(replace(copy.matchmaker.choices.settings, clock=500), (FIRST, child))
    copy.click(WIPE_OUT).comment("A wipe-out").reviewed()
    copy.library.set_favourite(key_of(copy.play.kept.record), True)
    progress = copy.people.progress()
    progress.schedule.mark_done("lesson-corners")
    progress.schedule.add_try(shipped_puzzles()[0], 1)
    progress.repertoires.add(BLACK, [parse_game("f5 {Best} d6 (f6 e6) c3")])
    line = game_of("f5").positions
    progress.books.learn(standard(), line, [Search(line[-1], 90, [(43, 9.5)])])
    copy.studies.open_game(parse_game("d3 {A study} c3 (c5)")).document.note_change()
    copy.library.delete(copy.board.document.name)
    copy.studies.open_game(parse_game("c4 {Scratch work} c3")).document.note_change()
    copy.people.profiles.claim_name(FIRST, "Ann Lee", True)
    copy.studies.open_game(game_of(WIPE_OUT, white="Ann Lee", title="A short one")).keep()
    copy.reviewed()
    play_a_friend(copy)
    copy.matchmaker.new_game(replace(copy.matchmaker.choices.settings, white="flips", clock=0))
    copy.click("f5").play.resign()
    copy.matchmaker.play_again()
    copy.click("f5")
    (scratch / "starts.txt").write_text("f5d6c3\nf5f6e6\n")
    add_start_list(copy.store, scratch / "starts.txt")
    games = [replace(random_game(standard(), seed), black="Ann", komi=seed % 2, date="1999") for seed in range(8)]
    (scratch / "games.pgn").write_text("".join(format_game(game, "pgn") for game in games))
    with closing(Database(database_path())) as database:
        Importer(database, Event(), bool).add([scratch / "games.pgn"])
    copy.close()
    (copy.store.folder / "writing.lock").touch()  # on Windows only a kill leaves it


def play_a_friend(copy):
    """Their letter is handed over here, with no relay."""
    key = copy.friends.invite(Settings(clock=60), BLACK, "Ann").id
    copy.matchmaker.open_friends_game(key)
    game = copy.click("f5").play.held.game.after(*squares("d6"))
    letter = Letter(2, Writer("b" * 16, "Ben", "pig", "sky"), game, True, True, None, (Request(2, 1),), 0, "hello", 2)
    copy.play.act(lambda held: replace(receive(held, "guest", letter), sent=held.mine.serial))
    copy.wait()


def damage(path, random):
    """Mostly in ways that leave it well formed, since those go furthest."""
    by_value = {".json": _change_a_value, ".sqlite": _change_a_cell}.get(path.suffix)
    if by_value and random.random() < 0.65:
        by_value(path, random)
        return
    data = bytearray(path.read_bytes())
    way = random.choice(["flip", "flip", "flip", "cut", "zero", "noise", "folder"])
    if way == "folder":
        path.unlink()
        path.mkdir()
        return
    used = [at for at, byte in enumerate(data) if byte]
    if way == "flip" and used:
        for at in random.choices(used, k=random.choice([1, 1, 20])):
            data[at] ^= 1 << random.randrange(8)
    damaged = {"cut": data[: random.randint(0, len(data))], "zero": bytes(len(data)), "noise": random.randbytes(300)}
    path.write_bytes(damaged.get(way, data))


def _change_a_value(path, random):
    inside = document = json.loads(path.read_bytes())
    while True:
        key = random.choice(
            [key for key in inside if key != "format"] if isinstance(inside, dict) else range(len(inside))
        )
        if not (inside[key] and isinstance(inside[key], dict | list)) or random.random() < 0.2:
            break
        inside = inside[key]
    inside[key] = "ODD"
    path.write_text(json.dumps(document).replace('"ODD"', random.choice(_ODD_VALUES)))


def _change_a_cell(path, random):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        table = random.choice(["names", "games", "records", "records", "batches", "positions", "positions"])
        column = random.choice([row[1] for row in connection.execute(f"PRAGMA table_info({table})") if row[1] != "id"])
        for row, value in connection.execute(f"SELECT rowid, {column} FROM {table}").fetchall():
            if isinstance(value, bytes) and value and random.random() < 0.9:
                value = bytearray(value)
                value[random.randrange(len(value))] = random.randrange(256)
            else:
                value = random.choice(_ODD_CELLS)
            if random.random() < 0.5:
                connection.execute(f"UPDATE OR IGNORE {table} SET {column} = ? WHERE rowid = ?", (value, row))


def restore(sound, home):
    shutil.rmtree(home, ignore_errors=True)
    shutil.copytree(sound, home, copy_function=shutil.copyfile)  # Wine 8 lacks the call that copy2 makes
