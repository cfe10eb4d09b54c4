"""One game at the board: its tree, the cursor in it, its players and its clocks. Only the Controller changes it."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace
from enum import Enum, auto
from itertools import count
from typing import NamedTuple

from game.gameplay.setup import Seats
from game.opponents.choice import Choice
from game.opponents.roster import Seat
from game.records.record import EXTERNAL, Record
from game.records.result import Loss, Result, judge
from game.records.tree import Clocks, GameNode, Path, limit_exceeded
from game.support.errors import IllegalMoveError
from game.support.text import printable_lines
from game.tile import BLACK, PASS, WHITE, Color

_serials = count(1)


class Mode(Enum):
    BROWSING = auto()  # nobody is on move, and no clock runs
    PLAYING = auto()  # a move that leaves the line starts a variation
    RETAKING = auto()  # after an undo: a move that leaves the line takes the place of the one that was undone


class _Deletion(NamedTuple):
    node: GameNode
    place: int  # among its parent's children
    parent_ended_line: bool


class GameState:
    def __init__(self, record: Record, seats: Seats, played_here: bool = False, is_study: bool = False) -> None:
        self.serial = next(_serials)
        self.header = record
        self.root = record.tree()
        self.seats = {BLACK: seats[0], WHITE: seats[1]}
        self.played_here = played_here  # the people and AIs in these seats play its main line
        self.is_study = is_study  # a person moves both sides, off the clock, until players are seated
        self.helped = record.helped
        self.edits = 0  # how often its tree has been changed
        self.choices: dict[GameNode, Choice] = {}  # how the AIs found their moves
        self._deletions: list[_Deletion] = []
        # A finished game from elsewhere is for study, and nobody should lose on time while studying.
        self._is_timed = bool(record.clock and (record.seats or not record.result))
        self._keeps_its_names = True

        end = self.root.main_line()[-1]
        stopped = None if record.playing_at is None else self.root.find(record.playing_at)
        self.cursor = stopped or end
        self.mode = Mode.RETAKING if stopped else Mode.PLAYING
        self._line_end = self.cursor  # stepping forward leads back to here
        self._running_clocks = {self.cursor: record.time_left} if record.time_left and record.clock else {}
        if record.loss and record.time_left and record.clock:
            self._running_clocks = {end: record.time_left}

    # Where it stands

    @property
    def line(self) -> list[GameNode]:
        """The nodes from the root through the cursor to the end of its line."""
        return self._line_end.ancestry() + self._line_end.main_line()[1:]

    @property
    def ply(self) -> int:
        return len(self.cursor.ancestry()) - 1

    @property
    def mover(self) -> Seat:
        return self.seats[self.cursor.position.turn]

    @property
    def has_human(self) -> bool:
        return any(seat.is_human for seat in self.seats.values())

    @property
    def result(self) -> Result | None:
        """At the cursor."""
        header = self.header
        return judge(header.variant, self.cursor.position, self.time_left(self.cursor), self.cursor.loss, header.komi)

    @property
    def is_finished(self) -> bool:
        """Whether the main line has a result."""
        end = self.root.main_line()[-1]
        return bool(end.loss) or end.position.is_over()

    def human_choices(self, sides: Collection[Color] = tuple(Color)) -> list[int]:
        """The plies of the line at which a person had a move to choose, for one of `sides`."""
        people = [color for color in sides if self.seats[color].is_human]
        return [
            ply
            for ply, node in enumerate(self.line)
            if ply >= self.header.preset and node.position.turn in people and node.position.selectable
        ]

    def name_of(self, color: Color) -> str:
        return (
            self.seats[color].name or (self._keeps_its_names and self.header.name_of(color)) or self.seats[color].label
        )

    def seat(self, seats: Seats) -> None:
        """Other players take over, under their own names."""
        self.seats = {BLACK: seats[0], WHITE: seats[1]}
        self.is_study = self._keeps_its_names = False

    def is_unnamed_person(self, color: Color) -> bool:
        """A file gives such a person the name of the seat."""
        return self.seats[color].is_human and self.name_of(color) == self.seats[color].kind.label

    # Clocks

    @property
    def _clocks_run(self) -> bool:
        return self._is_timed and not self.is_study

    def time_left(self, node: GameNode, spent: float = 0.0) -> Clocks | None:
        """Each move keeps the clocks that it was made with. Where a file has none, they are those of an earlier move.

        `spent` is time that the side to move has used, but has not yet been charged.
        """
        if not (clock := self.header.clock):
            return None
        known = (earlier.time_left for earlier in reversed(node.ancestry()) if earlier.time_left)
        black, white = self._running_clocks.get(node) or next(known, (clock, clock))
        spent = spent if self._clocks_run else 0.0
        return (max(0.0, black - spent), white) if node.position.turn is BLACK else (black, max(0.0, white - spent))

    def has_time_after(self, seconds: float) -> bool:
        """Whether the mover could spend so long, and still have time left."""
        clocks = self.time_left(self.cursor, seconds)
        return not (self._clocks_run and clocks) or self.cursor.position.turn.pick(*clocks) > 0

    def charge(self, seconds: float) -> bool:
        """Take time from the mover's clock, and say whether any is left."""
        if self._clocks_run and (clocks := self.time_left(self.cursor, seconds)):
            self._running_clocks[self.cursor] = clocks
        return self.has_time_after(0.0)

    # Moving the cursor

    def go_to(self, node: GameNode, mode: Mode) -> None:
        if node not in self.line:
            self._line_end = node
        self.cursor, self.mode = node, mode

    def follow_main_line(self) -> None:
        """Forget the way back into a variation."""
        self._line_end = self.cursor

    def play(self, square: int, choice: Choice | None = None) -> None:
        """Step to a move's node, which is made if it is new. Raises IllegalMoveError."""
        here, line = self.cursor, self.line
        following = line[line.index(here) + 1] if here is not line[-1] else None
        if is_new := not here.child(square):
            here.position.move(square)
            self._check_size(more_nodes=1)
        if here.children and (is_new or self.mode is Mode.RETAKING):
            self.helped |= self.mode is Mode.RETAKING or not self.is_finished
        node, clocks = here.add(square), self._clocks_after(square)
        if self.mode is Mode.RETAKING and following not in (None, node):
            assert following is not None
            self._put_in_place_of(node, following)
        elif following is None and not here.loss and (self.mode is not Mode.BROWSING or here.children == [node]):
            self._put_in_place_of(node, None)
        if is_new or self.mode is Mode.RETAKING:
            node.time_left, node.loss = clocks if self._clocks_run else None, None
            self._running_clocks.pop(here, None)
            self._running_clocks.pop(node, None)
            self._changed(by_playing=node.is_main_line)
        node.taken_back &= self.mode is Mode.BROWSING
        if choice:
            self.choices[node] = choice
        self.go_to(node, self.mode)

    def _clocks_after(self, square: int) -> Clocks | None:
        if not (clocks := self.time_left(self.cursor)) or square == PASS:
            return clocks
        black, white, gain = *clocks, self.header.increment
        return (black + gain, white) if self.cursor.position.turn is BLACK else (black, white + gain)

    def _put_in_place_of(self, node: GameNode, undone: GameNode | None) -> None:
        """With nothing undone, it goes on with a line that had stopped."""
        siblings = self.cursor.children
        place = siblings.index(undone) if undone else 0
        siblings.remove(node)
        siblings.insert(place, node)
        if undone:
            undone.taken_back = True
        self.cursor.ends_line &= place > 0 or undone is not None

    def lose(self, loss: Loss | None) -> None:
        """End the line at the cursor, or with None let it go on again."""
        here = self.cursor
        if loss and here.next and self.mode is Mode.RETAKING:
            here.next.taken_back = True
        here.loss, here.ends_line = loss, bool(here.children)
        self._line_end, self.mode = here, Mode.PLAYING
        self._changed(by_playing=here.is_main_line)

    # Editing the tree

    def set_comment(self, text: str) -> None:
        if (text := printable_lines(text)) != self.cursor.comment:
            self._check_size(more_comment=len(text) - len(self.cursor.comment))
            self.cursor.comment = text
            self._changed()

    def promote(self) -> None:
        self.helped |= not self._line_end.is_main_line
        self._line_end.promote()
        self._changed()

    def delete(self) -> None:
        """Remove the cursor's move with all that follows it, and step back."""
        if parent := (node := self.cursor).parent:
            self._deletions.append(_Deletion(node, parent.children.index(node), parent.ends_line))
            self.helped |= node.is_main_line
            node.remove()
            parent.ends_line = bool(parent.children) and (parent.ends_line or parent.children[0].taken_back)
            self.cursor = self._line_end = parent
            self._changed(keeping_deletions=True)

    @property
    def can_restore(self) -> bool:
        """Deletions can be undone until the tree is changed in another way."""
        return bool(self._deletions)

    def restore(self) -> GameNode:
        node, place, ended_line = self._deletions.pop()
        assert node.parent is not None
        node.parent.children.insert(place, node)
        node.parent.ends_line = ended_line
        self._changed(keeping_deletions=True)
        return node

    def _check_size(self, more_nodes: int = 0, more_comment: int = 0) -> None:
        nodes = list(self.root.walk())
        if problem := limit_exceeded(len(nodes) + more_nodes, sum(len(node.comment) for node in nodes) + more_comment):
            raise IllegalMoveError(problem.capitalize())

    def _changed(self, by_playing: bool = False, keeping_deletions: bool = False) -> None:
        self.edits += 1
        self.played_here |= by_playing and not self.is_study
        if not keeping_deletions:
            self._deletions.clear()

    # As data

    def record(self) -> Record:
        """The whole tree."""
        end = self.root.main_line()[-1]
        elsewhere = self.cursor is not end and self.mode is not Mode.BROWSING and not self.result
        return replace(
            self._with_players(self.header.with_tree(self.root)),
            time_left=self.time_left(self.cursor if elsewhere and not end.loss else end),
            playing_at=self.cursor.moves if elsewhere else None,
        )

    def line_record(self, end: GameNode) -> Record:
        """The bare line of moves that leads to a node."""
        moves: Path = end.moves
        game = replace(self.header.line(moves), loss=end.loss, time_left=self.time_left(end))
        return self._with_players(game).known_to_reach(end.position)

    def _with_players(self, game: Record) -> Record:
        if not self.played_here:
            return game
        black, white = self.seats[BLACK], self.seats[WHITE]
        limit = white.limit if black.is_human else black.limit
        return replace(
            game,
            black=self.name_of(BLACK),
            white=self.name_of(WHITE),
            seats=(_safe_name(black), _safe_name(white)),
            people=(black.person, white.person),
            helped=self.helped and self.has_human,
            move_time=limit.seconds,
            depth=limit.depth,
        )


def _safe_name(seat: Seat) -> str:
    return EXTERNAL if seat.command else seat.who
