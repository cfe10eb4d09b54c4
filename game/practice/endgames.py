"""Endgame practice: a close position, played to the last move against perfect play."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from random import Random
from threading import Event

from game.board_manager import Position
from game.coach.jobs import EngineJob
from game.coach.reasons.wording import Voice
from game.coach.review.judging import explained, grade_move
from game.coach.review.verdicts import Verdict
from game.engine.data_files import balanced_starts
from game.engine.engine import Engine
from game.engine.limit import Limit
from game.gameplay.picture import Mark, Shape
from game.jobs.handle import JobHandle
from game.jobs.messages import SendReply
from game.jobs.runner import JobRunner
from game.practice.attempt import Attempt, Feedback, ShownLine
from game.records.record import Record
from game.rules.variant import standard
from game.support.text import counted
from game.tile import PASS, square_name

EMPTIES = range(4, 21)
CLOSE_DISCS = 6  # the side to move wins by no more than this, or draws
_PLAYING_DEPTHS = (4, 5, 6)
_MIN_MOVES = 2


@dataclass(frozen=True)
class EndgameJob(EngineJob):
    """Returns the first of `games` that is close at so many empty squares, or else one that it plays itself."""

    empties: int
    games: tuple[Record, ...]
    seed: int

    def think(self, engine: Engine, stop: Event, send: SendReply) -> tuple[Record, Position, float] | None:
        for game in games_to_practise(engine, self.games, self.seed, self.empties):
            position = position_with(self.empties, game)
            if position and position.selectable.bit_count() >= _MIN_MOVES:
                value = engine.analyse(position, stop=stop).best.value
                if 0 <= value <= CLOSE_DISCS:
                    return game, position, value
            if stop.is_set():
                break
        return None


def games_to_practise(engine: Engine, given: Iterable[Record], seed: int, empties: int) -> Iterator[Record]:
    """The given games, and then without end the engine's own, each as far as so many empty squares."""
    yield from given
    random = Random(seed)
    variant = engine.variant
    while True:
        game = Record(variant, Position.start(variant), random.choice(balanced_starts(variant)))
        while game.position.empty.bit_count() > empties and not game.position.is_over():
            game = game.after(engine.analyse(game.position, Limit(depth=random.choice(_PLAYING_DEPTHS))).best.move)
        yield game


def position_with(empties: int, game: Record) -> Position | None:
    return next((at for at in game.positions if at.empty.bit_count() == empties and at.selectable), None)


@dataclass(frozen=True)
class PerfectReplyJob(EngineJob):
    """Returns the verdict on a move, and the play from there to the player's next choice."""

    position: Position
    move: int

    def think(self, engine: Engine, stop: Event, send: SendReply) -> tuple[Verdict, tuple[int, ...]]:
        analysis = engine.analyse(self.position, also=[self.move])
        verdict = explained(engine, grade_move(self.position, self.move, analysis))
        moves = [self.move]
        position = self.position.move(self.move)
        while not position.is_over() and (position.turn is not self.position.turn or not position.selectable):
            moves.append(engine.analyse(position).best.move if position.selectable else PASS)
            position = position.move(moves[-1])
        return verdict, tuple(moves)


