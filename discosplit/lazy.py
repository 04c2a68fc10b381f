"""Importing late or not at all, so that commands start quickly."""

import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pkgutil import resolve_name
from typing import Any

own_process = False  # true in our commands and workers, and false in a user's program


def lazy_exports(package: str, modules: Mapping[str, str]) -> Callable[[str], Any]:
    """A module `__getattr__` that finds each name in its module under `package`."""

    def load(name: str) -> Any:
        if name not in modules:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return resolve_name(f"{package}.{modules[name]}:{name}")

    return load


@contextmanager
def hidden_in_own_process(module: str) -> Iterator[None]:
    """What is imported meanwhile believes for good that `module` is not installed."""
    if not own_process or module in sys.modules:
        yield
        return
    sys.modules[module] = None  # type: ignore[assignment]
    try:
        yield
    finally:
        del sys.modules[module]
