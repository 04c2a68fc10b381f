"""WikiSplit or MUSS to organic `triples`."""

from collections.abc import Sequence
from dataclasses import dataclass

from discosplit.beam_pipelines.job import units_of
from discosplit.beam_pipelines.splitting_job import SplittingJob, write_rows
from discosplit.beam_pipelines.workspace import Unit, UnitWriter, Workspace
from discosplit.errors import InputError
from discosplit.io import parts
from discosplit.io.files import TABLE_SUFFIXES, InputFile, find_inputs, suffix_of
from discosplit.io.tables import Batch
from discosplit.splitting import organic, wikisplit
from discosplit.text.detokenise import detokenise
from discosplit.text.sentences import split_sentences

_AGREEMENT = {True: ", agreeing", False: ", disagreeing", None: ""}


@dataclass(kw_only=True)
class ExtractionJob(SplittingJob):
    name = "extract_splits"
    columns = wikisplit.COLUMNS
    counted = "splits"

    format: str | None = None
    keep_all: bool = False

    @property
    def source(self) -> str:
        return (
            "muss"
            if suffix_of(self.files[0].path) in wikisplit.MUSS_SUFFIXES
            else self.format or "wikisplit"
        )

    def find_files(self, inputs: Sequence[str]) -> list[InputFile]:
        by_format = {"wikisplit": TABLE_SUFFIXES, "muss": wikisplit.MUSS_SUFFIXES}
        files = find_inputs(
            inputs, by_format.get(self.format or "", (*TABLE_SUFFIXES, *wikisplit.MUSS_SUFFIXES))
        )
        if self.format != "wikisplit" and any(
            suffix_of(f.path) in wikisplit.MUSS_SUFFIXES for f in files
        ):
            paths = {
                path for file in files for path in (file.path, wikisplit.muss_partner(file.path))
            }
            return [InputFile(path, named=True) for path in sorted(paths)]
        return files

    def plan_file(self, work: Workspace, key: str, file: InputFile) -> list[Unit]:
        if suffix_of(file.path) not in wikisplit.MUSS_SUFFIXES:
            return super().plan_file(work, key, file)
        if suffix_of(file.path) == ".simple":
            return []
        staged = parts.stage(
            wikisplit.muss_batches(file.path), self.unit_bytes, work.path("staged", key), file.path
        )
        if not staged:
            raise InputError(f"{file.path}: the file is empty.")
        return units_of(key, file.path, self.split_of(file), staged)

    def clean(self, batch: Batch) -> None:
        super().clean(batch)
        if self.source == "wikisplit":
            batch.reject(wikisplit.lacks_two_sentences(batch.rows["simple"]), "not_two_sentences")

    def _split(self, row: dict[str, str]) -> organic.Split | None:
        if self.source == "wikisplit":
            return organic.Split._make(
                map(detokenise, [row["complex"], *row["simple"].split(wikisplit.SEPARATOR)])
            )
        sentences = split_sentences(row["simple"], self.lexicon)
        is_split = len(sentences) == 2 and len(split_sentences(row["complex"], self.lexicon)) == 1
        return organic.Split(row["complex"], *sentences) if is_split else None

    def process(self, unit: Unit, out: UnitWriter) -> None:
        for lines, rows in self.chunks(unit, out):
            found = {}
            for line, row in zip(lines, rows, strict=True):
                if split := self._split(row):
                    found[line] = split
                else:
                    out.reject(line, "not_a_split", "\t".join(row.values()))
            kept = []
            for line, triple in zip(
                found,
                organic.triples(list(found.values()), self.lexicon, unit.file_name),
                strict=True,
            ):
                if triple["tree"] or self.keep_all:
                    kept.append(triple)
                    out.statistics["evidence"][
                        triple["evidence"] + _AGREEMENT[triple["agree"]]
                    ] += 1
                else:
                    out.reject(
                        line, "no_discourse_marker", f"{triple['complex']}\t{triple['simple']}"
                    )
            out.keep(len(kept))
            write_rows(out, "triples", unit.split, kept)
