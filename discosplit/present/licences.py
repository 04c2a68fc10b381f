"""The licence that a card may claim."""

import logging

from discosplit.errors import InputError
from discosplit.present.hub_limits import is_licence

logger = logging.getLogger(__name__)

OF_SOURCE = {"discofuse": "cc-by-sa-3.0", "wikisplit": "cc-by-sa-4.0"}


def chosen(given: str | None, source: str) -> str | None:
    """The one that the user names, or else that of a known source."""
    if not given:
        return OF_SOURCE.get(source)
    licence = "-".join(given.lower().split())
    if not is_licence(licence):
        raise InputError(
            f"--license {given}: give one of the Hub's ids, such as cc-by-4.0, mit or other."
        )
    if source in OF_SOURCE and not licence.startswith("cc-by-sa"):
        logger.warning(
            "The input is under %s, which is share-alike. %s may not apply.",
            OF_SOURCE[source],
            licence,
        )
    return licence
