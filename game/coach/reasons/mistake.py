"""A move beside the better ones, and the two tests that every reason has to pass."""

from collections.abc import Callable
from functools import cached_property

from game.board_manager import BoardManager, Position
from game.coach.features import controls_diagonal, is_legal, passed
from game.coach.reasons.facts import Fact, Outcome, Reason, uncertain
from game.coach.reasons.lookahead import Lookahead, taking
from game.coach.reasons.merits import CORNER_PLIES, NULL_MOVE_MERITS, SLIGHT, TACTICS, Move
from game.engine.analysis import Line
from game.tile import PASS

_AS_GOOD_DISCS, _AS_GOOD_SHARE = 2.0, 0.4  # a move is about as good as the best within the smaller of these
_LINE_PLIES = 12
PLAN_PLIES = 6  # a move that comes this soon in a line is one that its side is keeping in hand


class Mistake:
    def __init__(self, look: Lookahead, position: Position, played: Line, best: Line) -> None:
        self.look, self.before = look, position
        self.side, self.other, self.empties = position.turn, position.turn.opponent, position.empty.bit_count()
        self.played, self.best = Move(look, position, played.move), Move(look, position, best.move)
        self.loss = max(best.value - played.value, 0.5)
        self._lines = played, best
        for line in self._lines:
            look.learn(position, line)
        self._reply_merits: dict[int, list[Fact]] = {}
        self._tolerance = min(_AS_GOOD_DISCS, _AS_GOOD_SHARE * self.loss)

    @cached_property
    def played_line(self) -> tuple[int, ...]:
        return self.look.line(self.before, self._lines[0].moves, self._plies)

    @cached_property
    def best_line(self) -> tuple[int, ...]:
        return self.look.line(self.before, self._lines[1].moves, self._plies)

    @property
    def _plies(self) -> int:
        return 2 * self.empties if self.look.exact else _LINE_PLIES

    @cached_property
    def discs_at_stake(self) -> int:
        """Of exact lines: those that end as the other side's after the move played, and not after the best one."""
        bad, good = (BoardManager(self.before, line).position for line in (self.played_line, self.best_line))
        return bad.discs(self.other) & good.discs(self.side)

    @cached_property
    def reply(self) -> Move | None:
        """The other side's best answer to the move played."""
        square = self.played_line[1] if self.played_line[1:] else PASS
        return None if square == PASS else Move(self.look, self.played.after, square)

    @cached_property
    def _losses(self) -> dict[int, float]:
        """Of the moves that are better than the one played, the least first."""
        played, best = self._lines
        values = self.look.values(self.before, played.value, best.value, self._tolerance)
        values |= {best.move: best.value + 0.01, played.move: played.value}
        ranked = sorted(values, key=values.__getitem__, reverse=True)
        return {move: best.value - values[move] for move in ranked if values[move] > played.value}

    @cached_property
    def good_moves(self) -> list[Move]:
        """The best, and those that are about as good."""
        others = [move for move, loss in self._losses.items() if loss <= self._tolerance and move != self.best.square]
        return [self.best, *(Move(self.look, self.before, move) for move in others)]

    def cost_of(self, has_fault: Callable[[int], object]) -> float:
        """The first test. A fault costs no more than any move that has it loses, and nothing if a good move has it."""
        least = next((loss for move, loss in self._losses.items() if has_fault(move)), self.loss)
        return least if least > self._tolerance else 0.0

    def gain_from(self, changed: Position) -> float:
        """The second test: the discs that come back when a fault is taken out of the position after the move."""
        return self.look.estimate(self.played.after) - self.look.estimate(changed)

    def gap(self, is_other: Callable[[int], object]) -> float:
        """The second test, for a reply: what the other side gives up if it has to choose among other ones."""
        return next((loss for reply, loss in self.reply_losses.items() if is_other(reply)), self.loss)

    def reason(self, kind: str, discs: float, fault: list[Fact], advice: list[Fact]) -> Reason:
        return Reason(kind, tuple(fault), tuple(advice), max(0.0, min(1.0, discs / self.loss)))

    def access_to(self, square: int) -> Outcome:
        return Outcome("move", 1 << square, self.other, True)

    def is_avoidable(self, outcome: Outcome) -> bool:
        """Whether the good moves deny the other side what it gets after the move played."""
        look = self.look
        if outcome.what == "corner":
            corner = outcome.squares.bit_length() - 1
            if not look.exact and corner in self.best_line[1::2]:
                return False
            return all(move.square == corner or self._denies_corner(move, corner) for move in self.good_moves)
        if outcome.what == "last move":
            return not any(look.last_move_for(move.after, self.other, outcome.squares) for move in self.good_moves)
        return True

    def _denies_corner(self, move: Move, corner: int) -> bool:
        if not self.look.exact and is_legal(move.after, corner):
            return False
        return self.look.can_force(move.after, self.other, taking(self.other, corner), CORNER_PLIES + 1) is False

    @cached_property
    def reply_losses(self) -> dict[int, float]:
        """What each reply gives back. The deeper search has chosen the first."""
        if not self.reply:
            return {}
        losses, best = self.look.losses(self.played.after), self.reply.square
        return {best: 0.0} | {reply: max(0.0, loss - losses[best]) for reply, loss in losses.items()}

    def merits_of_reply(self, square: int) -> list[Fact]:
        """What a reply does, leaving out what the other side would have got anyway."""
        if square not in self._reply_merits:
            merits = [at for at in Move(self.look, self.played.after, square).merits() if self._is_gained(at)]
            is_perfect = self.look.exact and square in self.look.sound_moves(self.played.after)
            self._reply_merits[square] = merits if is_perfect else [uncertain(merit) for merit in merits]
        return self._reply_merits[square]

    @property
    def reply_merits(self) -> list[Fact]:
        return self.merits_of_reply(self.reply.square) if self.reply else []

    def _is_gained(self, merit: Fact) -> bool:
        if merit.id in NULL_MOVE_MERITS:
            return any(square in self.best_line[:3:2] for square in merit.at)
        if merit.id.startswith("corner"):
            return merit.move not in self.best_line[1::2]
        if merit.id == "forces-pass":
            return PASS not in self.best_line[2:PLAN_PLIES:2]
        return all(map(self.is_avoidable, merit.outcomes))

    @cached_property
    def missed_merit(self) -> Fact | None:
        """What the best move does, and the move played does not."""
        return next((at for at in self.best.merits() if not self.played.has(at) and self._is_lost(at)), None)

    def _comes_later(self, merit: Fact) -> bool:
        """Whether best play after the move played soon makes the best move anyway, with the same tactic."""
        square, line = self.best.square, self.played_line
        if TACTICS.get(merit.id, "tempo") == "tempo" or square not in line[2:PLAN_PLIES:2]:
            return False
        return Move(self.look, BoardManager(self.before, line[: line.index(square)]).position, square).has(merit)

    def _is_lost(self, merit: Fact) -> bool:
        """What the move played does as well, or gets anyway, is not missed."""
        if self._comes_later(merit):
            return False
        if merit.id in ("quiet", "quiet-single", "small"):
            loud, calm = ((at.outside.bit_count(), at.flipped.bit_count()) for at in (self.played, self.best))
            return loud[0] > calm[0] if merit.id == "small" else loud > calm
        if merit.id == "cuts-diagonal" and is_legal(passed(self.played.after), merit.at[0]):
            return False
        if merit.id == "controls-diagonal":  # it has to keep the other side from the corner, or at least to last
            later = BoardManager(self.before, self.best_line[:2]).position
            is_taken = merit.at[0] in self.played_line[1:PLAN_PLIES:2]
            return is_taken or controls_diagonal(later, self.side, merit.at[0])
        if merit.id in NULL_MOVE_MERITS:
            return self.reply_losses.get(merit.at[0] if merit.at else merit.move, self.loss) <= self.loss / 4
        if merit.id == "forces-pass":
            return PASS not in self.played_line[1:PLAN_PLIES:2]
        if merit.id == "saves-corner":
            return merit.at[0] not in self.best_line[1:PLAN_PLIES:2]
        if merit.id == "centre":
            return not self.played.flipped & merit.discs
        if merit.id == "odd-region" and merit.area >> self.played.square & 1:
            return False
        if merit.id.startswith("corner"):
            return merit.move not in self.played_line[:PLAN_PLIES:2]
        for outcome in merit.outcomes:
            if outcome.what == "corner":
                corner = outcome.squares.bit_length() - 1
                own_moves = self.played_line[: None if self.look.exact else PLAN_PLIES + 1 : 2]
                is_had = corner in own_moves or self.look.corner_for(self.played.after, self.side, corner, CORNER_PLIES)
                return not is_had
            return not self.look.last_move_for(self.played.after, self.side, outcome.squares)
        return True

    def advice(self, otherwise: Fact | None = None) -> list[Fact]:
        """Why the best move is good, or else only that it lacks the fault."""
        merit = self.missed_merit
        return [merit if merit and merit.id not in SLIGHT else otherwise or self.best.fact("better")]
