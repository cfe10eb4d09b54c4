"""No stored file, however damaged, stops the game. OTHELLO3D_DAMAGES sets the number of tries for each kind."""

import json
import os
import sqlite3
from contextlib import closing, suppress
from dataclasses import replace
from random import Random

import pytest
from hypothesis import Phase, given, settings, strategies

from game import Position, standard
from game.app.listing import LibraryListing
from game.coach.review.kept_reviews import kept_review
from game.gameplay.start_list import listed_starts
from game.pages.game_page import game_page
from game.study.filtering import Filter
from game.study.repertoire import START
from game.support.errors import OthelloError, UnwritableError
from game.tile import BLACK
from tests.app.copy import Copy
from tests.helpers import WIPE_OUT, game_of, not_on_windows, run
from tests.storage.damage import KINDS, damage, restore

TRIES = int(os.environ.get("OTHELLO3D_DAMAGES", 8))


def list_the_database(copy):
    for only in (Filter(), Filter("ann", since=1990)):
        copy.collection.filter = only
        for position in (START, *map(START.move, START.find_selectable_tiles())):
            findings = copy.collection.findings(copy.play.variant, position)
            assert findings.rows
            all(copy.collection.game_in(findings, index) for index in range(findings.games))
    copy.collection.players_matching("an")
    copy.collection.latest_own_games(5)


def use_every_part(copy):
    """A part may refuse with a message, but no more."""
    people = copy.people
    with suppress(OthelloError):
        copy.matchmaker.resume()
    listing = LibraryListing(people.profiles.names)
    for saved in listing.items(bool):
        listing.row(1, saved)
        with suppress(OthelloError):
            copy.matchmaker.open_saved(copy.library.bring_back(saved.name) if saved.is_deleted else saved.name)
    if (review := kept_review(game_of(WIPE_OUT))).complete:
        game_page([review.game], [review])
    for key in copy.friends.office.all:
        copy.matchmaker.open_friends_game(key)
        words = copy.wait().play.words
        assert words.delivery.text and words.state and copy.friends.reminder(words.held)
        if words.asked:
            copy.play.answer(words.asked.question, True)
        copy.wait().play.act(lambda held: replace(held, sent=held.mine.serial))  # or closing would wait for a relay
    for person in people.profiles.removed():
        people.profiles.bring_back(person)
    for person in people.profiles.ids[::-1]:
        copy.matchmaker.switch_to(person)
        copy.standing(person)
        people.reads_plainly()
        assert all(puzzle.task for puzzle in people.progress().mistakes)
        copy.courses.next_puzzles()
        assert people.progress().books.of(standard()).lines(Position.start(standard()))
        if people.progress().repertoires[BLACK].lines:
            copy.courses.drill(BLACK)
    copy.studies.open_repertoire(BLACK)
    list_the_database(copy)
    listed_starts()
    copy.library.favourites()
    copy.matchmaker.new_game(copy.matchmaker.choices.filled_in)
    copy.matchmaker.new_game(copy.launch.settings)


@pytest.mark.parametrize("kind", KINDS)
@settings(max_examples=TRIES, phases=[Phase.generate])
@given(seed=strategies.integers(0, 10**9))
def test_a_damaged_file_never_stops_the_game(sound_home, home, kind, seed):
    restore(sound_home, home)
    random = Random(f"{kind} {seed}")
    damage(random.choice(sorted(home.glob(kind))), random)
    use_every_part(copy := Copy(white="human"))
    assert copy.click("f5").shown == "f5"
    passes_for_newer = any("a newer release wrote it" in warning for warning in copy.notices.warnings)
    with suppress(UnwritableError if passes_for_newer else ()):  # such a file is left alone
        copy.close()
    assert "f5" in Copy().transcripts


def test_the_sound_folder_gives_no_warning(sound_home, home):
    restore(sound_home, home)
    use_every_part(copy := Copy(white="human"))
    assert copy.notices.warnings == [] and kept_review(game_of(WIPE_OUT)).complete


def test_a_flipped_byte_in_a_games_moves_gets_the_usual_message(sound_home, home):
    restore(sound_home, home)
    with closing(sqlite3.connect(home / "games.sqlite", isolation_level=None)) as connection:
        connection.execute("UPDATE records SET moves = CAST(x'00' || substr(moves, 2) AS BLOB) WHERE id = 1")
    list_the_database(copy := Copy())
    (warning,) = copy.notices.warnings
    assert "was damaged, and was set aside" in warning and (home / "games.sqlite.damaged-1").exists()


def test_an_impossible_value_costs_only_itself(home):
    (home / "profiles" / "first").mkdir(parents=True)
    (home / "preferences.json").write_text('{"pair": ["\\ud800"], "volume": NaN, "view": [1e999], "muted": true}')
    profile = {"format": "othello3d-profile", "version": 1, "constants": "\ud800", "name": "Ann"}
    (home / "profiles" / "first" / "profile.json").write_text(json.dumps(profile))
    copy = Copy()
    now = copy.preferences.now
    assert (now.pair, now.volume, now.view, now.muted, copy.people.profile.name) == ([], 0.75, [], True, "Ann")


@pytest.mark.parametrize("player", ["¨", "\udcff"])
@not_on_windows("it has no undecodable arguments")
def test_an_odd_name_matches_nobody_and_does_not_blame_the_database(sound_home, home, player):
    restore(sound_home, home)
    assert json.loads(run("explore", "--player", player, "--json").stdout)["games"] == 0
    assert json.loads(run("explore", "--json").stdout)["games"] == 8
