"""The review: a graph, a grade for every move, and the reason for each mistake drawn on the board."""

from __future__ import annotations

from functools import partial

from game.app.application import Application
from game.app.live_coach import LiveCoach
from game.coach.jobs import problem_of
from game.coach.learn.exercise import Exercise
from game.coach.review.report import GRADE_PLURALS, lead_text, loss_text
from game.coach.review.reviewer import Reviewer
from game.coach.review.verdicts import FAULTS, Verdict
from game.gameplay.picture import Picture
from game.records.record import Record
from game.scene.board.line_playback import LinePlayback
from game.scene.navigation import Navigator, Routes, Screen
from game.scene.panels.charts import draw_lead_graph
from game.scene.panels.move_list import MoveList, stepping_keys
from game.scene.panels.sides import sides_of
from game.scene.screens.exercise import ExerciseScreen
from game.scene.ui.cards import BAR_HEIGHT, Note, button_row, draw_counts, draw_note, draw_status
from game.scene.ui.frame import Frame
from game.scene.ui.layout import Layout
from game.scene.ui.rect import Rect, Stack
from game.scene.ui.theme import PAD, SMALL
from game.scene.ui.widgets import Action, Button, Hotspot, Keys, Ui
from game.storage.profiles import people_of
from game.support.errors import IllegalMoveError
from game.tile import Color, last_placed, square_name

_CARD_HEIGHT = 226  # the summary and a reason take turns in one place, so the move list stands still
_LINE_PLIES = 8  # an estimate's line is not worth watching further


