"""The `decide` stages. Neighbouring units form a group, whose keys one task can hold.

A comparison scatters each group's entries to hash partitions, and judges each partition. A lottery
counts each group's draws, and then collects those on the border.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import numpy.typing as npt
import pyarrow as pa

from discosplit.beam_pipelines.engine.output import Output, keys_file, proposals_file
from discosplit.beam_pipelines.engine.pipeline import Decided
from discosplit.beam_pipelines.engine.reading import Processed, store_rejects
from discosplit.beam_pipelines.engine.run import Run
from discosplit.beam_pipelines.engine.stage import Stage, Stages, numbered
from discosplit.beam_pipelines.engine.work import Record, read_arrow, write_arrow
from discosplit.dataset import lottery
from discosplit.dataset.decisions import Comparison, Decision, Lottery, column
from discosplit.dataset.selection import CONFIGS
from discosplit.dataset.tally import summed
from discosplit.io.ahead import in_threads

SELECT = "Select"
GROUP_KEYS, GROUP_UNITS = 250_000, 256
PARTITION_ENTRIES, _GROUP_ENTRIES = 2_000_000, 1_000_000


def graph_steps(decision: Decision) -> tuple[str, str]:
    first, second = ("scatter", "judge") if isinstance(decision, Comparison) else ("count", "draw")
    return f"Decide {decision.name}: {first}", f"Decide {decision.name}: {second}"


@dataclass(frozen=True)
class Group:
    folder: str  # of this round's decisions
    number: int
    units: Sequence[Processed]
    # For each decision so far: a comparison's count of partitions, or a lottery's thresholds.
    outcomes: tuple[int | lottery.Thresholds, ...] = ()

    def after(self, outcome: int | lottery.Thresholds) -> "Group":
        return replace(self, outcomes=(*self.outcomes, outcome))


def _groups(units: Sequence[Processed], decisions: Sequence[Decision]) -> Iterator[list[Processed]]:
    members: list[Processed] = []
    keys = 0
    entries = (one.entries_a_row for one in decisions if isinstance(one, Comparison))
    most_keys = min(GROUP_KEYS, _GROUP_ENTRIES // max(entries, default=1))
    for unit in units:
        if unit.record.keys:
            members.append(unit)
            keys += unit.record.keys
        if keys >= most_keys or len(members) == GROUP_UNITS:
            yield members
            members, keys = [], 0
    if members:
        yield members


def decide(
    run: Run, units: Sequence[Processed], folder: str
) -> Stages[tuple[list[Group], dict[str, int]]]:
    """The groups with all outcomes, and how many rows of each config came as far as a lottery."""
    grouped = _groups(units, run.pipeline.decide)
    groups = [Group(folder, number, members) for number, members in enumerate(grouped)]
    keys = sum(unit.record.keys for unit in units)
    splits = {piece.split for unit in units for piece in unit.record.pieces}
    available: dict[str, int] = {}
    for index, decision in enumerate(run.pipeline.decide if groups else ()):
        name = f"{folder}-{index}"
        outcome: int | lottery.Thresholds
        if isinstance(decision, Comparison) and not decision.is_needed(splits):
            outcome = 0
        elif isinstance(decision, Comparison):
            outcome = math.ceil(keys * decision.entries_a_row / PARTITION_ENTRIES)
            yield from _compare(decision, name, groups, outcome)
        else:
            outcome, entered = yield from _hold_lottery(run, decision, name, groups)
            available = available or entered
        groups = [group.after(outcome) for group in groups]
    return groups, available


def _compare(decision: Comparison, name: str, groups: list[Group], partitions: int) -> Stages[None]:
    scatter, judge = graph_steps(decision)
    yield Stage(
        scatter, f"{name}-scatter", partial(_scatter, decision, name, partitions), numbered(groups)
    )
    yield Stage(
        judge,
        f"{name}-judge",
        partial(_judge, decision, name, len(groups)),
        numbered(list(range(partitions))),
    )


def _hold_lottery(
    run: Run, decision: Lottery, name: str, groups: list[Group]
) -> Stages[tuple[lottery.Thresholds, dict[str, int]]]:
    def side_files(kind: str) -> list[pa.Table]:
        return in_threads(
            lambda g: read_arrow(run.work / f"{name}/{kind}-{g.number}.arrow"), groups
        )

    count, draw = graph_steps(decision)
    counted = yield Stage(count, f"{name}-count", partial(_count, decision, name), numbered(groups))
    entered = summed(record.statistics for record in counted).get("entered", {})
    borders = run.work.once(
        f"{name}-borders",
        dict[int, tuple[int, int]],
        lambda: lottery.borders(decision, side_files("counts")),
    )
    if not borders:
        return {}, entered
    yield Stage(draw, f"{name}-draw", partial(_draw, decision, name, borders), numbered(groups))
    thresholds = run.work.once(
        f"{name}-thresholds",
        dict[int, int],
        lambda: lottery.thresholds(borders, pa.concat_tables(side_files("border"))),
    )
    return thresholds, entered


def _divided(table: pa.Table, places: npt.NDArray[np.integer], count: int) -> list[pa.Table]:
    if count == 1:
        return [table]
    ordered = table.take(np.argsort(places.astype(np.min_scalar_type(count)), kind="stable"))
    sizes = np.bincount(places, minlength=count)
    return [
        ordered.slice(end - size, size) for end, size in zip(np.cumsum(sizes), sizes, strict=True)
    ]


def _scatter(decision: Comparison, name: str, partitions: int, run: Run, group: Group) -> Record:
    entries = dict(decision.entries(_remaining(run, group)[0]))
    entries["row"] = entries["row"].astype(np.int32)
    places = (entries["hash"] % np.uint64(partitions)).astype(np.int64)
    write_arrow(
        run.work / f"{name}/entries-{group.number}.arrow",
        _divided(pa.table(entries), places, partitions),
    )
    return Record()


def _judge(decision: Comparison, name: str, groups: int, run: Run, partition: int) -> Record:
    shares = in_threads(
        lambda g: read_arrow(run.work / f"{name}/entries-{g}.arrow", partition), range(groups)
    )
    senders = np.repeat(np.arange(groups), [len(share) for share in shares])
    entries = pa.concat_tables(shares).combine_chunks()
    del shares
    verdicts = decision.judge(entries)
    judged = np.flatnonzero(verdicts)
    table = pa.table({"row": column(entries, "row")[judged], "verdict": verdicts[judged]})
    write_arrow(
        run.work / f"{name}/verdicts-{partition}.arrow", _divided(table, senders[judged], groups)
    )
    return Record()


def _count(decision: Lottery, name: str, run: Run, group: Group) -> Record:
    keys = _remaining(run, group)[0]
    write_arrow(
        run.work / f"{name}/counts-{group.number}.arrow", [lottery.histogram(decision, keys)]
    )
    if not run.pipeline.enough:
        return Record()
    configs = np.bincount(column(keys, "config"))
    return Record(statistics={"entered": {CONFIGS[n]: int(rows) for n, rows in enumerate(configs)}})


def _draw(decision: Lottery, name: str, borders: lottery.Borders, run: Run, group: Group) -> Record:
    close = lottery.on_the_border(decision, _remaining(run, group)[0], borders)
    write_arrow(run.work / f"{name}/border-{group.number}.arrow", [close])
    return Record()


def _group_keys(run: Run, group: Group) -> pa.Table:
    """The first decision gathers them into one file, so that no unit's keys are loaded again."""
    gathered = run.work / f"{group.folder}-keys/{group.number}.arrow"
    if gathered.is_file():
        return read_arrow(gathered)
    keys = pa.concat_tables(
        in_threads(lambda p: read_arrow(run.work / keys_file(p.unit)), group.units)
    )
    keys = keys.append_column("row", pa.array(np.arange(len(keys), dtype=np.int32)))
    write_arrow(gathered, [keys])
    return keys


