"""The operations on words: counting, hashing, and the rules of the game."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from game.engine.kernel.axes import AXES, EVERY_ROW, FOUR_WORDS, I16, I32, I64, Axes, four, is_empty, shuffle
from game.engine.kernel.intrinsics import LikeArgument, primitive
from game.engine.layout import NARROW, WIDE
from game.rules.geometry import geometry

_I1, _I128 = ir.IntType(1), ir.IntType(128)
_WIDE_LIMBS = WIDE.stride * WIDE.rows // 64
_STABLE_ROUNDS = 6  # more find little, and a loop that stops when it is done is slower
_TO_A_ROW = 0x0102040810204080
# Arbitrary odd numbers with well-spread bits: a pair for each limb of the two words.
_HASH_KEYS = [pow(0x9E3779B97F4A7C15, 3 + 2 * n, 2**64) for n in range(4 * _WIDE_LIMBS)]


def _limbs(builder: Any, word: Any) -> list[Any]:
    if word.type == I64:
        return [word]
    limbs = builder.bitcast(word, FOUR_WORDS)
    return [builder.extract_element(limbs, I32(index)) for index in range(_WIDE_LIMBS)]


def _count(builder: Any, word: Any) -> Any:
    total = I64(0)
    for limb in _limbs(builder, word):
        total = builder.add(total, builder.ctpop(limb))
    return total


@primitive(types.int64)
def count(builder: Any, word: Any) -> Any:
    return _count(builder, word)


@primitive(types.int64)
def first(builder: Any, word: Any) -> Any:
    """The lowest square of a word. For an empty one it is the first number beyond the last square."""
    found = None
    for index, limb in reversed(list(enumerate(_limbs(builder, word)))):
        here = builder.add(builder.cttz(limb, _I1(0)), I64(64 * index))
        found = here if found is None else builder.select(is_empty(builder, limb), found, here)
    return found


def _bit(builder: Any, square: Any, like: Any) -> Any:
    if like.type == I64:
        return builder.shl(I64(1), square)
    rows = like.type

    def everywhere(value: Any) -> Any:
        single = builder.insert_element(rows(ir.Undefined), builder.trunc(value, I16), I32(0))
        return shuffle(builder, single, single, [0] * rows.count)

    in_row = builder.icmp_unsigned("==", everywhere(builder.lshr(square, I64(4))), rows(list(range(rows.count))))
    return builder.select(in_row, everywhere(builder.shl(I64(1), builder.and_(square, I64(15)))), rows(None))


@primitive(LikeArgument(1))
def bit(builder: Any, square: Any, like: Any) -> Any:
    """A word of the same kind as `like`, with one square."""
    return _bit(builder, square, like)


@primitive(LikeArgument(0))
def without_first(builder: Any, word: Any, square: Any) -> Any:
    """A word without `square`, which is its lowest."""
    if word.type == I64:
        return builder.and_(word, builder.sub(word, I64(1)))
    return builder.and_(word, builder.not_(_bit(builder, square, word)))


@primitive(types.int64)
def hash_of(builder: Any, own: Any, other: Any) -> Any:
    """The sum of one folded 128-bit product for each limb."""
    total, keys = I64(0), iter(_HASH_KEYS)
    for limb in _limbs(builder, own) + _limbs(builder, other):
        product = builder.mul(builder.zext(builder.xor(limb, I64(next(keys))), _I128), _I128(next(keys)))
        folded = builder.xor(builder.trunc(product, I64), builder.trunc(builder.lshr(product, _I128(64)), I64))
        total = builder.add(total, folded)
    return builder.xor(total, builder.lshr(total, I64(32)))


@primitive(LikeArgument(0))
def moves_of(builder: Any, own: Any, other: Any, empty: Any) -> Any:
    mine, theirs = Axes.of(builder, own), Axes.of(builder, other)
    beyond_runs = mine.run_through(theirs, 1).slid(1) | mine.run_through(theirs, -1).slid(-1)
    return builder.and_(beyond_runs.on_any_axis(), empty)


@primitive(LikeArgument(0))
def neighbours_of(builder: Any, word: Any) -> Any:
    squares = Axes.of(builder, word)
    return (squares.moved(1) | squares.moved(-1)).on_any_axis()


@primitive(LikeArgument(0))
def flips_of(builder: Any, own: Any, other: Any, square: Any) -> Any:
    """The discs that a move turns; none if it is illegal."""
    return _flips(builder, own, other, square)


def _flips(builder: Any, own: Any, other: Any, square: Any) -> Any:
    mine, theirs = Axes.of(builder, own), Axes.of(builder, other)
    if mine.is_narrow:
        return _flips_along_rays(builder, mine, theirs, square)
    start = Axes.of(builder, _bit(builder, square, own))
    ahead, behind = (start.run_through(theirs, way) for way in (1, -1))
    return (ahead.only_if(ahead.moved(1) & mine) | behind.only_if(behind.moved(-1) & mine)).on_any_axis()


def _flips_along_rays(builder: Any, own: Axes, other: Axes, square: Any) -> Any:
    """On each ray, find the nearest square that is not the opponent's. If it is ours, all before it turn."""
    rising, falling = (
        Axes(builder, [builder.load(builder.gep(_rays(builder), [I32(0), square, I32(way)]))]) for way in (0, 1)
    )
    # Taking one away clears the lowest bit, and sets all below it.
    ends = rising & ~other
    borrowed = Axes(builder, [builder.sub(ends.parts[0], four([1] * 4))])
    ahead = (borrowed & rising & other).only_if(ends & ~borrowed & own)

    beyond = falling & ~other
    for steps in (1, 2, 4):
        beyond |= beyond.slid(-steps)
    behind = falling & ~beyond
    return (ahead | behind.only_if(behind.slid(-1) & falling & own)).on_any_axis()


