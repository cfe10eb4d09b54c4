"""Two copies of the game and real relays, with no window."""

import json
import shutil
import time
from dataclasses import replace
from random import Random
from unittest.mock import patch

import nostr_sdk as nostr
import pytest

from game.app.by_message import take_next_moves
from game.app.friend_play import FriendPlay
from game.gameplay.aids import Aid
from game.records.formats import format_game, parse_game
from game.remote import connection, lookup
from game.remote.courier import Reach
from game.remote.envelopes import KIND
from game.support.errors import IllegalMoveError, OthelloError
from game.tile import BLACK, WHITE
from tests.app.copy import Copy, files_in, full_disk, two_people
from tests.helpers import WIPE_OUT, game_of, squares
from tests.remote.relays import running_relays
from tests.remote.towns import Towns


@pytest.fixture
def towns(tmp_path, monkeypatch):
    monkeypatch.setattr(lookup, "_LEAST_SECONDS", 1)
    monkeypatch.setattr(connection, "_LONGEST_PAUSE_SECONDS", 0.5)
    towns = Towns(tmp_path)
    yield towns
    towns.close()


def label(copy):
    return copy.play.words.delivery.label


def soon():
    """A stamp that beats those of the letters so far."""
    return int(time.time()) + 100


def test_a_whole_game_is_a_game_like_any_other_and_a_rematch_adds_to_the_score(towns, relay):
    anna, ben = towns.meet(WIPE_OUT)
    for copy, points in ((anna, 1), (ben, 0)):
        (game,) = copy.games
        assert (game.black, game.white, game.transcript, game.result.winner) == ("Anna", "Ben", WIPE_OUT, BLACK)
        assert [(at.points, at.is_rated) for at in copy.standing().encounters] == [(points, False)]
        assert copy.play.held.code not in format_game(game)
    assert ben.reviewed().color is WHITE
    ben.rooms.go_home()
    ben.matchmaker.play_again()
    towns.until(lambda: anna.play.held.question == "rematch")
    anna.play.answer("rematch", True)
    towns.until(lambda: ben.play.accepts_move and not anna.play.is_over)
    towns.play("f5")
    anna.play.resign()
    towns.until(lambda: ben.play.is_over)
    assert (anna.play.score, ben.play.score) == ("So far, Anna won 1, Ben won 1.", "So far, Ben won 1, Anna won 1.")
    towns.meet(WIPE_OUT)
    assert anna.play.score == "So far, Anna won 2, Ben won 1."  # under another code


def test_no_connection_is_opened_until_a_game_needs_one(towns, relay):
    anna = towns.launch("anna").click("f5")
    towns.tick()
    anna.close()
    assert relay.connections == 0 and not anna.friends.office.relays
    towns.invite()
    towns.until(lambda: label(anna) == "Code is ready")
    code = anna.play.held.code
    anna.matchmaker.leave_friend(anna.play)
    towns.until(lambda: not anna.friends.office.relays)
    assert "has left" in towns.look_up("ben", code).problem
    towns.kill("ben")
    connections = relay.connections
    towns.launch("anna")
    towns.tick()
    assert relay.connections == connections and not towns.copies["anna"].friends.office.relays


def test_a_chosen_list_of_relays_is_kept_and_can_be_brought_back():
    (copy := Copy()).friends.office.choose_relays(["ws://127.0.0.1:1"])
    assert Copy().preferences.now.relays == ["ws://127.0.0.1:1"]
    copy.notices.undo_latest()
    assert Copy().preferences.now.relays == []


def test_leaving_is_told_and_can_be_undone(towns, relay):
    anna, ben = towns.meet("f5")
    ben.matchmaker.leave_friend(ben.play)
    towns.until(lambda: anna.play.words.waiting == "Ben has left this game.")
    assert not ben.friends.games and ben.transcripts == ["f5"]
    ben.notices.undo_latest()
    towns.play("d6")
    assert "Ben has come back." in anna.notices.remarks and anna.shown == "f5d6"


