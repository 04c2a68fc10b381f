"""Time and memory of mining's decisions over many keys, with no text behind them.

    python benchmarks/decide.py SCRATCH_DIR [--keys 50000000]

The real engine runs a pipeline whose units make seeded keys, a tenth of them duplicates.
"""

import argparse
import json
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
from measure import measure

from discosplit.beam_pipelines.engine.output import Output
from discosplit.beam_pipelines.engine.pipeline import Decided, Pipeline
from discosplit.beam_pipelines.engine.sources import Tables
from discosplit.beam_pipelines.options import MiningOptions
from discosplit.beam_pipelines.runners.driver import build
from discosplit.dataset.folder import Dataset
from discosplit.dataset.selection import CONFIGS, Caps, Duplicates, SplitsApart, split_numbers
from discosplit.hashing import mix
from discosplit.io.columns import Columns
from discosplit.io.tables import Batch

WORKERS = 2
KEYS_A_UNIT = 125_000
CAP = 1_000_000


def make_keys(batches: Iterator[Batch], out: Output) -> None:
    for _ in batches:
        out.tally.keep()
    numbers = np.arange(KEYS_A_UNIT, dtype=np.uint64) + np.uint64(out.unit.file * KEYS_A_UNIT)
    texts = np.where(numbers % 10 == 0, numbers // 10 * 5 + 1, numbers)
    articles = mix(numbers // 8, 1)
    keys = {
        "config": np.full(KEYS_A_UNIT, CONFIGS.index("triples"), np.int8),
        "split": split_numbers(articles, (90, 5, 5)),
        "text": mix(texts, 0),
        "article": articles,
        "tie": mix(numbers, 2),
        "first": mix(texts, 3),
        "second": mix(texts + 1, 3),
    }
    out.propose(pa.table(keys))


def count(decided: Decided, out: Output) -> None:
    out.tally.statistics["fates"].update(decided.dropped.values())
    out.tally.statistics["fates"]["kept"] += len(decided.keys)


def run(scratch: Path) -> None:
    options = MiningOptions(input=[str(scratch / "units")])
    pipeline = Pipeline(
        options=options,
        rule_hash="",
        fetch=Tables(options, Columns(("unit",))),
        process=make_keys,
        decide=[Duplicates(), SplitsApart(), Caps({"triples": CAP}, 0)],
        select=count,
    )
    build(pipeline, str(scratch / "out"), workers=WORKERS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scratch", type=Path)
    parser.add_argument("--keys", type=int, default=50_000_000)
    parser.add_argument("--run", action="store_true", help=argparse.SUPPRESS)
    args = parser.parse_args()
    scratch = args.scratch / "decide"
    if args.run:
        return run(scratch)
    shutil.rmtree(scratch, ignore_errors=True)
    (scratch / "units").mkdir(parents=True)
    for number in range(args.keys // KEYS_A_UNIT):
        (scratch / f"units/{number:05d}.tsv").write_text(f"unit\n{number}\n")
    result = measure([sys.executable, __file__, args.scratch, "--run"])
    fates = Dataset.open(scratch / "out").manifest.statistics["fates"]
    print(json.dumps({"keys": sum(fates.values()), **fates, **result._asdict()}))


if __name__ == "__main__":
    main()
