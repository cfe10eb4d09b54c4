"""The memory of a search, and the calls into the compiled kernel."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numpy.typing import NDArray

from game.board_manager import Position
from game.engine import cache, layout
from game.engine.memory import aligned_zeros
from game.engine.patterns import patterns
from game.engine.weights import Weights
from game.rules.geometry import geometry
from game.rules.variant import Variant
from game.tile import Tile, mask_of

_MAX_AGE = 255
_NO_LAST_NODE = 2**63 - 1
_SHARED_DEPTH = 9  # a shallower search ends before a helper thread has woken
# Which squares to try first, by distance from the nearest two edges.
_SQUARE_RANKS = ((9, 2, 8, 6), (2, 1, 3, 4), (8, 3, 7, 5), (6, 4, 5, 5))

_ENTRIES = "game.engine.kernel.entries"
SEARCH = cache.Kernel(
    "search", _ENTRIES, {"search_entry": ["int64"] * 4, "wins_within_entry": ["int64"] * 3, "remembered_move_entry": []}
)
_PERFT = cache.Kernel("perft", _ENTRIES, {"perft_entry": ["int64"]})


class SearchStoppedError(Exception):
    """The search was told to stop, so its value cannot be trusted."""


def new_state(variant: Variant) -> NDArray[np.void]:
    """A state that knows the board, but has no tables or weights yet."""
    size = variant.size
    kind = layout.word_kind(variant.size)
    shape = geometry(variant.size)
    states = aligned_zeros(kind.state_type.itemsize).view(kind.state_type)
    state = states[0]
    tiles = [Tile.at(square, size) for square in range(shape.area)]
    quadrant_of = [2 * (2 * tile.row // size) + 2 * tile.column // size for tile in tiles]
    quadrants = [mask_of(at for at, found in enumerate(quadrant_of) if found == quadrant) for quadrant in range(4)]
    masks = (shape.full, shape.corners, sum(shape.x_square.values()), *quadrants)
    state["masks"][layout.BOARD :] = [kind.word(mask, size) for mask in masks]
    for square, tile in enumerate(tiles):
        place = kind.place(square, size)
        (down, across) = (min(at, size - 1 - at, 3) for at in tile)
        state["quadrants"][place] = state["masks"][layout.FIRST_QUADRANT + quadrant_of[square]]
        state["square_rank"][place] = _SQUARE_RANKS[down][across]
    placed = patterns(size)
    state["powers"][:-1] = placed.powers
    state["access_powers"] = placed.access_powers
    state["group_starts"] = placed.group_starts
    state["area"] = shape.area
    state["last_node"] = _NO_LAST_NODE
    state["empties_to_winner"] = variant.empties_to_winner
    return states


def set_position(states: NDArray[np.void], position: Position) -> None:
    kind = layout.word_kind(position.size)
    own, other = position.sides
    words = kind.word_bytes(own, position.size) + kind.word_bytes(other, position.size)
    states.view(np.uint8).data[kind.position_at : kind.position_at + len(words)] = words  # numpy is slow at so little


class Core:
    """One hash table, and a state for each thread. It knows nothing of a variant's bonus."""

    def __init__(self, variant: Variant, weights: Weights, threads: int = 1, table_megabytes: int = 64) -> None:
        self.size = variant.size
        self.kind = layout.word_kind(variant.size)
        functions = cache.load(SEARCH, self.kind)
        self._search = functions["search_entry"]
        self._wins_within = functions["wins_within_entry"]
        self._remembered_move = functions["remembered_move_entry"]
        self._weights = weights
        buckets = 1 << (table_megabytes * 2**20 // layout.BUCKET_BYTES).bit_length() - 1
        self._table = aligned_zeros(buckets * layout.BUCKET_BYTES)
        self._busy = np.zeros(layout.BUSY_SLOTS, np.int64)
        self._small_tables = [aligned_zeros(layout.SLOT_BYTES * layout.SMALL_TABLE_SLOTS) for _ in range(threads)]
        self._flag = np.zeros(1, np.int64)
        self._stopped = False
        self._age = self._salt = 0
        self._helpers = ThreadPoolExecutor(threads - 1) if threads > 1 else None
        self.states = [new_state(variant) for _ in range(threads)]
        for states, small_table in zip(self.states, self._small_tables, strict=True):
            state = states[0]
            weights.load_into(state)
            state["table"] = self._table.ctypes.data
            state["table_mask"] = buckets - 1
            state["small_table"] = small_table.ctypes.data
            state["busy"] = self._busy.ctypes.data
            state["stop"] = self._flag.ctypes.data

    @property
    def nodes(self) -> int:
        return sum(int(states["nodes"][0]) for states in self.states)

    def begin(self, forget: bool) -> None:
        """Start a new search. With `forget` it runs as if the tables were empty, without the cost of emptying them."""
        self._age += 1
        self._salt += forget
        # An age that came round again would make old entries look new. A search that forgets empties the table one age
        # sooner, so that the questions which follow it always find its entries.
        if self._age + forget > _MAX_AGE:
            self._table[:], self._age = 0, 1
        self._stopped, self._flag[0] = False, 0
        for states in self.states:
            states["age"] = self._age
            states["salt"] = self._salt << 32
            states["nodes"] = 0

    def stop(self) -> None:
        """May be called from any thread."""
        self._stopped = True
        self._flag[0] = 1

    def value_within(self, nodes: int, position: Position, *request: int) -> int | None:
        """As `value`, but on one thread, and None if it needs more than `nodes`. So it is alike on every machine."""
        state = self.states[0]
        state["last_node"] = state["nodes"] + nodes
        set_position(state, position)
        value: int = self._search(state, *request)
        has_given_up = state["nodes"][0] > state["last_node"][0]
        state["last_node"] = _NO_LAST_NODE
        return None if has_given_up else value

    def value(self, position: Position, depth: int, alpha: int, beta: int, confidence: int) -> int:
        """As kernel.search.search. Raises SearchStoppedError."""
        if self._stopped:
            raise SearchStoppedError
        if self._helpers and depth >= _SHARED_DEPTH:
            value = self._shared_value(self._helpers, position, depth, alpha, beta, confidence)
        else:
            set_position(self.states[0], position)
            value = self._search(self.states[0], depth, alpha, beta, confidence)
        if self._stopped:
            raise SearchStoppedError
        return value

    def _shared_value(self, helpers: ThreadPoolExecutor, position: Position, *request: int) -> int:
        helping = [helpers.submit(self._race, states, position, *request) for states in self.states[1:]]
        values = [self._race(self.states[0], position, *request), *(helper.result() for helper in helping)]
        self._flag[0] = 0
        self._busy[:] = 0
        return next((value for value in values if value is not None), 0)  # none has one if it was stopped

    def _race(self, states: NDArray[np.void], position: Position, *window: int) -> int | None:
        """All threads search the same node, sharing out its moves. The first to finish stops the others."""
        states["shared"] = True
        set_position(states, position)
        value: int = self._search(states, *window)
        states["shared"] = False
        if self._flag[0]:
            return None
        self._flag[0] = 1
        return value

    def wins_within(self, position: Position, plies: int, enough: int, attacks: bool) -> bool:
        set_position(self.states[0], position)
        return bool(self._wins_within(self.states[0], plies, enough, attacks))

    def remembered_move(self, position: Position) -> int | None:
        set_position(self.states[0], position)
        place = self._remembered_move(self.states[0])
        square = self.kind.square(place, self.size)
        return square if place != layout.NO_MOVE and position.selectable >> square & 1 else None


def count_lines(variant: Variant, position: Position, depth: int) -> int:
    """As `board_manager.perft`, for a depth of at least 1."""
    states = new_state(variant)
    set_position(states, position)
    return cache.load(_PERFT, layout.word_kind(variant.size))["perft_entry"](states, depth)
