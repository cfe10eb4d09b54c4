import json
import re
import shutil
import time
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path
from threading import Event

import pytest

from game.coach.live.hints import HintJob
from game.coach.reasons.catalogue import idea_of
from game.coach.reasons.wording import Voice, fault_text
from game.coach.review.kept_reviews import keep_review, kept_review
from game.coach.review.reviewer import Reviewer
from game.coach.review.story import key_moments, story_of, what_went_well
from game.coach.review.verdicts import Grade, Review
from game.coach.review.whole_game import judge_game
from game.engine.analysis import Line
from game.engine.engine import Engine
from game.engine.limit import Limit
from game.gameplay.picture import Shape
from game.jobs.handle import JobHandle
from game.jobs.runner import InlineRunner
from game.practice.lessons import StepAttempt, lessons, next_lesson
from game.practice.puzzles import Puzzle, daily_puzzle, parse_puzzle, shipped_puzzles
from game.practice.solving import PuzzleAttempt
from game.records.record import Record
from game.rules.variant import DUO, standard
from game.tile import BLACK, PASS, WHITE, parse_square, square_name
from tests.app.copy import Copy, progress
from tests.helpers import (
    BEGINNERS_GAME,
    DUO_WIN_IN_ONE,
    THROWN_AWAY,
    WIPE_OUT,
    engine_for,
    game_of,
    random_game,
    run,
    squares,
)

WILD_OPENING = "f5d6c4b3c7g5e6f3g4d7b4b8a2f6g7e7h5c3f7h4b2f4f2g6b7c6c5f1e3a4d3f8e2b6a7"
SAVES = Path(__file__).parent.with_name("saves")


def reviewed(game, on_done=lambda *_: None):
    reviewer = Reviewer(InlineRunner(), Review(game), on_done)
    reviewer.poll()
    return reviewer


def tried(puzzle, *moves, record=None):
    scores = []
    attempt = PuzzleAttempt(puzzle, InlineRunner(), False, record or (lambda _, score: scores.append(score)))
    for move in moves:
        attempt.retry()
        attempt.help() if move == "help" else attempt.play(move)
        attempt.poll()
    return attempt, scores


def own_moves(puzzle):
    return [move for move in puzzle.line[::2] if move != PASS]


def test_review_of_a_game_that_was_thrown_away_at_the_end():
    review = json.loads(run("review", THROWN_AWAY, "--json").stdout)
    moves = review["moves"]
    assert "".join(move["move"] for move in moves) == THROWN_AWAY
    assert all(move["exact"] for move in moves[-18:]) and not moves[20]["exact"]
    assert all(
        move["loss"] >= 0 and bool(move["reason"]) == (move["grade"][0] in "im" or move["grade"] == "blunder")
        for move in moves
    )
    assert review["deciding_move"] == 53 and 53 in review["black"]["key_moments"]
    assert [moves[52][name] for name in ("move", "best", "loss", "reason_kind")] == ["h7", "g2", 12, "missed win"]
    assert moves[17]["reason_kind"] == "x-square"
    # Exact losses account for the whole change from the first exact value to the result.
    swing = sum(move["loss"] * (1 if move["color"] == "white" else -1) for move in moves[-17:])
    assert moves[-18]["black_lead"] + swing == 30 - 34


@pytest.mark.slow
def test_a_wild_game_gets_less_depth_once_it_has_proved_costly():
    depths = []

    class NotingDepths(Engine):
        def analyse(self, position, limit, **options):
            depths.append(limit.depth)
            return super().analyse(position, limit, **options)

    assert len(list(judge_game(NotingDepths(), game_of(WILD_OPENING), Event(), threads=1))) == 35
    assert set(depths[:12]) == {16} and depths[-1] == 12


@pytest.mark.parametrize("moves", [THROWN_AWAY[:30], pytest.param(WILD_OPENING, marks=pytest.mark.slow)])
def test_a_review_is_the_same_on_any_number_of_cores(moves):
    engine = engine_for(standard())
    alone, shared = (list(judge_game(engine, game_of(moves), Event(), threads)) for threads in (1, 3))
    assert shared == alone and len(alone) == len(moves) // 2


