"""One float for each hidden unit, held in vector registers. numba would not vectorise such short loops itself."""

import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import models, register_model

from game.engine.kernel.axes import I32, call, shuffle
from game.engine.kernel.intrinsics import define_binary_operator, primitive
from game.engine.layout import UNITS

FLOATS_BYTES = 4 * UNITS
_FLOAT = ir.FloatType()
_FLOATS = ir.VectorType(_FLOAT, UNITS)


class FloatsType(types.Type):
    def __init__(self) -> None:
        super().__init__("Floats")


@register_model(FloatsType)
class _FloatsModel(models.PrimitiveModel):
    def __init__(self, manager: Any, floats: FloatsType) -> None:
        super().__init__(manager, floats, _FLOATS)


define_binary_operator(FloatsType, "fadd", operator.add)
define_binary_operator(FloatsType, "fsub", operator.sub)
define_binary_operator(FloatsType, "fmul", operator.mul)


@primitive(FloatsType())
def floats_at(builder: Any, address: Any) -> Any:
    return builder.load(builder.inttoptr(address, _FLOATS.as_pointer()), align=4)


@primitive(types.void)
def store_floats(builder: Any, address: Any, floats: Any) -> None:
    builder.store(floats, builder.inttoptr(address, _FLOATS.as_pointer()), align=4)


@primitive(FloatsType())
def everywhere(builder: Any, number: Any) -> Any:
    single = builder.insert_element(_FLOATS(ir.Undefined), builder.fptrunc(number, _FLOAT), I32(0))
    return shuffle(builder, single, single, [0] * UNITS)


@primitive(FloatsType())
def clipped(builder: Any, floats: Any, low: Any, high: Any) -> Any:
    raised = builder.select(builder.fcmp_ordered(">", floats, low), floats, low)
    return builder.select(builder.fcmp_ordered("<", raised, high), raised, high)


@primitive(FloatsType())
def where_equal(builder: Any, one: Any, other: Any) -> Any:
    """The value where the two agree, and 0 elsewhere."""
    return builder.select(builder.fcmp_ordered("==", one, other), one, _FLOATS(None))


@primitive(types.float32)
def total_of(builder: Any, floats: Any) -> Any:
    return call(builder, f"llvm.vector.reduce.fadd.v{UNITS}f32", _FLOAT, _FLOAT(0), floats)
