"""The coach beside a game in play: each player's aids, hints, the analysis view and the blunder warning."""

from __future__ import annotations

from dataclasses import replace

from game.board_manager import Position
from game.coach.features import line_text
from game.coach.live.live_analysis import LiveAnalysis
from game.coach.review.report import lead_text
from game.coach.review.verdicts import Verdict
from game.engine.analysis import Analysis, value_text
from game.gameplay.picture import Ink, Mark, Picture, Shape, Tag
from game.gameplay.snapshot import Status
from game.rules.stability import stable_discs
from game.scene.panels.charts import draw_lead_bar
from game.scene.stage import Stage
from game.scene.ui.cards import Button, Note
from game.scene.ui.rect import Stack
from game.scene.ui.theme import PAD, SMALL
from game.scene.ui.widgets import Ui
from game.support.errors import OthelloError
from game.tile import Color, squares_in

_TAG_INKS: dict[float, Ink] = {0.0: "good", 5.0: "text", 10.0: "warning"}  # by the most discs lost


class CoachPanel:
    def __init__(self, stage: Stage) -> None:
        self._stage, self._controller = stage, stage.controller
        self._live = LiveAnalysis(stage.runner)
        self._held: tuple[Position, int] | None = None  # a move that waits for the blunder check, or for an answer
        self._warning: Verdict | None = None
        self._show_stable = False

    def allows(self, aid: str, color: Color | None) -> bool:
        """Aids are withheld only from a person in a game that is being played."""
        snapshot = self._controller.snapshot()
        studying = not snapshot.played_here or snapshot.status in (Status.OVER, Status.BROWSING)
        if studying or color not in snapshot.humans:
            return aid != "warning"
        assert color is not None
        return self._stage.preferences.has_aid(color, aid)

    def _mover_has(self, aid: str) -> bool:
        return self.allows(aid, self._controller.snapshot().position.turn)

    @property
    def can_hint(self) -> bool:
        snapshot = self._controller.snapshot()
        return snapshot.accepts_move and bool(snapshot.position.selectable) and self._mover_has("hints")

    @property
    def _analysing(self) -> bool:
        return self._stage.analysing and self._mover_has("hints")

    def ask_for_hint(self) -> None:
        if not self._mover_has("hints"):
            raise OthelloError("Hints are switched off for this player. The menu has the switch.")
        self._think_again()
        self._live.hint_wanted = self.can_hint and not self._live.hint

    def toggle_analysis(self) -> None:
        self._stage.analysing = not self._stage.analysing

    def play(self, square: int) -> None:
        """Play a person's move, once it has passed the blunder check. A second click on it needs none."""
        snapshot = self._controller.snapshot()
        move = (snapshot.position, square)
        if (
            snapshot.status is Status.HUMAN
            and self._mover_has("warning")
            and not (self._warning and move == self._held)
        ):
            snapshot.position.move(square)
            self._held, self._warning, self._live.hint_wanted = move, None, False
        else:
            self._think_again()
            self._controller.click_on_tile(square)

    def _think_again(self) -> None:
        self._held = self._warning = None

    def rest(self) -> None:
        self._live.rest()

    def update(self) -> object:
        """As `Screen.update`."""
        live, snapshot = self._live, self._controller.snapshot()
        if self._stage.dialog:  # it may need the worker itself
            live.rest()
            return None
        to_move = snapshot.status is Status.HUMAN
        live.update(snapshot, self._analysing, checking=to_move and self._mover_has("warning"))
        if self._held and not (to_move and self._held[0] == snapshot.position):
            self._think_again()
        elif self._held and not self._warning and live.can_judge:
            self._warning = live.blunder(snapshot.variant, square := self._held[1])
            if not self._warning:
                self._held = None
                self._controller.click_on_tile(square)
                return self.update()
        shown = live.analysis if self._analysing else None
        return shown, live.hint, live.hint_wanted, live.preparing, live.problem, self._warning

    def picture(self) -> Picture:
        snapshot, live = self._controller.snapshot(), self._live
        position = snapshot.position
        if (warning := self._warning) and warning.reason and warning.position == position:
            move = warning.played.move
            marks = [mark for mark in warning.reason.marks if mark.square != warning.best.move]
            return Picture(position.move(move), marks=(*marks, Mark(move, Shape.CROSS, "bad")))
        legal, flips = map(self._mover_has, ("legal", "flips"))
        picture = Picture(position, snapshot.last_move, snapshot.accepts_move, legal, flips)
        if self._analysing and self._show_stable and snapshot.status is not Status.OVER:
            stable = stable_discs(position, Color.BLACK) | stable_discs(position, Color.WHITE)
            picture = replace(picture, marks=tuple(Mark(square, Shape.SQUARE, "info") for square in squares_in(stable)))
        if live.position != position:
            return picture
        if self._analysing and live.analysis:
            picture = replace(picture, tags=_tags(live.analysis))
        if live.hint:
            shapes = (Shape.TILE, Shape.BRACKETS) if picture.tags else (Shape.STAR,)  # a tag would cover a star
            picture = replace(picture, marks=picture.marks + tuple(Mark(live.hint.move, s, "good") for s in shapes))
        return picture

    def note(self) -> Note | None:
        live = self._live
        if (warning := self._warning) and warning.reason:
            anyway = Button("Play anyway", lambda: self.play(warning.played.move))
            rethink = Button("Think again", self._think_again, style="primary")
            return Note("Are you sure?", warning.reason.fault, [anyway, rethink], "warning")
        if live.hint:
            return Note("Hint", live.hint.text, ink="good")
        if live.hint_wanted:
            return Note("Hint", f"{live.preparing or 'Thinking'}…", ink="good")
        if live.problem:
            return Note("Coach", live.problem, ink="warning")
        if live.preparing and not self._stage.analysing:
            return Note("Engine", f"{live.preparing}. You can go on meanwhile.", ink="info")
        return None

    def draw_analysis(self, ui: Ui, stack: Stack) -> None:
        snapshot = self._controller.snapshot()
        if not self._stage.analysing or snapshot.status is Status.OVER:
            return
        position, theme = snapshot.position, ui.theme
        analysis = self._live.analysis if self._analysing and self._live.position == position else None
        rect = stack.row(152)
        ui.panel(rect)
        inside = Stack(rect.inset(PAD, 10))
        heading = inside.row(24, gap=6)
        ui.label(heading, "Analysis", color=theme.accent, bold=True)
        lead = position.turn * analysis.best.value if analysis else 0.0
        draw_lead_bar(ui, inside.row(14), lead, position.size, known=analysis is not None)
        if analysis:
            ui.label(
                heading, "exact" if analysis.exact else f"estimate, depth {analysis.depth}", SMALL, theme.quiet, "right"
            )
            ui.label(inside.row(22, gap=0), lead_text(lead, analysis.exact), bold=True)
            ui.label(inside.row(22), line_text(analysis.best.moves, position.size, 9), SMALL + 1, theme.quiet)
        else:
            ui.paragraph(inside, self._why_no_analysis(), SMALL + 1, theme.quiet)
        if self._analysing:
            ui.switch(inside.last_row(32).inset(-8, 0), "Stable discs", self._show_stable, self._toggle_stable)

    def _why_no_analysis(self) -> str:
        snapshot = self._controller.snapshot()
        if not self._analysing:
            return f"Analysis is switched off for {snapshot.position.turn.label}."
        if snapshot.status is Status.THINKING:
            return "It goes on after the computer's move." if snapshot.humans else "Pause the game to analyse it."
        if not snapshot.position.selectable:
            return f"{snapshot.position.turn.label} has no move."
        return f"{self._live.preparing or 'Thinking'}…"

    def _toggle_stable(self) -> None:
        self._show_stable = not self._show_stable


def _tags(analysis: Analysis) -> tuple[Tag, ...]:
    def ink(value: float) -> Ink:
        return next((ink for most, ink in _TAG_INKS.items() if analysis.best.value - value <= most), "bad")

    exact = analysis.exact
    return tuple(Tag(line.move, value_text(line.value, exact), ink(line.value), exact) for line in analysis.lines)