class ReviewScreen(Screen):
    def __init__(
        self, reviewer: Reviewer, app: Application, coach: LiveCoach, navigator: Navigator, routes: Routes, frame: Frame
    ) -> None:
        self._reviewer, self._app, self._coach = reviewer, app, coach
        self._navigator, self._routes, self._frame = navigator, routes, frame
        self._game = reviewer.review.game
        self._nodes = self._game.tree().main_line()
        self._ply = min(app.controller.snapshot().ply, len(self._game.moves))
        self._summary_first = True  # until the player steps to a move
        self._line: LinePlayback | None = None
        self._move_list = MoveList(self._go_to, lambda moves: self._go_to(len(moves)))

    @property
    def _verdict(self) -> Verdict | None:
        return None if self._summary_first else self._reviewer.review.verdict_at(self._ply - 1)

    def update(self, elapsed: float, covered: bool) -> bool:
        return self._reviewer.poll()

    def leave(self) -> None:
        self._reviewer.handle.cancel()

    def game(self) -> Record:
        return self._game.line(self._game.moves[: self._ply])

    def picture(self) -> Picture:
        if self._line:
            return self._line.picture()
        last_move = last_placed(self._game.moves[: self._ply])
        return Picture(self._game.positions[self._ply], last_move, marks=self._verdict.marks if self._verdict else ())

    def click(self, square: int) -> None:
        raise IllegalMoveError("This is the review. Explore lets you try moves from here.")

    def _go_to(self, ply: int) -> None:
        self._ply, self._line, self._summary_first = ply, None, False

    def _to_fault(self, step: int) -> Action | None:
        """Going on from the summary at the end of the game leads to the first one."""
        ply = 0 if self._summary_first and step > 0 and self._ply == len(self._game.moves) else self._ply
        faults = [verdict.ply + 1 for verdict in self._reviewer.review.verdicts[::step] if verdict.reason]
        return next((partial(self._go_to, at) for at in faults if (at - ply) * step > 0), None)

    def _show_line(self, verdict: Verdict) -> None:
        moves = verdict.best.moves if verdict.exact else verdict.best.moves[:_LINE_PLIES]
        self._line = None if self._line else LinePlayback(verdict.position, moves, self._frame)

    def _explore(self) -> None:
        """After a mistake, the position to study is the one before it."""
        self._app.controller.go_to(self._ply - 1 if self._verdict and self._verdict.reason else self._ply)
        self._coach.show_analysis(True)
        self._navigator.go_home()

    def _exercises(self) -> list[Exercise]:
        review, puzzles = self._reviewer.review, self._reviewer.puzzles
        worst = review.worst(list(people_of(self._game) or Color)) if puzzles else []
        return [puzzles[verdict.ply] for verdict in worst]

    def _try_again(self) -> None:
        self._navigator.show(
            ExerciseScreen(self._app.progress, self._navigator, self._frame, "Try again", self._exercises())
        )

    def keys(self) -> Keys:
        steps = stepping_keys(self._ply, len(self._game.moves), self._go_to, arrows=True)
        return {**steps, "arrow_up": self._to_fault(-1), "arrow_down": self._to_fault(1), "a": self._explore}

    def draw(self, ui: Ui, layout: Layout) -> None:
        game, review = self._game, self._reviewer.review
        draw_counts(ui, layout.header, self.picture().position, sides_of(game, self._app.people.profiles))
        self._draw_status(ui, layout.footer)
        stack = Stack(layout.sidebar)
        back = Button("back", "Back", self._navigator.go_back, "back", tip="To the game (Esc)")
        try_again = self._try_again if self._exercises() else None
        retry = Button("try-again", "Try again", try_again, style="primary", tip="Replay your worst moves")
        button_row(ui, stack.row(BAR_HEIGHT), [back, retry])
        save = partial(self._routes.save_review, review) if review.complete else None
        explore = Button("explore", "Explore", self._explore, "chart", tip="Try moves here, with analysis (A)")
        button_row(
            ui,
            stack.last_row(BAR_HEIGHT),
            [explore, Button("save-page", "Save page…", save, tip="A web page to share")],
        )

        graph = stack.row(112)
        ui.panel(graph)
        draw_lead_graph(ui, graph.inset(PAD, 12), review, self._ply, self._go_to)
        if (verdict := self._verdict) and verdict.reason:
            draw_note(ui, stack, self._reason_note(verdict), _CARD_HEIGHT)
        else:
            self._draw_summary(ui, stack.row(_CARD_HEIGHT))
        remarks = {v.ply: (loss_text(v), FAULTS[v.grade]) for v in review.verdicts if v.reason}
        self._move_list.draw(ui, stack.rest, "Moves, and discs lost", self._nodes, self._ply, remarks)

    def _reason_note(self, verdict: Verdict) -> Note:
        better = square_name(verdict.best.move, self._game.variant.size)
        show = Button(
            "watch",
            "Back to the move played" if self._line else f"Watch {better} instead",
            partial(self._show_line, verdict),
        )
        cost = f": {loss_text(verdict).lstrip('-')} discs lost" if verdict.loss else ""
        title = verdict.grade.value.capitalize() + cost
        summary = partial(setattr, self, "_summary_first", True)
        return Note("reason", title, str(verdict.reason), [show], FAULTS[verdict.grade], dismiss=summary)

    def _draw_status(self, ui: Ui, footer: Rect) -> None:
        verdict, handle = self._verdict, self._reviewer.handle
        text = "Review" if handle.done else handle.preparing or "Reviewing"
        if self._line:
            text = f"The better line: {self._line.text()}"
        elif verdict:
            grade = "" if verdict.reason else f", {verdict.grade.value}"
            text = f"{verdict.name}{grade} · {lead_text(verdict.black_lead, verdict.exact)}"
        earlier = Button("previous-mistake", "Previous", self._to_fault(-1), tip="The mistake before (Up)")
        later = Button("next-mistake", "Next mistake", self._to_fault(1), tip="Down")
        draw_status(ui, footer, text, None, [earlier, later], busy=not handle.done)

    def _draw_summary(self, ui: Ui, rect: Rect) -> None:
        review, handle, theme = self._reviewer.review, self._reviewer.handle, ui.theme
        ui.panel(rect)
        stack = Stack(rect.inset(PAD, 11))
        summaries = [review.summary(color) for color in Color]
        cells, heading = stack.row(24, gap=3).cut_right(112)
        ui.label(heading, "Summary", color=theme.accent, bold=True)
        for color, cell in zip(Color, cells.columns(2), strict=True):
            ui.disc(cell.centre_x, cell.centre_y, 9, color)
        rows = [("Discs lost per move", theme.text, [f"{summary.loss_a_move:.1f}" for summary in summaries])]
        for grade, name in GRADE_PLURALS.items():
            rows.append((name, getattr(theme, FAULTS.get(grade, "good")), [str(s.grades[grade]) for s in summaries]))
        for name, ink, values in rows:
            cells, heading = stack.row(23, gap=0).cut_right(112)
            ui.label(heading, name, SMALL + 1, ink)
            for value, cell in zip(values, cells.columns(2), strict=True):
                ui.label(cell, value, SMALL + 1, align="centre", bold=True)
        foot = stack.last_row(54)
        if deciding := review.deciding_move:
            hovered = ui.hotspot(Hotspot("deciding-move", foot, partial(self._go_to, deciding.ply + 1), tip="Show it"))
            ui.canvas.box(foot, theme.edge if hovered else theme.control, 9)
        waiting = f"Reviewed {len(review.verdicts)} of {self._game.discs_placed} moves…"
        text = problem_of(handle) or (review.turning_point if review.complete else waiting)
        inside = foot.inset(10, 0)
        text_rect = inside.centred(inside.width, ui.paragraph_height(text, inside.width, SMALL + 1))
        ui.paragraph(Stack(text_rect), text, SMALL + 1, theme.text if deciding else theme.quiet, "centre")
