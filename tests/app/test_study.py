"""Studies, reviews and the repertoire: looking at a thing never changes it."""

from dataclasses import replace

import pytest

from game.people.profiles import FIRST
from game.people.standing import Tally
from game.records.formats import parse_game, read_games
from game.study.database import Database, database_path, identity_of
from game.study.filtering import Filter
from game.support.errors import OthelloError
from game.tile import BLACK, WHITE, parse_square
from tests.app.copy import Copy, files_in, two_people
from tests.helpers import THROWN_AWAY, WIPE_OUT, game_of, lines_of, squares

REPERTOIRE = "1. f5 d6 2. c3 (2. c5 f4) d3 3. c4 f4"


def studying(text=""):
    copy = two_people()
    copy.studies.open_game(parse_game(text) if text else game_of(""))
    return copy


def lost_to_level_3():
    """With White, who is wiped out."""
    copy = Copy(black="3", white="human")
    copy.matchmaker.open_game(game_of(WIPE_OUT[:-4]), by_flags=True)
    copy.play.make_move(parse_square("f5"))
    copy.wait()
    assert copy.standing().tally("3") == Tally(lost=1)
    return copy


def test_comments_on_a_finished_game_all_stay_whichever_room_writes_them():
    copy = two_people().click(WIPE_OUT).open_from_library().comment("first")
    with pytest.raises(OthelloError, match="nothing to undo"):
        copy.board.undo()
    copy.board.go_to(3)
    copy.comment("second").rooms.leave()
    copy.play.go_to(5)
    copy.comment("third").close()
    assert (Copy().comments, Copy().transcripts) == ({"first", "second", "third"}, [WIPE_OUT])


def test_what_was_played_cannot_be_changed_but_can_be_annotated():
    copy = two_people().click(WIPE_OUT).open_from_library()
    with pytest.raises(OthelloError, match="was played"):
        copy.board.delete()
    copy.board.go_to(0)
    copy.click("d3c3")
    with pytest.raises(OthelloError, match="was played"):
        copy.board.promote()
    copy.board.delete()
    copy.matchmaker.play_again()
    (game,) = Copy().games
    assert (game.transcript, game.result.winner, lines_of(game) - lines_of(game.line())) == (WIPE_OUT, BLACK, {"d3"})


def test_a_review_of_a_won_variation_leaves_a_loss_a_loss():
    copy = lost_to_level_3().open_from_library()
    copy.board.go_to(0)
    copy.click("d3c3b3d2e1d6d7e3f4").reviewed()
    (entry,) = Copy().people.progress().entries
    assert (entry.game.transcript, entry.loss_a_move, Copy().standing().all_stars) == (WIPE_OUT, None, 0)
    copy.rooms.leave()
    copy.board.show(entry.game.moves)
    copy.reviewed()
    (reviewed,) = Copy().people.progress().entries
    assert (reviewed.game, reviewed.time, bool(reviewed.mistakes)) == (entry.game, entry.time, True)


def test_a_review_of_somebody_elses_file_gives_nobody_a_result():
    copy = Copy(game=game_of(WIPE_OUT, seats=("human", "10"), people=(FIRST, ""), id="0123"))
    copy.reviewed()
    assert Copy().people.progress().entries == []


def test_a_review_tells_the_story_of_the_one_who_played():
    room = lost_to_level_3().reviewed()
    assert (room.color, room.is_own, room.is_plain) == (WHITE, True, True)
    assert {verdict.color for verdict in room.story.stops} == {WHITE}
    room.switch_wording()
    assert not room.is_plain and not Copy().people.reads_plainly()


def test_a_study_of_the_game_in_play_is_a_copy_and_counts_as_help():
    copy = two_people().click("f5d6")
    copy.studies.enter().go_to(1)
    copy.click("f6").rooms.leave()
    assert (copy.shown, lines_of(copy.play.kept.record), copy.play.kept.record.helped) == (
        "f5d6",
        {"", "f5", "f5d6"},
        True,
    )
    copy.studies.enter()
    copy.close()
    assert (Copy(resume=True).shown, "f5f6" in Copy().lines) == ("f5d6", True)


def test_a_game_that_is_only_looked_at_is_not_kept_and_no_computer_adds_to_it(home):
    copy = Copy(clock=1)
    copy.matchmaker.open_game(game_of("f5d6c3", black="Ann", white="Bo"), only_to_look=True)
    copy.board.go_to(1)
    copy.click("d6c3").update(99)
    assert (copy.shown, files_in(home)) == ("f5d6c3", {})
    (game,) = copy.click("d3").games
    assert (game.transcript, game.black, game.seats) == ("f5d6c3d3", "Ann", None)


