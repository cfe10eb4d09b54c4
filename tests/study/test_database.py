import json
import os
import shutil
import sqlite3
import subprocess
import time
import zipfile
from collections import Counter
from contextlib import closing
from pathlib import Path
from threading import Event

import pytest
from hypothesis import given, settings, strategies

from game import format_game, read_games
from game.board_manager import Position
from game.records.orientation import turned
from game.rules.geometry import geometry
from game.rules.variant import standard
from game.study.database import Database, DatabaseError, database_path, identity_of
from game.study.explorer import Explorer
from game.study.filtering import Filter
from game.study.importing import Importer
from game.study.position_keys import key_of
from game.tile import BLACK, WHITE
from tests.helpers import (
    COMMAND,
    THROWN_AWAY,
    VARIANTS,
    WIPE_OUT,
    eventually,
    game_of,
    not_on_windows,
    random_game,
    run,
)

START = Position.start(standard())
SAVES = Path(__file__).parent.with_name("saves")
GAMES = [
    game_of(THROWN_AWAY, black="Zoë Müller", white="Ann Lee", event="Paris Open", date="1999"),
    game_of("f5d6c3d3c4b3", black="Ann Leeming", white="Ann Lee", event="Rome", date="2004-05-01", recorded_margin=0),
    game_of("e6f4c3c4d3d6", black="Ann Lee", white="50% O'Neil", event="Paris Cup", date="2010", recorded_margin=8),
    game_of(WIPE_OUT),
]


def explore(*arguments):
    found = json.loads(run("explore", *arguments, "--json").stdout)
    return found["games"], {
        at["move"]: [at[name] for name in ("games", "black_wins", "draws", "white_wins")] for at in found["moves"]
    }


def write(path, games, format_name="pgn"):
    path.write_text("\n".join(format_game(game, format_name) for game in games), "utf-8")
    return path


def images(position):
    return {position.transformed(way) for way in geometry(position.size).symmetries}


def by_plain_replay(games, variant, position):
    """The games that reach a position, and how many go on to each following one."""
    alike, reached, following = images(position), 0, Counter()
    for game in games:
        for ply, at in enumerate(game.positions if game.variant == variant else ()):
            if at in alike:
                reached += 1
                following.update(min(images(after)) for after in game.positions[ply + 1 : ply + 2])
    return reached, following


def check_against_replay(explorer, games, variant, position):
    found = explorer.look(variant, position, Filter())
    counts = {min(images(position.move(row.counts.move))): row.counts.games for row in found.rows if row.counts.games}
    assert (found.games, counts) == by_plain_replay(games, variant, position)
    for index in range(min(found.games, 3)):
        game, ply = found.game(index)
        assert game.positions[ply] == position


@settings(max_examples=12)
@given(strategies.sampled_from(VARIANTS), strategies.integers(0, 10**6))
def test_counts_agree_with_a_plain_replay_in_any_orientation(variant, seed):
    games = [random_game(variant, seed + number, empties=number) for number in range(12)]
    games += [turned(games[0], games[0].start.own_symmetries()[-1]), random_game(standard(12), seed, 130)]
    (database := Database()).add([(bytes([number]), game) for number, game in enumerate(games)])
    for ply in (0, 1, 2, 3, len(games[0].moves) - 2, -1):
        check_against_replay(
            Explorer(database),
            games,
            variant,
            games[0].positions[ply].transformed(geometry(variant.size).symmetries[seed % 8]),
        )
    assert [database.game(number) for number in range(1, len(games) + 1)] == games


def test_adding_and_exploring_from_the_command_line(tmp_path):
    path = write(tmp_path / "games.pgn", GAMES)
    assert explore() == (0, {})
    assert run("database", "add", path).stdout == "Added 4 games. The database holds 4.\n"
    assert run("database", "add", path, write(tmp_path / "same.sgf", GAMES[:1], "sgf")).stdout.startswith(
        "Added 0 games. 5 were there"
    )
    assert explore("f5d6c3d3c4") == (3, {"f4": [2, 1, 0, 1], "b3": [1, 0, 1, 0]})
    assert explore("e6f4c3c4d3") == (3, {"d6": [2, 1, 0, 1], "c2": [1, 0, 1, 0]})
    assert (
        explore(WIPE_OUT) == (1, {})
        and explore("f5", "--player", "lee ANN", "--color", "white", "--years", "2000-")[0] == 1
    )
    assert "Tiger" in run("explore", "f5d6c3d3c4").stdout
    assert "is not a file" in run("explore", "f5f5").stderr and "Write it as" in run("explore", "--years", "99").stderr


