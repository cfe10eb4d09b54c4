"""What a search did: the tree that it went through, and its steps in order."""

from __future__ import annotations

from bisect import bisect_right
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from game.board_manager import BoardManager, Position
from game.player import Bound, Kind, Terms
from game.tile import square_name

StepKind = Literal["visit", "leaf", "back_up", "cut", "choice"]


class Plan(NamedTuple):
    depth: int
    prunes: bool = True
    orders: bool = True


@dataclass(eq=False, slots=True)
class Branch:
    """A node of the tree. One that was cut off has no steps."""

    move: int
    parent: Branch | None = None
    children: list[Branch] = field(default_factory=list)  # in the order in which they are tried
    steps: list[int] = field(default_factory=list)  # the numbers of those that are taken here
    value: float | None = None  # in the end
    bound: Bound = Bound.EXACT
    terms: Terms | None = None  # at a leaf

    @property
    def path(self) -> list[Branch]:
        """From the root down to it."""
        return [*self.parent.path, self] if self.parent else [self]

    @property
    def moves(self) -> list[int]:
        return [branch.move for branch in self.path[1:]]

    @property
    def kind(self) -> Kind:
        return Kind.MAX if len(self.path) % 2 else Kind.MIN

    @property
    def cut_children(self) -> list[Branch]:
        return [child for child in self.children if not child.steps]

    @property
    def nodes_below(self) -> int:
        return sum(1 + child.nodes_below for child in self.children if child.steps)

    def is_reached_at(self, number: int) -> bool:
        return bool(self.steps) and self.steps[0] <= number

    def is_finished_at(self, number: int) -> bool:
        """Whether its value has gone up by that step."""
        return bool(self.steps) and self.steps[-1] < number


class Step(NamedTuple):
    """With the branch's value so far, and its alpha and beta, once the step has been taken."""

    kind: StepKind
    branch: Branch
    value: float | None
    alpha: float
    beta: float
    child: Branch | None = None  # whose value came up, or caused the cut, or was chosen


@dataclass
class Trace:
    start: Position
    plan: Plan
    steps: list[Step]
    nodes: int  # below the root
    leaves: int

    @property
    def root(self) -> Branch:
        return self.steps[0].branch

    @cached_property
    def cuts(self) -> list[int]:
        return [number for number, step in enumerate(self.steps) if step.kind == "cut"]

    @cached_property
    def best_line(self) -> Branch:
        """The leaf whose value reached the root."""
        branch = self.root
        expected = (branch.value, Bound.EXACT)
        while branch.children:
            branch = next(child for child in branch.children if (child.value, child.bound) == expected)
        return branch

    def position_at(self, branch: Branch) -> Position:
        return BoardManager(self.start, branch.moves).position

    def names_of(self, branch: Branch) -> list[str]:
        """Those of the moves that lead to it."""
        return [square_name(move, self.start.size) for move in branch.moves]

    def best_child(self, branch: Branch, number: int) -> Branch | None:
        """The one whose value it holds at step `number`."""
        latest = self.latest_step(branch, number)
        finished = (child for child in branch.children if child.is_finished_at(number))
        return next((child for child in finished if latest and child.value == latest.value), None)

    def latest_step(self, branch: Branch, number: int) -> Step | None:
        """The branch's own, as things stand at step `number`."""
        taken = bisect_right(branch.steps, number)
        return self.steps[branch.steps[taken - 1]] if taken else None
