"""A tournament: who takes part, and then its table."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from game.app.contest import BOARDS, DEPTHS, GAMES, SECONDS, Contest
from game.lab.tournament.running import Tournament
from game.lab.tournament.schedules import Ladder, place_text
from game.lab.tournament.table import Placing, forfeits_text
from game.opponents.roster import LEVELS, ORIGINALS, Seat
from game.scene.navigation import Dialog
from game.scene.ui import Action, Button, Hotspot, Keys, Rect, Stack, Style, Ui
from game.scene.ui.theme import ROW, SMALL, blend
from game.support.text import counted, shortened

_KINDS = {"round-robin": "Everyone plays everyone", "ladder": "Climb the ladder"}
_GOES_ON = "If a tournament with these choices was stopped, Start goes on with it."
_LONGEST_NAME = 36
_ROW_HEIGHT = 28
_NAME_WIDTH, _POINTS_WIDTH, _RATING_WIDTH, _CELL_WIDTH = 150, 86, 104, 40


class EntriesDialog(Dialog):
    title = "Tournament"
    width = 860

    def __init__(self, contest: Contest, programs: list[str], add_bots: Action, show_table: Action) -> None:
        self._contest = contest
        self._programs = list(
            dict.fromkeys([*programs, *(who for who in contest.entries.players if Seat(who).is_external)])
        )
        self._add_bots = add_bots
        self._show_table = show_table

    def _start(self) -> None:
        self._contest.start()
        self._show_table()

    def keys(self) -> Keys:
        return {"enter": self._start if self._contest.can_start else None}

    def buttons(self) -> list[Button]:
        contest = self._contest
        start = Button("start", "Start", self._start if contest.can_start else None, "play", "primary")
        return [Button("table", "Last table", self._show_table), start] if contest.tournament else [start]

    def _entry(self, who: str) -> Button:
        seat = Seat(who)
        is_in = who in self._contest.entries.players
        style: Style = "chosen" if is_in else "normal"
        text = f"{seat.level} {seat.kind.name}" if seat.level else shortened(seat.kind.name, _LONGEST_NAME)
        tip = f"From {who}" if seat.is_external else ""
        return Button(f"entry:{who}", text, partial(self._contest.toggle, who), style=style, tip=tip)

    def draw(self, ui: Ui, stack: Stack) -> None:
        contest = self._contest
        entries = contest.entries
        kind = "ladder" if entries.is_ladder else "round-robin"
        ui.choices(stack, "kind", _KINDS, kind, lambda name: contest.choose_kind(name == "ladder"))
        if entries.is_ladder:
            ui.caption(stack, "Each player that you choose meets the levels, until its place among them is found")
        else:
            ui.caption(stack, f"Choose two players or more: {len(entries.players)} so far")
        add = Button("add-bots", "Add bots…", self._add_bots, "folder")
        ui.buttons(stack, [*map(self._entry, self._programs), add], ROW - 4, gap=5)
        stack.row(0, gap=5)
        for group in (ORIGINALS, LEVELS):
            for cell, who in zip(stack.grid(len(group), 100, ROW - 4, gap=5), group, strict=True):
                ui.button(cell, self._entry(who))
        stack.row(0)
        with stack.columns(2, 300) as (left, right):
            self._draw_option(ui, left, "Games for each pair", "games", {count: str(count) for count in GAMES})
            boards = {name: "Duo" if name == "duo" else f"{name}×{name}" for name in BOARDS}
            self._draw_option(ui, left, "Board", "board", boards)
            self._draw_option(ui, right, "Time for a move", "seconds", {time: f"{time:g} s" for time in SECONDS})
            self._draw_option(ui, right, "Depth of search", "depth", {depth: str(depth or "Auto") for depth in DEPTHS})
        ui.paragraph(stack, _GOES_ON, SMALL, ui.theme.quiet)

    def _draw_option(self, ui: Ui, stack: Stack, title: str, field: str, options: Mapping[Any, str]) -> None:
        ui.caption(stack, title)
        chosen = getattr(self._contest.entries, field)
        ui.choices(stack, field, options, chosen, lambda value: self._contest.choose(**{field: value}))


class TableDialog(Dialog):
    title = "Tournament"
    width = 940
    height = 640

    def __init__(
        self,
        contest: Contest,
        show_entries: Action,
        open_games: Callable[[Path], object],
        show_log: Callable[[str, Path], object],
    ) -> None:
        assert contest.tournament is not None
        self._contest = contest
        self._show_entries = show_entries
        self._open_games = open_games
        self._show_log = show_log

    @property
    def _tournament(self) -> Tournament:
        assert self._contest.tournament is not None
        return self._contest.tournament

    def _see_games(self) -> None:
        self._tournament.folder.save(at_once=True)
        self._open_games(self._tournament.folder.games_file)

    def buttons(self) -> list[Button]:
        contest = self._contest
        games = Button("games", "The games", self._see_games if self._tournament.games else None)
        if contest.is_running:
            return [games, Button("stop", "Stop", contest.stop, "pause", tip="The games so far are kept")]
        again = Button("entries", "Another…", self._show_entries, style="primary")
        if self._tournament.is_over:
            return [games, again]
        return [games, again._replace(style="normal"), Button("go-on", "Go on", contest.go_on, "play", "primary")]

    def draw(self, ui: Ui, stack: Stack) -> None:
        tournament = self._tournament
        standings = self._contest.standings
        bar = stack.row(8, gap=4)
        ui.canvas.box(bar, ui.theme.control, 4)
        ui.canvas.box(bar._replace(width=bar.width * len(tournament.games) / tournament.planned), ui.theme.good, 4)
        ui.paragraph(stack, self._progress_text(), SMALL, ui.theme.quiet)
        is_ladder = isinstance(tournament.schedule, Ladder)
        cells_fit = _NAME_WIDTH + _POINTS_WIDTH + _RATING_WIDTH + 110 + _CELL_WIDTH * len(standings) <= stack.rest.width
        rivals = standings if cells_fit and not is_ladder else []
        self._draw_row(ui, stack.row(_ROW_HEIGHT, gap=0), 0, None, rivals)
        for place, placing in enumerate(standings, 1):
            self._draw_row(ui, stack.row(_ROW_HEIGHT, gap=2), place, placing, rivals)
        stack.row(0)
        scale = "Ratings are on the levels' scale." if is_ladder else "A rating of 0 is the average."
        ui.paragraph(stack, f"{scale} ± gives the 95% interval.", SMALL, ui.theme.quiet)
        for placing in standings:
            if is_ladder and placing.against:
                scores = (
                    f"{score.points:g} of {score.games} against {name}" for name, score in placing.against.items()
                )
                ui.paragraph(stack, place_text(placing) if tournament.is_over else f"{placing.name}:", bold=True, gap=0)
                ui.paragraph(stack, "\n".join(scores), SMALL)
            if placing.forfeits:
                ui.paragraph(stack, forfeits_text(placing), SMALL, ui.theme.bad)
        ui.paragraph(stack, f"The games and logs are in {tournament.folder.path}", SMALL, ui.theme.quiet)

    def _progress_text(self) -> str:
        tournament = self._tournament
        if tournament.is_over:
            return f"Finished, after {counted(tournament.planned, 'game')}."
        played = f"{len(tournament.games):,} of {tournament.planned:,} games are played."
        return f"{played} It goes on if you close this." if self._contest.is_running else f"Stopped. {played}"

    def _draw_row(self, ui: Ui, rect: Rect, place: int, placing: Placing | None, rivals: list[Placing]) -> None:
        """With no `placing`, the headings."""
        theme = ui.theme
        log, rest = rect.cut_right(40)
        cells, rest = rest.cut_right(_CELL_WIDTH * len(rivals))
        rating, rest = rest.cut_right(_RATING_WIDTH)
        points, rest = rest.cut_right(_POINTS_WIDTH)
        number, name = rest.cut_left(24)
        columns = cells.columns(len(rivals), gap=2) if rivals else []
        if not placing:
            ui.label(name, "Player", SMALL, theme.accent, bold=True)
            for cell, text in ((points, "Points"), (rating, "Rating")):
                ui.label(cell, text, SMALL, theme.accent, "right", bold=True)
            for rivals_place, cell in enumerate(columns, 1):
                ui.label(cell, str(rivals_place), SMALL, theme.accent, "centre", bold=True)
            return
        ui.canvas.box(rect, blend(theme.panel, theme.control, 0.5), 6)
        ui.label(number, str(place), color=theme.quiet, align="right")
        names = (shortened(placing.name, limit) for limit in range(len(placing.name), 3, -1))
        ui.label(name, ui.first_that_fits(names, name.width) or placing.name, bold=place == 1)
        ui.label(points, f"{placing.points:g} of {len(placing.results)}", SMALL, align="right")
        value, low, high = placing.rating
        ui.label(rating, f"{value} ± {(high - low) // 2}" if placing.results else "", SMALL, align="right")
        for cell, rival in zip(columns, rivals, strict=True):
            if score := placing.against.get(rival.name):
                lead = 2 * score.points / score.games - 1
                ui.canvas.box(cell, blend(theme.panel, theme.good if lead > 0 else theme.bad, 0.3 * abs(lead)), 6)
                ui.label(cell, f"{score.points:g}", SMALL, align="centre")
        if (file := self._tournament.folder.log_of(placing.name)).exists():
            show = partial(self._show_log, placing.name, file)
            is_hovered = ui.hotspot(Hotspot(f"log:{place}", log, show, tip="What it printed, and its errors"))
            ui.label(log, "Log ›", SMALL, theme.accent if is_hovered else theme.info)