class EndgameAttempt(Attempt):
    """A move that loses discs can be tried again. Once its reason has been shown, it can also be played on from."""

    def __init__(self, empties: int, games: tuple[Record, ...], seed: int, runner: JobRunner) -> None:
        super().__init__(standard(), Position.start(standard()), f"An endgame with {empties} empty squares.")
        self.lost = self._taken_back = 0
        self._held: tuple[Verdict, tuple[int, ...]] | None = None
        self._shows_answer = False
        self._runner = runner
        self._best = 0
        search = JobHandle(runner, EndgameJob(self.variant, empties, games, seed))
        self._wait_for(search, (), "Looking for a close game…")

    @property
    def help_label(self) -> str:
        if not self._held:
            return ""
        return "Take it back" if self._shows_answer else "Show the answer"

    def help(self) -> None:
        if not self._held or not self.feedback:
            return
        if self._shows_answer:
            self._take_back(self._held[0])
            return
        verdict, moves = self._held
        self._shows_answer = True
        self.retry_label = "Play on"
        self.replay = ShownLine(self.position, moves[:1], verdict.marks or self._cross_and_star(verdict))
        reason = f"The best move is {square_name(verdict.best.move)}.\n{verdict.explanation(Voice())}"
        self.feedback = self.feedback._replace(text=reason.strip())

    @staticmethod
    def _cross_and_star(verdict: Verdict) -> tuple[Mark, ...]:
        return Mark(verdict.played.move, Shape.CROSS, "bad"), Mark(verdict.best.move, Shape.STAR, "accent")

    def retry(self) -> None:
        if self._held and self._shows_answer:
            self._go_on(*self._held)
        elif self._held:
            self._take_back(self._held[0])

    def _take_back(self, verdict: Verdict) -> None:
        self._refused.append(verdict.played.move)
        self.replay = self.feedback = self._held = None
        self._taken_back += 1

    @property
    def whole_replay(self) -> ShownLine | None:
        return ShownLine(self.game.start, self.game.moves) if self.game else None

    def play(self, move: int) -> None:
        self.position.move(move)
        self._wait_for(JobHandle(self._runner, PerfectReplyJob(self.variant, self.position, move)), (move,))

    def _take_result(self, handle: JobHandle) -> None:
        if isinstance(handle.job, EndgameJob):
            self._begin(*handle.result)
        else:
            self._judge(*handle.result)

    def _begin(self, game: Record, position: Position, value: float) -> None:
        self.position = position
        self.side = position.turn
        self._best = round(value)
        self.replay = self.feedback = None
        self.game = Record(self.variant, position)
        source = f" It is from {game.black} against {game.white}, {game.date}." if game.black and game.white else ""
        goal = self._result(self._best, "You can")
        self.task = f"Play {self.side.label} to the last move, against perfect play. {goal}{source}"

    def _result(self, margin: int, lead_in: str) -> str:
        return f"{lead_in} {'win' if margin > 0 else 'lose'} by {abs(margin)}." if margin else f"{lead_in} draw."

    def _judge(self, verdict: Verdict, moves: tuple[int, ...]) -> None:
        if not verdict.loss:
            self._go_on(verdict, moves)
            return
        title = f"{square_name(moves[0])} loses {counted(round(verdict.loss), 'disc')}"
        self._held = (verdict, moves)
        self._shows_answer = False
        self.retry_label = "Try again"
        self.replay = ShownLine(self.position, moves[:1], (Mark(moves[0], Shape.CROSS, "bad"),))
        self.feedback = Feedback("wrong", title, "There is a better move. Look again, or ask for the answer.")

    def _go_on(self, verdict: Verdict, moves: tuple[int, ...]) -> None:
        assert self.game is not None
        self._advance(moves)
        self.game = Record(self.variant, self.game.start, (*self.game.moves, *moves))
        self._held = None
        self.lost += round(verdict.loss)
        if self.lost:
            self.task = f"Play {self.side.label} to the last move, and lose no more discs."
        if not self.position.is_over():
            outlook = self._result(self._best - self.lost, "At best you now").rstrip(".")
            title = outlook if verdict.loss else f"{square_name(moves[0])} was perfect"
            self.feedback = Feedback("onward", title, f"Discs lost so far: {self.lost}.", is_bad_news=verdict.loss > 0)
            return
        taken_back = counted(self._taken_back, "move")
        flawless = f"You took back {taken_back}." if self._taken_back else "You played it perfectly."
        summary = f"Discs lost in all: {self.lost}." if self.lost else flawless
        title = self._result(self._best - self.lost, "You").rstrip(".")
        self.feedback = Feedback("done", title, summary, is_bad_news=self.lost > 0)
