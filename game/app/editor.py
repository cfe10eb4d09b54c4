"""Setting up a position, on a board of its own."""

from game.app.rooms import Room
from game.board_manager import Position
from game.records.record import Record


class Editor(Room):
    def __init__(self, shown: Record) -> None:
        self.variant = shown.variant
        self.history = [shown.position]

    @property
    def position(self) -> Position:
        return self.history[-1]

    @property
    def game(self) -> Record:
        return Record(self.variant, self.position)

    def change(self, position: Position) -> None:
        self.history.append(position)

    def undo(self) -> None:
        if self.history[1:]:
            self.history.pop()
