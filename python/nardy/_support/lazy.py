"""Exports that are imported on first use, which keeps `import nardy` quick."""

import sys
from collections.abc import Callable, Mapping
from importlib import import_module


def lazy_exports(
    package: str, modules: Mapping[str, tuple[str, ...]]
) -> tuple[Callable[[str], object], Callable[[], list[str]]]:
    """A package's `__getattr__` and `__dir__`, given the names that each of its modules holds.

    A module that lists its own name is exported itself.
    """
    homes = {name: module for module, names in modules.items() for name in names}
    namespace = vars(sys.modules[package])

    def load(name: str) -> object:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        module = import_module(f"{package}.{homes[name]}")
        namespace[name] = module if homes[name] == name else getattr(module, name)
        return namespace[name]

    def names() -> list[str]:
        return sorted({*namespace["__all__"], *(name for name in namespace if name[:2] == "__")})

    return load, names
