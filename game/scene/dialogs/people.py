"""The players at this computer: each one's name, colour and help, and who is playing."""

from functools import partial

from game.app.matchmaker import Matchmaker
from game.gameplay.aids import Aid
from game.people.people import People
from game.people.profiles import FIRST, GUEST, MAX_NAME, MAX_PROFILES
from game.scene.navigation import Dialog
from game.scene.panels.sides import emblem_of
from game.scene.ui import Action, Button, Frame, Hotspot, Keys, Rect, Stack, TextField, Ui
from game.scene.ui.emblems import PERSON_COLORS, draw_emblem
from game.scene.ui.theme import ROW, SMALL, rgba

_AIDS = {
    Aid.LEGAL: "Show where I can play",
    Aid.FLIPS: "Show which discs would flip",
    Aid.HINTS: "Hints and analysis",
    Aid.UNDO: "Undo",
    Aid.WARNING: "Warn me before a big mistake",
}


class PeopleDialog(Dialog):
    title = "Players"
    width = 760
    height = 560

    def __init__(self, people: People, matchmaker: Matchmaker, done: Action, can_switch: bool) -> None:
        self._people = people
        self._profiles = people.profiles
        self._matchmaker = matchmaker
        self._done = done
        self._can_switch = can_switch
        self._removed = {person: self._profiles.profile_in(at) for person, at in self._profiles.removed().items()}
        self._select(people.current)

    def _select(self, person: str) -> None:
        self._person = person
        self._is_removing = False
        self._name = TextField(self._profiles[person].name)
        self._typed = self._name.text

    @property
    def field(self) -> TextField | None:
        return None if self._person == GUEST else self._name

    def update(self, frame: Frame) -> None:
        if len(self._name.text) > MAX_NAME:
            self._name.buffer.replace_all(self._name.text[:MAX_NAME])
        if self._name.text != self._typed:
            self._typed = self._name.text
            self._profiles.change(self._person, name=self._typed)

    def keys(self) -> Keys:
        return {"escape": self._done, "enter": self._confirm}

    @property
    def _switches(self) -> bool:
        return self._can_switch and self._person not in (GUEST, self._people.current)

    def _confirm(self) -> None:
        if self._switches:
            self._matchmaker.switch_to(self._person)
        self._done()

    def _add(self) -> None:
        self._select(self._profiles.add())

    def _remove(self) -> None:
        if self._is_removing:
            self._matchmaker.remove_player(self._person)
            self._done()
        else:
            self._is_removing = True

    def draw(self, ui: Ui, stack: Stack) -> None:
        people, editor = (Stack(part) for part in stack.rest.cut_left(270, gap=30))
        self._draw_list(ui, people)
        confirm, rest = editor.last_row(ROW + 4).cut_right(228)
        if self._person == GUEST:
            ui.paragraph(editor, "The guest is anyone without a name of their own. A guest's results are not kept.")
            editor.row(4)
        else:
            self._draw_identity(ui, editor)
        profile = self._profiles[self._person]
        ui.caption(editor, "Help during a game")
        for aid, text in _AIDS.items():
            switched = profile.aids | {aid.value: not profile.has_aid(aid)}
            toggle = partial(self._profiles.change, self._person, aids=switched)
            ui.switch(editor.row(ROW, gap=2), f"aid:{aid.value}", text, profile.has_aid(aid), toggle)
        if self._person not in (FIRST, GUEST):
            text = "Really remove?" if self._is_removing else "Remove"
            remove = Button("remove", text, self._remove, "bin", "chosen" if self._is_removing else "quiet")
            ui.button(rest.cut_left(176)[0], remove)
        text = f"Play as {self._profiles.title(self._person)}" if self._switches else "Done"
        ui.button(confirm, Button("done", text, self._confirm, style="primary"))

    def _draw_list(self, ui: Ui, stack: Stack) -> None:
        profiles = self._profiles
        for person in (*profiles.ids, GUEST):
            row = stack.row(46, gap=5)
            ui.tile(row, f"person:{person}", partial(self._select, person), person == self._person)
            face, rest = row.inset(10, 0).cut_left(32, gap=10)
            draw_emblem(ui, face.centre_x, face.centre_y, 16, emblem_of(profiles, person))
            if person == self._people.current:
                mark, rest = rest.cut_right(58)
                ui.label(mark, "playing", SMALL, ui.theme.quiet, "right")
            ui.label(rest, profiles.title(person))
        if len(profiles.ids) < MAX_PROFILES:
            ui.button(stack.row(ROW + 4), Button("add", "Add a player", self._add, "plus"))
            for person, profile in reversed(self._removed.items()):
                if person not in profiles.ids and stack.rest.height >= ROW:
                    text = f"Bring back {profile.name or 'a removed player'}"
                    bring_back = Button(f"bring-back:{person}", text, partial(profiles.bring_back, person))
                    ui.button(stack.row(ROW), bring_back)

    def _draw_identity(self, ui: Ui, stack: Stack) -> None:
        ui.caption(stack, "Name")
        self._name.draw(ui, stack.row(ROW + 2, gap=14), "name", "Type a name")
        ui.caption(stack, "Colour")
        cells = stack.row(40, gap=14).columns(len(PERSON_COLORS))
        for cell, (name, code) in zip(cells, PERSON_COLORS.items(), strict=True):
            choose = partial(self._profiles.change, self._person, color=name)
            hovered = ui.hotspot(Hotspot(f"color:{name}", cell, choose))
            _draw_swatch(ui, cell, code, hovered, name == self._profiles[self._person].color)


def _draw_swatch(ui: Ui, cell: Rect, code: str, hovered: bool, chosen: bool) -> None:
    ui.canvas.circle(cell.centre_x, cell.centre_y, 16 if hovered else 14, rgba(code))
    if chosen:
        ui.canvas.circle(cell.centre_x, cell.centre_y, 20, ui.theme.text, stroke=2)
