"""The engine as the rest of the game sees it."""

import math
import time
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import replace
from threading import Event

from game.board_manager import Position
from game.engine.analysis import Analysis
from game.engine.core import Core
from game.engine.early_ends import wipe_outs
from game.engine.limit import Limit
from game.engine.prober import Prober
from game.engine.root import Ranking, Root, schedule
from game.engine.root_moves import RootMoves
from game.engine.weights import Weights, shipped_weights
from game.rules.variant import Variant, standard
from game.support.errors import IllegalMoveError, SettingsError
from game.tile import PASS

_WATCH_SECONDS = 0.004


class Engine:
    """The compiled search for one variant. Making the first one on a machine takes a while, as it compiles."""

    def __init__(
        self,
        variant: Variant | None = None,
        threads: int = 1,
        table_megabytes: int = 64,
        weights: Weights | None = None,
    ) -> None:
        self.variant = variant = variant or standard()
        if variant.black_bonus and variant.empties_to_winner:
            # Otherwise a bonus only shifts every result alike, and can be added at the root.
            raise SettingsError("The engine cannot combine a bonus with empty squares that go to the winner")
        self._threads = threads
        self._table_megabytes = table_megabytes
        self._weights = weights or shipped_weights(variant)
        self._core = Core(variant, self._weights, threads, table_megabytes)
        self._runner = ThreadPoolExecutor(1)

    def analyse(
        self,
        position: Position,
        limit: Limit | None = None,
        *,
        width: int = 1,
        also: Collection[int] = (),
        only: Collection[int] = (),
        stop: Event | None = None,
        on_progress: Callable[[Analysis], object] | None = None,
    ) -> Analysis:
        """Value the `width` best moves, and those in `also`. `only` leaves all other moves out.

        With no limit it solves the position. Unless time is the only limit it starts from an empty table, so on
        one thread a finished search is repeatable. However soon it is stopped, there is an answer from depth 1.
        It uses the larger of its own threads and the limit's. Raises IllegalMoveError if the game is over.
        """
        started = time.perf_counter()
        limit = limit or Limit()
        if position.size != self.variant.size:
            raise SettingsError(f"This engine plays {self.variant.title}, not {position.size}x{position.size}")
        if position.is_over():
            raise IllegalMoveError("The game is over")
        if (limit.depth is not None and limit.depth < 1) or limit.threads < 1 or math.isnan(limit.seconds or 0):
            raise SettingsError("A limit needs a depth of at least 1, at least one thread, and a number of seconds")
        if (threads := max(limit.threads, self._threads)) != len(self._core.states):
            self._core = Core(self.variant, self._weights, threads, self._table_megabytes)
        allowed = [move for move in position.find_selectable_tiles() if not only or move in only] or [PASS]
        moves = RootMoves(self._core, self.variant, position, allowed)
        self._core.begin(forget=limit.seconds is None or limit.depth is not None)
        known = wipe_outs(self._core, self.variant, position, moves.searched, limit.depth)
        bonus = position.turn * self.variant.black_bonus
        root = Root(self._core, position, moves.searched, width, moves.searched_for(also), bonus, known)
        rankings = root.deepen(schedule(position.empty.bit_count(), limit.depth))
        first = next(rankings)

        def stamped(analysis: Analysis) -> Analysis:
            return replace(analysis, nodes=self._core.nodes, seconds=time.perf_counter() - started)

        def with_lines(ranking: Ranking) -> Analysis:
            analysis = root.analysis(ranking)
            return replace(analysis, lines=moves.ranked(analysis.lines, width, also))

        def run() -> Analysis:
            latest = first
            reported = None
            for latest in rankings:
                if on_progress:
                    on_progress(stamped(reported := with_lines(latest)))
            # Lines that were reported belong to their own iteration, and the table has moved on since.
            return stamped(reported or with_lines(latest))

        # Compiled code sees neither the clock nor Ctrl-C, so it runs on another thread while this one watches.
        deadline = started + (math.inf if limit.seconds is None else limit.seconds)
        running = self._runner.submit(run)
        try:
            while not running.done() and not (stop and stop.is_set()) and (left := deadline - time.perf_counter()) > 0:
                wait([running], min(left, _WATCH_SECONDS))
        finally:
            self._core.stop()
            analysis = running.result()
        return analysis

    def twin(self) -> "Engine":
        """Another that gives the same results, for a search on another thread."""
        return Engine(self.variant, self._threads, self._table_megabytes, self._weights)

    def prober(self) -> Prober:
        """For questions about the position that was analysed last. It serves until the next analysis."""
        self._core.begin(forget=False)
        return Prober(self._core, self.variant.black_bonus)
