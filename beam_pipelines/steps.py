"""The steps of every pipeline, as plain functions: process, select, write, finish."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from discosplit.beam_pipelines.job import Job
from discosplit.beam_pipelines.workspace import INPUT, Record, Unit, UnitWriter, Workspace
from discosplit.dataset import output
from discosplit.dataset.folder import CARD, MANIFEST, Dataset
from discosplit.dataset.schemas import FORMAT_VERSION, SCHEMAS, SPLITS
from discosplit.dataset.shards import Shard
from discosplit.errors import DiscosplitError
from discosplit.io import storage
from discosplit.present import summary
from discosplit.present.card import render_card
from discosplit.version import VERSION

FIRST, SECOND = "first", "second"


@dataclass(frozen=True)
class Run:
    job: Job
    work: Workspace
    description: dict[str, Any]


def call(step: Callable[[Run, Any], Any], run: Run, argument: Any) -> Any:
    """Run a step in whichever process it has been sent to."""
    if (wanted := run.description["versions"]["discosplit"]) != VERSION:
        raise DiscosplitError(
            f"A worker runs discosplit {VERSION}, not {wanted}. Restart the workers."
        )
    storage.configure(run.work.bucket_options)
    return step(run, argument)


def _once(run: Run, unit: Unit, step: str, fill: Callable[[UnitWriter], None]) -> Unit:
    path = run.work.record_path(unit, step)
    if not storage.is_file(path):
        with UnitWriter(run.work, unit, step) as out:
            fill(out)
        storage.write_json(path, out.record())
    return unit


def process(run: Run, unit: Unit) -> Unit:
    if run.work.remote_workers:
        run.job.receive(run.work)
    return _once(run, unit, FIRST, lambda out: run.job.process(unit, out))


def _in_order(units: Iterable[Unit]) -> list[Unit]:
    return sorted({unit.key: unit for unit in units}.values(), key=lambda unit: unit.key)


def select(run: Run, units: Iterable[Unit]) -> list[Unit]:
    placed = []
    lines: Counter[str] = Counter()
    for unit in _in_order(units):
        placed.append(replace(unit, lines_before=lines[unit.file]))
        lines[unit.file] += run.work.record(unit, FIRST)["lines"]
    run.job.select(placed, run.work)
    return placed


def write(run: Run, unit: Unit) -> Unit:
    def fill(out: UnitWriter) -> None:
        first = run.work.record(unit, FIRST)
        if first["rejects"]:
            with storage.open_read(first["rejects"]) as file:
                out.store_rejects(map(json.loads, file))
        run.job.write(unit, first, out)

    return _once(run, unit, SECOND, fill)


def finish(run: Run, units: Iterable[Unit]) -> str:
    work, units = run.work, _in_order(units)
    if not storage.is_file(work.record_path(units[0], SECOND)):
        return work.output  # a runner's retry, after the first attempt committed
    if output.resume_commit(work.output) == work.run:
        return work.output
    records = [(work.record(unit, FIRST), work.record(unit, SECOND)) for unit in units]
    flat = [record for pair in records for record in pair]
    shards = _named([shard for record in flat for shard in record["shards"]])
    stored = [second["rejects"] for _, second in records if second["rejects"]]
    rejects = {f"rejects/part-{index:05d}.jsonl": path for index, path in enumerate(stored)}
    manifest = _manifest(run, flat, shards, list(rejects))

    prefix = storage.join(work.output, "")
    unmoved = [shard | {"path": shard["path"].removeprefix(prefix)} for shard in shards.values()]
    examples = summary.examples(Dataset(work.output, manifest | {"shards": unmoved}), 1)
    card = render_card(Dataset(work.output, manifest), examples)
    storage.write_bytes(work.path(CARD), card.encode())
    storage.write_json(work.path(MANIFEST), manifest)
    files = {name: shard["path"] for name, shard in shards.items()} | rejects
    output.commit(
        work.output, work.run, files | {name: work.path(name) for name in (CARD, MANIFEST)}
    )
    return work.output


def _named(shards: list[Shard]) -> dict[str, Shard]:
    named = {}
    for config in SCHEMAS:
        for split in SPLITS:
            group = [s for s in shards if (s["config"], s["split"]) == (config, split)]
            for index, shard in enumerate(group):
                named[f"{config}/{split}-{index:05d}-of-{len(group):05d}.parquet"] = shard
    return named


def _manifest(
    run: Run, records: list[Record], shards: dict[str, Shard], rejects: list[str]
) -> dict[str, Any]:
    ledgers = _summed(record["ledgers"] for record in records)
    counts = {name: _balanced(name, ledger) for name, ledger in ledgers.items()}
    return {
        "format_version": FORMAT_VERSION,
        **run.description,
        "run": run.work.run,
        "counted": run.job.counted,
        "counts": counts.pop(INPUT, _balanced(INPUT, {})),
        "derived_counts": counts,
        "statistics": _summed(record["statistics"] for record in records),
        "shards": [{**shard, "path": name} for name, shard in shards.items()],
        "rejects": rejects,
    }


def _summed(tallies: Iterable[Mapping[str, Mapping[str, int]]]) -> dict[str, dict[str, int]]:
    totals: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for tally in tallies:
        for name, counts in tally.items():
            totals[name].update(counts)
    return {
        name: dict(sorted(counts.items(), key=lambda item: (-item[1], item[0])))
        for name, counts in sorted(totals.items())
    }


def _balanced(name: str, ledger: dict[str, int]) -> dict[str, Any]:
    read, kept = ledger.pop("read", 0), ledger.pop("kept", 0)
    if read != kept + sum(ledger.values()):
        raise DiscosplitError(
            f"A bug lost rows: {name} read {read}, kept {kept}, rejected {ledger}."
        )
    return {"read": read, "kept": kept, "rejected": ledger}