def test_a_slip_that_is_undone_is_no_part_of_the_game():
    copy = studying().click(THROWN_AWAY[:30] + "b7")
    copy.board.undo()
    (game,) = copy.click(THROWN_AWAY[30:]).games
    assert (game.transcript, game.is_annotated) == (THROWN_AWAY, False)


def test_undo_leaves_a_move_that_has_a_comment_as_a_variation():
    copy = studying().click("f5d6").comment("Why not?")
    copy.board.undo()
    assert (copy.transcripts, copy.comments) == (["f5"], {"Why not?"})
    assert copy.click("f6").transcripts == ["f5f6"]


def test_variations_at_any_depth_are_promoted_and_deleted_and_each_step_is_undone(home):
    copy = studying("f5 d6 {main} c3 d3")
    study, versions = copy.board, [copy.board.document.record]
    for ply, change in ((1, lambda: copy.click("f6")), (2, lambda: copy.click("c4")), (2, study.promote)):
        study.go_to(ply)
        change()
        versions.append(study.document.record)
    assert versions[-1].transcript == "f5f6c4"
    study.show(tuple(squares("f5d6")))
    study.delete()
    assert (study.last_loss, copy.comments) == ("d6 is deleted. That is 3 moves and 1 comment.", set())
    assert next(read_games(*home.glob("deleted/*"))) == versions[-1]
    deleted = study.document.record
    for version in reversed(versions):
        study.undo()
        assert copy.games == [version]
    while study.can_redo:
        study.redo()
    assert copy.games == [deleted]


def test_a_comment_that_is_overwritten_is_offered_back():
    copy = studying("f5 {An old thought}").comment("An old thought, and more")
    copy.board.offer_comment_back(copy.board.node.moves, "An old thought")
    assert not copy.notices.undoables
    copy.comment("").board.offer_comment_back(copy.board.node.moves, "An old thought")
    copy.notices.undo_latest()
    assert copy.comments == {"An old thought"}


def test_a_study_that_another_replaces_is_offered_back():
    copy = studying().click("d3c3")
    copy.studies.turn_game()
    assert copy.shown == "f5f6"
    copy.notices.undo_latest()
    assert copy.shown == "d3c3"


def test_a_position_that_was_set_up_can_be_studied():
    copy = studying()
    position = replace(game_of(""), start=game_of("f5d6").position)
    copy.studies.open_position(position)
    copy.click("c3").board.undo()
    assert (copy.board.position, [game.start for game in copy.games]) == (position.start, [position.start])


def test_a_game_goes_on_from_a_study_with_its_moves_as_given_ones():
    copy = studying("f5 f6 e6")
    copy.matchmaker.new_game(replace(copy.matchmaker.choices.settings, white="random"), start=copy.board.shown_game())
    game = copy.wait().play.kept.record
    assert (copy.board, len(game.moves), game.preset, game.helped) == (copy.play, 4, 3, True)


def test_the_explorer_filters_and_a_visit_leads_back():
    games = [
        game_of("e6f4c3c4d3d6e3", black="Cy", white="Ann Lee", date="2010", recorded_margin=-8),
        game_of("f5d6c3d3c4b5", black="Ann Lee", white="Bo", date="2021", recorded_margin=4),
    ]
    (database := Database(database_path())).add([(identity_of(game), game) for game in games])
    database.close()
    copy = studying("f5 d6 c3 d3 c4")
    study = copy.board
    assert copy.collection.findings(study.variant, study.position).games == 2
    copy.collection.filter = Filter("lee ann", WHITE)
    copy.studies.visit(*copy.collection.findings(study.variant, study.position).game(0))
    assert (copy.board.document.record.transcript, copy.shown) == ("f5d6c3d3c4f4c5", "f5d6c3d3c4")
    copy.rooms.leave()
    copy.courses.guess(study)
    assert "Guess the moves of Ann Lee" in copy.rooms.current.attempt.task
    copy.rooms.leave()
    assert copy.rooms.current is study


def with_a_repertoire():
    copy = Copy()
    copy.people.progress().repertoires.add(WHITE, [parse_game(REPERTOIRE)])
    return copy, copy.people.progress().repertoires


def white_repertoire():
    return Copy().people.progress().repertoires.as_game(WHITE)


def test_removing_from_a_repertoire_says_how_much_goes_and_can_be_undone(home):
    copy, repertoires = with_a_repertoire()
    whole = white_repertoire()
    study = copy.studies.enter()
    copy.click("f5d6")
    study.remove_from_repertoire(game_of("f5").position, parse_square("d6"))
    assert "8 moves, in 2 lines" in study.last_loss and not white_repertoire().moves
    study.undo()
    assert (white_repertoire(), copy.shown) == (whole, "f5d6")
    study.redo()
    kept, _ = Copy().library.deleted()
    assert study.can_undo and not white_repertoire().moves and repertoires.bring_back(kept.name)
    assert white_repertoire() == whole