def test_nothing_is_called_sent_or_told_while_offline(towns, relay):
    anna, ben = towns.meet("f5d6")
    relay.stop()
    towns.until(lambda: anna.friends.office.reach is ben.friends.office.reach is Reach.UNREACHABLE)
    anna.play.undo()
    assert anna.play.waiting == "Your question has not been sent yet." and not anna.friends.office.is_all_sent
    ben.matchmaker.leave_friend(ben.play)
    assert "only when a relay can be reached" in ben.notices.undoables[-1].text
    anna.matchmaker.meet("1")
    anna.studies.enter()
    relay.start()
    towns.until(lambda: "Ben has left your game." in anna.notices.remarks)


def test_a_move_made_offline_outlives_a_kill_and_a_relay_that_forgets(towns, relay):
    anna, _ = towns.meet("f5d6")
    towns.kill("ben")
    relay.stop()
    anna.click("c3")
    assert label(anna) != "Move sent"
    towns.until(lambda: label(anna) == "Move not sent")
    anna = towns.launch("anna")
    assert anna.shown == "f5d6c3" and label(anna) != "Move sent"
    relay.start(refuses=True)
    towns.until(lambda: "refuse" in anna.play.words.delivery.text)
    relay.start()
    towns.until(lambda: label(anna) == "Move sent")
    towns.kill("anna")
    ben = towns.launch("ben")
    towns.until(lambda: ben.shown == "f5d6c3")
    relay.stop()
    towns.until(lambda: label(ben) == "Offline")


def test_a_silent_relay_holds_nothing_up_and_counts_for_nothing(towns, monkeypatch):
    with running_relays(2, monkeypatch) as (silent, working):
        silent.is_silent = True
        anna, _ = towns.meet("f5d6")
        working.stop()
        anna.click("c3")
        towns.until(lambda: anna.friends.office.relays[working.address] is Reach.UNREACHABLE)
        assert not anna.play.held.is_move_sent


def test_a_full_disk_does_not_stop_the_game(towns, relay):
    towns.meet("f5")
    with full_disk():
        towns.play("d6c3")
    towns.copies["ben"].store.flush()
    assert towns.launch("ben").shown == "f5d6c3"
    anna = towns.launch("anna")  # killed before she could save
    towns.until(lambda: anna.shown == "f5d6c3")


def test_a_launch_says_where_it_is_your_move_and_looking_changes_nothing(towns, relay):
    anna, ben = towns.meet("f5")
    cleo = towns.join("cleo", towns.invite(color=WHITE, size=6))
    anna.matchmaker.meet("1")
    anna.click("f5")
    towns.kill("anna")
    ben.click("d6")
    cleo.click("e4")
    towns.until(lambda: label(ben) == label(cleo) == "Move sent")
    anna = towns.launch("anna")
    towns.until(lambda: len(anna.friends.due()) == 2)
    reminders = sorted(map(anna.friends.reminder, anna.friends.due()))
    assert reminders == ["Ben is waiting: it is your move.", "Cleo is waiting: it is your move."]
    assert not isinstance(anna.play, FriendPlay)
    held = next(held for held in anna.friends.games if held.theirs.writer.name == "Ben")
    anna.matchmaker.open_friends_game(held.id)
    towns.until(lambda: anna.shown == "f5d6")
    assert anna.play.held.mine == held.mine and len(anna.friends.due(apart_from=held.id)) == 1


def test_a_game_that_ended_meanwhile_gets_its_result_once(towns, relay):
    anna, _ = towns.meet(WIPE_OUT[:-2])
    towns.copies["ben"].matchmaker.meet("1")
    towns.copies["ben"].click("f5")
    anna.click("c5")
    ben = towns.launch("ben")
    towns.until(ben.friends.due)
    for _ in range(2):
        ben.matchmaker.open_friends_game(ben.friends.games[0].id)
        towns.until(lambda: ben.play.is_over)
        ben.matchmaker.meet("1")
    assert len(ben.standing().encounters) == 1 and ben.transcripts.count(WIPE_OUT) == 1 and not ben.friends.due()


def test_help_needs_both(towns, relay):
    anna, ben = towns.meet("f5d6", wants_help=True)
    for refused in (anna.play.coach.ask_for_hint, anna.play.coach.toggle_analysis, anna.review, anna.studies.enter):
        with pytest.raises(OthelloError, match="both allow"):
            refused()
    ben.play.answer("help", True)
    towns.until(lambda: anna.play.allows(Aid.HINTS))
    anna.play.coach.toggle_analysis()
    ben.play.allow_help(False)
    towns.until(lambda: not anna.play.coach.analysing)


