"""Expected errors. The commands print these without a traceback."""

import difflib
from collections.abc import Iterable
from importlib.util import find_spec


class DiscosplitError(Exception):
    """A run failed."""

    exit_code = 1


class InputError(DiscosplitError):
    """Wrong usage or unusable input."""

    exit_code = 2


def unknown_name(kind: str, name: str, valid: Iterable[str]) -> str:
    names = sorted(valid)
    close = difflib.get_close_matches(name, names, n=1)
    guess = f" Did you mean {close[0]!r}?" if close else ""
    return f"unknown {kind} {name!r}.{guess} Valid: {', '.join(names) or 'none'}."


def require_extra(extra: str, *modules: str) -> None:
    for module in modules:
        try:
            found = find_spec(module) is not None
        except ModuleNotFoundError:
            found = False
        if not found:
            raise InputError(
                f"This needs the `{extra}` extra. Run: pip install 'discosplit[{extra}]'"
            )
