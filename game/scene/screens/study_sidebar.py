"""The sidebar of the study room, which takes the place of the game's own."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from game.app.live_coach import LiveCoach
from game.app.study_room import StudyRoom
from game.gameplay.snapshot import Snapshot
from game.scene.navigation import Routes
from game.scene.panels.explorer_panel import ExplorerPanel
from game.scene.panels.tree_panel import TreePanel
from game.scene.ui.cards import BAR_HEIGHT, Note, draw_note
from game.scene.ui.rect import Stack
from game.scene.ui.theme import ROW
from game.scene.ui.widgets import Button, Style, Ui
from game.tile import square_name

_PAGES = {"moves": "Explorer", "games": "Games", "tree": "Moves"}


class StudySidebar:
    def __init__(self, room: StudyRoom, coach: LiveCoach, tree: TreePanel, routes: Routes) -> None:
        self._room, self._coach, self._tree, self._routes = room, coach, tree, routes
        self._explorer = ExplorerPanel(room, coach.play, partial(routes.study, "filter"))
        self._page, self._offers_games = "moves", True

    def draw(self, ui: Ui, stack: Stack, snapshot: Snapshot, draw_cards: Callable[[Stack], object]) -> None:
        back, rest = stack.row(BAR_HEIGHT).cut_left(88)
        menu, tools = rest.cut_right(BAR_HEIGHT)
        if self._room.is_visiting:
            ui.button(back, Button("end-visit", "Back", self._end_visit, "back", tip="To the list of games"))
        else:
            ui.button(back, Button("leave-study", "Leave", self._room.leave, "back", tip="Leave the study room"))
        ui.button(
            tools,
            Button(
                "tools",
                "Study tools",
                partial(self._routes.study, "tools"),
                tip="Openings, your repertoire, practice and more",
            ),
        )
        ui.button(menu, Button("menu", "Menu", self._routes.menu, "menu", tip="Menu (Esc)"))
        self._draw_bottom_bar(ui, stack, snapshot)
        page = "tree" if self._tree.field else self._page
        ui.choices(stack.row(ROW - 4), "page", _PAGES, page, self._turn_to)
        if not self._tree.field:
            draw_cards(stack)
        if page == "tree":
            self._tree.draw(ui, stack)
            return
        if note := self._note():
            draw_note(ui, stack, note)
        self._tree.draw_steps(ui, stack.last_row(44))
        self._explorer.draw(ui, stack.rest, snapshot, page)

    def _end_visit(self) -> None:
        self._turn_to("games")
        self._room.end_visit()

    def _turn_to(self, page: str) -> None:
        self._tree.close_comment()
        self._page = page

    def _note(self) -> Note | None:
        room = self._room
        if tally := room.adding:
            stop = Button("stop-adding", "Stop", room.stop_adding, tip="The games so far are kept")
            return Note(
                "adding",
                f"Adding games: {tally.share:.0%}",
                f"{tally.added:,} so far. You can go on meanwhile.",
                [stop],
            )
        if room.added:
            return Note("added", "Your database", room.added, dismiss=partial(setattr, room, "added", ""))
        if self._offers_games and not room.has_games and not self._coach.analysis_is_on:
            add = Button("add-games", "Add games…", partial(self._routes.study, "add"))
            text = "You see the book and your own games. Add tournament games to see what the masters play."
            return Note(
                "empty", "No tournament games yet", text, [add], dismiss=partial(setattr, self, "_offers_games", False)
            )
        return None

    def _draw_bottom_bar(self, ui: Ui, stack: Stack, snapshot: Snapshot) -> None:
        room, coach = self._room, self._coach
        analysis, rest = stack.last_row(BAR_HEIGHT).cut_right(BAR_HEIGHT)
        style: Style = "chosen" if coach.analysis_is_on else "normal"
        ui.button(
            analysis,
            Button(
                "analysis", "Analysis", coach.toggle_analysis, "chart", style, "Analysis: a value for every move (A)"
            ),
        )
        if not (choice := room.last_choice):
            ui.button(rest, Button("mark", "Add to repertoire", None, tip="Play a move first, on 8×8"))
            return
        name, side = square_name(choice[1]), choice[0].turn.label
        if room.is_in_repertoire(*choice):
            button = Button(
                "mark",
                f"In your {side} repertoire",
                room.toggle_in_repertoire,
                "check",
                "chosen",
                f"Click to take {name} out, with all that follows it",
            )
        else:
            button = Button(
                "mark",
                f"Add to {side} repertoire",
                room.toggle_in_repertoire,
                "plus",
                tip=f"The whole line up to {name}, for when you have {side}",
            )
        ui.button(rest, button)
