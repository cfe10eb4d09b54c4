import json
from dataclasses import replace
from html.parser import HTMLParser
from pathlib import Path
from threading import Event

import pytest

from game.coach.learn.lessons import LESSONS
from game.coach.learn.puzzles import GRADES, shipped_puzzles
from game.coach.live.live_analysis import hint_job
from game.coach.review.page import review_page
from game.coach.review.reviewer import Reviewer
from game.coach.review.verdicts import Grade, judge_game
from game.engine.analysis import EVERY_MOVE
from game.engine.limit import Limit
from game.jobs.handle import JobHandle
from game.jobs.runner import InlineRunner
from game.rules.variant import DUO, standard
from game.storage.progress import Progress
from game.tile import WHITE, parse_square
from tests.helpers import THROWN_AWAY, WIPE_OUT, engine_for, game_of, random_game, run, squares

SAVES = Path(__file__).parent.with_name("saves")


def reviewed(game, on_done=lambda *_: None):
    reviewer = Reviewer(InlineRunner(), game, on_done)
    reviewer.poll()
    return reviewer


def test_review_of_a_game_that_was_thrown_away_at_the_end():
    review = json.loads(run("review", THROWN_AWAY, "--json").stdout)
    moves = review["moves"]
    assert "".join(move["move"] for move in moves) == THROWN_AWAY
    assert all(move["exact"] for move in moves[-18:]) and not moves[20]["exact"]
    assert all(
        move["loss"] >= 0 and bool(move["reason"]) == (move["grade"][0] in "im" or move["grade"] == "blunder")
        for move in moves
    )
    assert review["deciding_move"] == 53
    assert [moves[52][name] for name in ("move", "best", "loss", "reason_kind")] == ["h7", "g2", 12, "missed win"]
    assert moves[17]["reason_kind"] == "x-square"
    # Exact losses account for the whole change from the first exact value to the result.
    swing = sum(move["loss"] * (1 if move["color"] == "white" else -1) for move in moves[-17:])
    assert moves[-18]["black_lead"] + swing == 30 - 34


def test_preset_moves_are_not_graded_and_other_boards_are_reviewed():
    game = replace(random_game(DUO, 0, empties=126), preset=4)
    verdicts = list(judge_game(engine_for(DUO), game, Event()))
    assert [verdict.grade is Grade.PRESET for verdict in verdicts] == [True] * 4 + [False] * 6
    assert not any(verdict.loss or verdict.reason for verdict in verdicts[:4])


def test_duos_early_loss_by_one_is_a_blunder_and_never_the_hint():
    reviewer = reviewed(game_of("c2j8e4h10", DUO))
    verdict, puzzle = reviewer.review.verdicts[2], reviewer.puzzles[2]
    assert (verdict.grade, verdict.reason.kind) == (Grade.BLUNDER, "early end")
    assert reviewer.review.deciding_move is verdict
    losing = squares("e4d5e5", 12)
    assert verdict.best.move not in losing and not any(map(puzzle.accepts, losing))
    hint = JobHandle(InlineRunner(), hint_job(DUO, verdict.position))
    hint.poll()
    assert hint.result.best.move not in losing


def test_the_page_keeps_names_as_text_and_fetches_nothing():
    name = '<script src="x">&amp;"'
    review = reviewed(game_of(WIPE_OUT, black=name, event=name)).review
    tags, texts, parser = [], [], HTMLParser()
    parser.handle_starttag, parser.handle_data = lambda tag, fields: tags.append((tag, dict(fields))), texts.append
    parser.feed(review_page(review))
    assert not [tag for tag, fields in tags if tag == "script" or "src" in fields or fields.get("href", "#")[0] != "#"]
    assert f"{name} against White" in texts
    assert sum(tag == "article" for tag, _ in tags) == sum(bool(verdict.reason) for verdict in review.verdicts) > 0


