"""Results against each opponent, discs lost over time, and the level to try next."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from game.app.application import Application
from game.coach.review.reviewer import Reviewer
from game.player import HUMAN, ROSTER
from game.records.record import Record
from game.scene.navigation import Dialog, Navigator
from game.scene.panels.charts import draw_trend
from game.scene.ui.rect import Rect, Stack
from game.scene.ui.scroller import Scroller
from game.scene.ui.theme import BODY, ROW, SMALL
from game.scene.ui.widgets import Button, Ui
from game.storage.standing import Tally, suggest_level, tallies
from game.support.text import counted

_GAMES_CHARTED = 30


class ProgressDialog(Dialog):
    """While it is open, the charted games that have no review yet get one."""

    title = "Your progress"
    width = 860
    height = 520

    def __init__(self, app: Application, navigator: Navigator) -> None:
        self._app, self._navigator = app, navigator
        self._reviewer: Reviewer | None = None
        self._waiting: list[Record] | None = None  # None until the games have been read
        self._tallies: dict[str, Tally] = {}
        self._suggestion = suggest_level([])
        self._scroller = Scroller()

    def update(self) -> bool:
        progress = self._app.progress
        if self._waiting is None:
            if not progress.load_games():
                return False
            self._tallies, self._suggestion = tallies(progress.entries), suggest_level(progress.entries)
            self._waiting = [entry.game for entry in progress.entries[-_GAMES_CHARTED:] if entry.loss_a_move is None]
            return True
        if self._reviewer and self._reviewer.poll() and self._reviewer.handle.done:
            self._reviewer = None
            self._waiting.pop()
            return True
        if not self._reviewer and self._waiting:
            self._reviewer = Reviewer(self._app.runner, self._waiting[-1], progress.add_review)
        return False

    def leave(self) -> None:
        if self._reviewer:
            self._reviewer.handle.cancel()

    def draw(self, ui: Ui, stack: Stack) -> None:
        if self._waiting is None:
            ui.paragraph(stack, "Reading your games…", color=ui.theme.quiet)
            return
        entries, theme, suggestion = self._app.progress.entries, ui.theme, self._suggestion
        button, advice = stack.last_row(ROW + 4, gap=18).cut_right(170, gap=20)
        ui.label(advice, suggestion.text)
        ui.button(
            button,
            Button(
                "play-level", f"Play level {suggestion.level}", partial(self._play, suggestion.level), "play", "primary"
            ),
        )

        left, right = (Stack(column) for column in stack.rest.columns(2, 36))
        ui.caption(left, "Won · drawn · lost")
        found = self._tallies
        names = sorted(found, key=lambda who: (not who.isdigit(), who.zfill(2)))
        if not names:
            ui.paragraph(left, "Finish a game against the computer, and it is counted here.", color=theme.quiet)
        for index, rect in self._scroller.rows(ui, left.rest, len(names), 31):
            who = names[index]
            _draw_tally(ui, rect, ROSTER[who].label if who in ROSTER else "Another program", found[who])

        ui.caption(right, "Discs lost per move, game by game")
        losses = [entry.loss_a_move for entry in entries[-_GAMES_CHARTED:] if entry.loss_a_move is not None]
        remark = f"Reviewing {counted(len(self._waiting), 'game')}…" if self._waiting else "Lower is better."
        if losses or self._waiting:
            ui.label(right.last_row(22), remark, SMALL, theme.quiet)
        if losses:
            draw_trend(ui, right.rest, losses)
        elif not self._waiting:
            ui.paragraph(right, "Each game that you finish adds a dot.", color=theme.quiet)

    def _play(self, level: int) -> None:
        settings = self._app.settings
        plays_white = settings.white == HUMAN != settings.black
        black, white = (str(level), HUMAN) if plays_white else (HUMAN, str(level))
        self._app.new_game(replace(settings, black=black, white=white, handicap=0))
        self._navigator.go_home()


def _draw_tally(ui: Ui, rect: Rect, name: str, tally: Tally) -> None:
    theme = ui.theme
    cell, rest = rect.cut_left(120)
    ui.label(cell, name, BODY - 1)
    cell, rest = rest.cut_right(96)
    ui.label(cell, " · ".join(map(str, tally)), BODY - 1, align="right")
    bar = rest.centred(rest.width, 10)
    for count, ink in zip(tally, (theme.good, theme.quiet, theme.bad), strict=True):
        if count:
            part, bar = bar.cut_left(rest.width * count / sum(tally), gap=0)
            ui.canvas.box(part.inset(1, 0), ink, 3)
