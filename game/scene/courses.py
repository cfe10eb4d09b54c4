"""Puts lessons and puzzles together into series for the exercise screen."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from game.app.application import Application
from game.opponents.roster import LEVELS
from game.people.rating import FIRST_RATING
from game.practice.lessons import COURSES, Lesson, StepAttempt, lessons
from game.practice.puzzles import Puzzle
from game.practice.solving import PuzzleAttempt
from game.scene.navigation import Routes
from game.scene.screens.exercise import Series
from game.scene.ui.cards import Note
from game.scene.ui.widgets import Action, Button


def lesson_series(lesson: Lesson, app: Application, routes: Routes, is_aside: bool) -> Series:
    """A lesson that `is_aside` from another screen leads back there, and any other to the next or to a game."""

    def finish() -> None:
        app.progress.mark_done(lesson.key)

    steps = [partial(StepAttempt, step, finish if step is lesson.steps[-1] else bool) for step in lesson.steps]
    course = [at for at in lessons() if at.course == lesson.course]
    if is_aside:
        return Series(lesson.title, steps)
    if lesson is not course[-1]:
        following = partial(routes.lesson, course[course.index(lesson) + 1], True)
        return Series(lesson.title, steps, Button("next-lesson", "Next lesson", following, style="primary"))
    standing = app.people.standing()
    level = standing.suggestion.level if standing else "1"
    play = Button("play-now", f"Play {LEVELS[level].name}", partial(routes.new_game, level), style="primary")
    return Series(
        lesson.title, steps, play, Note("ending", f"{COURSES[lesson.course]}: done", "Now try it all in a game.")
    )


def puzzle_series(title: str, puzzles: Sequence[Puzzle], app: Application, plain: bool, more: Action | None) -> Series:
    practice, before = app.progress.practice, None

    def begin(puzzle: Puzzle) -> PuzzleAttempt:
        nonlocal before
        before = practice.rating
        return PuzzleAttempt(puzzle, app.runner, plain, app.progress.add_try)

    def rating() -> str:
        """Only once this puzzle has moved it."""
        now = practice.rating
        return f"Your puzzle rating is now {now} ({now - (before or FIRST_RATING):+})." if now and now != before else ""

    attempts = [partial(begin, puzzle) for puzzle in puzzles]
    return Series(title, attempts, more and Button("more", "More puzzles", more, style="primary"), remark=rating)