@pytest.mark.parametrize(
    ("only", "games"),
    [
        (Filter("ann lee"), 3), (Filter("ann"), 3), (Filter("Ann Lee", BLACK), 1), (Filter("lee", BLACK), 2),
        (Filter("zoe muller"), 1), (Filter("%"), 1), (Filter("o'neil", WHITE), 1), (Filter("_"), 0),
        (Filter(event="paris"), 2), (Filter(since=2004), 2), (Filter(until=2004), 2),
        (Filter("lee", None, "paris", 2000, 2010), 1),
    ],
)  # fmt: skip
def test_filters(only, games):
    (database := Database()).add([(identity_of(game), game) for game in GAMES])
    assert len(database.find(standard(), START, only).postings) == games


def test_an_empty_explorer_has_the_book_and_the_players_own_games():
    explorer = Explorer(Database(database_path()))
    explorer.set_own_games([(GAMES[0], BLACK), (GAMES[2], WHITE)], "Mia")
    position = game_of("f5").position
    rows = explorer.look(standard(), position, Filter()).rows
    assert [(row.name, row.counts.games) for row in rows] == [("Perpendicular", 2), ("Diagonal", 0), ("Parallel", 0)]
    assert rows[1].value > rows[2].value and not database_path().exists()
    mine = explorer.look(standard(), position, Filter(color=WHITE), is_mine=True)
    assert mine.games == 1 and mine.game(0)[0].white == "Mia"


def test_folders_and_zip_files_with_bad_files_among_them(tmp_path):
    (folder := tmp_path / "all" / "deeper").mkdir(parents=True)
    (folder / "twice.txt").write_text(f"{WIPE_OUT}\n{WIPE_OUT}\nf5f5f5d6\n")
    (folder / "photo.png").write_bytes(b"\x89PNG\0\0\0\1")
    (folder / "broken.zip").write_bytes(b"PK")
    with zipfile.ZipFile(folder.parent / "more.ZIP", "w") as archive:
        archive.writestr("../../inside/games.pgn", write(tmp_path / "games.pgn", GAMES[:3]).read_bytes())
    done = run("database", "add", folder.parent, tmp_path / "missing.pgn")
    assert done.stdout == "Added 5 games. 1 file held no games. The database holds 5.\n" and done.returncode == 1
    named = ("broken.zip", "twice.txt, game 3", "missing.pgn", "photo.png was passed over")
    assert all(name in line for name, line in zip(named, done.stderr.splitlines(), strict=True))
    assert not (tmp_path / "inside").exists()


def many_games(path, count):
    path.write_text("".join(f"{THROWN_AWAY[: 20 + 2 * (number % 7)]}\n" for number in range(count)))
    return path


def test_stopping_keeps_what_was_added_and_adding_again_completes_it(tmp_path):
    path, stop, database = many_games(tmp_path / "many.txt", 4100), Event(), Database()
    assert Importer(database, stop, lambda tally: stop.set()).add([path]).added == 4000
    tally = Importer(database, Event(), lambda tally: None).add([path])
    assert (tally.added, tally.known, round(tally.share, 6)) == (100, 4000, 1)


@pytest.mark.slow
def test_a_kill_leaves_the_database_sound(tmp_path):
    path = many_games(tmp_path / "many.txt", 30_000)
    with (
        subprocess.Popen([*COMMAND, "database", "add", path], stdout=subprocess.DEVNULL) as adding,
        closing(Database(database_path())) as database,
    ):
        eventually(lambda: len(database))
        adding.kill()
    assert explore()[0] % 4000 == 0 < explore()[0] < 30_000
    assert run("database", "add", path).returncode == 0 and explore()[0] == 30_000


def test_a_newer_database_is_left_alone_and_a_damaged_one_is_set_aside(home):
    home.mkdir(exist_ok=True)
    with closing(sqlite3.connect(path := database_path())) as connection:
        connection.execute("PRAGMA user_version = 3")
    before = path.read_bytes()
    assert "newer Othello 3D" in run("explore").stderr and path.read_bytes() == before
    path.write_bytes(b"not a database" * 99)
    with pytest.raises(DatabaseError, match="set aside"):
        len(Database(path))
    assert (home / "games.sqlite.damaged-1").read_bytes() == b"not a database" * 99 and explore() == (0, {})


