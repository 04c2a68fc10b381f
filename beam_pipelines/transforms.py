"""discosplit's steps as PTransforms, for use in your own Beam program."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

import apache_beam as beam
import pyarrow as pa

from discosplit.beam_pipelines import augment_discofuse, build_trees, synthesize_complex
from discosplit.beam_pipelines.engine import graph, run
from discosplit.beam_pipelines.engine.rows import Row
from discosplit.beam_pipelines.engine.tasks import Job, Ticket, ticket_of
from discosplit.beam_pipelines.options import AugmentOptions, Options, ParsingOptions, TreeOptions
from discosplit.beam_pipelines.runners.choosing import ASSUMED_WORKERS, buckets_of
from discosplit.builders import mining
from discosplit.builders.articles import Screen
from discosplit.builders.synthesis import synthesized_rows
from discosplit.builders.trees import tree_rows
from discosplit.cutter.rules.lexicon import Lexicon
from discosplit.cutter.rules.loading import load_lexicon
from discosplit.dataset.schemas import SCHEMAS
from discosplit.dataset.tally import INPUT, Tally
from discosplit.errors import InputError
from discosplit.fusion import batches, discofuse
from discosplit.fusion.rules import RuleSet, load_rules
from discosplit.io.columns import Columns
from discosplit.io.storage import Location
from discosplit.io.tables import Batch, batch_of

Path = str | os.PathLike[str]
NAMESPACE = "discosplit"  # of the counters
_DASK_PARTITIONS = 16


class _Convert(beam.DoFn):
    def __init__(
        self, config: str, columns: Columns, convert: Callable[[Batch, Tally], list[Row]]
    ) -> None:
        super().__init__()
        self._config, self._columns, self._convert = config, columns, convert

    def process(self, elements: list[Mapping[str, Any]]) -> Iterator[Row]:
        tally = Tally()
        tally.read(len(elements))
        batch = batch_of(elements, self._columns)
        rows = self._convert(batch, tally)
        for reject in batch.rejects:
            tally.reject(*reject)
        for ledger, counts in tally.ledgers.items():
            for name, count in counts.items():
                counter = name if ledger == INPUT else f"{ledger}_{name}"
                beam.metrics.Metrics.counter(NAMESPACE, counter).inc(count)
        yield from pa.Table.from_pylist(rows, SCHEMAS[self._config]).to_pylist()


class _RowTransform(beam.PTransform):
    """From dicts to dicts. The counters are `read`, `kept`, and each reason for a reject."""

    def __init__(
        self, config: str, columns: Columns, convert: Callable[[Batch, Tally], list[Row]]
    ) -> None:
        super().__init__()
        self._convert = _Convert(config, columns, convert)

    def expand(self, rows: beam.PCollection) -> beam.PCollection:
        return (
            rows | "Batch" >> beam.BatchElements(100, 2000) | "Convert" >> beam.ParDo(self._convert)
        )


def _as_rows(
    convert: Callable[[list[Row], Tally], list[Row]], columns: Columns, batch: Batch, tally: Tally
) -> list[Row]:
    batch.reject_empty(columns.required)
    return convert([row | {"line": 0} for row in batch.rows.to_pylist()], tally)


def _augmented(rule_set: RuleSet, batch: Batch, tally: Tally) -> list[Row]:
    discofuse.clean(batch)
    tally.keep(len(batch.rows))
    if not len(batch.rows):
        return []
    return batches.multi_ref(batch.rows, rule_set, tally.statistics)[0].to_pylist()


def _mined(rows: list[Row], tally: Tally, lexicon: Lexicon, seed: int) -> list[Row]:
    documents = [mining.Document(0, row["url"], row["text"]) for row in rows]
    screen = Screen(lexicon, lexicon.hash, extractor="", pairs=True, sentences=False)
    articles = mining.find_candidates(documents, screen, tally)
    triples = [found.row for found in mining.parse_candidates(articles, lexicon, seed, tally)]
    tally.keep(len(triples), mining.LEDGERS["triples"])
    return triples


class AugmentRows(_RowTransform):
    """Rows with DiscoFuse's columns, or `sentence1`, `sentence2` and `target`, to `multi_ref`."""

    def __init__(self, rules: Path = AugmentOptions.rules) -> None:
        super().__init__("multi_ref", discofuse.COLUMNS, partial(_augmented, load_rules(rules)))


