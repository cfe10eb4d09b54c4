"""What the person is doing. Each use of the board is a room with a board of its own, and the game in play is home."""

from game.support.notices import Notices
from game.support.signals import Signal


class Room:
    def update(self, elapsed: float, is_attended: bool) -> None:
        """Move on. It is not attended to while a dialog is open, or the person is typing."""

    def rest(self) -> None:
        """Another room comes in front of it, and may need the worker."""

    def close(self) -> None:
        self.rest()


class Rooms:
    """Only the room in front moves on."""

    def __init__(self, notices: Notices) -> None:
        self.moved: Signal[[]] = Signal()
        self.stack: list[Room] = []
        self._notices = notices

    @property
    def current(self) -> Room:
        return self.stack[-1]

    def enter(self, room: Room) -> None:
        self.current.rest()
        self.stack.append(room)
        self.moved.emit()

    def leave(self) -> None:
        if self.stack[1:]:
            self.go_back_to(self.stack[-2])

    def go_home(self) -> None:
        self.go_back_to(self.stack[0])

    def go_back_to(self, room: Room) -> None:
        while self.current is not room:
            self.stack.pop().close()
        self.moved.emit()

    def set_home(self, room: Room) -> None:
        while self.stack:
            self.stack.pop().close()
        self._notices.undoables.clear()
        self.stack.append(room)
        self.moved.emit()
