"""The one writer: full disks, two copies, damaged files, and what was deleted."""

import os
import subprocess
import sys
import time

import pytest

from game.gameplay.start_list import add_start_list, listed_starts
from game.people.profiles import FIRST
from game.rules.variant import standard
from game.storage.preferences import Preferences
from game.support.errors import UnwritableError
from game.tile import BLACK
from tests.app.copy import Copy, files_in, full_disk, two_people
from tests.helpers import WIPE_OUT, game_of
from tests.records.test_trees import random_tree


@pytest.mark.parametrize("then", ["quit", "wait"])
def test_every_failed_save_is_told_and_tried_again(then, monkeypatch):
    monkeypatch.setattr("game.storage.store._RETRY_SECONDS", 0)
    copy = two_people().click("e6")
    progress = copy.people.progress()
    changes = [
        lambda: copy.people.profiles.change(FIRST, name="Zoë"),
        lambda: copy.click(WIPE_OUT[2:]),
        lambda: copy.matchmaker.play_again() or copy.click("d3"),
        lambda: progress.schedule.mark_done("lesson-corners"),
        lambda: progress.schedule.add("drill-1", 0),
        lambda: progress.repertoires.add(BLACK, [game_of("f5")]),
        lambda: copy.preferences.change(muted=True),
        lambda: copy.library.set_favourite("game-1", True),
    ]
    with full_disk():
        for change in changes:
            copy.notices.warnings.clear()
            change()
            assert len(copy.notices.warnings) == 1 and "no space left" in copy.notices.warnings[0]
    if then == "wait":
        copy.store.update()
        assert (copy.notices.warnings, copy.notices.remarks[-1]) == ([], "Everything is saved now.")
    copy.close()
    later = Copy()
    progress = later.people.progress()
    assert (later.transcripts, len(progress.entries), progress.lessons_done) == (["d3", WIPE_OUT], 1, 1)
    assert (later.people.profile.name, len(progress.repertoires[BLACK].lines)) == ("Zoë", 1)
    assert progress.schedule.tries("drill-1") and later.preferences.now.muted and later.library.favourites()


def test_a_folder_that_cannot_be_written_gives_one_warning_and_a_last_word(home):
    home.write_text("a file in the way")
    copy = two_people().click(WIPE_OUT[:-2])
    assert len(copy.notices.warnings) == 1 and "You can play on" in copy.notices.warnings[0]
    with pytest.raises(UnwritableError, match="could not be saved"):
        copy.close()


def test_a_file_is_never_overwritten_unread(home):
    store, path = Copy().store, home / "some.json"
    store.save(lambda: store.write(path, b"one", None))
    store.save(lambda: store.write(path, b"two", None))
    assert (path.read_bytes(), store.is_saved) == (b"one", False)


def test_two_copies_leave_each_others_games_alone():
    one = two_people().click("f5")
    two = two_people()
    assert two.matchmaker.offer is None
    two.click("d3"), one.click("d6")
    one.close(), two.close()
    assert Copy().transcripts == ["d3", "f5d6"]


def test_two_copies_that_resume_one_game_both_keep_their_moves():
    two_people().click("f5").close()
    copies = [Copy(), Copy()]
    for copy in copies:
        copy.matchmaker.resume()
    for copy, move in zip(copies, ("d6", "f6"), strict=True):
        copy.click(move).close()
    assert Copy().transcripts == ["f5d6", "f5f6"]


def test_two_copies_that_annotate_one_game_both_keep_their_work():
    two_people().click(WIPE_OUT).close()
    for copy, text in [(Copy().open_from_library(), text) for text in ("one", "two")]:
        copy.comment(text).close()
    assert Copy().comments == {"one", "two"}


def test_preferences_from_two_copies_add_up_and_damaged_ones_are_set_aside(home):
    one, two = Copy(), Copy()
    one.preferences.change(muted=True), two.preferences.change(volume=0.5)
    assert Copy().preferences.now == Preferences(muted=True, volume=0.5)
    (home / "preferences.json").write_text('{"volume": 1, "view": "far", "pair": [1], "muted": true}')
    assert Copy().preferences.now == Preferences(muted=True, volume=1.0)
    (home / "preferences.json").write_text("{broken")
    assert Copy().preferences.now == Preferences()
    assert (home / "preferences.json.damaged-1").read_text() == "{broken"


