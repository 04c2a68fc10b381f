"""Mine a month of small WARC files from a throttled mirror: to S3 on Dask, and then locally.

    python benchmarks/month.py WARC_FOLDER SCRATCH_DIR [--files 20 200] [--pages 10]

The month is packed from the folder's pages. The mirror, moto's S3, Dask and the Hub are the tests'
own, on loopback. Each dataset in S3 is published, and then loaded by its id with `datasets`.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
from contextlib import ExitStack
from itertools import cycle, islice
from pathlib import Path

from measure import measure

sys.path.insert(0, str(Path(__file__).parent.parent / "tests/helpers"))

import clusters
import pages
from hub import Hub
from mirror import MONTH, Mirror
from support import serve

from discosplit.corpus import warc
from discosplit.dataset.folder import Dataset

WORKERS = 2
BYTES_A_SECOND = 2e6
COMMAND = [sys.executable, "-m", "discosplit"]
MINE = [*COMMAND, "mine-ccnews", "--month", MONTH, "-q"]
LOAD = """import datasets, sys
print(sum(datasets.load_dataset(sys.argv[1], "triples").num_rows.values()))"""


def packed_month(folder: Path, files: int, pages_a_file: int) -> list[bytes]:
    found = []
    for path in sorted(folder.glob("*.warc.gz")):
        with path.open("rb") as file:
            found += warc.pages(file, 0, path.stat().st_size)
    entries = cycle((page.body, "200 OK", {"Content-Type": page.content_type}) for page in found)
    return [pages.warc(islice(entries, pages_a_file)) for _ in range(files)]


def report(**figures: object) -> None:
    print(json.dumps(figures), flush=True)


def on_dask(counts: list[int], scratch: Path) -> None:
    with ExitStack() as stack:
        dask = stack.enter_context(clusters.dask_cluster(scratch / "dask"))
        s3, requests = stack.enter_context(clusters.s3_server())
        hub = stack.enter_context(serve(Hub().handler()))
        os.environ.update(clusters.s3_environment(s3))
        os.environ.update(HF_ENDPOINT=hub, HF_TOKEN="loopback", HF_HOME=str(scratch / "hf"))
        # The workers import their libraries in their first run.
        measure([*MINE, "--max-files", 2, "-o", "s3://data/warm", *dask, *clusters.s3_flags(s3)])
        for files in counts:
            output, repository = f"s3://data/{files}", f"someone/month-{files}"
            requests.clear()
            mined = measure(
                [*MINE, "--max-files", files, "-o", output, *dask, *clusters.s3_flags(s3)]
            )
            calls = len(requests)
            published = measure([*COMMAND, "publish", output, repository])
            loaded = subprocess.check_output(
                [sys.executable, "-c", LOAD, repository], stderr=subprocess.DEVNULL
            )
            dataset = Dataset.open(output)
            report(
                run="dask",
                files=files,
                pages=dataset.manifest.counts.read,
                seconds=mined.seconds,
                storage_calls=calls,
                shards=len(dataset.manifest.shards),
                publish_seconds=published.seconds,
                triples=sum(dataset.row_counts["triples"].values()),
                loaded=int(loaded),
            )


def locally(files: int, scratch: Path) -> None:
    result = measure([*MINE, "--max-files", files, "-o", scratch / "local", "--workers", WORKERS])
    busy = result.worker_cpu_seconds / WORKERS / result.seconds
    report(run="local", files=files, **result._asdict(), busy=busy)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("scratch", type=Path)
    parser.add_argument("--files", type=int, nargs="+", default=[20, 200])
    parser.add_argument("--pages", type=int, default=10, help="in each file")
    parser.add_argument("--runs", nargs="+", default=["dask", "local"])
    args = parser.parse_args()
    scratch = args.scratch.absolute() / "month"
    shutil.rmtree(scratch, ignore_errors=True)
    mirror = Mirror(bytes_a_second=BYTES_A_SECOND)
    mirror.add_month(packed_month(args.folder, max(args.files), args.pages))
    quiet = {
        "HF_HUB_DISABLE_XET": "1",
        "HF_HUB_DISABLE_TELEMETRY": "1",
        "HF_UPDATE_DOWNLOAD_COUNTS": "0",
    }
    with serve(mirror.handler()) as url:
        os.environ.update(quiet, DISCOSPLIT_CCNEWS_URL=url, AWS_EC2_METADATA_DISABLED="true")
        if "dask" in args.runs:
            on_dask(args.files, scratch)
        if "local" in args.runs:
            locally(max(args.files), scratch)


if __name__ == "__main__":
    main()
