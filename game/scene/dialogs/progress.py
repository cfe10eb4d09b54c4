"""One person's progress: rating, stars, lessons and puzzles, the latest games, and the level to try next."""

from __future__ import annotations

from functools import partial

from game.app.application import Application
from game.coach.review.reviewer import Reviewer
from game.opponents.roster import LADDER, LEVELS, ROSTER
from game.people.profiles import GUEST
from game.people.standing import MAX_STARS, Encounter, Standing, Tally
from game.practice.lessons import lessons
from game.practice.puzzles import shipped_puzzles
from game.records.record import Record
from game.scene.navigation import Dialog, Routes
from game.scene.panels.charts import draw_trend
from game.scene.panels.ladder import LADDER_HEIGHT, draw_ladder, score_text
from game.scene.panels.sides import emblem_of
from game.scene.ui.emblems import Emblem, draw_emblem
from game.scene.ui.rect import Rect, Stack
from game.scene.ui.scroller import Scroller
from game.scene.ui.theme import BODY, PAD, ROW, SMALL, TITLE
from game.scene.ui.widgets import Action, Button, Keys, Ui
from game.support.text import counted

_GAMES_CHARTED = 30
_CHARTS = {"rating": "Rating", "losses": "Mistakes", "people": "Head to head"}
_VERBS = {1.0: ("Beat", "good"), 0.5: ("Drew with", "quiet"), 0.0: ("Lost to", "bad")}
_MARKS = {"": "", "help": "with help", "handicap": "head start"}


