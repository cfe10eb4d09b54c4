"""A move beside the best one: all that the test of an idea may look at."""

from collections.abc import Callable

from game.board_manager import BoardManager, Position
from game.coach import features
from game.coach.features import is_legal
from game.coach.reasons.lookahead import Lookahead
from game.coach.reasons.reason import Claim, Prize
from game.engine.analysis import Line
from game.support.lazy import lazy
from game.tile import PASS, Color

# Stretches of a line, in plies.
NEXT_TURN = 3
TWO_TURNS = 5
SOON = 7  # what comes later than this cannot be put down to one move
IN_SIGHT = 11  # but a move that comes this late has still been kept in hand

NEARLY_DISCS = 1.5  # values that lie this close are within the error of an estimate
ENDGAME_EMPTIES = 14  # from here on, quiet moves and outside discs say little
_COUNTING_EMPTIES = 11  # and from here, neither do spare moves or counts of moves

_LINE_PLIES = 12  # of an estimate
_AS_GOOD_DISCS = 2.0  # a move is about as good as the best if it loses less than this,
_AS_GOOD_SHARE = 1 / 3  # and less than this share of what the move played loses
_STRONG_SHARE = 0.5  # a reply is strong if it gives back no more than this share of the loss
_ANSWER_SHARE = 0.25  # and an answer to it is good if it gives back no more than this
_LEAST_LOSS = 0.5


class Move:
    """A move, and the best play after it."""

    def __init__(self, look: Lookahead, position: Position, moves: tuple[int, ...]) -> None:
        """`moves` begins with this one, and goes on as far as it is known."""
        self.before = position
        self.square = moves[0]
        self.after = position.move(self.square)
        self.flipped = features.flipped_by(position, self.square)
        self._look = look
        self._known = moves

    @lazy
    def outside(self) -> int:
        return features.outside_flips(self.before, self.square)

    @lazy
    def opened(self) -> int:
        return features.opened_by(self.before, self.square)

    @lazy
    def own_choice(self) -> int:
        """How many moves its side would have next, if the other side passed."""
        return features.passed(self.after).selectable.bit_count()

    @lazy
    def line(self) -> tuple[int, ...]:
        """It begins with this move. An exact line reaches the end of the game."""
        plies = 2 * self.before.empty.bit_count() if self._look.exact else _LINE_PLIES
        return self._look.line(self.before, self._known, plies)

    @lazy
    def positions(self) -> list[Position]:
        """The one before each ply of the line, and the one after its last."""
        return list(BoardManager(self.before, self.line).positions)

    @lazy
    def reply(self) -> "Move | None":
        """The other side's best answer."""
        line = self._look.line(self.before, self._known, 2)
        return Move(self._look, self.after, line[1:]) if line[1:] and line[1] != PASS else None

    @property
    def next_turn(self) -> Position:
        """After the best reply, or at the end of the game if that comes first."""
        return BoardManager(self.before, self._first(2)).position

    def own_moves(self, plies: int | None = None) -> tuple[int, ...]:
        """Of its side, within the line. This move is the first."""
        return self._first(plies)[::2]

    def replies(self, plies: int | None = None) -> tuple[int, ...]:
        """The other side's moves within the line."""
        return self._first(None if plies is None else plies + 1)[1::2]

    def _first(self, plies: int | None) -> tuple[int, ...]:
        """Each ply that is not known yet costs a search."""
        return self.line if plies is None else self._look.line(self.before, self._known, plies)[:plies]

    def claim(self, what: Prize, squares: int, side: Color) -> Claim:
        """That a side gets something after this move. The caller has tested it."""
        is_at_once = what in ("corner", "move") and side is self.after.turn and self.after.selectable & squares
        return Claim(what, squares, side, self.square, self._look.exact or bool(is_at_once))


class Comparison:
    """`played` is the move at fault. For a hint or praise it is the best of the clearly worse moves."""

    def __init__(self, look: Lookahead, position: Position, played: Line, best: Line) -> None:
        look.learn(position, played)
        look.learn(position, best)
        self.look = look
        self.before = position
        self.side = position.turn
        self.other = position.turn.opponent
        self.empties = position.empty.bit_count()
        self.played = Move(look, position, played.moves)
        self.best = Move(look, position, best.moves)
        self.played_line = played  # as the analysis gave them
        self.best_line = best
        self.loss = max(best.value - played.value, _LEAST_LOSS)

    @property
    def is_opening(self) -> bool:
        """At least half of the board is empty."""
        return 2 * self.empties >= self.before.size**2

    @property
    def is_endgame(self) -> bool:
        return self.empties <= ENDGAME_EMPTIES

    @property
    def is_a_count(self) -> bool:
        """So near the end, what a move is worth lies in the discs that it wins."""
        return self.empties <= _COUNTING_EMPTIES

    @lazy
    def good_moves(self) -> list[Move]:
        """The best, and those that are about as good."""
        squares = self.look.moves_within(self.before, min(_AS_GOOD_DISCS, _AS_GOOD_SHARE * self.loss))
        others = [square for square in squares if square not in (self.best.square, self.played.square)]
        return [self.best, *(Move(self.look, self.before, (square,)) for square in others)]

    def is_shared(self, has_fault: Callable[[Move], object]) -> bool:
        """A fault explains nothing if a good move has it too."""
        return any(map(has_fault, self.good_moves))

    @lazy
    def strong_replies(self) -> list[int]:
        """Those that keep most of what the move played has lost, the best first."""
        if not (reply := self.played.reply):
            return []
        squares = self.look.moves_within(self.played.after, max(NEARLY_DISCS, _STRONG_SHARE * self.loss))
        return [reply.square, *(square for square in squares if square != reply.square)]

    @property
    def only_strong_reply(self) -> Move | None:
        """A reply may be named as the cause only if it clearly beats the next."""
        return self.played.reply if len(self.strong_replies) == 1 else None

    @lazy
    def answers(self) -> list[int]:
        """After the best move, the good answers to the reply that punishes the move played. The best is first."""
        reply = self.only_strong_reply
        if not reply or self.is_a_count or not is_legal(self.best.after, reply.square):
            return []
        position = self.best.after.move(reply.square)
        if not position.selectable:
            return []
        good = self.look.moves_within(position, max(NEARLY_DISCS, _ANSWER_SHARE * self.loss))
        return self.look.ranked(position, good)

    def is_closed_by_good_moves(self, reply: int) -> bool:
        return not self.is_shared(lambda move: is_legal(move.after, reply))

    def is_met_by_good_moves(self, reply: int) -> bool:
        """Each of them takes a reply away, or makes it a poor one."""
        allowing = (move.after for move in self.good_moves if is_legal(move.after, reply))
        return not any(self.look.is_within(position, reply, _AS_GOOD_DISCS / 2) for position in allowing)

    def is_poor_after_the_best(self, reply: int) -> bool:
        """It is no longer among the other side's best moves."""
        return not self.look.is_within(self.best.after, reply, _AS_GOOD_DISCS / 2)

    def gain_from(self, changed: Position) -> float:
        """The discs that come back when a fault is taken out of the position after the move played."""
        return self.look.estimate(self.played.after) - self.look.estimate(changed)
