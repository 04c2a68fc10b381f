"""Complex sentences to `trees`."""

from dataclasses import dataclass

from discosplit.beam_pipelines.splitting_job import SplittingJob, write_rows
from discosplit.beam_pipelines.workspace import Unit, UnitWriter
from discosplit.io.layout import Columns
from discosplit.splitting.parser import analyse, tree_row


@dataclass(kw_only=True)
class TreesJob(SplittingJob):
    name = "build_trees"
    columns = Columns(("complex",), ("source",), header_optional=True)

    parser: str = "dependency"

    @property
    def needs_model(self) -> bool:
        return self.parser != "naive"

    def process(self, unit: Unit, out: UnitWriter) -> None:
        for lines, rows in self.chunks(unit, out):
            analyses = analyse([row["complex"] for row in rows], self.lexicon, self.parser)
            trees = []
            for line, row, analysis in zip(lines, rows, analyses, strict=True):
                if isinstance(analysis, str):
                    out.reject(line, analysis, row["complex"])
                else:
                    trees.append(
                        tree_row(
                            row["complex"], analysis, self.parser, row["source"] or unit.file_name
                        )
                    )
            out.keep(len(trees))
            write_rows(out, "trees", unit.split, trees)