def _remaining(run: Run, group: Group) -> tuple[pa.Table, npt.NDArray[np.int8]]:
    """The keys after the decisions so far, and how many of those each row of the group survived."""
    keys = _group_keys(run, group)
    survived = np.zeros(len(keys), np.int8)
    for index, (decision, outcome) in enumerate(
        zip(run.pipeline.decide, group.outcomes, strict=False)
    ):
        if isinstance(decision, Comparison):
            assert isinstance(outcome, int)
            verdicts = np.zeros(len(keys), np.int32)
            for partition in range(outcome):
                judged = read_arrow(
                    run.work / f"{group.folder}-{index}/verdicts-{partition}.arrow", group.number
                )
                np.maximum.at(verdicts, column(judged, "row"), column(judged, "verdict"))
            keys = decision.apply(keys, verdicts)
        else:
            assert not isinstance(outcome, int)
            keys = decision.apply(keys, lottery.winners(decision, keys, outcome))
        survived[column(keys, "row")] += 1
    return keys, survived


def select(run: Run, group: Group) -> Record:
    assert run.pipeline.select
    keys, survived = _remaining(run, group)
    reasons, rows, first = (
        [decision.name for decision in run.pipeline.decide],
        column(keys, "row"),
        0,
    )
    with Output(run.work, f"group-{group.number:06d}") as out:
        for unit, record, lines_before in group.units:
            start, end = np.searchsorted(rows, [first, first + record.keys])
            own = (
                keys[start:end]
                .drop_columns("row")
                .append_column("row", pa.array(rows[start:end] - first))
            )
            fates = survived[first : first + record.keys]
            dropped = {
                int(row): reasons[fates[row]] for row in np.flatnonzero(fates < len(reasons))
            }
            out.unit = unit
            run.pipeline.select(
                Decided(
                    unit,
                    own,
                    dropped,
                    run.work.folder,
                    record.pieces,
                    run.work / proposals_file(unit),
                ),
                out,
            )
            store_rejects(run, out, lines_before)
            first += record.keys
    return out.record()