def test_hint_and_review_in_the_console():
    typed = f"review\n{WIPE_OUT[:-2]}\nhint\nc5\nhint\nreview\n"
    said = run("console", "--white", "human", typed=typed).stdout
    for text in ("no move to review", "Hint: c5", "A hint needs", "end the game by taking every white disc"):
        assert text in said


def test_every_puzzle_has_exactly_one_winning_move():
    puzzles = [puzzle for grade in GRADES for puzzle in shipped_puzzles()[grade]]
    assert len({puzzle.key for puzzle in puzzles}) >= 100
    for puzzle in puzzles:
        analysis = engine_for(standard()).analyse(puzzle.position, width=EVERY_MOVE)
        assert analysis.exact and {line.move: line.value for line in analysis.lines} == puzzle.values
        winners = [line.move for line in analysis.lines if line.value > 0]
        assert winners == [move for move in puzzle.values if puzzle.accepts(move)] == [puzzle.line[0]]


def test_the_miner_finds_puzzles():
    lines = run("puzzles", "--count", 2, "--seed", 2).stdout.splitlines()
    assert [line.partition("%")[0].count(":+") for line in lines] == [1, 1]


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.key)
def test_the_engine_agrees_with_each_lesson(lesson):
    for step in lesson.steps:
        moves = step.position.find_selectable_tiles()
        analysis = engine_for(standard()).analyse(step.position, Limit(depth=10), also=step.line)
        assert step.accepts(step.line[0])
        assert analysis.line_for(step.line[0]).value >= analysis.best.value - 2
        wrong = [step.comment(move) for move in moves if not step.accepts(move)]
        assert step.praise not in wrong and (wrong or step is LESSONS[0].steps[0])


def test_a_second_try_accepts_what_is_about_as_good_and_does_not_give_the_answer_away():
    reviewer = reviewed(game_of(WIPE_OUT))
    puzzle = reviewer.puzzles[7]
    assert not puzzle.accepts(puzzle.played) and puzzle.accepts(puzzle.line[0])
    assert puzzle.answer[:2] not in puzzle.comment(puzzle.played)
    best, other = puzzle.line[0], next(move for move in puzzle.values if move not in (puzzle.line[0], puzzle.played))
    assert replace(puzzle, values={best: 5, other: 3.5}).accepts(other)
    assert not replace(puzzle, values={best: 5, other: 2}).accepts(other)
    assert not replace(puzzle, values={best: 2, other: 0}, exact=True).accepts(other)


def test_progress_is_kept_with_the_players_own_mistakes(home):
    game, progress = game_of(WIPE_OUT, seats=("3", "human")), Progress(pytest.fail)
    progress.add_game(game)
    progress.mark_done("lesson-corners")
    reviewer = reviewed(game, progress.add_review)
    later = Progress(pytest.fail)
    assert later.is_done("lesson-corners") and not later.is_done("lesson-parity")
    (entry,) = later.entries
    assert entry.loss_a_move == reviewer.review.summary(WHITE).loss_a_move > 5
    assert later.mistakes == [reviewer.puzzles[verdict.ply] for verdict in reviewer.review.worst([WHITE])]


def test_progress_of_version_1_opens(home):
    (home / "progress").mkdir(parents=True)
    (home / "progress" / "game-1.json").write_bytes((SAVES / "progress_1.json").read_bytes())
    (entry,) = Progress(pytest.fail).entries
    assert (entry.game.transcript, entry.mistakes[0].played) == (WIPE_OUT, parse_square("f5"))


def test_damaged_or_newer_progress_is_never_overwritten(home):
    (folder := home / "progress").mkdir(parents=True)
    newer = '{"format": "othello3d-progress", "version": 2}'
    (folder / "lesson-edges.json").write_text(newer)
    (folder / "game-1.json").write_text("{")
    warnings = []
    progress = Progress(warnings.append)
    progress.mark_done("lesson-edges")
    assert progress.entries == [] and len(warnings) == 2
    assert sorted(path.read_text() for path in folder.iterdir()) == ["{", newer]
