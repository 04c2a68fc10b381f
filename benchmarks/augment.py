"""Time augment_discofuse beside the I/O floor, per-row Beam and datasets.map.

    python benchmarks/augment.py TRAIN.tsv SCRATCH_DIR [--against floor csv beam datasets]
        [--rules curated]

The two baselines call discosplit's own rule function on two processes, and their `multi_ref` and
`sample` are checked against the pipeline's. The sample's threshold is handed to them, which spares
them a global sort.
"""

import argparse
import csv
import json
import os
import shutil
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv as pv
import pyarrow.parquet as pq
from measure import measure, median

from discosplit import augment, load_rules
from discosplit.dataset.schemas import SCHEMAS
from discosplit.dataset.shards import parquet_writer
from discosplit.fusion.engine import case_for
from discosplit.fusion.example import FLAGS, STORED_COLUMNS
from discosplit.fusion.sampling import pair_keys
from discosplit.hashing import hash_rows, row_id

WORKERS = 2
RULES = load_rules("paper")  # of the two baselines


def floor_seconds(source: Path, dataset: Path, scratch: Path) -> float:
    """pyarrow on two threads: parse the input, then write the pipeline's own shards again."""
    pa.set_cpu_count(WORKERS)
    (copies := scratch / "floor").mkdir(exist_ok=True)
    start = time.perf_counter()
    size = source.stat().st_size
    with source.open("rb") as file:
        edges = [file.seek(at) + len(file.readline()) for at in range(0, size, 4 << 20)]

    def read(begin: int, end: int) -> None:
        with pa.OSFile(str(source)) as file:
            pv.read_csv(
                pa.BufferReader(file.read_at(end - begin, begin)),
                pv.ReadOptions(column_names=STORED_COLUMNS, use_threads=False),
                pv.ParseOptions(delimiter="\t", quote_char=False),
            )

    def write(shard: Path, groups: list[pa.Table]) -> float:
        began, config = time.perf_counter(), shard.parent.name
        with parquet_writer(copies / f"{config}-{shard.name}", config) as writer:
            for group in groups:
                writer.write(group)
        return time.perf_counter() - began

    with ThreadPoolExecutor(WORKERS) as threads:
        list(threads.map(read, edges, [*edges[1:], size]))
        seconds = time.perf_counter() - start
        for config in ("multi_ref", "sample"):
            shards = sorted((dataset / config).iterdir())
            for at in range(0, len(shards), WORKERS):
                files = map(pq.ParquetFile, shards[at : at + WORKERS])  # loading is not timed
                loaded = [[f.read_row_group(i) for i in range(f.num_row_groups)] for f in files]
                times = threads.map(write, shards[at : at + WORKERS], loaded)
                seconds += sum(times) / WORKERS
    shutil.rmtree(copies)
    return seconds


def multi_ref_row(row: dict[str, Any]) -> dict[str, Any]:
    texts, connectives, types, rules = zip(*augment(row, RULES), strict=True)
    flags = {name: float(row[name]) == 1 for name in FLAGS}
    return {
        "id": row_id(
            *(row[name] for name in STORED_COLUMNS[:6]), *(str(int(f)) for f in flags.values())
        ),
        "sentence1": row["incoherent_first_sentence"],
        "sentence2": row["incoherent_second_sentence"],
        "target": texts[0],
        "references": list(texts),
        "discourse_type": types[0],
        "connective": connectives[0],
        "cluster": case_for(RULES, types[0], connectives[0]).cluster,
        **flags,
        "reference_connectives": list(connectives),
        "reference_discourse_types": list(types),
        "reference_rules": list(rules),
    }


def keys_of(ids: list[str], sizes: list[int]) -> Any:
    return pair_keys(np.array([int(i, 16) for i in ids], np.uint64), np.array(sizes, np.int32), 0)


def sample_rows(rows: list[dict[str, Any]], threshold: int) -> Iterator[dict[str, Any]]:
    keys = keys_of([row["id"] for row in rows], [len(row["references"]) for row in rows])
    chosen = iter((keys <= threshold).tolist())
    for row in rows:
        for index, target in enumerate(row["references"]):
            if next(chosen):
                yield {
                    **{name: row[name] for name in ("id", "sentence1", "sentence2")},
                    "target": target,
                    "discourse_type": row["reference_discourse_types"][index],
                    "connective": row["reference_connectives"][index],
                    "rule": row["reference_rules"][index],
                }


def parse_line(line: str) -> dict[str, Any]:
    return multi_ref_row(dict(zip(STORED_COLUMNS, line.split("\t"), strict=True)))


def run_beam(source: Path, output: Path, threshold: int) -> None:
    import apache_beam as beam
    from apache_beam.runners.portability.fn_api_runner import FnApiRunner

    # multi_processing listens on every interface, so each process here runs half of the input.
    with beam.Pipeline(FnApiRunner()) as root:
        rows = root | beam.io.ReadFromText(str(source), skip_header_lines=1) | beam.Map(parse_line)
        sample = rows | beam.BatchElements(500, 500) | beam.FlatMap(sample_rows, threshold)
        for config, made in (("multi_ref", rows), ("sample", sample)):
            path = str(output / config / source.stem)
            _ = made | config >> beam.io.WriteToParquet(path, SCHEMAS[config], codec="zstd")