def test_a_review_that_fails_on_one_thread_ends_on_all():
    class Failing(Engine):
        def analyse(self, position, limit, **options):
            raise MemoryError

    with pytest.raises(MemoryError):
        list(judge_game(Failing(), game_of(THROWN_AWAY), Event(), threads=3))


def test_preset_moves_are_not_graded_and_other_boards_are_reviewed():
    game = replace(random_game(DUO, 0, empties=126), preset=4)
    verdicts = list(judge_game(engine_for(DUO), game, Event()))
    assert [verdict.grade is Grade.PRESET for verdict in verdicts] == [True] * 4 + [False] * 6
    assert not any(verdict.loss or verdict.reason for verdict in verdicts[:4])


def test_missing_duos_early_win_is_a_fault_that_names_it():
    review = reviewed(game_of(DUO_WIN_IN_ONE + "h10", DUO)).review
    verdict = review.verdicts[-1]
    assert (verdict.grade, idea_of(verdict.reason).kind) == (Grade.INACCURACY, "early end")
    assert verdict.explanation(Voice()) == "h10 misses an early win. h11 ends the game while Black is ahead."
    keep_review(Copy().store, review)
    assert kept_review(review.game) == review
    states = [tried(Puzzle.of(DUO, verdict), move)[0].state for move in squares("h11h10i11", 12)]
    assert states == ["done", "wrong", "wrong"]


def test_duos_early_loss_by_one_is_a_blunder_and_never_the_hint():
    reviewer = reviewed(game_of("c2j8e4h10", DUO))
    verdict = reviewer.review.verdicts[2]
    assert (verdict.grade, idea_of(verdict.reason).kind) == (Grade.BLUNDER, "early end")
    assert reviewer.review.deciding_move is verdict
    losing = squares("e4d5e5", 12)
    assert verdict.best.move not in losing
    assert [tried(Puzzle.of(DUO, verdict), move)[0].state for move in losing] == ["wrong"] * 3
    hint = JobHandle(InlineRunner(), HintJob(DUO, verdict.position))
    hint.poll()
    assert hint.result.best not in losing


def test_hint_and_review_in_the_console():
    typed = f"review\n{WIPE_OUT[:-2]}\nhint\nc5\nhint\nreview\n"
    said = run("console", "--white", "human", typed=typed).stdout
    for text in (
        "no move to review",
        "Hint: Try c5",
        "A hint needs",
        "end the game by taking every one of White's discs",
    ):
        assert text in said


@pytest.mark.slow
def test_a_beginners_story_is_short_plain_and_about_what_can_be_seen():
    review = reviewed(game_of(BEGINNERS_GAME)).review
    story = story_of(review, BLACK, plain=True)
    to_a_child = Voice(plain=True, is_you=True, pointer="star")
    lesson = next_lesson(story.terms, True, lambda key: False)
    assert sum(bool(verdict.reason) for verdict in review.verdicts if verdict.color is BLACK) > 12
    assert len(key_moments(review, BLACK, plain=True)) == 3 and len(story.moments) == 4
    assert {verdict.color for verdict in story.stops} == {BLACK}
    assert story.good_move.grade is Grade.BEST and lesson.course == "first"
    assert any(
        "diagonally next to the empty corner" in moment.explanation(Voice(plain=True)) for moment in story.moments
    )
    for text in (at.explanation(to_a_child) for at in review.verdicts if at.color is BLACK):
        assert len(set(re.findall(r"\b[a-h][1-8]\b", text))) <= 2 and "Black" not in text, text
    corner = next(at for at in review.verdicts if at.number == 33).explanation(to_a_child)
    assert "The starred move is better. It takes a corner." in corner
    assert what_went_well(review, BLACK, is_own=True)[0] == "You took 1 corner."
    assert what_went_well(review, WHITE, is_own=False)[:2] == ["White won, 45 to 19!", "White took 3 corners."]
    assert story.stops[0] is story.good_move and story.idea in story.moments
    for mistake in (at for at in review.verdicts if at.reason):
        assert "starred" not in fault_text(mistake.reason, to_a_child).lower()
        assert Shape.STAR not in [mark.shape for mark in mistake.marks_without_the_answer]
    assert next_lesson(story.terms, True, lesson.key.__eq__) != lesson


