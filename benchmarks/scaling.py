"""Time and memory of a pipeline on some files, and on ten copies of them.

python benchmarks/scaling.py SCRATCH_DIR PIPELINE FILE... [the pipeline's flags]
"""

import argparse
import json
import shutil
import sys
from pathlib import Path

from measure import measure

from discosplit.dataset.folder import Dataset

WORKERS = 2


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("scratch", type=Path)
    parser.add_argument("pipeline")
    parser.add_argument("files", type=Path, nargs="+")
    args, flags = parser.parse_known_args()
    inputs, output = args.scratch / "copies", args.scratch / "scaled"
    command = [sys.executable, "-m", "discosplit", args.pipeline, "-q", "--workers", WORKERS]
    results = []
    for copies in (1, 10):
        for folder in (inputs, output):
            shutil.rmtree(folder, ignore_errors=True)
        inputs.mkdir(parents=True)
        for copy in range(copies):
            for path in args.files:
                (inputs / f"{copy}-{path.name}").symlink_to(path.resolve())
        results.append(measure([*command, "-i", inputs, "-o", output, *flags]))
        read = Dataset.open(output).manifest.counts.read
        ratio = results[-1].seconds / results[0].seconds
        print(json.dumps({"read": read, **results[-1]._asdict(), "time_ratio": ratio}), flush=True)


if __name__ == "__main__":
    main()
