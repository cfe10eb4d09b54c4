"""New Game: first one of the three modes, then who plays. Everything else is behind More."""

from dataclasses import replace
from functools import partial
from typing import Literal

from game.app.matchmaker import Matchmaker
from game.opponents.roster import HUMAN, LADDER, Seat, next_level
from game.people.people import People
from game.people.profiles import GUEST, MAX_PROFILES
from game.people.standing import MAX_STARS, NEXT_STAR
from game.records.record import Record
from game.scene.dialogs.game_options import GameOptions
from game.scene.navigation import Dialog
from game.scene.panels.ladder import LADDER_HEIGHT, draw_ladder, score_text, tally_text
from game.scene.panels.sides import emblem_of
from game.scene.ui import Action, Button, Keys, Rect, Stack, TextField, Ui
from game.scene.ui.emblems import Emblem, draw_emblem, draw_stars
from game.scene.ui.theme import BODY, GAP, HEADING, ROW, SMALL, TITLE
from game.tile import BLACK, WHITE, Color

Page = Literal["first", "computer", "people", "watch", "more"]
_TITLES = {
    "first": "New Game",
    "computer": "Choose your opponent",
    "people": "Who is playing?",
    "watch": "Choose two computers",
    "more": "More options",
}
_CHIP_HEIGHT = 30
_ROOMY_PEOPLE = 3  # with so few, there is room for a large emblem