def test_a_review_is_kept_and_one_that_does_not_fit_is_worked_out_again(home):
    review = reviewed(game_of("c2j8e4h10", DUO)).review
    keep_review(Copy().store, review)
    assert kept_review(review.game) == review and not kept_review(game_of("c2j8e4", DUO)).verdicts
    (path,) = (home / "reviews").iterdir()
    text = path.read_text()
    for damaged in (
        text[:-9],
        text.replace('"allows_early_end"', '"other"'),
        text.replace('"allows_early_end",[null,null,null,null,0', '"allows_early_end",[null,null,null,null,-1'),
        text.replace('"allows_early_end",[null', '"allows_early_end",[9999999999999'),
        text.replace('"allows_early_end"', '"flips_open_reply"'),  # which names a reply that is not there
        text.replace('"version":"', '"version":"0'),
        "[]",
    ):
        path.write_text(damaged)
        assert damaged != text and not kept_review(review.game).verdicts


def check_puzzle(puzzle):
    engine = engine_for(standard())
    best, second = engine.analyse(puzzle.position, None if puzzle.exact else Limit(depth=16), width=2).lines
    assert best.move == puzzle.line[0] != puzzle.lure
    assert best.value > 0 >= second.value if puzzle.exact else best.value - second.value > 2


def test_the_puzzles_are_many_varied_and_sound():
    puzzles = shipped_puzzles()
    assert len({puzzle.key for puzzle in puzzles}) == len(puzzles) >= 1000
    assert sum(puzzle.position.empty.bit_count() > 20 for puzzle in puzzles) > 400
    assert {"Stoner trap", "swindle", "wedge", "quiet move", "tempo"} < {theme for at in puzzles for theme in at.themes}
    assert len({daily_puzzle(date(2027, 1, 1) + timedelta(days), 1000).key for days in range(300)}) == 300
    for puzzle in [daily_puzzle(date(2027, 1, 1), 600), *progress().schedule.next_puzzles("", 600)]:
        assert puzzle.rating < 900 and not {"corner that can wait", "corner sacrifice"} & set(puzzle.themes)
    for puzzle in puzzles:
        assert Record(standard(), puzzle.position, puzzle.line).position and 400 <= puzzle.rating <= 2800
    for puzzle in puzzles[::25]:
        check_puzzle(puzzle)


@pytest.mark.slow
def test_every_puzzle_is_sound():
    for puzzle in shipped_puzzles():
        check_puzzle(puzzle)


@pytest.mark.slow
def test_the_miners_find_puzzles():
    lines = run("puzzles", "--count", 2, "--seed", 2).stdout.splitlines()
    assert [line.partition("%")[0].count(":+") for line in lines] == [1, 1]
    check_puzzle(puzzle := parse_puzzle(run("puzzles", "--count", 1, "--theme", "Edge").stdout.strip()))
    assert "edge" in puzzle.themes


def test_a_puzzle_is_played_out_refuted_and_explained():
    puzzle = next(at for at in shipped_puzzles() if at.exact and at.position.empty.bit_count() == 7)
    moves = own_moves(puzzle)
    attempt, scores = tried(puzzle, moves[0])
    assert (attempt.state, scores, attempt.replay.moves[:2]) == ("onward", [], puzzle.line[:2])
    attempt, scores = tried(puzzle, *moves)
    assert (attempt.state, scores) == ("done", [1]) and attempt.position.is_over()
    assert "wins" in attempt.feedback.text and square_name(moves[0]) in attempt.feedback.text
    attempt, scores = tried(puzzle, puzzle.lure)
    end = Record(standard(), puzzle.position, attempt.replay.moves)
    assert (attempt.state, scores) == ("wrong", [0]) and end.result.winner is not puzzle.position.turn
    assert [tried(puzzle, *aid, *moves)[1] for aid in (["help"], ["help", "help"], [puzzle.lure])] == [[0.5], [0], [0]]


