import json

import pytest

from game.app.ai_lab import AiLab
from game.app.contest import Entries
from game.app.new_game_choices import against
from game.gameplay.picture import Shape
from game.support.errors import IllegalMoveError, OthelloError, SettingsError
from game.tile import WHITE, parse_square
from tests.app.copy import Copy, files_in, two_people
from tests.helpers import WIPE_OUT, eventually, game_of, lines_of, names

PLAYS = "def choose(position):\n    print('hello')\n    return position.find_selectable_tiles()[0]\n"


@pytest.fixture
def bot(tmp_path):
    (path := tmp_path / "mine.py").write_text(PLAYS)
    return path


def watch(app):
    room = app.lab.watch(app.board)
    app.update(0)
    return room


def test_stepping_follows_the_search_on_the_board_and_changes_no_game():
    app = two_people().click("f5")
    room = watch(app)
    room.choose_plan(room.plan._replace(orders=False))
    app.update(0)
    room.step_by(2)
    assert room.picture().position == game_of("f5f4c3").position
    assert [(tag.square, tag.text) for tag in room.picture().tags] == [(29, "1"), (18, "2")]
    with pytest.raises(IllegalMoveError, match="no deeper"):
        room.follow_move(room.picture().position.find_selectable_tiles()[0])
    room.go_to(0)
    room.step_over()
    assert (room.step.kind, room.step.child.move, room.step.branch) == ("back_up", 29, room.trace.root)
    room.follow_move(parse_square("f6"))
    room.go_to(room.next_cut)
    assert names(mark.square for mark in room.picture().marks if mark.shape is Shape.CROSS) == {"c4", "e6", "f7"}
    assert (room.next_cut, room.shown_game().transcript) == (None, "f5f6")
    app.rooms.leave()
    assert (app.shown, lines_of(app.play.kept.record), app.play.controller.helped) == ("f5", {"", "f5"}, True)


def test_it_plays_at_its_speed_to_the_end_and_a_switch_keeps_the_result_in_view():
    app = two_people()
    room = watch(app)
    room.play_or_pause()
    app.update(1.6)
    app.update(1.6, is_attended=False)
    assert (room.number, room.is_playing) == (1, True)
    room.change_speed()
    app.update(1000)
    assert (room.is_at_end, room.is_playing) == (True, False)
    room.choose_plan(room.plan._replace(depth=4, prunes=False))
    app.update(0)
    assert (room.is_at_end, room.trace.nodes, room.plain_nodes, room.trace.leaves) == (True, 316, 316, 244)


def test_two_ais_pause_for_the_movers_own_search_and_an_ended_game_has_none():
    app = Copy(black="otto", white="random")
    room = watch(app)
    assert (room.seat.who, room.plan.depth, app.play.controller.paused) == ("otto", 4, True)
    with pytest.raises(OthelloError, match="over"):
        watch(two_people().click(WIPE_OUT))


def test_a_bots_fault_is_shown_and_reloading_reads_the_mended_file(bot):
    app = two_people()
    room = watch(app)
    for text, problem in ((PLAYS, "no search to show"), ("def evaluate(position, me): 1 / 0", "ZeroDivisionError")):
        bot.write_text(text)
        room.choose_ai(str(bot))
        app.update(0)
        assert problem in room.problem and not room.trace
    assert "Traceback (most recent call last):" in [printed.line for printed in room.printed]
    bot.write_text("def evaluate(position, me): return {'mine': 2}")
    room.search_again()
    app.update(0)
    assert (room.problem, room.trace.best_line.terms, list(room.printed)) == ("", {"mine": 2}, [])


def test_a_chosen_bot_is_offered_again_but_no_later_launch_runs_it(bot, home):
    app = Copy()
    bot.with_suffix(".txt").touch()
    for name, message in (("mine.txt", "not a bot"), ("mien.py", "no such file")):
        with pytest.raises(SettingsError, match=message):
            app.lab.add_bots(bot.with_name(name))
    (who,) = app.lab.add_bots(bot.parent)
    app.matchmaker.new_game(against(app.matchmaker.choices.filled_in, who))
    app.click("f5")
    assert [printed.line for printed in app.play.printed] == ["hello"]
    app.close()
    app.runner.close()
    assert [path.name for path, data in files_in(home).items() if b"mine.py" in data] == ["preferences.json"]

    later = Copy(in_window=True)
    assert (later.seats, later.play.name(WHITE), later.lab.programs) == (["human", "flips"], "Flips", [who])
    assert "Flips takes the place of mine" in later.play.warnings[0] and later.play.controller.helped
    later.close()
    bot.unlink()
    assert AiLab(later.launch.settings, later.preferences, later.rooms, later.runner).programs == []


def test_a_game_between_two_bots_goes_on_with_each_in_its_own_seat(bot):
    (other := bot.with_name("other.py")).write_text(PLAYS)
    game = game_of("f5", seats=("external", "external"), black="other", white="mine")
    seats = Copy(black=str(bot), white=str(other)).matchmaker.choices.settings.seats_for(game)
    assert [seat.label for seat in seats] == ["other", "mine"]


def test_play_again_from_a_finished_game_seats_a_chosen_bot_or_else_says_who_stands_in(bot):
    game = game_of(WIPE_OUT, seats=("external", "external"), black="mine", white="unknown")
    app = Copy()
    app.lab.add_bots(bot)
    app.studies.open_game(game)
    app.matchmaker.play_again()
    assert app.seats == [str(bot), "flips"]
    assert ["Flips takes the place of unknown" in warning for warning in app.play.warnings] == [True]


def test_a_folder_of_bots_does_not_push_out_the_one_that_was_chosen(bot):
    for name in "abcd":
        bot.with_name(f"{name}.py").write_text(PLAYS)
    app = Copy()
    app.lab.add_bots(bot)
    app.lab.add_bots(bot.parent)
    assert (app.lab.programs[0], len(app.lab.programs)) == (str(bot), 5)


def test_the_windows_tournament_goes_on_in_a_later_launch_and_after_its_end_begins_afresh(bot):
    bot.with_name("helper.py").write_text("SQUARES = 64")
    app = Copy()
    app.contest.enter(app.lab.add_bots(bot.parent))
    assert not app.contest.can_start
    app.contest.toggle("flips")
    app.contest.choose(depth=1, games=10, board="6")
    app.contest.start()
    eventually(lambda: app.update(0) or app.contest.tournament.games)
    app.close()
    stopped = app.contest.tournament

    app = Copy()
    contest = app.contest
    assert (contest.entries.players, contest.entries.depth, contest.is_running) == ([str(bot), "flips"], 1, False)
    contest.start()
    assert (contest.tournament.folder.path, len(contest.tournament.games)) == (stopped.folder.path, len(stopped.games))
    eventually(lambda: app.update(0) or not contest.is_running)
    assert sum(placing.points for placing in contest.standings) == 10
    contest.start()
    contest.stop()
    assert (contest.tournament.folder.path != stopped.folder.path, contest.tournament.games) == (True, [])


def test_impossible_choices_for_a_tournament_cost_only_themselves(home):
    stored = {"players": ["otto", "gtp:rm", "gone.py"], "games": 0, "seconds": -1, "board": "7", "depth": 2}
    home.mkdir()
    (home / "preferences.json").write_text(json.dumps({"tournament": stored, "bots": ["\0.py", "gtp:x.py"]}))
    app = Copy()
    assert (app.contest.entries, app.lab.programs) == (Entries(["otto"], depth=2), [])
