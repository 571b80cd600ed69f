"""Numba's pipelines, changed so that LLVM works on each piece of code once.

Numba optimises every function and makes machine code of it, with all that it calls inlined, so a
helper five calls deep is compiled six times. Here a helper is only translated. The function that
Python calls is then optimised as a whole.
"""

from typing import Any

from llvmlite.binding import Linkage
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler


class _EntryLibrary(JITCodeLibrary):  # type: ignore[misc]
    """Optimises a function once, after all its helpers have been linked in."""

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        for function in self.get_defined_functions():
            if function.linkage == Linkage.linkonce_odr:
                function.linkage = Linkage.internal  # so that unused arguments can be dropped
        passes, builder = self._codegen._module_pass_manager()
        passes.run(self._final_module, builder)


class _HelperLibrary(_EntryLibrary):
    """Keeps a function's LLVM code as it is, for its callers to link."""

    def _optimize_final_module(self) -> None:
        self._shared_module = self._final_module.clone()
        for function in self.get_defined_functions():
            self._shared_module.get_function(function.name).linkage = Linkage.linkonce_odr
            function.linkage = Linkage.available_externally  # so that it gets no machine code


class EntryPipeline(Compiler):  # type: ignore[misc]
    """For a function that Python calls."""

    library_class = _EntryLibrary

    def compile_extra(self, function: Any) -> Any:
        self.state.library = self.library_class(self.state.targetctx.codegen(), function.__name__)
        self.state.library.enable_object_caching()
        return super().compile_extra(function)


class HelperPipeline(EntryPipeline):
    """For a function that only compiled code calls."""

    library_class = _HelperLibrary
