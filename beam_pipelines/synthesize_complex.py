"""Adverbial sentence pairs to synthetic `triples`."""

from dataclasses import dataclass

from discosplit.beam_pipelines.splitting_job import SplittingJob, write_rows
from discosplit.beam_pipelines.workspace import Unit, UnitWriter
from discosplit.io.layout import Columns
from discosplit.splitting import synthesis
from discosplit.text.detokenise import as_prose


@dataclass(kw_only=True)
class SynthesisJob(SplittingJob):
    name = "synthesize_complex"
    columns = Columns(("sentence1", "sentence2"), ("source",))
    counted = "pairs"

    per_pair: int = 1

    def process(self, unit: Unit, out: UnitWriter) -> None:
        for lines, rows in self.chunks(unit, out):
            texts = [(as_prose(row["sentence1"]), as_prose(row["sentence2"])) for row in rows]
            sources = [row["source"] or unit.file_name for row in rows]
            results = synthesis.synthesize(texts, sources, self.lexicon, self.seed, self.per_pair)
            triples = []
            for line, pair, result in zip(lines, texts, results, strict=True):
                if isinstance(result, str):
                    out.reject(line, result, " ".join(pair))
                else:
                    out.keep()
                    triples += result
            write_rows(out, "triples", unit.split, triples)
