"""The way in to lessons, puzzles and progress."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from game.coach.learn.lessons import LESSONS
from game.coach.learn.puzzles import Puzzle, shipped_puzzles
from game.scene.dialogs.progress import ProgressDialog
from game.scene.screens.exercise import ExerciseScreen, open_lesson
from game.scene.stage import Dialog
from game.scene.ui.rect import Rect, Stack
from game.scene.ui.theme import BUTTON_RADIUS, PAD, ROW, SMALL, blend
from game.scene.ui.widgets import Action, Hotspot, Ui


class LearnDialog(Dialog):
    title = "Learn"
    width = 720
    height = 516

    def draw(self, ui: Ui, stack: Stack) -> None:
        stage = self.stage
        left, right = (Stack(column) for column in stack.rest.columns(2, 26))
        ui.caption(left, "Lessons")
        for index, lesson in enumerate(LESSONS):
            done, start = stage.progress.is_done(lesson.key), partial(open_lesson, stage, index)
            _draw_entry(ui, left.row(ROW + 2), f"{index + 1}. {lesson.title}", "", done, start)
        ui.caption(right, "Endgame puzzles")
        for grade, puzzles in shipped_puzzles().items():
            self._draw_puzzles(ui, right.row(ROW + 2), grade, puzzles)
        right.row(15)
        ui.caption(right, "From your own games")
        self._draw_puzzles(ui, right.row(ROW + 2), "Your mistakes", stage.progress.mistakes)
        progress = partial(stage.open, ProgressDialog(stage))
        _draw_entry(ui, right.row(ROW + 2), "Your progress", "", False, progress)
        ui.paragraph(right, "Your worst moves come back here once a game is reviewed.", SMALL, ui.theme.quiet)

    def _draw_puzzles(self, ui: Ui, rect: Rect, title: str, puzzles: Sequence[Puzzle]) -> None:
        solved = [self.stage.progress.is_done(puzzle.key) for puzzle in puzzles]
        first = solved.index(False) if False in solved else 0

        def start() -> None:
            self.stage.show(ExerciseScreen(self.stage, title, puzzles, first))

        tally = f"{sum(solved)} of {len(solved)}" if puzzles else "none yet"
        _draw_entry(ui, rect, title, tally, bool(solved) and all(solved), start if puzzles else None)


def _draw_entry(ui: Ui, rect: Rect, text: str, tally: str, done: bool, action: Action | None) -> None:
    theme = ui.theme
    hovered = ui.hotspot(Hotspot(text, rect, action)) and action is not None
    ui.canvas.box(rect, blend(theme.control, theme.text, 0.13 * hovered), BUTTON_RADIUS)
    spot, rest = rect.inset(PAD, 0).cut_right(16)
    ui.label(rest, text, color=theme.text if action else theme.quiet)
    ui.label(rest, tally, SMALL, theme.quiet, "right")
    ui.icon("check" if done else "forward", spot.centre_x, spot.centre_y, theme.good if done else theme.disabled)
