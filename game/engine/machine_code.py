"""Loads compiled functions, and calls them. This needs LLVM's linker, but not numba, which is slow to import."""

import ctypes
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

import numpy as np
from llvmlite import binding
from numpy.typing import NDArray

from game.engine.layout import Function, Signatures

_NUMBERS = {"int64": ctypes.c_int64, "float64": ctypes.c_double}
_ARRAY_FIELDS = 5  # numba passes an array as so many numbers, and then its shape and its strides


def cpu_description() -> str:
    with suppress(RuntimeError):  # LLVM cannot list every CPU's features
        return f"{binding.get_host_cpu_name()} {binding.get_host_cpu_features().flatten()}"
    return str(binding.get_host_cpu_name())


def linked(object_code: bytes, signatures: Signatures) -> dict[str, Function]:
    binding.initialize_native_target()
    binding.initialize_native_asmprinter()
    machine = binding.Target.from_triple(binding.get_process_triple()).create_target_machine(jit=True)
    linker = binding.create_mcjit_compiler(binding.parse_assembly(""), machine)
    linker.add_object_file(binding.ObjectFileRef.from_data(object_code))
    linker.finalize_object()
    functions = {name: _function(linker.get_function_address(name), types) for name, types in signatures.items()}
    linker.detach()  # the code stays for good, as a thread may still be in it while Python shuts down
    return functions


def _function(address: int, types: Sequence[str]) -> Function:
    """One of numba's first takes where to put its result, and where to put an error. It returns whether it had one."""
    fields = [field for kind in types for field in _fields_of(kind)]
    native = ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_void_p, *fields)(address)
    has_arrays = len(fields) > len(types)

    def call(states: NDArray[np.void], *arguments: Any) -> int:
        result, error = ctypes.c_int64(), ctypes.c_void_p()
        values = _unpacked(arguments, types) if has_arrays else arguments
        if native(ctypes.byref(result), ctypes.byref(error), states.ctypes.data, *values) > 0:
            raise RuntimeError("The compiled code met an error")
        return result.value

    return call


def _fields_of(kind: str) -> list[Any]:
    dimensions = kind.count(",") + 1
    return [_NUMBERS[kind]] if kind in _NUMBERS else [ctypes.c_int64] * (_ARRAY_FIELDS + 2 * dimensions)


def _unpacked(arguments: tuple[Any, ...], types: Sequence[str]) -> Iterator[float]:
    for value, kind in zip(arguments, types, strict=True):
        if kind in _NUMBERS:
            yield value
        else:
            assert value.flags.c_contiguous and kind == f"{value.dtype}[{':, ' * (value.ndim - 1)}::1]"
            yield from (0, 0, value.size, value.itemsize, value.ctypes.data, *value.shape, *value.strides)
