"""What users saved with each release opens whole."""

import json
import shutil

import pytest

from game.coach.review.kept_reviews import review_path
from game.gameplay.aids import Aid
from game.people.profiles import FIRST, GUEST
from game.people.standing import Tally
from game.records.formats import parse_game
from game.rules.variant import Variant, standard
from game.storage.library import key_of
from game.study.database import identity_of
from game.study.position_keys import key_of as position_key
from tests.app.copy import Copy, files_in
from tests.helpers import WIPE_OUT, game_of, run


@pytest.fixture
def saved_games(corpus, home):
    def copy_folder(name):
        shutil.copytree(corpus / name, home, copy_function=shutil.copyfile)
        for folder in home.glob("**/"):
            folder.chmod(0o755)
        return [parse_game(path.read_text("utf-8")) for at in ("library", "playing") for path in home.glob(f"{at}/*")]

    return copy_folder


def test_a_folder_as_version_1_0_left_it(saved_games, home):
    stored = saved_games("home_v1")
    copy = Copy()
    assert len(stored) == 8 and set(copy.games) == set(stored)
    copy.matchmaker.resume()
    assert copy.play.time_left == pytest.approx((48.345, 59.99), abs=0.001)
    assert [copy.people.profiles[person].has_aid(Aid.UNDO) for person in (FIRST, GUEST)] == [True, False]
    progress = copy.people.progress()
    assert (len(progress.entries), copy.standing().tally("1")) == (2, Tally(won=1, lost=1))
    assert copy.people.profile.has_aid(Aid.WARNING) and not copy.people.profile.offer_lessons
    assert all(progress.schedule.is_done(path.stem) for path in home.glob("progress/[lp]*")) and progress.mistakes
    copy.click("c3").close()
    assert (len(Copy().games), copy.notices.warnings) == (8, [])


def test_a_folder_as_version_1_1_left_it(saved_games, home):
    stored = saved_games("home_v2")
    before = files_in(home)
    copy = Copy()
    assert len(stored) == 8 and set(copy.games) == set(stored)
    assert (copy.seats, copy.preferences.now.board_set) == (["human", "2"], "marble")
    assert len(copy.library.favourites() & set(map(key_of, stored))) == 1
    assert sum(review_path(game).exists() for game in stored) == 2
    _, child = copy.people.profiles.ids
    assert copy.standing(child).tally(FIRST) == Tally(won=2, lost=1)
    figures = [list(player.values())[:6] for player in json.loads(run("progress", "--json").stdout)]
    assert figures == [["Parent", 522, 1, 5, 3, 1], ["Child", None, 2, 4, 1, 0]]
    for saved in list(copy.library.games()):
        if saved.record.result:
            copy.matchmaker.open_saved(saved.name)
    assert files_in(home) == before

    copy.matchmaker.resume()
    assert (copy.play.kept.record.discs_placed, copy.seats) == (20, ["human", "2"])
    copy.matchmaker.switch_to(child)
    assert (copy.seats, copy.play.variant.size, copy.notices.warnings) == (["human", "1"], 6, [])


def test_stored_keys_do_not_depend_on_the_title_that_is_shown(monkeypatch):
    """The values are those that version 1.1 stored."""
    monkeypatch.setattr(Variant, "title", "Ordinary, 8 by 8")
    game = game_of(WIPE_OUT)
    keys = identity_of(game).hex(), position_key(standard(), game.position)[0], review_path(game).stem
    assert keys == ("cb072103666ba2fd3a0c7950", 160777612027087, "f53f4de94a73e4b8ddaa")
