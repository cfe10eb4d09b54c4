"""A bot's own process. It loads the file, and answers the game's requests."""

import io
import math
import os
import random
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from game.opponents.bots.messages import Fault, MoveRequest, TraceRequest, packed, unpacked
from game.opponents.bots.script import BadAnswerError, Chooser, Evaluator, load
from game.opponents.choice import Turn
from game.opponents.program import MOVE_SECONDS
from game.opponents.program_output import ALL_PRINTED
from game.opponents.trace.recorder import TooLargeError, record
from game.support.streams import send_output_to_stderr, take_input
from game.support.text import printable

_OWN_FOLDER = str(Path(__file__).parents[2]) + os.sep
_LAST_WORDS_SECONDS = 0.15
_LONG_SECONDS = 10.0
_LONGEST_REASON = 120


class Host:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._chooser: Chooser | None = None
        self._evaluator: Evaluator | None = None

    def load(self) -> None:
        module = load(self._path)
        if callable(choose := getattr(module, "choose", None)):
            self._chooser = Chooser(choose)
        if callable(evaluate := getattr(module, "evaluate", None)):
            self._evaluator = Evaluator(evaluate)
        if not (self._chooser or self._evaluator):
            raise BadAnswerError("defines neither choose(position) nor evaluate(position, me)")

    def answer(self, request: object) -> object:
        assert isinstance(request, MoveRequest | TraceRequest)
        with _telling_where_it_is(request.patience):
            if isinstance(request, MoveRequest):
                random.seed(request.seed)
                player = self._chooser or self._evaluator
                assert player is not None
                return player.choose(Turn(request.game, request.limit, random.Random(request.seed)))
            if not self._evaluator:
                raise BadAnswerError("has no evaluate(position, me), so there is no search to show")
            return record(self._evaluator, Turn(request.game), request.plan, request.most_nodes)

    def attempt(self, work: Callable[[], object]) -> object:
        """What it returns, or else a Fault."""
        try:
            return work()
        except TooLargeError as error:
            return error
        except BadAnswerError as error:
            deed = str(error)
        except BaseException as error:  # sys.exit() too
            deed = self._report(error)
        if self._evaluator and self._evaluator.at_fault:
            print(f"The leaf that it was valuing:\n{self._evaluator.at_fault}", file=sys.stderr)
        return Fault(deed)

    def _report(self, error: BaseException) -> str:
        report = traceback.TracebackException.from_exception(error)
        report.stack[:] = _from_the_bot_on(report.stack)
        print("".join(report.format()), end="", file=sys.stderr)
        lines = [frame.lineno for frame in report.stack if frame.filename == str(self._path)]
        reason = str(error)
        if isinstance(error, SyntaxError) and error.filename == str(self._path):
            lines.append(error.lineno)
            reason = error.msg
        deed = f"raised {type(error).__name__}" + (f" on line {lines[-1]}" if lines else "")
        return f"{deed}: {printable(reason)[:_LONGEST_REASON]}" if reason else deed


def _from_the_bot_on(stack: list[traceback.FrameSummary]) -> list[traceback.FrameSummary]:
    """The game's own calls, which lead up to the bot's, would only bury them."""
    theirs = [place for place, frame in enumerate(stack) if not frame.filename.startswith((_OWN_FOLDER, "<string>"))]
    return stack[theirs[0] :] if theirs else []


@contextmanager
def _telling_where_it_is(patience: float) -> Iterator[None]:
    """Just before it forfeits; or sooner if it has no limit of its own, since a minute's silence tells nothing."""
    thread = threading.get_ident()
    seconds = _LONG_SECONDS if math.isclose(patience, MOVE_SECONDS, abs_tol=0.1) else patience - _LAST_WORDS_SECONDS

    def tell() -> None:
        stack = _from_the_bot_on(traceback.extract_stack(sys._current_frames()[thread]))
        heading = f"Traceback of where it is after {seconds:.3g} s, of the {patience:.3g} s that it may take:\n"
        print(heading, *traceback.format_list(stack), sep="", end="", file=sys.stderr)

    timer = threading.Timer(seconds, tell)
    timer.start()
    try:
        yield
    finally:
        timer.cancel()


def main() -> None:
    requests = io.BufferedReader(take_input())
    replies = send_output_to_stderr()
    printed = os.dup(sys.stderr.fileno())
    own_id = os.getpid()
    host = Host(Path(sys.argv[1]))

    def reply_with(work: Callable[[], object]) -> None:
        answer = host.attempt(work)
        with suppress(OSError, ValueError):  # the bot may have closed it
            sys.stdout.flush()
        if os.getpid() != own_id:
            os._exit(0)  # a copy that the bot has forked must not answer too
        os.write(printed, ALL_PRINTED)
        replies.write(f"{packed(answer)}\n".encode())
        replies.flush()

    reply_with(host.load)
    for line in requests:
        reply_with(partial(host.answer, unpacked(line)))