def run_beam_halves(source: Path, output: Path, threshold: int) -> None:
    import multiprocessing

    halves = [(half, output, threshold) for half in sorted(output.parent.glob("half-*.tsv"))]
    with multiprocessing.get_context("spawn").Pool(WORKERS) as pool:
        pool.starmap(run_beam, halves)


def write_halves(source: Path, scratch: Path) -> None:
    with source.open("rb") as file:
        header = file.readline()
        first = file.read(source.stat().st_size // 2) + file.readline()
        (scratch / "half-0.tsv").write_bytes(header + first)
        (scratch / "half-1.tsv").write_bytes(header + file.read())


def run_datasets(source: Path, output: Path, threshold: int) -> None:
    import datasets

    def rows_of(batch: dict[str, list[Any]]) -> list[dict[str, Any]]:
        return [
            dict(zip(batch, values, strict=True)) for values in zip(*batch.values(), strict=True)
        ]

    datasets.disable_progress_bars()
    made = datasets.Dataset.from_csv(
        str(source), sep="\t", quoting=3, keep_default_na=False, cache_dir=str(output / "cache")
    )
    steps = {
        "multi_ref": lambda rows: list(map(multi_ref_row, rows)),
        "sample": lambda rows: list(sample_rows(rows, threshold)),
    }
    for config, step in steps.items():
        made = made.map(
            lambda batch, step=step, schema=SCHEMAS[config]: pa.Table.from_pylist(
                step(rows_of(dict(batch))), schema
            ),
            batched=True,
            num_proc=WORKERS,
            remove_columns=made.column_names,
        )
        made.to_parquet(output / config / "train.parquet")


BASELINES = {"beam": run_beam_halves, "datasets": run_datasets}


def digest(folder: Path) -> list[int]:
    """A checksum of each config that does not depend on the order of rows."""
    sums = []
    for config, column in (("multi_ref", "references"), ("sample", "target")):
        total = 0
        for path in (folder / config).iterdir():
            for batch in pq.ParquetFile(path).iter_batches(columns=["id", column]):
                text = batch[column] if config == "sample" else pc.binary_join(batch[column], "|")
                total += int(hash_rows([batch["id"], text]).sum())
        sums.append(total % 2**64)
    return sums


def as_csv(source: Path, target: Path) -> Path:
    """Quoted where needed, as Python and pandas write it."""
    if not target.exists():
        with source.open() as lines, target.open("w", newline="") as file:
            csv.writer(file).writerows(line.rstrip("\n").split("\t") for line in lines)
    return target


def threshold_of(dataset: Path, count: int) -> int:
    keys = []
    for path in (dataset / "multi_ref").iterdir():
        rows = pq.read_table(path, columns=["id", "reference_rules"])
        keys.append(
            keys_of(
                rows["id"].to_pylist(), pc.list_value_length(rows["reference_rules"]).to_pylist()
            )
        )
    return int(np.sort(np.concatenate(keys))[:count][-1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path)
    parser.add_argument("scratch", type=Path)
    parser.add_argument("--against", nargs="*", default=["floor", "csv"])
    parser.add_argument("--rules", default="curated")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--sample-size", type=int, default=5_000_000)
    parser.add_argument("--run-baseline", nargs=2, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.rules != "paper" and BASELINES.keys() & args.against and not args.run_baseline:
        parser.error("the baselines apply the paper's rules, so give --rules paper")
    if args.run_baseline:
        name, threshold = args.run_baseline
        return BASELINES[name](args.source, args.scratch / name, int(threshold))

    args.scratch.mkdir(parents=True, exist_ok=True)
    ours = args.scratch / "ours"
    command = [sys.executable, "-m", "discosplit", "augment-discofuse", "--rules", args.rules]
    command += ["-q", "--workers", WORKERS, "--sample-size", args.sample_size]
    runs = {"ours": args.source}
    if "csv" in args.against:
        runs["csv"] = as_csv(args.source, args.scratch / "train.csv")
    taken = {name: [] for name in runs}
    for _ in range(args.repeats):  # in turns, so that a slow minute of the machine hits all
        for name, source in runs.items():
            shutil.rmtree(args.scratch / name, ignore_errors=True)
            os.sync()
            taken[name].append(measure([*command, "-i", source, "-o", args.scratch / name]))
    result, expected = median(taken["ours"]), digest(ours)
    for name, results in taken.items():
        report = {
            "over_ours": median(results).seconds / result.seconds,
            "all_seconds": [round(one.seconds, 1) for one in results],
            "same_rows": name == "ours" or digest(args.scratch / name) == expected,
        }
        print(json.dumps({"run": name, **median(results)._asdict(), **report}), flush=True)
    if "floor" in args.against:
        seconds = floor_seconds(args.source, ours, args.scratch)
        print(
            json.dumps(
                {"run": "floor", "seconds": seconds, "ours_over_floor": result.seconds / seconds}
            ),
            flush=True,
        )
    if names := [name for name in BASELINES if name in args.against]:
        threshold = threshold_of(ours, args.sample_size)
        write_halves(args.source, args.scratch)
    for name in names:
        theirs = measure(
            [sys.executable, __file__, args.source, args.scratch, "--run-baseline", name, threshold]
        )
        report = {
            "speed_up": theirs.seconds / result.seconds,
            "same_rows": digest(args.scratch / name) == expected,
        }
        print(json.dumps({"run": name, **theirs._asdict(), **report}), flush=True)
        shutil.rmtree(args.scratch / name)


if __name__ == "__main__":
    main()
