"""Time `discosplit evaluate fusion` on a raw DiscoFuse file, with each gold as its prediction.

python benchmarks/scoring.py TEST.tsv SCRATCH_DIR
"""

import json
import sys
from pathlib import Path

from measure import measure

from discosplit.evaluation.examples import fusion_examples

if __name__ == "__main__":
    data, predictions = sys.argv[1], Path(sys.argv[2], "predictions.txt")
    rows = fusion_examples(data, "test").rows
    predictions.write_text("".join(f"{row['references'][0]}\n" for row in rows), "utf-8")
    sizes = {"examples": len(rows), "references": sum(len(row["references"]) for row in rows)}
    result = measure(
        [
            sys.executable,
            "-m",
            "discosplit",
            "evaluate",
            "fusion",
            "--data",
            data,
            "--predictions",
            predictions,
        ]
    )
    print(json.dumps(sizes | result._asdict()))