def test_a_damaged_save_is_set_aside_and_a_newer_one_left_alone(home):
    (home / "playing").mkdir(parents=True)
    newer = '{"format": "othello3d", "version": 99}'
    (home / "playing" / "a.json").write_text('{"format": "othe')
    (home / "playing" / "b.json").write_text(newer)
    warnings = sorted(warning.split(",")[0] for warning in Copy().click("f5").notices.warnings)
    assert warnings == ["A saved game comes from a newer Othello 3D", "A saved game was damaged"]
    assert (home / "playing" / "a.json.damaged-1").read_text() == '{"format": "othe'
    assert (home / "playing" / "b.json").read_text() == newer


def test_a_launch_removes_the_drafts_and_locks_of_killed_copies(home):
    with subprocess.Popen([sys.executable, "-c", "pass"]) as gone:
        pass
    for name in (*(f"{at}/.a.json.{gone.pid}.tmp" for at in ("playing", "progress", "profiles/b")), "playing/c.lock"):
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).touch()
    Copy()
    assert [path for path in home.rglob("*") if path.is_file()] == []


def test_what_is_deleted_can_be_put_back_and_is_kept_for_thirty_days(home):
    copy = two_people().click(WIPE_OUT)
    (saved,) = copy.library.games()
    copy.library.delete(saved.name)
    (home / "deleted" / "notes.json").write_text("A file that Save As replaced")
    (deleted,) = Copy().library.deleted()
    name = Copy().library.bring_back(deleted.name)
    assert copy.games == [saved.record] and not copy.notices.warnings
    copy.library.delete(name)
    copy.matchmaker.remove_player(copy.people.profiles.add())
    for days, left in ((29, 3), (31, 0)):
        for path in home.glob("deleted/*"):
            os.utime(path, (time.time() - days * 86_400,) * 2)
        assert (Copy().games, len(list(home.glob("deleted/*")))) == ([], left)


def test_a_list_of_starts_that_replaces_another_says_so_and_can_be_undone(tmp_path):
    copy = Copy()
    for text in ("f5d6\nf5f6", "f5f4"):
        (tmp_path / "list.txt").write_text(text)
        add_start_list(copy.store, tmp_path / "list.txt")
    assert len(listed_starts()) == 1 and "of 2 openings" in copy.notices.undoables[-1].text
    copy.notices.undo_latest()
    assert len(listed_starts()) == 2


def test_thousands_of_finished_games_are_read_without_a_wait(home):
    two_people().click(WIPE_OUT).close()
    (path,) = home.glob("progress/game-*.json")
    text = files_in(path.parent)[path]
    for number in range(2000):
        path.with_name(f"game-{number}.json").write_bytes(text)
    progress = Copy().people.progress()
    assert not progress.load_games()
    assert len(progress.entries) == 2001


def test_a_mark_that_could_not_be_saved_does_not_undo_a_later_change():
    copy = Copy()
    with full_disk():
        copy.library.set_favourite("game-1", True)
    copy.library.set_favourite("game-1", False)
    copy.close()
    assert copy.library.favourites() == set()


def test_a_game_that_is_still_to_be_saved_is_not_offered_to_another_copy():
    copy = two_people().click("f5")
    with full_disk():
        copy.click("d6").matchmaker.play_again()
        assert Copy().games == []
    copy.close()
    assert Copy().transcripts == ["f5d6"]


def test_typing_in_a_large_tree_saves_at_a_pause_and_at_the_end(monkeypatch):
    copy = Copy()
    document = copy.studies.open_game(random_tree(standard(), 1, 1000)).document
    for text in ("G", "Go", "Good"):
        document.set_comment((), text, is_typing=True)
        copy.store.update()
    assert (document.edits, document.root.comment) == (0, "Good")
    monkeypatch.setattr("game.storage.game_document._TYPING_PAUSE_SECONDS", 0)
    document.set_comment((), "Good!", is_typing=True)
    copy.store.update()
    assert Copy().comments == {"Good!"}
    document.set_comment((), "Good!!", is_typing=True)
    copy.close()
    assert Copy().comments == {"Good!!"}
