from dataclasses import replace

from game.controller import Controller
from game.gameplay.settings import Settings
from game.jobs.runner import InlineRunner
from game.rules.variant import standard
from game.storage.autosave import Autosave
from tests.helpers import WIPE_OUT, game_of, squares

HUMANS = Settings(white="human")


class Copy:
    """One running copy of the game."""

    def __init__(self, settings=HUMANS):
        self.warnings = []
        self.controller = Controller(settings.setup(), InlineRunner())
        self.autosave = Autosave(self.controller, self.warnings.append)

    def play(self, text):
        for square in squares(text, self.controller.snapshot().variant.size):
            self.controller.click_on_tile(square)
            self.autosave.update()
        return self

    def do(self, command, *arguments):
        getattr(self.controller, command)(*arguments)
        self.autosave.update()

    @property
    def library(self):
        return sorted(kept.record.transcript for kept in self.autosave.library.games())


def test_resume_keeps_board_start_players_and_clocks_but_not_for_the_next_game():
    first = Copy(Settings().with_flags(size=6, first="white", black="otto", white="human", clock=60, move_time=0.5))
    first.controller.update(0), first.controller.update(7)
    first.play("c2").autosave.close()
    second = Copy()
    second.autosave.resume(second.autosave.offer, HUMANS)
    snapshot = second.controller.snapshot()
    assert replace(snapshot, serial=0, can_undo=True) == replace(first.controller.snapshot(), serial=0)
    assert snapshot.time_left == (60, 53)
    second.do("play_again")
    assert second.controller.snapshot().variant == standard()


def test_finished_and_abandoned_games_enter_the_library_once():
    copy = Copy().play(WIPE_OUT)
    copy.do("undo"), copy.do("redo"), copy.do("play_again")
    copy.play("f5d6").do("load", game_of("d3"))
    copy.do("undo")
    copy.play("c3").do("play_again")
    copy.autosave.close()
    assert (Copy().library, Copy().autosave.offer) == ([WIPE_OUT, "f5d6c3"], None)


def test_two_copies_leave_each_others_games_alone():
    one = Copy().play("f5")
    two = Copy()
    assert two.autosave.offer is None
    two.play("d3"), one.play("d6")
    one.autosave.close(), two.autosave.close()
    assert Copy().library == ["d3", "f5d6"]


def test_a_damaged_save_is_set_aside_and_a_newer_one_left_alone(home):
    (home / "playing").mkdir(parents=True)
    newer = '{"format": "othello3d", "version": 99}'
    (home / "playing" / "a.json").write_text('{"format": "othe')
    (home / "playing" / "b.json").write_text(newer)
    copy = Copy().play("f5")
    assert sorted(warning.split(",")[0] for warning in copy.warnings) == [
        "A saved game comes from a newer Othello 3D", "A saved game was damaged",
    ]  # fmt: skip
    assert (home / "playing" / "a.json.damaged-1").read_text() == '{"format": "othe'
    assert (home / "playing" / "b.json").read_text() == newer


def test_a_folder_that_cannot_be_written_gives_one_warning(home):
    home.write_text("a file in the way")
    copy = Copy().play(WIPE_OUT)
    copy.autosave.close()
    assert len(copy.warnings) == 1 and "You can play on" in copy.warnings[0]


def test_a_full_disk_leaves_the_last_save_whole(home, monkeypatch):
    copy = Copy().play("f5")

    def no_space(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", no_space)
    copy.play("d6c3").autosave.close()
    assert len(copy.warnings) == 1
    assert Copy().autosave.offer.record.transcript == "f5"
    assert len(list((home / "playing").iterdir())) == 1


def test_a_saved_game_never_brings_its_program_along():
    Copy(Settings(white="gtp:some-engine --strong")).play("f5").autosave.close()
    copy = Copy()
    copy.autosave.resume(copy.autosave.offer, HUMANS)
    assert [seat.who for seat in copy.controller.snapshot().seats.values()] == ["human", HUMANS.opponent]
