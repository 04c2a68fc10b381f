"""The licence that a card may claim."""

import re
from collections.abc import Sequence

from discosplit.dataset.manifest import LICENCES, Origin
from discosplit.errors import InputError
from discosplit.present.hub_limits import licence_fault

_WITHOUT_CONDITIONS = ("cc0-1.0", "pddl", "unlicense")
_CREATIVE_COMMONS = re.compile(r"cc-(by(?:-[a-z]{2})*)-(\d\.\d)")


def chosen(given: str | None, source: str) -> str | None:
    """The one that the user names, or else that of a known source."""
    if not given:
        return LICENCES.get(source)
    licence = "-".join(given.lower().split())
    if fault := licence_fault(licence):
        raise InputError(f"--license: {fault}")
    if source in LICENCES:
        _require_allowed(licence, "the input", [LICENCES[source]])
    return licence


def combined(given: str | None, origins: Sequence[Origin]) -> str | None:
    """Never freer than a source allows. Only the user can speak for a source that states none."""
    stated = {licence for origin in origins for licence in origin.licenses}
    if licence := chosen(given, "other"):
        for origin in origins:
            _require_allowed(licence, origin.name, origin.licenses)
        return licence
    if stated == {""}:
        return None
    fitting = (one for one in sorted(stated) if one and all(_allows(own, one) for own in stated))
    return next(fitting, "other")


def _require_allowed(licence: str, name: str, own_licences: Sequence[str]) -> None:
    if stricter := [own for own in own_licences if own and not _allows(own, licence)]:
        raise InputError(
            f"--license {licence}: {name} is under {stricter[0]}, which does not allow that. "
            "Leave --license out, or give `other`."
        )


def _allows(own: str, result: str) -> bool:
    if result in (own, "other", "unknown") or own in _WITHOUT_CONDITIONS:
        return True
    old, new = map(_CREATIVE_COMMONS.fullmatch, (own, result))
    if not (old and new) or "nd" in old[1]:
        return False
    if "sa" in old[1]:
        return old[1] == new[1] and old[2] <= new[2]
    return set(old[1].split("-")) <= set(new[1].split("-"))
