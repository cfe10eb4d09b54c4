"""What numba lacks: a vector type, raw pointers, arrays on the stack and prefetching."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import njit, types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model

from game.engine.kernel.axes import I16, I32, I64, call, is_empty
from game.engine.layout import WIDE

Word = Any  # uint64, or a Vector of rows
State = Any  # a record of layout.WordKind.state_type
Codes = Any  # a Vector with one base-3 number for each placement of a pattern
Pointer = Any

# Nothing here allocates or is called from Python, so reference counts and wrappers would only cost time.
_INNER = {"nogil": True, "_nrt": False, "no_cpython_wrapper": True, "no_cfunc_wrapper": True, "error_model": "numpy"}
compiled: Callable[[Callable[..., Any]], Any] = njit(**_INNER)
inlined: Callable[[Callable[..., Any]], Any] = njit(forceinline=True, **_INNER)


class Vector(types.Type):
    """A fixed number of 16-bit lanes, held in registers."""

    def __init__(self, lanes: int) -> None:
        self.lanes = lanes
        super().__init__(f"Vector{lanes}")


@register_model(Vector)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, vector: Vector) -> None:
        super().__init__(manager, vector, ir.VectorType(I16, vector.lanes))


def primitive(result: Any) -> Callable[[Callable[..., Any]], Any]:
    """Make `emit(builder, *values)` callable from compiled code, with no call left in the machine code.

    `result` is a numba type, or the number of the argument whose type is returned.
    """

    def define(emit: Callable[..., Any]) -> Any:
        def typed(_: Any, *packed: Any) -> Any:
            # numba passes *arguments as one tuple when it lowers a call, but one by one when it types it.
            arguments = [types.unliteral(argument) for argument in packed]
            returned = arguments[result] if isinstance(result, int) else result

            def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
                value = emit(builder, *cgutils.unpack_tuple(builder, values[0]))
                return context.get_dummy_value() if returned is types.void else value

            return returned(types.StarArgTuple.from_types(arguments)), generate

        typed.__name__, typed.__doc__ = emit.__name__, emit.__doc__
        return intrinsic(typed)

    return define


def _give_vectors(operation: Callable[..., Any], implementation: Any) -> None:
    if operation in (operator.invert, bool):
        overload(operation, inline="always")(lambda a: (lambda a: implementation(a)) if isinstance(a, Vector) else None)
    else:
        overload(operation, inline="always")(
            lambda a, b: (lambda a, b: implementation(a, b)) if isinstance(a, Vector) and a == b else None
        )


for _name in ("and_", "or_", "xor", "add", "sub"):
    _implementation = primitive(0)(lambda builder, a, b, name=_name: getattr(builder, name)(a, b))
    _give_vectors(getattr(operator, _name), _implementation)
    _give_vectors(getattr(operator, f"i{_name.rstrip('_')}"), _implementation)
_give_vectors(operator.invert, primitive(0)(lambda builder, a: builder.not_(a)))
_give_vectors(bool, primitive(types.boolean)(lambda builder, a: builder.not_(is_empty(builder, a))))


def _row_pointer(context: Any, builder: Any, table_type: Any, table: Any, index: Any, row_type: Any) -> Any:
    lanes = row_type.lanes if isinstance(row_type, Vector) else 1
    first = builder.gep(context.make_array(table_type)(context, builder, table).data, [builder.mul(index, I64(lanes))])
    return builder.bitcast(first, context.get_value_type(row_type).as_pointer())


@intrinsic
def row(_: Any, table: Any, index: Any) -> Any:
    """One row of a table, as a word or as codes. A table outside the state holds words."""
    lanes = table.shape[1] if isinstance(table, types.NestedArray) else WIDE.limbs
    result = types.uint64 if table.dtype == types.uint64 else Vector(lanes)

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_row_pointer(context, builder, table, values[0], values[1], result), align=2)

    return result(table, types.int64), generate


@intrinsic
def set_row(_: Any, table: Any, index: Any, value: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        builder.store(values[2], _row_pointer(context, builder, table, values[0], values[1], value), align=2)

    return types.void(table, types.int64, value), generate


@primitive(types.CPointer(types.int64))
def numbers_at(builder: Any, address: Any) -> Any:
    return builder.inttoptr(address, I64.as_pointer())


@primitive(types.CPointer(types.int16))
def weights_at(builder: Any, address: Any) -> Any:
    return builder.inttoptr(address, I16.as_pointer())


@primitive(types.CPointer(types.int64))
def move_list(builder: Any, moves: Any) -> Any:
    """Room on the stack for a number for each square of a word like `moves`."""
    return cgutils.alloca_once(builder, I64, size=64 if moves.type == I64 else 144)


@primitive(types.CPointer(types.uint16))
def lanes_of(builder: Any, codes: Any) -> Any:
    """The lanes of a vector, in memory: loading them from there is quicker than extracting them."""
    slot = cgutils.alloca_once(builder, codes.type)
    builder.store(codes, slot)
    # Empty assembly that seems to change the pointer keeps LLVM from undoing the trip through memory.
    lanes = builder.bitcast(slot, I16.as_pointer())
    return builder.asm(ir.FunctionType(lanes.type, [lanes.type]), "", "=r,0", [lanes], side_effect=False)


@primitive(types.boolean)
def is_raised(builder: Any, address: Any) -> Any:
    """Read a flag that another thread may set."""
    flag = builder.load_atomic(builder.inttoptr(address, I64.as_pointer()), "monotonic", 8)
    return builder.icmp_unsigned("!=", flag, I64(0))


@primitive(types.void)
def prefetch(builder: Any, address: Any) -> None:
    pointer = builder.inttoptr(address, ir.IntType(8).as_pointer())
    call(builder, "llvm.prefetch.p0", ir.VoidType(), pointer, I32(0), I32(3), I32(1))