class ProgressDialog(Dialog):
    """While it shows the discs lost, the charted games that have no review yet get one."""

    width = 940
    height = 664

    def __init__(self, app: Application, routes: Routes, back: Action | None) -> None:
        self._back = back
        self._app, self._people, self._routes = app, app.people, routes
        self.title = f"{app.people.profile.name}'s progress" if app.people.profile.name else "Your progress"
        self._standing: Standing | None = None
        self._chart = "rating"
        self._reviewer: Reviewer | None = None
        self._waiting: list[Record] = []
        self._scroller = Scroller()

    def update(self) -> bool:
        if not self._standing:
            self._standing = self._people.standing()
            if self._standing:
                self._waiting = [
                    at.game for at in self._app.progress.entries[-_GAMES_CHARTED:] if at.loss_a_move is None
                ]
            return self._standing is not None
        if self._reviewer and (self._reviewer.done or (self._reviewer.poll() and self._reviewer.done)):
            self._reviewer = None
            self._waiting.pop()
            return True
        if not self._reviewer and self._waiting and self._chart == "losses":
            self._reviewer = self._app.reviewer(self._waiting[-1])
        return False

    def keys(self) -> Keys:
        return {"escape": self._back} if self._back else {}

    def leave(self) -> None:
        if self._reviewer:
            self._reviewer.cancel()

    def draw(self, ui: Ui, stack: Stack) -> None:
        if not (standing := self._standing):
            ui.paragraph(stack, "Reading your games…", color=ui.theme.quiet)
            return
        self._draw_totals(ui, stack.row(84, gap=10), standing)
        draw_ladder(ui, stack.row(LADDER_HEIGHT, gap=10).inset(-8, 0), LADDER, standing, "", self._routes.new_game)
        level, advice = standing.suggestion
        button, rest = stack.last_row(ROW + 4, gap=14).cut_right(190, gap=20)
        ui.label(rest, advice)
        play = partial(self._routes.new_game, level)
        ui.button(button, Button("play-level", f"Play {LEVELS[level].name}", play, "play", "primary"))
        left, right = (Stack(column) for column in stack.rest.columns(2, 36))
        self._draw_games(ui, left, standing)
        charts = {name: text for name, text in _CHARTS.items() if name != "people" or self._people.profiles.ids[1:]}
        ui.choices(right.row(32), "chart", charts, self._chart, partial(setattr, self, "_chart"))
        {"rating": self._draw_rating, "losses": self._draw_losses, "people": self._draw_people}[self._chart](
            ui, right, standing
        )

    def _draw_totals(self, ui: Ui, rect: Rect, standing: Standing) -> None:
        is_done, puzzles = self._app.progress.is_done, shipped_puzzles()
        puzzle_rating = self._app.progress.practice.rating
        totals = (
            (str(standing.rating or "–"), "Game rating"),
            (f"{sum(map(standing.stars, LADDER))} of {MAX_STARS * len(LADDER)}", "Stars"),
            (f"{Tally.of(standing.encounters).won:,} of {len(standing.encounters):,}", "Games won"),
            (f"{sum(is_done(lesson.key) for lesson in lessons())} of {len(lessons())}", "Lessons"),
            (
                f"{sum(is_done(puzzle.key) for puzzle in puzzles):,}",
                "Puzzles solved",
            ),
            (str(puzzle_rating or "–"), "Puzzle rating"),
        )
        for cell, (figure, name) in zip(rect.columns(len(totals)), totals, strict=True):
            ui.canvas.box(cell, ui.theme.control, 12)
            top, bottom = cell.inset(6, PAD - 2).cut_top(36, gap=0)
            ui.label(top, figure, TITLE, ui.theme.accent, "centre", bold=True)
            ui.label(bottom, name, SMALL + 1, align="centre")

    def _draw_games(self, ui: Ui, stack: Stack, standing: Standing) -> None:
        ui.caption(stack, "Latest games")
        if not standing.encounters:
            ui.paragraph(stack, "Each game that you finish is listed here.", color=ui.theme.quiet)
        for index, rect in self._scroller.rows(ui, stack.rest, len(standing.encounters), 32):
            self._draw_encounter(ui, rect, standing.encounters[-1 - index])

    def _draw_encounter(self, ui: Ui, rect: Rect, encounter: Encounter) -> None:
        profiles, game, (verb, ink) = self._people.profiles, encounter.game, _VERBS[encounter.points]
        emblem, name = Emblem(encounter.opponent), game.name_of(encounter.color.opponent)
        if encounter.other_person:
            emblem, name = emblem_of(profiles, encounter.other_person), profiles.title(encounter.other_person)
        elif encounter.opponent in ROSTER:
            name = ROSTER[encounter.opponent].name
        face, rest = rect.cut_left(26, gap=10)
        draw_emblem(ui, face.centre_x, face.centre_y, 13, emblem)
        discs = (game.position.discs(color).bit_count() for color in (encounter.color, encounter.color.opponent))
        score, rest = rest.cut_right(92)
        ui.label(score, game.loss.cause if game.loss else "–".join(map(str, discs)), SMALL + 1, align="right")
        mark, rest = rest.cut_right(80)
        ui.label(mark, _MARKS[encounter.advantage], SMALL, ui.theme.quiet, "right")
        ui.label(rest, f"{verb} {name}", BODY - 1, getattr(ui.theme, ink))

    def _draw_rating(self, ui: Ui, stack: Stack, standing: Standing) -> None:
        text = "Your strength, on the same scale as the opponents'. It follows your unaided 8×8 games against them."
        ui.paragraph(Stack(stack.last_row(40)) if standing.rating else stack, text, SMALL, ui.theme.quiet)
        if standing.rating:
            draw_trend(ui, stack.rest, standing.ratings[-_GAMES_CHARTED:], step=100, from_zero=False)

    def _draw_losses(self, ui: Ui, stack: Stack, standing: Standing) -> None:
        entries = self._app.progress.entries[-_GAMES_CHARTED:]
        losses = [entry.loss_a_move for entry in entries if entry.loss_a_move is not None]
        text = "The discs that your average move gave away, game by game. Lower is better."
        text = f"Reviewing {counted(len(self._waiting), 'game')}…" if self._waiting else text
        ui.paragraph(Stack(stack.last_row(40)) if losses else stack, text, SMALL, ui.theme.quiet)
        if losses:
            draw_trend(ui, stack.rest, losses, step=2, from_zero=True)

    def _draw_people(self, ui: Ui, stack: Stack, standing: Standing) -> None:
        profiles = self._people.profiles
        for person in (person for person in (*profiles.ids, GUEST) if person != self._people.current):
            face, rest = stack.row(27, gap=0).cut_left(22, gap=10)
            draw_emblem(ui, face.centre_x, face.centre_y, 11, emblem_of(profiles, person))
            names = (profiles.title(self._people.current), profiles.title(person))
            ui.label(rest, score_text(standing.tally(person), *names), BODY - 1)
