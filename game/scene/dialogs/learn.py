"""The way in to lessons, puzzles and progress."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from game.coach.learn.lessons import LESSONS
from game.coach.learn.puzzles import Puzzle, shipped_puzzles
from game.scene.navigation import Dialog, Navigator, Routes
from game.scene.screens.exercise import ExerciseScreen
from game.scene.ui.frame import Frame
from game.scene.ui.rect import Rect, Stack
from game.scene.ui.theme import BUTTON_RADIUS, PAD, ROW, SMALL, blend
from game.scene.ui.widgets import Button, Hotspot, Ui
from game.storage.progress import Progress

_GRADE_LABELS = {"easy": "Easy", "medium": "Medium", "hard": "Hard", "expert": "Expert"}


class LearnDialog(Dialog):
    title = "Learn"
    width = 720
    height = 516

    def __init__(self, progress: Progress, navigator: Navigator, routes: Routes, frame: Frame) -> None:
        self._progress, self._navigator, self._routes, self._frame = progress, navigator, routes, frame
        self._loaded = progress.load_games()

    def update(self) -> bool:
        was_loaded, self._loaded = self._loaded, self._progress.load_games()
        return self._loaded != was_loaded

    def draw(self, ui: Ui, stack: Stack) -> None:
        left, right = (Stack(column) for column in stack.rest.columns(2, 26))
        ui.caption(left, "Lessons")
        for index, lesson in enumerate(LESSONS):
            button = Button(lesson.key, f"{index + 1}. {lesson.title}", partial(self._routes.lesson, index))
            _draw_entry(ui, left.row(ROW + 2), button, "", self._progress.is_done(lesson.key))
        ui.caption(right, "Endgame puzzles")
        for grade, puzzles in shipped_puzzles().items():
            self._draw_puzzles(ui, right.row(ROW + 2), grade, _GRADE_LABELS[grade], puzzles)
        right.row(15)
        ui.caption(right, "From your own games")
        self._draw_puzzles(
            ui, right.row(ROW + 2), "mistakes", "Your mistakes", self._progress.mistakes if self._loaded else None
        )
        _draw_entry(ui, right.row(ROW + 2), Button("progress", "Your progress", self._routes.progress), "", False)
        ui.paragraph(right, "Your worst moves come back here once a game is reviewed.", SMALL, ui.theme.quiet)

    def _draw_puzzles(self, ui: Ui, rect: Rect, name: str, title: str, puzzles: Sequence[Puzzle] | None) -> None:
        """None while they are being read."""
        solved = [self._progress.is_done(puzzle.key) for puzzle in puzzles or ()]

        def start() -> None:
            first = solved.index(False) if False in solved else 0
            self._navigator.show(
                ExerciseScreen(self._progress, self._navigator, self._frame, title, puzzles or (), first)
            )

        tally = "…" if puzzles is None else f"{sum(solved):,} of {len(solved):,}" if puzzles else "none yet"
        button = Button(f"puzzles:{name}", title, start if puzzles else None)
        _draw_entry(ui, rect, button, tally, bool(solved) and all(solved))


def _draw_entry(ui: Ui, rect: Rect, button: Button, tally: str, done: bool) -> None:
    theme, text, action = ui.theme, button.text, button.action
    hovered = ui.hotspot(Hotspot(button.id, rect, action)) and action is not None
    ui.canvas.box(rect, blend(theme.control, theme.text, 0.13) if hovered else theme.control, BUTTON_RADIUS)
    spot, rest = rect.inset(PAD, 0).cut_right(16)
    ui.label(rest, text, color=theme.text if action else theme.quiet)
    ui.label(rest, tally, SMALL, theme.quiet, "right")
    ui.icon("check" if done else "forward", spot.centre_x, spot.centre_y, theme.good if done else theme.disabled)
