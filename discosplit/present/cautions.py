"""What a user must be told about a dataset that was just built, even with --quiet."""

import logging

from discosplit.dataset.emptiness import drops
from discosplit.dataset.folder import Dataset
from discosplit.dataset.selection import Overlap
from discosplit.errors import DiscosplitError
from discosplit.io.tables import REMEDIES

logger = logging.getLogger(__name__)


def warn(dataset: Dataset) -> None:
    rejected = dataset.manifest.counts.rejected
    for reason in sorted(rejected.keys() & REMEDIES.keys()):
        logger.warning(
            f"{rejected[reason]:,} row(s) were set aside as {reason}: {REMEDIES[reason]}. "
            f"See {dataset.path / 'rejects'}"
        )
    for notice in dataset.manifest.statistics.get("notices", ()):
        logger.warning(notice)
    if shared := dataset.manifest.statistics.get(Overlap.name):
        counts = ", ".join(f"{rows:,} of {split}" for split, rows in shared.items())
        logger.warning(
            f"Some rows also stand in another split of the input: {counts}. "
            "`discosplit combine-datasets` drops the repeats."
        )
    if not dataset.row_counts:
        logger.warning(
            f"No row was kept, so the dataset is empty. Dropped: {drops(dataset.manifest)}."
        )


def check_damage(dataset: Dataset, allowed: bool) -> None:
    damaged = dataset.manifest.statistics.get("damaged_files")
    if not damaged:
        return
    message = "\n  ".join(["Only the whole records of these files were used:", *damaged])
    if not allowed:
        raise DiscosplitError(f"{message}\nThe dataset is written. --allow-damaged accepts this.")
    logger.warning(message)
