"""The evaluation's arithmetic, on sixteen hidden units at a time.

A feature's weights are sixteen pairs of bytes. Each pair is added up as one 16-bit number, and its high byte again
alone. The low bytes' sum is then the difference, which is cheaper than widening every byte.
"""

from typing import Any

from llvmlite import ir
from numba import types

from game.engine.kernel.axes import I16, I32, I64, call
from game.engine.kernel.intrinsics import Vector, primitive
from game.engine.layout import SQUARE_SHIFT, UNIT_CEILING, UNITS

_LANES = UNITS // 2
_HALF, _WIDENED = ir.VectorType(I16, _LANES), ir.VectorType(I32, _LANES)


def _everywhere(number: int) -> Any:
    return _HALF([number] * _LANES)


@primitive(Vector(_LANES))
def pairs_at(builder: Any, address: Any) -> Any:
    return builder.load(builder.inttoptr(address, _HALF.as_pointer()), align=UNITS)


@primitive(Vector(_LANES))
def high_bytes(builder: Any, pairs: Any) -> Any:
    return builder.ashr(pairs, _everywhere(8))


@primitive(Vector(_LANES))
def low_sums(builder: Any, pair_sums: Any, high_sums: Any) -> Any:
    return builder.sub(pair_sums, builder.shl(high_sums, _everywhere(8)))


@primitive(types.int64)
def weigh_units(builder: Any, units: Any, squared_weights: Any, linear_weights: Any) -> Any:
    """Each unit counts twice: clipped and squared, and as it is."""
    clipped = builder.select(builder.icmp_signed("<", units, _everywhere(0)), _everywhere(0), units)
    clipped = builder.select(
        builder.icmp_signed(">", clipped, _everywhere(UNIT_CEILING)), _everywhere(UNIT_CEILING), clipped
    )
    squared = builder.lshr(builder.mul(clipped, clipped), _everywhere(SQUARE_SHIFT))
    products = [
        builder.mul(builder.sext(inputs, _WIDENED), builder.sext(weights, _WIDENED))
        for inputs, weights in ((squared, squared_weights), (units, linear_weights))
    ]
    return builder.sext(call(builder, f"llvm.vector.reduce.add.v{_LANES}i32", I32, builder.add(*products)), I64)
