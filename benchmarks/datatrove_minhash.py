"""datatrove's MinHash recipe with its defaults, which combine.py times in another environment."""

import sys

from datatrove.executor import LocalPipelineExecutor
from datatrove.pipeline import dedup
from datatrove.pipeline.readers import ParquetReader
from datatrove.pipeline.writers import ParquetWriter

WORKERS, FILES = 2, 8


def main(source: str, scratch: str) -> None:

    signatures, buckets, removed = (f"{scratch}/{name}" for name in ("sigs", "buckets", "removed"))
    reader = ParquetReader(source, text_key="complex")
    stages = [
        ([reader, dedup.MinhashDedupSignature(signatures)], FILES),
        ([dedup.MinhashDedupBuckets(signatures, buckets)], dedup.MinhashConfig().num_buckets),
        ([dedup.MinhashDedupCluster(buckets, removed)], 1),
        ([reader, dedup.MinhashDedupFilter(removed), ParquetWriter(f"{scratch}/kept")], FILES),
    ]
    for number, (steps, tasks) in enumerate(stages):
        LocalPipelineExecutor(steps, tasks, WORKERS, f"{scratch}/logs{number}").run()


if __name__ == "__main__":
    main(*sys.argv[1:])