class NewGameDialog(Dialog):
    def __init__(
        self, matchmaker: Matchmaker, people: People, edit_people: Action, opponent: str, start: Record | None
    ) -> None:
        """With an `opponent` it opens at the ladder, and so it does for a game that goes on from a `start`."""
        self._matchmaker = matchmaker
        self._people = people
        self._edit_people = edit_people
        self._start_line = start
        settings = matchmaker.choices.filled_in
        black, white = settings.players
        configured = (*matchmaker.choices.launched.players, settings.opponent)
        self._players = [*LADDER, *dict.fromkeys(who for who in configured if Seat(who).command)]
        computers = [who for who in (black, white) if who != HUMAN]
        self._mode: Page = ("people", "computer", "watch")[len(computers)]
        self._opponent = opponent or (computers[0] if self._mode == "computer" else settings.opponent)
        self._watched = computers if self._mode == "watch" else [self._opponent, self._opponent]
        self._pair = list(people.pair)
        self._side = start.position.turn if start else WHITE if white == HUMAN != black else BLACK
        self._options = GameOptions(settings, start)
        self._turn_to("computer" if opponent or start else "first")

    def _turn_to(self, page: Page) -> None:
        self._page = page
        self.title = _TITLES[page]
        if self._start_line and self._start_line.moves and page != "people":
            self.title += f", from move {self._start_line.discs_placed + 1}"
        if page not in ("first", "more", self._mode):
            self._mode = page
            self._options.drop_handicap()  # it was meant for other players
        self.width, self.height = (900, 330) if page == "first" else (940, 560)

    @property
    def field(self) -> TextField | None:
        return self._options.field if self._page == "more" else None

    @property
    def _seats(self) -> list[str]:
        if self._mode == "computer":
            return self._side.pick([HUMAN, self._opponent], [self._opponent, HUMAN])
        return self._watched if self._mode == "watch" else [HUMAN, HUMAN]

    def _names(self) -> dict[Color, str]:
        if self._mode == "computer":
            return {self._side: self._people.profile.name or "you", self._side.opponent: Seat(self._opponent).kind.name}
        names = self._people.profiles.names if self._mode == "people" else {}
        return {color: names.get(person, color.label) for color, person in zip(Color, self._pair, strict=True)}

    def _start(self) -> None:
        black, white = self._seats
        pair = (self._pair[0], self._pair[1]) if self._mode == "people" else None
        self._matchmaker.new_game(replace(self._options.settings(), black=black, white=white), pair, self._start_line)

    def keys(self) -> Keys:
        return {"enter": partial(self._turn_to, self._mode) if self._page == "first" else self._start}

    def draw(self, ui: Ui, stack: Stack) -> None:
        if self._page == "first":
            self._draw_modes(ui, stack.rest)
            return
        start, rest = stack.last_row(ROW + 4, gap=14).cut_right(190)
        back, rest = rest.cut_left(110)
        if self._page == "more":
            self._options.draw(ui, stack, self._names(), has_computer=self._mode != "people")
        else:
            self._draw_unusual(ui, stack.last_row(_CHIP_HEIGHT, gap=10))
            pages = {"computer": self._draw_opponents, "people": self._draw_pair, "watch": self._draw_watched}
            pages[self._page](ui, stack)
            text = "More: clock, limits…" if self._start_line else "More: board, clock, openings…"
            ui.button(rest.cut_left(300)[0], Button("more", text, partial(self._turn_to, "more")))
        earlier = self._mode if self._page == "more" else "first"
        ui.button(back, Button("back", "Back", partial(self._turn_to, earlier), "back"))
        ui.button(start, Button("start", "Start", self._start, "play", "primary"))

    def _draw_modes(self, ui: Ui, rect: Rect) -> None:
        profiles = self._people.profiles
        you = emblem_of(profiles, self._people.current)
        modes: dict[Page, tuple[str, str, list[Emblem]]] = {
            "computer": ("Play the computer", "From beginner to champion", [you, Emblem(self._opponent)]),
            "people": ("Two players", "Take turns at this computer", [emblem_of(profiles, at) for at in self._pair]),
            "watch": ("Two computers", "Watch them play each other", [Emblem("5"), Emblem("10")]),
        }
        for cell, (mode, (title, text, emblems)) in zip(rect.columns(3, 18), modes.items(), strict=True):
            ui.tile(cell, f"mode:{mode}", partial(self._turn_to, mode))
            stack = Stack(cell.inset(12, 26))
            faces = stack.row(104, gap=14)
            for index, emblem in enumerate(emblems):
                draw_emblem(ui, faces.centre_x + 78 * (index - (len(emblems) - 1) / 2), faces.centre_y, 35, emblem)
            ui.label(stack.row(28, gap=2), title, HEADING + 2, align="centre", bold=True)
            ui.label(stack.row(22), text, BODY - 1, ui.theme.quiet, "centre")

    def _draw_opponents(self, ui: Ui, stack: Stack) -> None:
        standing = self._people.standing()
        seat = Seat(self._opponent)
        choose = partial(setattr, self, "_opponent")
        draw_ladder(ui, stack.row(LADDER_HEIGHT, gap=14).inset(-8, 0), self._players, standing, seat.who, choose)

        card = stack.row(150, gap=16)
        ui.canvas.box(card, ui.theme.control, 14)
        face, rest = card.inset(20, 16).cut_left(116, gap=22)
        draw_emblem(ui, face.centre_x, face.centre_y, 58, Emblem(seat.who))
        record, about = (Stack(part) for part in rest.cut_right(230, gap=24))
        ui.label(about.row(32, gap=0), seat.kind.name, TITLE, bold=True)
        kind = "Your own bot" if seat.command else f"A classic robot, weaker than level {next_level(seat.who)}"
        kind = f"Level {seat.level} of 10" if seat.level else kind
        rating = f" · rating {seat.kind.rating}" if seat.kind.rating else ""
        ui.label(about.row(22, gap=8), kind + rating, SMALL + 1, ui.theme.accent)
        ui.paragraph(about, seat.kind.description)
        if standing and not seat.command:
            stars = standing.stars(seat.who)
            draw_stars(ui, record.row(30), stars, MAX_STARS)
            ui.label(record.row(22, gap=2), tally_text(standing.tally(seat.who)), SMALL + 1, align="centre")
            ui.paragraph(record, NEXT_STAR[stars], SMALL, ui.theme.quiet, "centre")

        label, row = stack.row(ROW + 8).cut_left(110)
        ui.label(label, "You play", HEADING - 1)
        first = self._options.first_mover
        for color in Color:
            cell, row = row.cut_left(200)
            ui.tile(cell, f"side:{color.id}", partial(self._take_side, color), color is self._side)
            disc, text = cell.inset(12, 0).cut_left(24, gap=10)
            ui.disc(disc.centre_x, disc.centre_y, 12, color)
            ui.label(text, f"{color.label}, {'first' if color is first else 'second'}")

    def _draw_watched(self, ui: Ui, stack: Stack) -> None:
        for index, color in enumerate(Color):
            kind = Seat(self._watched[index]).kind
            disc, heading = stack.row(30, gap=4).cut_left(24)
            ui.disc(disc.centre_x, disc.centre_y, 12, color)
            name, about = heading.cut_left(190)
            ui.label(name, f"{color.label}: {kind.name}", HEADING - 1, bold=True)
            ui.label(about, kind.description, BODY - 1, ui.theme.quiet)
            row = stack.row(LADDER_HEIGHT - 16, gap=40).inset(-8, 0)
            choose = partial(self._watched.__setitem__, index)
            draw_ladder(ui, row, self._players, None, self._watched[index], choose, name=color.id)

    def _take_side(self, color: Color) -> None:
        if color is not self._side:
            self._side = color
            self._options.swap_handicap()

    def _draw_pair(self, ui: Ui, stack: Stack) -> None:
        profiles = self._people.profiles
        add, score = stack.last_row(ROW).cut_left(228, gap=20)
        text = "Add a player, or set help" if len(profiles.ids) < MAX_PROFILES else "Names and help"
        ui.button(add, Button("edit-people", text, self._edit_people, tip="Names, and who may have hints and undo"))
        everyone = [*profiles.ids, GUEST]
        if not set(self._pair) <= set(everyone):
            self._pair = list(self._people.pair)
        if GUEST not in self._pair and (standing := self._people.standing(self._pair[0])):
            text = score_text(standing.tally(self._pair[1]), *map(profiles.title, self._pair))
            ui.label(score, f"So far, {text}.", color=ui.theme.quiet)
        across = 1 if len(everyone) <= 5 else 2
        for index, (color, column) in enumerate(zip(Color, map(Stack, stack.rest.columns(2, 28)), strict=True)):
            disc, heading = column.row(28).cut_left(24)
            ui.disc(disc.centre_x, disc.centre_y, 12, color)
            title = f"{color.label} moves first" if color is self._options.first_mover else color.label
            ui.label(heading, title, HEADING - 1, bold=True)
            if len(everyone) <= _ROOMY_PEOPLE:
                face = column.row(104, gap=12)
                draw_emblem(ui, face.centre_x, face.centre_y, 50, emblem_of(profiles, self._pair[index]))
            cells = [cell for _ in everyone[::across] for cell in column.row(46, gap=5).columns(across, 5)]
            for cell, person in zip(cells, everyone, strict=False):
                ui.tile(cell, f"{color.id}:{person}", partial(self._seat, index, person), person == self._pair[index])
                face, name = cell.inset(10, 0).cut_left(32, gap=10)
                draw_emblem(ui, face.centre_x, face.centre_y, 16, emblem_of(profiles, person))
                ui.label(name, profiles.title(person))

    def _seat(self, index: int, person: str) -> None:
        if person == self._pair[1 - index]:
            self._pair.reverse()
            self._options.swap_handicap()
        self._pair[index] = person

    def _draw_unusual(self, ui: Ui, row: Rect) -> None:
        """Whatever is in force from behind More. A click takes it off."""
        chips = self._options.unusual(self._names(), has_computer=self._mode != "people")
        widths = [ui.canvas.text_width(chip.text, SMALL) + 40 for chip in chips]
        squeeze = min(1.0, (row.width - GAP * len(chips)) / (sum(widths) or 1))
        for chip, width in zip(chips, widths, strict=True):
            cell, row = row.cut_left(width * squeeze)
            ui.tile(cell, chip.id, chip.undo, chosen=True, tip=f"{chip.text}. Click to take it off")
            cross, text = cell.inset(10, 0).cut_right(12, gap=4)
            ui.label(text, chip.text, SMALL, ui.theme.accent)
            ui.icon("close", cross.centre_x, cross.centre_y, ui.theme.accent)
