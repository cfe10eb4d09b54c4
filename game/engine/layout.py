"""How boards and values are laid out for the compiled code.

A set of squares is a word. Boards up to 8x8 use a narrow word: 64 bits, eight to a row. Larger boards use a
wide one: a vector of sixteen 16-bit rows. A small board lies in the top-left of its word.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

Function = Callable[..., int]  # compiled. It takes a state in an array of one, and lets other threads run meanwhile
Signatures = Mapping[str, Sequence[str]]  # by function, the types of its further arguments, as numba writes them

DISC_SHIFT = 5
DISC = 1 << DISC_SHIFT  # values are in 32nds of a disc
INFINITE = 200 * DISC
MAX_SQUARES = 144
MAX_DEPTH = 63
NO_MOVE = 255

# A selective search cuts when a shallow one lies this many standard errors outside the window.
CUT_SIGMAS = (1.0, 1.5, 2.2)
PROVEN = len(CUT_SIGMAS)  # the confidence of a search that makes no such cuts

SOLVER_EMPTIES = 12  # from here a proof is quicker without the evaluation and the large table

FIRST_PROBED_DEPTH = 4  # below it, only the estimate can cut
# Those errors are kept by empty squares, depth and predictor.
BY_ESTIMATE, BY_PROBE = range(2)
SIGMAS_SHAPE = (MAX_SQUARES + 1, MAX_DEPTH + 1, 2)

# The hash tables.
SLOT_BYTES = 16
BUCKET_BYTES = 4 * SLOT_BYTES  # one cache line
SMALL_TABLE_SLOTS = 1 << 15  # for the last few empty squares; it stays in the CPU's cache
BUSY_SLOTS = 1 << 12

# Rows of the state's table of words.
OWN, OTHER, BOARD, CORNERS, X_SQUARES, FIRST_QUADRANT = range(6)
MASK_COUNT = FIRST_QUADRANT + 4

# The evaluation's features: both sides' numbers of moves come first, and the patterns follow.
COUNT_SLOTS = 128
OWN_MOVES = 0
OTHER_MOVES = COUNT_SLOTS
NO_FEATURE = 2 * COUNT_SLOTS  # the last is for lanes that hold no pattern
FIRST_PATTERN = NO_FEATURE + 1
CODE_LANES = 64  # LLVM passes a vector in registers only if its length is a power of two
ACCESS_LANES = 8  # placements of the patterns that read legal moves instead of discs
LANES_A_GROUP = 4  # neighbouring lanes that share one pattern's weights

# The network. Each feature adds a signed byte to each hidden unit, and a head turns the units into a value.
UNITS = 32
UNIT_STEPS = 128  # a unit's 1.0
UNIT_CEILING = 255  # a unit is clipped to between 0 and this before it is squared
SQUARE_SHIFT = 5  # which keeps a square within 16 bits
HEAD_SHIFT = 11  # a head's sum is this much finer than a value
BIAS, SQUARED, LINEAR = range(3)  # the rows of a head
HEAD_ROWS = 3


@dataclass(frozen=True)
class WordKind:
    name: str
    stride: int  # bits to a row
    rows: int
    limb: type[np.generic]
    limbs: int
    lanes: int  # pattern placements

    @property
    def groups(self) -> int:
        return (self.lanes + ACCESS_LANES) // LANES_A_GROUP

    @cached_property
    def state_type(self) -> np.dtype[np.void]:
        """All that one thread's search needs. Compiled code gets it as a single pointer."""
        squares = self.stride * self.rows
        word = (self.limbs,)
        return np.dtype(
            [
                ("powers", np.uint16, (squares + 1, CODE_LANES)),  # what a disc on a square adds to each lane's code
                ("access_powers", np.uint16, (squares // 8 * 256, ACCESS_LANES)),  # by a word's byte and its bits
                ("heads", np.int16, ((MAX_SQUARES + 1) * HEAD_ROWS * 2, UNITS // 2)),  # by empty squares, half and row
                ("masks", self.limb, (MASK_COUNT, *word)),
                ("quadrants", self.limb, (squares, *word)),
                ("square_rank", np.int64, (squares,)),
                ("group_starts", np.int64, (self.groups,)),  # each group's first feature
                ("constants", np.int64, (MAX_SQUARES + 1,)),  # by empty squares
                ("sigmas", np.int16, SIGMAS_SHAPE),
                ("area", np.int64),
                ("empties_to_winner", np.int64),
                ("features", np.int64),  # an address, as are the next four
                ("table", np.int64),
                ("small_table", np.int64),
                ("busy", np.int64),
                ("stop", np.int64),
                ("table_mask", np.int64),
                ("salt", np.int64),
                ("age", np.int64),
                ("shared", np.int64),  # whether other threads work on the same search
                ("nodes", np.int64),
                ("last_node", np.int64),  # the search gives up once `nodes` has passed it
                ("best_move", np.int64),
            ],
            align=True,
        )

    @cached_property
    def width(self) -> int:
        """Of a word, in bytes."""
        return self.limbs * np.dtype(self.limb).itemsize

    @cached_property
    def position_at(self) -> int:
        """The first byte of the mover's discs in a state. The opponent's follow."""
        return int(self.state_type.fields["masks"][1])  # type: ignore[index]

    def word_bytes(self, squares: int, size: int) -> bytes:
        """The word for a set of squares as the rules write it."""
        if size != self.stride:
            row_mask = (1 << size) - 1
            squares = sum((squares >> row * size & row_mask) << row * self.stride for row in range(size))
        return squares.to_bytes(self.width, "little")

    def word(self, squares: int, size: int) -> NDArray[np.generic]:
        return np.frombuffer(self.word_bytes(squares, size), self.limb)

    def squares(self, word: NDArray[np.generic], size: int) -> int:
        """The inverse of `word`."""
        bits = int.from_bytes(word.tobytes(), "little")
        return sum((bits >> row * self.stride & (1 << size) - 1) << row * size for row in range(size))

    def place(self, square: int, size: int) -> int:
        """A square's number within a word."""
        return square // size * self.stride + square % size

    def square(self, place: int, size: int) -> int:
        return place // self.stride * size + place % self.stride


NARROW = WordKind("narrow", stride=8, rows=8, limb=np.uint64, limbs=1, lanes=48)
WIDE = WordKind("wide", stride=16, rows=12, limb=np.uint16, limbs=16, lanes=64)


def word_kind(size: int) -> WordKind:
    return NARROW if size <= NARROW.rows else WIDE


def probe_depth(depth: int) -> int:
    """The depth of the shallow search that predicts one of `depth`. It has the same parity."""
    return 2 * (depth // 4) + depth % 2
