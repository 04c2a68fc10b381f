"""Expected errors. The commands print these without a traceback."""

import difflib
import shlex
import sys
from collections.abc import Iterable
from importlib.util import find_spec


class DiscosplitError(Exception):
    """A run failed."""

    exit_code = 1


class InputError(DiscosplitError):
    """Wrong usage or unusable input."""

    exit_code = 2


def guess_at(name: str, valid: Iterable[str], cutoff: float = 0.6) -> str:
    """A sentence to append to a message, or nothing."""
    close = difflib.get_close_matches(name, list(valid), n=1, cutoff=cutoff)
    return f" Did you mean {close[0]!r}?" if close else ""


def unknown_name(kind: str, name: str, valid: Iterable[str]) -> str:
    names = sorted(valid)
    return f"unknown {kind} {name!r}.{guess_at(name, names)} Valid: {', '.join(names) or 'none'}."


def require_extra(extra: str, *modules: str) -> None:
    for module in modules:
        try:
            found = find_spec(module) is not None
        except ModuleNotFoundError:
            found = False
        if not found:
            command = shlex.join([sys.executable, "-m", "pip", "install", f"discosplit[{extra}]"])
            raise InputError(f"This needs the `{extra}` extra. Run: {command}")
