"""The games that are kept: each with its picture, to open, mark as a favourite or delete."""

from collections.abc import Callable
from functools import partial

from game.app.listing import Kept, LibraryListing, Listed, ListedGame
from game.people.people import People
from game.scene.dialogs.chooser import GameChooser
from game.scene.ui import Button, Hotspot, Keys, Rect, Stack, Ui
from game.scene.ui.cards import draw_small_board
from game.scene.ui.emblems import draw_star
from game.scene.ui.theme import BODY, BUTTON_RADIUS, ROW, SMALL
from game.storage.library import Library
from game.support.text import counted


def _kept(row: ListedGame) -> Kept:
    assert row.kept is not None
    return row.kept


class LibraryDialog(GameChooser):
    row_height = 76

    def __init__(
        self, library: Library, people: People, choose: Callable[[Listed], object], warn: Callable[[str], object]
    ) -> None:
        super().__init__("Your games", LibraryListing(people.profiles.names), choose, warn)
        self._library = library
        self._people = people
        self._favourites = self._library.favourites()
        self._deleted: dict[int, Callable[[], None]] = {}  # by number, each with the way to put it back
        self._shelf = "own"
        self._shows_brief = False

    def _is_on_shelf(self, row: ListedGame) -> bool:
        kept = _kept(row)
        if self._shelf == "favourites":
            return kept.key in self._favourites and row.number not in self._deleted
        is_own = not kept.people or self._people.current in kept.people
        return (is_own or self._shelf == "all" or not self._people.profiles.ids[1:]) and row.number not in self._deleted

    def _is_brief(self, row: ListedGame) -> bool:
        return _kept(row).is_brief and _kept(row).key not in self._favourites

    def is_listed(self, row: ListedGame) -> bool:
        return self._is_on_shelf(row) and self._is_brief(row) == self._shows_brief

    def _show(self, shelf: str, brief: bool = False) -> None:
        self._shelf, self._shows_brief = shelf, brief
        self.list_again()

    def _toggle_favourite(self, key: str) -> None:
        self._favourites ^= {key}
        self._library.set_favourite(key, key in self._favourites)
        self.list_again()

    def _delete(self, row: ListedGame) -> None:
        self._deleted[row.number] = self._library.delete(_kept(row).name)
        self.list_again()

    def _restore(self) -> None:
        _, put_back = self._deleted.popitem()
        put_back()
        self.list_again()

    def keys(self) -> Keys:
        return {**super().keys(), **({"ctrl+z": self._restore} if self._deleted else {})}

    def draw_edges(self, ui: Ui, stack: Stack) -> None:
        profiles = self._people.profiles
        shelves = {"own": "All", "favourites": "Favourites"}
        if profiles.ids[1:]:
            shelves = {"own": profiles.title(self._people.current), "all": "Everyone", "favourites": "Favourites"}
        tabs, search = stack.row(ROW).cut_right(125 * len(shelves), gap=14)
        self.field.draw(ui, search, "search", "Search by name, opening, date or result")
        ui.choices(tabs, "shelf", shelves, self._shelf, self._show)
        foot = stack.last_row(32)
        if self._deleted:
            cell, foot = foot.cut_right(210)
            ui.button(cell, Button("restore", "Undo the delete", self._restore, "undo", "primary", "Ctrl+Z"))
        brief = sum(self._is_on_shelf(row) and self._is_brief(row) for row in self.rows)
        if brief or self._shows_brief:
            cell, foot = foot.cut_right(280)
            text = "Back to the full games" if self._shows_brief else f"Show {counted(brief, 'very short game')}"
            switch = partial(self._show, self._shelf, not self._shows_brief)
            ui.button(cell, Button("brief", text, switch, style="quiet"))
        self.draw_tally(ui, foot)

    def tally(self, found: int) -> str:
        return counted(found, "game")

    def draw_row(self, ui: Ui, rect: Rect, row: ListedGame | None) -> None:
        assert row is not None
        theme = ui.theme
        kept = _kept(row)
        picture, rest = rect.inset(8, 5).cut_left(66, gap=16)
        draw_small_board(ui, picture, kept.position)
        cell, rest = rest.cut_right(38, gap=4)
        delete = Button(f"delete:{row.number}", "Delete", partial(self._delete, row), "bin", "quiet")
        ui.button(cell.centred(38, 38), delete)
        cell, rest = rest.cut_right(38, gap=16)
        is_favourite = kept.key in self._favourites
        cell = cell.centred(38, 38)
        toggle = partial(self._toggle_favourite, kept.key)
        hovered = ui.hotspot(Hotspot(f"favourite:{row.number}", cell, toggle, tip="Favourite"))
        ui.canvas.box(cell, theme.edge if hovered else theme.panel, BUTTON_RADIUS)
        draw_star(ui, cell.centre_x, cell.centre_y, 11, theme.accent if is_favourite else theme.disabled)
        result, rest = rest.cut_right(250)
        ui.label(result, row.result, BODY, align="right")
        top, bottom = rest.inset(0, 8).cut_top(27, gap=0)
        ui.label(top, f"{row.black} against {row.white}", BODY + 1, bold=True)
        ui.label(bottom, f"{row.date} · {row.event}", SMALL, theme.quiet)