def test_undo_asks_and_the_board_follows_the_answer(towns, relay):
    anna, ben = towns.meet("f5d6c3d3")
    anna.play.undo()
    towns.until(lambda: ben.play.words.asked)
    assert ben.play.words.asked.text == "Anna asks to take back c3. Your reply would be taken back too."
    assert anna.shown == "f5d6c3d3" and not anna.play.can_undo
    ben.play.answer("take-back", True)
    towns.until(lambda: anna.shown == ben.shown == "f5d6")
    assert "Ben lets you take your move back." in anna.notices.remarks and not anna.play.can_redo
    towns.play("c5")
    assert towns.launch("ben").shown == "f5d6c5"


def test_a_clock_runs_only_if_agreed_and_only_its_owner_can_run_out(towns, relay):
    anna, ben = towns.meet("f5d6", clock=60)
    assert anna.play.time_left is ben.play.time_left is None  # he played on, and did not answer
    anna, ben = towns.meet(clock=60, increment=2)
    ben.play.answer("clock", True)
    towns.until(lambda: anna.play.time_left)
    towns.tick(100)
    towns.play("f5d6")
    anna.play.update(10, is_attended=False)
    towns.play("c3")
    assert anna.play.time_left == ben.play.time_left == (54, 62)
    anna.play.advance(100)
    assert not anna.play.is_over and "Only their computer can tell" in anna.play.waiting
    ben.play.advance(20)
    ben = towns.launch("ben")
    assert ben.play.time_left == (54, 42)
    ben.play.advance(43)
    towns.until(lambda: anna.play.is_over)
    assert anna.play.kept.record.loss == ben.play.kept.record.loss and anna.play.result.winner is BLACK


def test_a_wrong_code_no_relay_and_a_newer_release_each_get_their_message(towns, relay):
    anna, _ = towns.meet("f5")
    code = anna.play.held.code
    assert towns.look_up("cleo", "2222-3333-4444").problem.startswith("No game has this code")
    relay.write(code, "guest", json.dumps({"format": "othello3d-letter", "version": 2}), soon())
    towns.until(lambda: label(anna) == "Upgrade needed")
    assert "newer Othello 3D" in towns.look_up("cleo", code).problem
    relay.stop()
    assert towns.look_up("dora", code).problem.startswith("No relay can be reached")
    assert not towns.copies["cleo"].friends.office.all


def test_forged_illegal_and_huge_messages_change_nothing(towns, relay):
    anna, ben = towns.meet("f5")
    held = ben.play.held
    towns.kill("ben")
    stored = files_in(anna.store.folder)
    moved = held.move(*squares("d6")).mine
    stranger = nostr.EventBuilder(nostr.Kind(KIND), moved.text).tags([nostr.Tag.identifier("game")])
    relay.leave(stranger.finalize(nostr.Keys.generate()))
    relay.inject(lambda text: text.replace(b'"content":"A', b'"content":"B'))
    relay.inject(lambda text: text[:-1] + b" " * 2**20 + b"]")
    illegal = replace(moved, game=replace(moved.game, moves=tuple(squares("f5a1"))))
    texts = ["[" * 5000, "null", illegal.text, moved.text + " " * 40_000, replace(moved, serial=0).text]
    for number, text in enumerate(texts):
        relay.write(held.code, "guest", text, soon() + number)
        seen = len(relay.events)
        towns.until(lambda seen=seen: anna.friends.office.reach is Reach.READY and len(relay.events) >= seen)
    assert files_in(anna.store.folder) == stored
    relay.write(held.code, "guest", held.say("hello").mine.text, soon() + 10)
    towns.until(lambda: anna.play.take_phrase() == "Hello!")
    assert anna.shown == "f5" and not anna.play.held.rival