@primitive(types.int64)
def last_flip_count(builder: Any, own: Any, other: Any, square: Any) -> Any:
    """How many discs a move on the last empty square turns. For a narrow word, each line is looked up as a byte."""
    if own.type != I64:
        return _count(builder, _flips(builder, own, other, square))
    column, row = builder.and_(square, I64(7)), builder.lshr(square, I64(3))
    rays = [builder.gep(_rays(builder), [I32(0), square, I32(way)]) for way in (0, 1)]
    total = I64(0)
    for axis, (_, right) in enumerate(AXES):
        ray = [builder.load(builder.gep(builder.bitcast(way, I64.as_pointer()), [I64(axis)])) for way in rays]
        line = builder.and_(own, builder.or_(*ray))
        # A multiplication gathers the line in the top byte, by its columns or else by its rows.
        gathered = (
            builder.mul(line, I64(EVERY_ROW)) if right else builder.mul(builder.lshr(line, column), I64(_TO_A_ROW))
        )
        entry = [I32(0), column if right else row, builder.lshr(gathered, I64(56))]
        total = builder.add(total, builder.zext(builder.load(builder.gep(_flip_counts(builder), entry)), I64))
    return total


def _flip_counts(builder: Any) -> Any:
    """By a move's place in a full line, and the mover's discs there."""
    if "flip_counts" not in builder.module.globals:

        def turned(place: int, own: int) -> int:
            sides = (range(place + 1, 8), range(place - 1, -1, -1))
            return sum(next((passed for passed, at in enumerate(side) if own >> at & 1), 0) for side in sides)

        line = ir.ArrayType(ir.IntType(8), 256)
        counts = [line(bytearray(turned(place, own) for own in range(256))) for place in range(8)]
        cgutils.global_constant(builder.module, "flip_counts", ir.ArrayType(line, 8)(counts))
    return builder.module.globals["flip_counts"]


def _rays(builder: Any) -> Any:
    """For each square, its four rising rays and its four falling ones."""
    if "rays" not in builder.module.globals:
        shape, pair = geometry(NARROW.rows), ir.ArrayType(FOUR_WORDS, 2)
        squares = [
            pair([four([shape.ray(square, (way * down, way * right)) for down, right in AXES]) for way in (1, -1)])
            for square in range(shape.area)
        ]
        cgutils.global_constant(builder.module, "rays", ir.ArrayType(pair, shape.area)(squares)).align = 64
    return builder.module.globals["rays"]


@primitive(LikeArgument(0))
def stable_of(builder: Any, discs: Any, empty: Any, board: Any) -> Any:
    """Some of the discs that can never turn, found as in game/rules/stability.py."""
    on_board, open_lines = Axes.of(builder, board), Axes.of(builder, empty)
    for steps in (1, 2, 4, 8)[: 3 if on_board.is_narrow else 4]:
        open_lines |= open_lines.moved(steps) | open_lines.moved(-steps)
    own = Axes.of(builder, discs)
    anchored = (~open_lines | ~(on_board.moved(1) & on_board.moved(-1))) & own
    stable = anchored.on_every_axis()
    for _ in range(_STABLE_ROUNDS):
        # A square that a step wraps round to lies on the rim, and so is anchored anyway.
        stable = (anchored | (stable.slid(1) | stable.slid(-1)) & own).on_every_axis()
    return stable.first_axis()
