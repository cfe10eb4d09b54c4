"""What numba lacks: a vector type, raw pointers, arrays on the stack, prefetching and cheap recursion."""

import operator
from collections.abc import Callable
from typing import Any, NamedTuple

from llvmlite import ir
from numba import njit, types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model

from game.engine.kernel.axes import I16, I32, I64, call, is_empty
from game.engine.layout import SOLVER_EMPTIES, WIDE

Word = Any  # uint64, or a Vector of rows
State = Any  # a record of layout.WordKind.state_type
Codes = Any  # a Vector with one base-3 number for each placement of a pattern
Pointer = Any

# Nothing here allocates or is called from Python, so reference counts and wrappers would only cost time.
_INNER = {"nogil": True, "_nrt": False, "no_cpython_wrapper": True, "no_cfunc_wrapper": True, "error_model": "numpy"}
compiled: Callable[[Callable[..., Any]], Any] = njit(**_INNER)
inlined: Callable[[Callable[..., Any]], Any] = njit(forceinline=True, **_INNER)
# numba copes well with a function that calls itself, but not with two that call each other. So a step of the
# search that calls the search is pasted into it, before any types are worked out.
pasted: Callable[[Callable[..., Any]], Any] = njit(inline="always", **_INNER)


class Vector(types.Type):
    """A fixed number of 16-bit lanes, held in registers."""

    def __init__(self, lanes: int) -> None:
        self.lanes = lanes
        super().__init__(f"Vector{lanes}")


@register_model(Vector)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, vector: Vector) -> None:
        super().__init__(manager, vector, ir.VectorType(I16, vector.lanes))


class LikeArgument(NamedTuple):
    """A result that has the type of an argument, so that one primitive serves both kinds of word."""

    number: int


def primitive(result: Any) -> Callable[[Callable[..., Any]], Any]:
    """Make `emit(builder, *values)` callable from compiled code, with no call left in the machine code.

    `emit` runs while numba compiles: it gets LLVM's builder and the arguments as LLVM values, and returns the value
    that it has built. numba must know the result's type beforehand, so `result` gives it, as a numba type
    or as `LikeArgument`.
    """

    def define(emit: Callable[..., Any]) -> Any:
        def typed(_: Any, *packed: Any) -> Any:
            # numba passes *arguments as one tuple when it lowers a call, but one by one when it types it.
            arguments = [types.unliteral(argument) for argument in packed]
            returned = arguments[result.number] if isinstance(result, LikeArgument) else result

            def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
                value = emit(builder, *cgutils.unpack_tuple(builder, values[0]))
                return context.get_dummy_value() if returned is types.void else value

            return returned(types.StarArgTuple.from_types(arguments)), generate

        typed.__name__, typed.__doc__ = emit.__name__, emit.__doc__
        return intrinsic(typed)

    return define


@intrinsic
def recurse(_: Any, *arguments: Any) -> Any:
    """Call the compiled function that this stands in, which must return an int.

    For a call by name, numba works out all of the function's types over again. That doubled the time to compile.
    """

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        unpacked = cgutils.unpack_tuple(builder, values[0])
        return context.call_conv.call_function(builder, builder.function, types.int64, signature.args[0], unpacked)[1]

    return types.int64(types.StarArgTuple.from_types([types.unliteral(argument) for argument in arguments])), generate


def define_binary_operator(kind: type, instruction: str, *operators: Callable[..., Any]) -> None:
    """Let compiled code write `a ^ b` and the like for two values of a kind, as it can for two uint64."""
    apply = primitive(LikeArgument(0))(lambda builder, a, b: getattr(builder, instruction)(a, b))

    def choose_implementation(a, b):  # type: ignore[no-untyped-def]
        # numba calls this with the types of the operands, and wants the same signature back, annotations included.
        return (lambda a, b: apply(a, b)) if isinstance(a, kind) and a == b else None

    for operation in operators:
        overload(operation, inline="always")(choose_implementation)


def _define_unary_operator(operation: Callable[..., Any], apply: Any) -> None:
    overload(operation, inline="always")(lambda a: (lambda a: apply(a)) if isinstance(a, Vector) else None)


define_binary_operator(Vector, "and_", operator.and_, operator.iand)
define_binary_operator(Vector, "or_", operator.or_, operator.ior)
define_binary_operator(Vector, "xor", operator.xor, operator.ixor)
define_binary_operator(Vector, "add", operator.add, operator.iadd)
define_binary_operator(Vector, "sub", operator.sub, operator.isub)
_define_unary_operator(operator.invert, primitive(LikeArgument(0))(lambda builder, a: builder.not_(a)))
_define_unary_operator(bool, primitive(types.boolean)(lambda builder, a: builder.not_(is_empty(builder, a))))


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


@primitive(types.CPointer(types.int64))
def move_list(builder: Any, moves: Any) -> Any:
    """Room on the stack for a number for each square of a word like `moves`."""
    return cgutils.alloca_once(builder, I64, size=64 if moves.type == I64 else 144)


@intrinsic
def word_list(_: Any, like: Any) -> Any:
    """Room on the stack for a word for each move that the endgame solver can have."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return cgutils.alloca_once(builder, values[0].type, size=SOLVER_EMPTIES)

    return types.CPointer(like)(like), generate


def _in_memory(builder: Any, value: Any, element: Any) -> Any:
    slot = cgutils.alloca_once(builder, value.type)
    builder.store(value, slot)
    # Empty assembly that seems to change the pointer keeps LLVM from undoing the trip through memory.
    pointer = builder.bitcast(slot, element.as_pointer())
    return builder.asm(ir.FunctionType(pointer.type, [pointer.type]), "", "=r,0", [pointer], side_effect=False)


@primitive(types.CPointer(types.uint16))
def lanes_of(builder: Any, codes: Any) -> Any:
    """The lanes of a vector, in memory: loading them from there is quicker than extracting them."""
    return _in_memory(builder, codes, I16)


@primitive(types.CPointer(types.uint8))
def bytes_of(builder: Any, word: Any) -> Any:
    return _in_memory(builder, word, ir.IntType(8))


@primitive(types.int64)
def opaque(builder: Any, number: Any) -> Any:
    """The same number, but LLVM cannot tell. So it does not unroll a short loop into branches that mispredict."""
    return builder.asm(ir.FunctionType(I64, [I64]), "", "=r,0", [number], side_effect=False)


@primitive(types.boolean)
def is_raised(builder: Any, address: Any) -> Any:
    """Read a flag that another thread may set."""
    flag = builder.load_atomic(builder.inttoptr(address, I64.as_pointer()), "monotonic", 8)
    return builder.icmp_unsigned("!=", flag, I64(0))


@primitive(types.void)
def prefetch(builder: Any, address: Any) -> None:
    pointer = builder.inttoptr(address, ir.IntType(8).as_pointer())
    call(builder, "llvm.prefetch.p0", ir.VoidType(), pointer, I32(0), I32(3), I32(1))