def test_a_line_goes_into_the_repertoire_with_its_comments():
    copy = studying().click("e6").comment("Turned").click("f4")
    copy.board.add_to_repertoire(WHITE)
    assert (white_repertoire().transcript, white_repertoire().tree().next.comment) == ("f5d6", "Turned")
    copy.board.undo()
    assert (white_repertoire().moves, copy.shown) == ((), "e6f4")


def test_a_review_from_a_move_of_the_game_is_of_the_game_and_not_of_the_last_variation():
    copy = studying("f5 d6 (1... f6 2. e6) 2. c3")
    copy.board.show(tuple(squares("f5f6")))
    assert copy.review().game.transcript == "f5f6e6"
    copy.board.go_to(1)
    assert copy.review().game.transcript == "f5d6c3"


def test_what_is_changed_in_a_shown_repertoire_is_saved_beside_another_copys_lines():
    copy, _ = with_a_repertoire()
    copy.studies.open_repertoire(WHITE)
    Copy().people.progress().repertoires.add(WHITE, [game_of("f5f6")])
    copy.click("f5d6").comment("Always this").click("c5").board.delete()
    assert {"f5f6", "f5d6c3d3c4f4"} < lines_of(white_repertoire()) and "f5d6c5" not in lines_of(white_repertoire())
    assert white_repertoire().tree().find(squares("f5d6")).comment == "Always this"
    copy.board.undo()
    assert "f5d6c5f4" in lines_of(white_repertoire()) and copy.games == []


def test_a_repertoire_that_cannot_be_read_is_left_alone(home, monkeypatch):
    with_a_repertoire()
    path = home / "progress" / "repertoire-white.json"
    before, read_bytes = path.read_bytes(), type(path).read_bytes

    def refuse(self):
        if self == path:
            raise PermissionError(13, "Permission denied")
        return read_bytes(self)

    with monkeypatch.context() as unreadable:
        unreadable.setattr(type(path), "read_bytes", refuse)
        copy = Copy()
        copy.people.progress().repertoires.add(WHITE, [game_of("f5f6")])
    assert "repertoire-white.json cannot be read" in copy.notices.warnings[0] and path.read_bytes() == before
    copy.close()
    assert {"f5f6", "f5d6c5f4"} < lines_of(white_repertoire())


@pytest.mark.parametrize("command", ["undo", "delete"])
def test_a_shown_repertoire_never_loses_what_was_added_behind_it(command):
    copy = Copy()
    copy.studies.open_repertoire(WHITE)
    copy.click("f5d6")
    Copy().people.progress().repertoires.add(WHITE, [parse_game("1. f5 d6 2. c3 {Tiger} d3")])
    getattr(copy.board, command)()
    assert white_repertoire().transcript == "f5d6c3d3"
    assert white_repertoire().tree().find(squares("f5d6c3")).comment == "Tiger"


def test_another_copys_comment_on_the_same_repertoire_move_is_kept():
    copies = [with_a_repertoire()[0], Copy()]
    for copy in copies:
        copy.studies.open_repertoire(WHITE)
    copies[0].click("f5").comment("first")
    copies[1].click("f5").comment("s").comment("second")
    assert white_repertoire().tree().next.comment == "first\nsecond"


def test_a_deletion_that_is_redone_keeps_a_copy_again(home):
    copy = studying("f5 d6")
    copy.board.delete()
    copy.board.undo()
    copy.comment("Written in between").board.redo()
    assert "Written in between" in max(home.glob("deleted/*")).read_text()


def test_a_comment_whose_move_has_gone_stays_on_offer():
    copy = studying().click("f5 d6").comment("Mine").comment("")
    copy.board.offer_comment_back(copy.board.node.moves, "Mine")
    copy.board.undo()
    with pytest.raises(OthelloError, match="no longer there"):
        copy.notices.undo_latest()
    copy.board.redo()
    copy.notices.undo_latest()
    assert (copy.comments, copy.notices.undoables) == ({"Mine"}, [])


def test_a_deletion_is_told_even_while_another_note_is_showing():
    copy = studying().click("f5d6")
    copy.studies.start_afresh()
    assert copy.notices.undoables and not copy.click("e6").notices.undoables
    copy.notices.warn("The disk is slow.")
    copy.board.delete()
    assert "e6 is deleted" in copy.notices.remarks[-1]
