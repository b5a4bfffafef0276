"""Exports that are imported on first use, which keeps `import nardy` quick."""

import sys
from collections.abc import Callable, Mapping
from importlib import import_module


def lazy_exports(
    package: str, modules: Mapping[str, str]
) -> tuple[list[str], Callable[[str], object], Callable[[], list[str]]]:
    """A package's `__all__`, `__getattr__` and `__dir__`, given the names in each module.

    A module that lists its own name is exported itself.
    """
    homes = {name: module for module, names in modules.items() for name in names.split()}
    namespace = vars(sys.modules[package])

    def load(name: str) -> object:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        module = import_module(f"{package}.{homes[name]}")
        namespace[name] = module if homes[name] == name else getattr(module, name)
        return namespace[name]

    return sorted(homes), load, lambda: sorted({*homes, *(n for n in namespace if n[:2] == "__")})