def test_a_database_of_version_1_opens(home):
    home.mkdir(exist_ok=True)
    with zipfile.ZipFile(SAVES / "database_1.zip") as archive:
        archive.extractall(home)
    with closing(Database(database_path())) as database:
        check_against_replay(Explorer(database), GAMES, standard(), GAMES[0].positions[5])
        assert database.add([(identity_of(GAMES[0]) + (1).to_bytes(4), GAMES[0])]) == 0
        more = game_of("f5d6c3d3c4f4f6")
        assert database.add([(identity_of(more), more)]) == 1
    with closing(Database(database_path())) as database:
        check_against_replay(Explorer(database), [*GAMES, more], standard(), GAMES[0].positions[5])


def test_looking_leaves_a_database_of_version_1_as_it_is(home):
    home.mkdir(exist_ok=True)
    with zipfile.ZipFile(SAVES / "database_1.zip") as archive:
        archive.extractall(home)
    before = database_path().read_bytes()
    assert explore("f5")[0] == 4 and database_path().read_bytes() == before


def test_more_games_than_a_batch_holds_keep_their_own_results():
    games = [GAMES[1]] * 4096 + [GAMES[2]] * 3
    (database := Database()).add([(number.to_bytes(4), game) for number, game in enumerate(games)])
    found = database.find(standard(), GAMES[2].positions[5], Filter(since=2005))
    assert found.postings["game"].tolist() == [4097, 4098, 4099] and found.moves[0].black_wins == 3


def test_a_game_that_only_shares_a_positions_key_is_left_out(monkeypatch):
    (database := Database()).add([(identity_of(game), game) for game in GAMES])
    monkeypatch.setattr("game.study.database.key_of", lambda variant, _: key_of(variant, GAMES[0].positions[20]))
    found = database.find(standard(), START, Filter())
    assert (found.moves, len(found.postings), len(database)) == ([], 0, 4)


@pytest.mark.slow
@pytest.mark.skipif("OTHELLO3D_CORPUS" not in os.environ, reason="OTHELLO3D_CORPUS does not name other programs' files")
def test_wthor_in_a_zip_file_with_its_names_beside_it(tmp_path):
    source = Path(os.environ["OTHELLO3D_CORPUS"], "wthor")
    for name in ("WTHOR.JOU", "WTHOR.TRN"):
        shutil.copy(source / name, tmp_path)
    with zipfile.ZipFile(tmp_path / "WTH_2019.ZIP", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(source / "WTH_2019.wtb", "WTH_2019.wtb")
    games = list(read_games(source / "WTH_2019.wtb"))
    assert run("database", "add", tmp_path / "WTH_2019.ZIP").stdout.startswith(f"Added {len(games):,} games.")
    with closing(Database(database_path())) as database:
        for ply in (0, 3, 5, 9, 14, 40):
            check_against_replay(Explorer(database), games, standard(), games[ply].positions[ply])
    name = games[0].black
    assert explore("--player", name)[0] == sum(name in (game.black, game.white) for game in games)


@not_on_windows("a folder's mode does not bind it")
def test_exploring_in_a_read_only_folder(tmp_path, home):
    run("database", "add", write(tmp_path / "games.pgn", GAMES))
    without_root = ["setpriv", "--bounding-set=-dac_override"] if os.getuid() == 0 else []
    (home / "games.sqlite").chmod(0o444)
    home.chmod(0o555)
    done = subprocess.run([*without_root, *COMMAND, "explore", "--json"], capture_output=True, text=True)
    adding = subprocess.run([*without_root, *COMMAND, "database", "add", tmp_path], capture_output=True, text=True)
    home.chmod(0o755)
    assert (done.stderr, json.loads(done.stdout)["games"]) == ("", 4)
    assert "readonly" in adding.stderr and [path.name for path in home.iterdir()] == ["games.sqlite"]


@pytest.mark.slow
def test_a_zip_file_of_many_small_files_takes_linear_time(tmp_path):
    def seconds_for(count):
        with zipfile.ZipFile(path := tmp_path / f"{count}.zip", "w") as archive:
            for number in range(count):
                archive.writestr(f"{number}.txt", "f5")
        started = time.process_time()
        assert Importer(Database(), Event(), bool).add([path]).known == count - 1
        return time.process_time() - started

    assert seconds_for(20_000) < 20 * seconds_for(2000)