def test_a_guess_is_no_solve_and_a_miss_comes_back_at_growing_intervals(home, monkeypatch):
    puzzle, now = shipped_puzzles()[40], time.time()

    def solve(seconds_later, *first):
        monkeypatch.setattr(time, "time", lambda: now + seconds_later)
        schedule = progress().schedule
        tried(puzzle, *first, *own_moves(puzzle), record=schedule.add_try)
        return schedule.is_done(puzzle.key), (due := schedule.due_at(puzzle.key)) and round(due - time.time())

    day = 86_400
    assert [solve(0, puzzle.lure), solve(10)] == [(False, 600), (False, 590)]
    rating = progress().puzzle_rating
    monkeypatch.setattr(time, "time", lambda: now + 700)
    assert rating < 600 and progress().schedule.next_puzzles("", 2500)[0] == puzzle
    waits = [solve(at) for at in (700, 2 * day, 6 * day, 14 * day, 40 * day)]
    assert waits == [(True, day), (True, 3 * day), (True, 7 * day), (True, 21 * day), (True, None)]
    assert progress().puzzle_rating == rating


def test_the_puzzles_of_version_1_stay_solved(home):
    (home / "progress").mkdir(parents=True)
    shutil.copy(SAVES / "progress_1_puzzle.json", home / "progress" / "puzzle-a2d98196f7fdc45f.json")
    assert progress().puzzles_solved == 1


@pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.key)
def test_the_engine_agrees_with_each_lesson(lesson):
    for step in lesson.steps:
        analysis = engine_for(standard()).analyse(step.position, Limit(depth=10), also=step.moves[:1])
        is_sound = analysis.line_for(step.moves[0]).value >= analysis.best.value - 2
        assert is_sound != step.is_warning or lesson.key == "lesson-passing"
        for move in step.position.find_selectable_tiles():
            (attempt := StepAttempt(step, bool)).play(move)
            assert attempt.feedback.text and (attempt.replay is None) == (step.is_warning and not step.accepts(move))
            assert not attempt.replay or Record(standard(), step.position, attempt.replay.moves).position
            assert (attempt.feedback.text == step.praise) == step.accepts(move) >= (move == step.moves[0])


def test_a_second_try_accepts_what_is_about_as_good():
    verdict = reviewed(game_of(WIPE_OUT)).review.verdicts[7]
    puzzle = Puzzle.of(standard(), verdict)
    assert [tried(puzzle, line.move)[0].state for line in (verdict.played, verdict.best)] == ["wrong", "done"]
    other = replace(verdict, played=Line((0,), 3.5), best=Line((1,), 5))
    assert puzzle.accepts(other) and not puzzle.accepts(replace(other, played=Line((0,), 2)))
    assert not puzzle.accepts(replace(other, played=Line((0,), 0), best=Line((1,), 2), exact=True))


def test_progress_is_kept_with_the_players_own_mistakes(home):
    progress().add_game(game := game_of(WIPE_OUT, seats=("3", "human")))
    reviewer = reviewed(game, progress().add_review)
    later = progress()
    (entry,) = later.entries
    assert entry.loss_a_move == reviewer.review.summary(WHITE).loss_a_move > 5
    assert later.mistakes == [Puzzle.of(game.variant, verdict) for verdict in key_moments(reviewer.review, WHITE)]


def test_progress_of_version_1_opens(home):
    (home / "progress").mkdir(parents=True)
    (home / "progress" / "game-1.json").write_bytes((SAVES / "progress_1.json").read_bytes())
    (entry,) = progress().entries
    assert (entry.game.transcript, entry.mistakes[0].played) == (WIPE_OUT, parse_square("f5"))


def test_damaged_or_newer_progress_is_never_overwritten(home):
    (folder := home / "progress").mkdir(parents=True)
    newer = '{"format": "othello3d-progress", "version": 3}'
    (folder / "lesson-edges.json").write_text(newer)
    (folder / "game-1.json").write_text("{")
    copy = Copy()
    copy.people.progress().schedule.mark_done("lesson-edges")
    assert copy.people.progress().entries == []
    assert all(any(cause in text for text in copy.notices.warnings) for cause in ("damaged", "newer release"))
    assert sorted(path.read_text() for path in folder.iterdir()) == ["{", newer]