class MineArticles(_RowTransform):
    """Articles with `text` and `url`, to rows of `triples`. Duplicates are left in."""

    def __init__(self, rules: Path = ParsingOptions.rules, seed: int = Options.seed) -> None:
        convert = partial(_mined, lexicon=load_lexicon(rules), seed=seed)
        super().__init__("triples", mining.COLUMNS, partial(_as_rows, convert, mining.COLUMNS))


class Synthesize(_RowTransform):
    """Pairs with `sentence1` and `sentence2`, to rows of `triples`."""

    def __init__(self, rules: Path = ParsingOptions.rules, seed: int = Options.seed) -> None:
        columns = synthesize_complex.COLUMNS
        convert = partial(synthesized_rows, lexicon=load_lexicon(rules), seed=seed)
        super().__init__("triples", columns, partial(_as_rows, convert, columns))


class BuildTrees(_RowTransform):
    """Sentences with `complex`, to rows of `trees`. `only_sure=False` takes every tree."""

    def __init__(
        self, rules: Path = ParsingOptions.rules, only_sure: bool = TreeOptions.only_sure
    ) -> None:
        convert = partial(tree_rows, lexicon=load_lexicon(rules), only_sure=only_sure)
        super().__init__(
            "trees", build_trees.COLUMNS, partial(_as_rows, convert, build_trees.COLUMNS)
        )


class AugmentDiscoFuse(beam.PTransform):
    """`beam run augment_discofuse` as a root transform. `sample_size=None` keeps every pair.

    It yields one element: the folder of the finished dataset.
    """

    def __init__(
        self,
        input: Path | Sequence[Path],
        output: Path,
        *,
        rules: Path = AugmentOptions.rules,
        sample_size: int | None = AugmentOptions.sample_size,  # type: ignore[assignment]
        seed: int = AugmentOptions.seed,
        unbalanced: bool = AugmentOptions.unbalanced,
        overwrite: bool = False,
    ) -> None:
        super().__init__()
        paths = [os.fspath(p) for p in ([input] if isinstance(input, str | os.PathLike) else input)]
        options = AugmentOptions(
            input=[p if p.startswith("discofuse:") else Location(p).absolute().url for p in paths],
            rules=os.fspath(rules),
            sample_size="all" if sample_size is None else sample_size,
            seed=seed,
            unbalanced=unbalanced,
        )
        self._pipeline = augment_discofuse.pipeline(options)
        self._output, self._overwrite = os.fspath(output), overwrite

    def expand(self, begin: Any) -> beam.PCollection:
        if not isinstance(begin, beam.pvalue.PBegin):
            raise InputError(
                "AugmentDiscoFuse reads files, so apply it to the pipeline itself. "
                "For a PCollection of rows, use AugmentRows."
            )
        output = Location(self._output, buckets_of(begin.pipeline.options)).absolute()
        # Dask keeps as many partitions as the first step has elements.
        slots = begin | "Slots" >> beam.Create(range(_DASK_PARTITIONS), reshuffle=False)
        tickets = slots | "Start" >> beam.FlatMap(
            _start, Job.of(self._pipeline, output), self._overwrite
        )
        return graph.build_dataset(tickets, self._pipeline, output)


def _start(slot: int, job: Job, overwrite: bool) -> Iterator[Ticket]:
    if slot == 0:
        pipeline, output = job.load()
        files = run.find_files(pipeline, output)
        yield ticket_of(
            run.start(pipeline, files, output, overwrite, ASSUMED_WORKERS, remote_workers=True)
        )
