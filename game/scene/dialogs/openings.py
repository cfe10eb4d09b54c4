"""The named openings, and a person's repertoire."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from game.app.collection import GameCollection
from game.app.courses import Courses
from game.app.study_room import StudyRoom
from game.coach.features import line_text
from game.engine.analysis import value_text
from game.engine.book import shipped_book
from game.opponents.named_openings import read_lines
from game.records.record import Record
from game.rules.variant import standard
from game.scene.navigation import Dialog
from game.scene.ui import Button, Frame, Keys, Scroller, Stack, TextField, Ui
from game.scene.ui.cards import draw_entry
from game.scene.ui.small_board import draw_small_board
from game.scene.ui.theme import HEADING, ROW, SMALL
from game.study.repertoire import START
from game.support.text import counted, listed, searchable
from game.tile import Color, square_name

_LATEST_GAMES = 40


class _Opening(NamedTuple):
    name: str
    game: Record
    black_lead: float | None


def _openings() -> list[_Opening]:
    book = shipped_book(standard())
    found = []
    for name, moves in read_lines().items():
        game = Record(standard(), START, tuple(moves))
        value = book.value(game.position)
        found.append(_Opening(name, game, None if value is None else game.position.turn * value))
    return found


class OpeningsDialog(Dialog):
    title = "Named openings"
    width = 900
    height = 630

    def __init__(self, study: Callable[[Record], object], play: Callable[[Record], object]) -> None:
        self._study, self._play = study, play
        self._all = self._found = _openings()
        self._search, self._searched = TextField(), ""
        self._selected, self._scroller = 0, Scroller()

    @property
    def field(self) -> TextField:
        return self._search

    def update(self, frame: Frame) -> None:
        """Each word is looked for in the name, or else the whole is taken for the first moves."""
        if self._search.text != self._searched:
            self._searched = self._search.text
            self._selected = 0
            words = searchable(self._search.text).split()
            named = {at.name for at in self._all if all(word in searchable(at.name) for word in words)}
            self._found = [at for at in self._all if at.name in named or at.game.transcript.startswith("".join(words))]
            self._found.sort(key=lambda at: searchable(at.name).split() != words)

    def _select(self, index: int) -> None:
        self._selected = max(0, min(index, len(self._found) - 1))

    def keys(self) -> Keys:
        steps = {"arrow_up": -1, "arrow_down": 1, "page_up": -12, "page_down": 12}
        study = partial(self._study, self._found[self._selected].game) if self._found else None
        return {**{key: partial(self._select, self._selected + by) for key, by in steps.items()}, "enter": study}

    def draw(self, ui: Ui, stack: Stack) -> None:
        theme = ui.theme
        has_preview = stack.rest.width > 500
        preview, names = map(Stack, stack.rest.cut_right(min(330, 0.36 * stack.rest.width), gap=18))
        names = names if has_preview else stack
        self._search.draw(ui, names.row(ROW), "search", "A name, or the first moves")
        tally = f"{counted(len(self._found), 'opening')}. Values are the book's, in discs for Black."
        ui.at_foot(names, lambda foot: ui.paragraph(foot, tally, SMALL, theme.quiet))
        for index, rect in self._scroller.rows(ui, names.rest, len(self._found), 32, self._selected):
            opening = self._found[index]
            ui.list_row(rect, f"opening:{opening.name}", partial(self._select, index), index == self._selected)
            value, rest = rect.inset(10, 0).cut_right(40, gap=2)
            ui.label(rest, opening.name, SMALL + 1)
            lead = "" if opening.black_lead is None else value_text(opening.black_lead, False)
            ui.label(value, lead, SMALL, align="right")
        if self._found and has_preview:
            self._draw_preview(ui, preview, self._found[self._selected])

    def _draw_preview(self, ui: Ui, stack: Stack, opening: _Opening) -> None:
        game = opening.game
        numbers = game.move_numbers if stack.rest.width > 170 else None
        draw_small_board(ui, stack.row(stack.rest.width, gap=12), game.position, numbers=numbers)
        ui.paragraph(stack, opening.name, HEADING - 1, ui.theme.accent, bold=True, gap=2)
        ui.paragraph(stack, line_text(game.moves, game.variant.size, len(game.moves)), SMALL + 1)

    def buttons(self) -> list[Button]:
        game = self._found[self._selected].game if self._found else None
        play = Button("play", "Play from it", partial(self._play, game) if game else None, style="primary")
        return [Button("study", "Study it", partial(self._study, game) if game else None), play]


class RepertoireDialog(Dialog):
    title = "Your repertoire"
    width = 860

    def __init__(
        self, courses: Courses, studies: StudyRoom, games: GameCollection, add_file: Callable[[Color], object]
    ) -> None:
        self._courses = courses
        self._studies = studies
        self._add_file = add_file
        drills = {color: courses.drill_for(color) for color in Color}
        self._lines = {color: len(drill.repertoire.lines) for color, drill in drills.items()}
        self._weak = {color: len(drill.weak_lines()) for color, drill in drills.items()}
        self._departures = [
            (game, color, departure)
            for game, color in games.own_games()[:_LATEST_GAMES]
            if (departure := drills[color].repertoire.departure(game))
        ]

    def draw(self, ui: Ui, stack: Stack) -> None:
        with stack.columns(2, 240) as columns:
            for color, column in zip(Color, columns, strict=True):
                self._draw_side(ui, column, color)
        stack.row(0)
        if self._departures:
            ui.caption(stack, "Where your own games left it")
        else:
            text = (
                "Play a line on the board and add it to your repertoire, or import a file with variations. "
                "If a game of yours leaves it, that will show here."
            )
            ui.paragraph(stack, text, color=ui.theme.quiet)
        for index, (game, color, (ply, side, expected)) in enumerate(self._departures):
            played = square_name(game.moves[ply])
            known = listed(list(map(square_name, expected)), "or")
            text = f"You played {played}, not {known}" if side is color else f"You had no answer to {played}"
            show = partial(self._studies.open_game, game, game.moves[:ply])
            button = Button(f"departure:{index}", f"Move {ply + 1}: {text}", show)
            draw_entry(ui, stack, button, f"{color.label} {game.date}")

    def _draw_side(self, ui: Ui, stack: Stack, color: Color) -> None:
        lines = self._lines[color]
        weak = self._weak[color]
        disc, heading = stack.row(28).cut_left(24)
        ui.disc(disc.centre_x, disc.centre_y, 12, color)
        ui.label(heading, f"With {color.label}", HEADING - 1, bold=True)
        text = counted(lines, "line") + (f". {counted(weak, 'weak spot')} will come first." if weak else ".")
        ui.paragraph(stack, text if lines else "No lines yet.", color=ui.theme.quiet)
        show = partial(self._studies.open_repertoire, color) if lines else None
        drill = partial(self._courses.drill, color) if lines else None
        buttons = [
            Button(f"import:{color.id}", "Import…", partial(self._add_file, color), tip="A file with variations"),
            Button(f"show:{color.id}", "Show", show, tip="As a tree of moves, to change, to comment on or to Save As"),
            Button(f"drill:{color.id}", "Drill", drill, style="primary"),
        ]
        ui.buttons(stack, buttons)
