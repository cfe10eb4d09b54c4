"""Turns a kernel's Python into one object file. It runs as a process of its own, so that no game holds numba's memory.

Left alone, numba optimises and assembles every function, and then does so again within each of its callers. Here it
only writes LLVM's code and links it, and the whole is optimised once. That takes about half the time.
"""

import gc
import json
import sys
from importlib import import_module
from typing import Any

import numba
from llvmlite import binding
from numba.core import codegen, registry, sigutils

from game.engine import layout


class _LinkedOnly(codegen.JITCodeLibrary):  # type: ignore[misc]
    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        self._ensure_finalized()
        return id(self)  # numba wants an address for its own records, and nothing here is ever called


def _linked(function: Any, kind: layout.WordKind, types: list[str]) -> Any:
    """An LLVM module with the function under its Python name, and all that it calls."""
    arguments, _ = sigutils.normalize_signature(f"none({', '.join(types)})")
    signature = (numba.from_dtype(kind.state_type), *arguments)
    function.compile(signature)
    compiled = function.overloads[signature]
    module = compiled.library._final_module.clone()
    module.get_function(compiled.fndesc.llvm_func_name).name = function.__name__
    return module


def object_code(module_name: str, kind: layout.WordKind, signatures: dict[str, list[str]]) -> bytes:
    codegen.JITCPUCodegen._library_class = _LinkedOnly
    codegen.JITCPUCodegen.set_env = lambda *_: None
    source = import_module(module_name)
    whole, *others = (_linked(getattr(source, name), kind, types) for name, types in signatures.items())
    for module in others:
        whole.link_in(module)
    for part in (*whole.functions, *whole.global_variables):
        if not part.is_declaration and part.name not in signatures:
            part.linkage = "internal"  # so that LLVM may drop it, or pass its arguments as it likes

    machine = registry.cpu_target.target_context.codegen()._tm
    passes = binding.create_pass_builder(machine, binding.create_pipeline_tuning_options(speed_level=3))
    passes.getModulePassManager().run(whole, passes)
    return bytes(machine.emit_object(whole))


def main() -> None:
    gc.disable()  # nearly all that numba makes is needed to the end
    module_name, rows, signatures = json.loads(sys.argv[1])
    sys.stdout.buffer.write(object_code(module_name, layout.word_kind(rows), signatures))
