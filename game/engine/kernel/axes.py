"""Emits vector code that works along a board's four axes at once. It is plain LLVM IR, so any CPU runs it."""

from __future__ import annotations

from collections.abc import Callable
from functools import reduce
from typing import Any

from llvmlite import ir

from game.engine.layout import NARROW, WIDE

AXES = ((0, 1), (1, 0), (1, 1), (1, -1))  # rows and columns in one step forward
I16, I32, I64 = ir.IntType(16), ir.IntType(32), ir.IntType(64)
FOUR_WORDS = ir.VectorType(I64, len(AXES))
EVERY_ROW = 0x0101010101010101


def call(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    """Call one of LLVM's own functions."""
    function = builder.module.globals.get(name)
    if function is None:
        function = ir.Function(builder.module, ir.FunctionType(result, [value.type for value in arguments]), name)
    return builder.call(function, arguments)


def shuffle(builder: Any, first: Any, second: Any, lanes: list[int]) -> Any:
    return builder.shuffle_vector(first, second, ir.Constant(ir.VectorType(I32, len(lanes)), lanes))


def four(values: list[int]) -> Any:
    return ir.Constant(FOUR_WORDS, values)


def is_empty(builder: Any, word: Any) -> Any:
    whole = word if word.type == I64 else builder.bitcast(word, ir.IntType(16 * word.type.count))
    return builder.icmp_unsigned("==", whole, whole.type(0))


class Axes:
    """Four copies of a word, one for each axis: one vector for a narrow word, and four for a wide one."""

    def __init__(self, builder: Any, parts: list[Any]) -> None:
        self.builder = builder
        self.parts = parts
        self.is_narrow = len(parts) == 1
        self.longest_line = (NARROW if self.is_narrow else WIDE).rows

    @classmethod
    def of(cls, builder: Any, word: Any) -> Axes:
        if word.type != I64:
            return cls(builder, [word] * len(AXES))
        single = builder.insert_element(FOUR_WORDS(ir.Undefined), word, I32(0))
        return cls(builder, [shuffle(builder, single, single, [0] * len(AXES))])

    def _paired(self, operation: Callable[[Any, Any], Any], other: Axes) -> Axes:
        return Axes(self.builder, [operation(*pair) for pair in zip(self.parts, other.parts, strict=True)])

    def __and__(self, other: Axes) -> Axes:
        return self._paired(self.builder.and_, other)

    def __or__(self, other: Axes) -> Axes:
        return self._paired(self.builder.or_, other)

    def __invert__(self) -> Axes:
        return Axes(self.builder, [self.builder.not_(part) for part in self.parts])

    def moved(self, steps: int) -> Axes:
        """Every square moved along its axis; backward if `steps` is negative. What leaves the word is lost."""
        if not self.is_narrow:
            moves = zip(self.parts, AXES, strict=True)
            return Axes(
                self.builder, [self._move_wide(part, down * steps, right * steps) for part, (down, right) in moves]
            )
        unwrapped = [
            (0xFF << across & 0xFF if across > 0 else 0xFF >> -across)
            for across in (right * steps for _, right in AXES)
        ]
        return self.slid(steps) & Axes(self.builder, [four([row * EVERY_ROW for row in unwrapped])])

    def slid(self, steps: int) -> Axes:
        """As `moved`, but a narrow word's squares may wrap round to the next row, which saves a mask."""
        if not self.is_narrow:
            return self.moved(steps)
        distances = four([abs(steps) * (down * NARROW.stride + right) for down, right in AXES])
        return Axes(self.builder, [(self.builder.shl if steps > 0 else self.builder.lshr)(self.parts[0], distances)])

    def without_wrapping(self) -> Axes:
        """Without the squares from which one step would wrap round. No run of discs to turn can hold one."""
        if not self.is_narrow:
            return self
        return self & Axes(self.builder, [four([(0x7E if right else 0xFF) * EVERY_ROW for _, right in AXES])])

    def _move_wide(self, rows: Any, down: int, right: int) -> Any:
        count = rows.type.count
        if right:
            rows = (self.builder.shl if right > 0 else self.builder.lshr)(rows, rows.type([abs(right)] * count))
        sources = [row - down if 0 <= row - down < count else count for row in range(count)]
        return shuffle(self.builder, rows, rows.type(None), sources) if down else rows

    def run_through(self, passable: Axes, way: int) -> Axes:
        """The unbroken runs of `passable` that begin one step from these squares, forward (1) or backward (-1)."""
        passable = passable.without_wrapping()
        run = passable & self.slid(way)
        run |= passable & run.slid(way)
        pairs = passable & passable.slid(way)
        for _ in range((self.longest_line - 4) // 2):
            run |= pairs & run.slid(2 * way)
        return run

    def only_if(self, condition: Axes) -> Axes:
        """Clear each axis on which `condition` is empty."""
        builder = self.builder

        def cleared(part: Any, test: Any) -> Any:
            fails = builder.icmp_unsigned("==", test, test.type(None)) if self.is_narrow else is_empty(builder, test)
            return builder.select(fails, part.type(None), part)

        return self._paired(cleared, condition)

    def on_any_axis(self) -> Any:
        if self.is_narrow:
            return call(self.builder, "llvm.vector.reduce.or.v4i64", I64, self.parts[0])
        return reduce(self.builder.or_, self.parts)

    def on_every_axis(self) -> Axes:
        """Each axis gets the squares that all four have. They stay in vector registers."""
        if not self.is_narrow:
            return Axes.of(self.builder, reduce(self.builder.and_, self.parts))
        common = self.parts[0]
        for swapped in ([1, 0, 3, 2], [2, 3, 0, 1]):
            common = self.builder.and_(common, shuffle(self.builder, common, common, swapped))
        return Axes(self.builder, [common])

    def first_axis(self) -> Any:
        return self.builder.extract_element(self.parts[0], I32(0)) if self.is_narrow else self.parts[0]