def test_two_histories_that_disagree_are_both_kept(towns, relay):
    anna, ben = towns.meet("f5")
    ben.store.flush()
    shutil.copytree(towns.folder / "ben" / "friends", towns.folder / "backup" / "friends")
    towns.play("d6c3")
    towns.kill("ben")
    towns.kill("anna")
    relay.stop()
    ben = towns.launch("backup")
    ben.matchmaker.open_friends_game(ben.friends.games[0].id)
    towns.until(lambda: ben.play.accepts_move)
    ben.click("f6").play.say("oops")
    relay.start()
    anna = towns.launch("anna")
    towns.until(lambda: anna.play.held.question == ben.play.held.question == "version")
    assert (anna.shown, ben.shown) == ("f5d6c3", "f5f6") and "f5f6" in anna.transcripts
    ben.play.answer("version", True)
    towns.play("d3")
    assert anna.shown == "f5d6c3d3" and not anna.play.held.question and "f5f6" in ben.transcripts


def test_the_code_leads_back_to_the_game_from_another_computer(towns, relay):
    anna, ben = towns.meet("f5d6c3")
    code = anna.play.held.code
    assert ben.friends.with_code(code.lower()) == ben.play.held
    assert towns.look_up("laptop", code).guest.writer.name == "Ben"
    laptop = towns.join("laptop", code)
    towns.until(lambda: laptop.play.accepts_move)
    laptop.click("d3")
    towns.until(lambda: anna.shown == ben.shown == "f5d6c3d3")
    assert laptop.play.name(WHITE) == "Ben" and not ben.notices.warnings


def test_a_computer_that_was_shut_meanwhile_catches_up_without_a_quarrel(towns, relay):
    anna, _ = towns.meet("f5")
    towns.kill("ben")
    towns.join("laptop", anna.play.held.code)
    towns.play("d6c3")
    towns.kill("laptop")
    ben = towns.launch("ben")
    towns.until(lambda: ben.shown == "f5d6c3")
    towns.play("d3")
    assert anna.transcripts == ben.transcripts == [] and not ben.notices.warnings  # no other version was kept


def test_a_new_computer_is_heard_though_the_relay_has_lost_that_seats_letter(towns, relay, monkeypatch):
    anna, _ = towns.meet("f5d6c3")
    towns.kill("ben")
    relay.start()
    monkeypatch.setattr("game.app.friends.first_serial", soon)
    towns.until(lambda: not towns.look_up("laptop", anna.play.held.code).problem)
    towns.join("laptop", anna.play.held.code)
    towns.play("d3")
    assert anna.shown == "f5d6c3d3"


def test_two_players_of_one_computer_can_share_a_seat(towns, relay):
    anna, ben = towns.meet("f5")
    own = ben.play.key
    ben.matchmaker.switch_to(ben.people.profiles.add())
    towns.join("ben", anna.play.held.code)
    ben.matchmaker.open_friends_game(own)
    towns.play("d6")
    assert anna.shown == "f5d6"


def test_a_second_running_copy_does_not_lose_on_time_after_the_first_has_moved(towns, relay):
    _, ben = towns.meet(clock=60)
    ben.play.answer("clock", True)
    towns.play("f5d6c3")
    relay.stop()
    towns.copies["first copy"] = towns.copies.pop("ben")
    second = towns.launch("ben")
    second.matchmaker.open_friends_game(ben.play.key)
    towns.until(lambda: second.play.accepts_move)
    ben.click("d3")
    second.play.advance(100)
    assert second.shown == "f5d6c3d3" and not second.play.is_over and not second.play.held.game.is_over


def test_a_kill_at_the_very_end_does_not_cost_the_result(towns, relay):
    anna, _ = towns.meet(WIPE_OUT[:-2])
    with patch.object(anna.people, "add_game", side_effect=KeyboardInterrupt), pytest.raises(KeyboardInterrupt):
        anna.click("c5")
    anna = towns.launch("anna")
    anna.matchmaker.open_friends_game(anna.friends.due()[0].id)
    assert len(anna.standing().encounters) == 1


def test_an_old_game_is_listened_for_only_if_something_is_unsent(towns, relay):
    anna, _ = towns.meet("f5d6")
    for has_moved in (False, True):
        if has_moved:
            relay.stop()
            anna.matchmaker.open_friends_game(anna.friends.games[0].id)
            anna.click("c3")
        anna.matchmaker.meet("1")
        anna.click("f5")
        (path,) = towns.folder.glob("anna/friends/*.json")
        path.write_text(json.dumps(json.loads(path.read_text()) | {"changed": 0}))
        anna = towns.launch("anna")
        towns.tick()
        assert bool(anna.friends.office.relays) == has_moved


