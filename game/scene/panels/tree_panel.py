"""The move list of the game in play, with the tools that edit its tree: comment, promote and delete."""

from __future__ import annotations

from collections.abc import Callable

from game.controller import Controller
from game.gameplay.narrator import move_number
from game.gameplay.snapshot import Snapshot, Status
from game.opponents.named_openings import opening_name
from game.records.tree import GameNode, Path
from game.scene.panels.move_list import MoveList, stepping_keys
from game.scene.ui.cards import Note
from game.scene.ui.rect import Rect, Stack
from game.scene.ui.text_field import TextField
from game.scene.ui.theme import GAP, PAD, SMALL
from game.scene.ui.widgets import Button, Keys, Ui
from game.tile import square_name

_EDITOR_HEIGHT = 200


class TreePanel:
    def __init__(self, controller: Controller, say: Callable[[str], object]) -> None:
        self.field: TextField | None = None  # the comment that is being written
        self.stepping = False  # whether the arrows step through the game, or move the cursor on the board
        self._controller, self._say = controller, say
        self._list = MoveList(self._go_to, self._show)
        self._tree: tuple[tuple[int, int], GameNode] | None = None
        self._commented: tuple[int, Path] | None = None

    def _line(self, snapshot: Snapshot) -> list[GameNode]:
        """In a copy of the tree, which is made again only when the game's own has changed."""
        if not self._tree or self._tree[0] != (snapshot.serial, snapshot.edits):
            self._tree = ((snapshot.serial, snapshot.edits), self._controller.record().tree())
        end = self._tree[1].find(snapshot.moves)
        assert end is not None
        return end.ancestry()

    def _go_to(self, ply: int) -> None:
        self.stepping = True
        self._controller.go_to(ply)

    def _show(self, moves: Path) -> None:
        self.stepping = True
        self._controller.show(moves)

    def keys(self) -> Keys:
        if self.field:
            return dict.fromkeys(["escape", "ctrl+enter"], self.close_comment)
        snapshot = self._controller.snapshot()
        arrows, node = self.stepping or snapshot.status is Status.OVER, self._line(snapshot)[snapshot.ply]
        keys = {**stepping_keys(snapshot.ply, len(snapshot.moves), self._go_to, arrows), "w": self._open_comment}
        for name, way in (("arrow_up", -1), ("arrow_down", 1)):
            if switch := self._list.neighbour(node, way):
                keys |= dict.fromkeys([f"ctrl+{name}", name] if arrows else [f"ctrl+{name}"], switch)
        return keys | {"ctrl+m": self._promote_button(snapshot).action, "delete": self._delete_button(snapshot).action}

    def _open_comment(self) -> None:
        snapshot = self._controller.snapshot()
        self.field = TextField(snapshot.comment, multiline=True, size=SMALL + 1)
        self._commented = (snapshot.serial, snapshot.moves[: snapshot.ply])

    def close_comment(self) -> None:
        self.field = None

    def keep_comment(self) -> None:
        """Each change is kept as it is typed, so no way of leaving the field can lose it."""
        snapshot = self._controller.snapshot()
        if self.field and self._commented != (snapshot.serial, snapshot.moves[: snapshot.ply]):
            self.close_comment()
        elif self.field:
            self._controller.set_comment(self.field.text)

    def _promote(self) -> None:
        self._controller.promote()
        self._say("This is now the main line.")

    def _promote_button(self, snapshot: Snapshot) -> Button:
        action = None if snapshot.on_main_line else self._promote
        return Button("promote", "Make main line", action, tip="Make this variation the game's main line (Ctrl+M)")

    def _delete_button(self, snapshot: Snapshot) -> Button:
        """In play, Undo is the way to take a move back."""
        in_play = snapshot.played_here and snapshot.on_main_line and snapshot.status is not Status.BROWSING
        action = self._controller.delete if snapshot.ply and not in_play else None
        return Button("delete", "Delete", action, "bin", tip="Delete this move and all that follows it (Del)")

    def note(self) -> Note | None:
        if self._controller.snapshot().undo_restores != "move":
            return None
        restore = Button("restore", "Put it back", self._controller.undo, "undo", tip="U")
        return Note("deleted", "Deleted", "The move, and all that followed it.", [restore])

    def draw(self, ui: Ui, stack: Stack) -> None:
        snapshot = self._controller.snapshot()
        if self.field:
            self._draw_editor(ui, stack.last_row(min(_EDITOR_HEIGHT, stack.rest.height - 60)), self.field, snapshot)
        opening = opening_name(snapshot.positions[: snapshot.ply + 1])
        title = f"Opening: {opening}" if opening else snapshot.variant.title
        comment = Button(
            "comment", "Comment", self._open_comment, "comment", "quiet", "Write a comment on this move (W)"
        )
        tools = [self._promote_button(snapshot), self._delete_button(snapshot)]
        shown = tools if not self.field and any(tool.action for tool in tools) else []
        corner = comment if (snapshot.moves or snapshot.is_study) and not self.field else None
        self._list.draw(ui, stack.rest, title, self._line(snapshot), snapshot.ply, corner=corner, tools=shown)

    def draw_steps(self, ui: Ui, rect: Rect) -> None:
        """The controls that step through the game, without its list."""
        snapshot = self._controller.snapshot()
        ui.panel(rect)
        self._list.draw_steps(ui, rect.inset(GAP, 7), snapshot.ply, len(snapshot.moves))

    def _draw_editor(self, ui: Ui, rect: Rect, field: TextField, snapshot: Snapshot) -> None:
        ui.panel(rect)
        stack = Stack(rect.inset(PAD - 4, 10))
        done, heading = stack.row(30).cut_right(72)
        subject = "the start"
        if ply := snapshot.ply:
            subject = (
                f"{move_number(snapshot.moves, ply)}. {square_name(snapshot.moves[ply - 1], snapshot.variant.size)}"
            )
        ui.label(heading.inset(4, 0), f"Comment on {subject}", SMALL, ui.theme.accent, bold=True)
        ui.button(done, Button("comment-done", "Done", self.close_comment, style="primary", tip="Esc"))
        field.draw(ui, stack.rest, "comment-field", "What do you think of it?")
