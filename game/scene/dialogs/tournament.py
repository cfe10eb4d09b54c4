"""A tournament: who takes part, and then its table."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.app.contest import Contest
from game.lab.tournament.running import Tournament
from game.lab.tournament.schedules import Ladder, RoundRobin, Schedule, place_text
from game.lab.tournament.table import Placing, forfeits_text
from game.opponents.roster import LEVELS, ORIGINALS, Seat
from game.rules.variant import DUO, SIZES, standard
from game.scene.navigation import Dialog
from game.scene.ui import Action, Button, Hotspot, Keys, Rect, Stack, Style, Ui
from game.scene.ui.theme import ROW, SMALL, blend
from game.support.text import counted

_KINDS: dict[str, type[Schedule]] = {"round-robin": RoundRobin, "ladder": Ladder}
_KIND_TITLES = {"round-robin": "Everyone plays everyone", "ladder": "Climb the ladder"}
_BOARDS = {str(size): standard(size) for size in SIZES} | {"duo": DUO}
_ROW_HEIGHT = 28
_NAME_WIDTH, _POINTS_WIDTH, _RATING_WIDTH, _CELL_WIDTH = 150, 86, 104, 40


class EntriesDialog(Dialog):
    title = "Tournament"
    width = 860

    def __init__(self, contest: Contest, programs: list[str], add_bots: Action, show_table: Action) -> None:
        self._contest = contest
        self._programs = list(dict.fromkeys([*programs, *(who for who in contest.players if Seat(who).is_external)]))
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
        is_in = who in self._contest.players
        style: Style = "chosen" if is_in else "normal"
        text = f"{seat.level} {seat.kind.name}" if seat.level else seat.kind.name[:24]
        tip = f"From {who}" if seat.is_external else ""
        return Button(f"entry:{who}", text, partial(self._contest.toggle, who), style=style, tip=tip)

    def draw(self, ui: Ui, stack: Stack) -> None:
        contest = self._contest
        kind = next(name for name, schedule in _KINDS.items() if schedule is contest.kind)
        ui.choices(stack, "kind", _KIND_TITLES, kind, lambda name: contest.choose_kind(_KINDS[name]))
        if contest.kind is Ladder:
            ui.caption(stack, "Each player that you choose meets the levels, until its place among them is found")
        else:
            ui.caption(stack, f"Choose two players or more: {len(contest.players)} so far")
        add = Button("add-bots", "Add bots…", self._add_bots, "folder")
        ui.buttons(stack, [*map(self._entry, self._programs), add], ROW - 4, gap=5)
        stack.row(0, gap=5)
        for group in (ORIGINALS, LEVELS):
            for cell, who in zip(stack.grid(len(group), 100, ROW - 4, gap=5), group, strict=True):
                ui.button(cell, self._entry(who))
        stack.row(0)
        with stack.columns(2, 300) as (left, right):
            ui.caption(left, "Games for each pair")
            counts = {count: str(count) for count in (2, 4, 10, 20, 100)}
            ui.choices(left, "games", counts, contest.games, partial(setattr, contest, "games"))
            ui.caption(right, "Time for a move")
            times = {seconds: f"{seconds:g} s" for seconds in (0.1, 0.5, 1, 3)}
            ui.choices(right, "seconds", times, contest.seconds, partial(setattr, contest, "seconds"))
        ui.caption(stack, "Board")
        boards = {name: "Duo" if variant == DUO else f"{name}×{name}" for name, variant in _BOARDS.items()}
        board = next(name for name, variant in _BOARDS.items() if variant == contest.variant)
        ui.choices(stack, "board", boards, board, lambda name: setattr(contest, "variant", _BOARDS[name]))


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
        ui.paragraph(stack, f"{scale} 19 times in 20, the true one is within the ± figure.", SMALL, ui.theme.quiet)
        for placing in standings:
            if is_ladder and placing.against:
                scores = (
                    f"{score.points:g} of {score.games} against {name}" for name, score in placing.against.items()
                )
                ui.paragraph(stack, place_text(placing) if tournament.is_over else f"{placing.name}:", bold=True, gap=0)
                ui.paragraph(stack, "\n".join(scores), SMALL)
            if placing.forfeits:
                ui.paragraph(stack, forfeits_text(placing), SMALL, ui.theme.bad)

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
        ui.label(name, placing.name, bold=place == 1)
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
