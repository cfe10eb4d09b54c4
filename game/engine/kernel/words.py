"""The operations on words: counting, hashing, and the rules of the game."""

from __future__ import annotations

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from game.engine.kernel.axes import AXES, FOUR_WORDS, I16, I32, I64, Axes, call, four, is_empty, shuffle
from game.engine.kernel.intrinsics import LikeArgument, primitive
from game.engine.layout import NARROW, WIDE
from game.rules.geometry import geometry

_I1, _I128 = ir.IntType(1), ir.IntType(128)
_WIDE_LIMBS = WIDE.stride * WIDE.rows // 64
# Arbitrary odd numbers with well-spread bits: a pair for each limb of the two words.
_HASH_KEYS = [pow(0x9E3779B97F4A7C15, 3 + 2 * n, 2**64) for n in range(4 * _WIDE_LIMBS)]


def _limbs(builder: Any, word: Any) -> list[Any]:
    if word.type == I64:
        return [word]
    limbs = builder.bitcast(word, FOUR_WORDS)
    return [builder.extract_element(limbs, I32(index)) for index in range(_WIDE_LIMBS)]


@primitive(types.int64)
def count(builder: Any, word: Any) -> Any:
    total = I64(0)
    for limb in _limbs(builder, word):
        total = builder.add(total, builder.ctpop(limb))
    return total


@primitive(types.int64)
def first(builder: Any, word: Any) -> Any:
    """The lowest square of a word that is not empty."""
    found = None
    for index, limb in reversed(list(enumerate(_limbs(builder, word)))):
        here = builder.add(builder.cttz(limb, _I1(1)), I64(64 * index))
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
    return builder.xor(word, _bit(builder, square, word))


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
    beyond_runs = mine.run_through(theirs, 1).moved(1) | mine.run_through(theirs, -1).moved(-1)
    return builder.and_(beyond_runs.on_any_axis(), empty)


@primitive(LikeArgument(0))
def neighbours_of(builder: Any, word: Any) -> Any:
    squares = Axes.of(builder, word)
    return (squares.moved(1) | squares.moved(-1)).on_any_axis()


@primitive(LikeArgument(0))
def flips_of(builder: Any, own: Any, other: Any, square: Any) -> Any:
    """The discs that a move turns; none if it is illegal."""
    mine, theirs = Axes.of(builder, own), Axes.of(builder, other)
    if mine.is_narrow:
        return _flips_along_rays(builder, mine.parts[0], theirs.parts[0], square)
    start = Axes.of(builder, _bit(builder, square, own))
    ahead, behind = (start.run_through(theirs, way) for way in (1, -1))
    return (ahead.only_if(ahead.moved(1) & mine) | behind.only_if(behind.moved(-1) & mine)).on_any_axis()


def _flips_along_rays(builder: Any, own: Any, other: Any, square: Any) -> Any:
    """On each ray, find the nearest square that is not the opponent's. If it is ours, all before it turn."""
    rising, falling = (builder.load(builder.gep(_rays(builder), [I32(0), square, I32(way)])) for way in (0, 1))
    zero, one, stops = FOUR_WORDS(None), four([1] * 4), builder.not_(other)

    ends = builder.and_(rising, stops)
    nearest = builder.and_(builder.and_(ends, builder.sub(zero, ends)), own)
    below = builder.select(builder.icmp_unsigned("==", nearest, zero), zero, builder.sub(nearest, one))

    # Adding a1 keeps the count of leading zeros below 64; it counts only if it lies on the ray.
    leading = call(builder, "llvm.ctlz.v4i64", FOUR_WORDS, builder.or_(builder.and_(falling, stops), one), _I1(1))
    nearest = builder.and_(builder.lshr(four([1 << 63] * 4), leading), builder.and_(own, falling))
    above = builder.sub(zero, builder.add(nearest, nearest))
    return Axes(builder, [builder.or_(builder.and_(below, rising), builder.and_(above, falling))]).on_any_axis()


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
    anchored = (~open_lines | ~(on_board.moved(1) & on_board.moved(-1))) & Axes.of(builder, discs)

    before, growing, done = builder.block, builder.append_basic_block(), builder.append_basic_block()
    builder.branch(growing)
    builder.position_at_end(growing)
    stable = builder.phi(discs.type)
    known = Axes.of(builder, stable)
    found = builder.and_((anchored | known.moved(1) | known.moved(-1)).on_every_axis(), discs)
    stable.add_incoming(discs.type(None), before)
    stable.add_incoming(found, growing)
    builder.cbranch(is_empty(builder, builder.xor(found, stable)), done, growing)
    builder.position_at_end(done)
    return found