def test_a_game_whose_code_is_gone_is_only_studied(towns, relay):
    towns.meet("f5d6")
    towns.kill("anna")
    shutil.rmtree(towns.folder / "anna" / "friends")
    anna = towns.launch("anna")
    assert anna.shown == "f5d6" and anna.board is not anna.play and towns.launch("anna").shown == ""


def test_with_no_relay_the_moves_can_go_by_message(towns, relay):
    anna, ben = towns.meet("f5", size=8, handicap=1)
    relay.stop()
    ben.click("d6")
    with pytest.raises(IllegalMoveError, match="new ones of yours"):
        take_next_moves(anna.play, "f5d6c3")
    assert take_next_moves(anna.play, "F5 D6")
    towns.until(lambda: anna.shown == "f5d6")
    anna.click("c3")
    relay.start()
    towns.until(lambda: ben.shown == "f5d6c3")
    assert not anna.play.held.rival and not ben.play.held.rival


def test_a_pasted_text_that_continues_the_game_goes_on_with_it_and_its_names():
    copy = two_people()
    game_id = copy.play.kept.record.id
    assert take_next_moves(copy.play, format_game(game_of("f5", black="Ida", white="Max"), "pgn"))
    copy.click("d6")
    assert take_next_moves(copy.play, "f5") and copy.shown == "f5d6"  # an older message
    assert copy.play.controller.seat(WHITE).person == copy.people.current and take_next_moves(copy.play, "f5 d6 c3")
    game = copy.play.kept.record
    assert (game.id, game.transcript, game.black, game.white, game.helped) == (game_id, "f5d6c3", "Ida", "Max", False)
    others = ("f5f6", "hello", "f5 d6 c3 d3 {A study} c4", format_game(game_of("f5d6c3d3c4", black="Zed"), "pgn"))
    assert not any(take_next_moves(copy.play, text) for text in others)
    assert not take_next_moves(two_people().play, "f5 {A study}")
    assert not take_next_moves(Copy().play, "f5") and not take_next_moves(two_people().click("e6").play, WIPE_OUT)


def test_a_saved_game_with_a_friend_opens_as_one_between_two_people(towns, relay):
    anna, _ = towns.meet("f5")
    copy = Copy(game=parse_game(format_game(anna.play.kept.record)))
    assert copy.seats == ["human", "human"] and copy.play.name(WHITE) == "Ben" and not copy.friends.office.all
    copy.matchmaker.play_again()
    assert copy.shown == ""


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2])
def test_a_game_gets_through_relays_that_stop_delay_repeat_reorder_and_refuse(towns, monkeypatch, seed):
    random = Random(seed)
    faults = {
        "stop": lambda relay: relay.stop(),
        "refuse": lambda relay: relay.start(refuses=True),
        "forget": lambda relay: relay.start(),
        "delay": lambda relay: setattr(relay, "delay", random.choice([0.05, 0.2])),
        "repeat": lambda relay: setattr(relay, "repeats", True),
    }
    met = set()
    with running_relays(3, monkeypatch) as relays:
        towns.meet(size=6)
        played = []
        while not towns.copies["anna"].play.is_over:
            met.add(fault := random.choice(sorted(faults)))
            faults[fault](random.choice(relays))
            name = next(name for name, copy in towns.copies.items() if copy.play.accepts_move)
            play = towns.copies[name].play
            played.append(random.choice(play.position.find_selectable_tiles()))
            play.make_move(played[-1])
            assert not play.held.is_move_sent
            if random.random() < 0.15:
                towns.launch(random.choice(["anna", "ben"]))
            if all(not relay.is_working for relay in relays):
                random.choice(relays).start()
            towns.until(towns.are_level)
        assert met == set(faults)
        for copy in towns.copies.values():
            (game,) = copy.games
            assert squares(game.transcript, 6) == played and game.result and not copy.notices.warnings
            assert len(copy.standing().encounters) == 1
