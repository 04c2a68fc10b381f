"""The last stages: pack the pieces and rejects, and commit the dataset."""

import json
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from discosplit.beam_pipelines.engine.run import Run
from discosplit.beam_pipelines.engine.stage import Stage, Stages
from discosplit.beam_pipelines.engine.work import Record
from discosplit.dataset import packing
from discosplit.dataset.folder import CARD, MANIFEST, Dataset
from discosplit.dataset.manifest import Manifest, Shard
from discosplit.dataset.tally import INPUT, balanced, summed
from discosplit.errors import InputError
from discosplit.io.commit import commit, resume_commit
from discosplit.present.card import render_card

PACK = "Pack"
REFUSED = "refused"  # marks a run that would end the same way if it were resumed
_MOST_REJECT_FILES = 1000  # that one task reads


class Built(NamedTuple):
    manifest: Manifest
    files: dict[str, str]  # by name in the dataset: where it lies in the work folder


class _Rejects(NamedTuple):
    name: str
    files: list[tuple[str, int]]  # each with the count of lines above its unit


def pack(run: Run, results: Sequence[tuple[Record, int]], unread_files: int) -> Stages[Built]:
    """`results` are the records of all tasks that made rows, each with the lines above its unit."""
    records = [record for record, _ in results]
    planned = packing.plan_shards([piece for record in records for piece in record.pieces])
    rejects = list(_reject_bins(results))
    merges = {name: pieces for name, pieces in planned.items() if len(pieces) > 1}
    tasks = {name.replace("/", "."): (name, pieces) for name, pieces in merges.items()}
    packed = yield Stage(
        PACK, "pack", _pack, tasks | {f"rejects-{n}": r for n, r in enumerate(rejects)}
    )
    shards = {name: pieces[0] for name, pieces in planned.items()}
    shards |= {name: record.pieces[0] for name, record in zip(merges, packed, strict=False)}

    counts = {
        name: balanced(name, ledger) for name, ledger in summed(r.ledgers for r in records).items()
    }
    unread = [{"left_unread": {"wholly or in part": unread_files}}] if unread_files else []
    manifest = Manifest(
        **dict(run.launch.description),
        run=run.name,
        counted=run.pipeline.counted,
        counts=counts.pop(INPUT, balanced(INPUT, {})),
        derived_counts=counts,
        statistics=summed([*(record.statistics for record in records), *unread]),
        shards=[shard.model_copy(update={"path": name}) for name, shard in shards.items()],
        rejects=[bin_.name for bin_ in rejects],
    )
    if refusal := run.pipeline.refusal(manifest):
        (run.work / REFUSED).write_bytes(b"")
        raise InputError(refusal)
    files = {name: shard.path for name, shard in shards.items()}
    return Built(manifest, files | {bin_.name: f"packed/{bin_.name}" for bin_ in rejects})


def _reject_bins(results: Sequence[tuple[Record, int]]) -> Iterator[_Rejects]:
    stored = [(record, lines) for record, lines in results if record.rejects]
    files: list[tuple[str, int]] = []
    size = count = 0
    for place, (record, lines_before) in enumerate(stored, 1):
        files.append((str(record.rejects), lines_before))
        size += record.reject_bytes
        if size >= packing.SHARD_BYTES or len(files) == _MOST_REJECT_FILES or place == len(stored):
            yield _Rejects(f"rejects/part-{count:05d}.jsonl", files)
            files, size, count = [], 0, count + 1


def _pack(run: Run, task: _Rejects | tuple[str, list[Shard]]) -> Record:
    if not isinstance(task, _Rejects):
        name, pieces = task
        return Record(pieces=[packing.pack(pieces, run.work.folder, f"packed/{name}")])
    with (run.work / f"packed/{task.name}").create() as target:
        for name, lines_before in task.files:
            rejects = map(json.loads, (run.work / name).read_bytes().splitlines())
            lines = [json.dumps(r | {"line": r["line"] + lines_before}) + "\n" for r in rejects]
            target.write("".join(lines).encode())
    return Record()


def commit_dataset(run: Run, built: Built) -> None:
    if resume_commit(run.output) == run.name:  # a runner's retry
        return
    manifest = built.manifest
    unmoved = [
        shard.model_copy(update={"path": built.files[shard.path]}) for shard in manifest.shards
    ]
    readable = Dataset(run.work.folder, manifest.model_copy(update={"shards": unmoved}))
    (run.work / CARD).write_bytes(render_card(Dataset(run.output, manifest), readable).encode())
    (run.work / MANIFEST).write_json(manifest.model_dump())
    old = Dataset.open(run.output).files if (run.output / MANIFEST).is_file() else []
    new = built.files | {CARD: CARD, MANIFEST: MANIFEST}
    commit(run.output, run.name, old, {name: run.work / path for name, path in new.items()})
