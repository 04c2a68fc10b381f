import os
import random
import signal
from collections import Counter
from pathlib import Path

import pytest
from mirror import FOLDER, MONTH
from pages import page, story, warc
from support import launch, manifest, refuse, rows, succeed, wait_until

from discosplit.beam_pipelines.runners.choosing import Runner
from discosplit.io.storage import Location

pytestmark = pytest.mark.slow

COMMAND = [
    "mine-ccnews",
    "--month",
    MONTH,
    "-o",
    "out",
    "--extractor",
    "resiliparse",
    "--workers",
    1,
]


def files(numbers):
    return [warc([page(story(2 * n)), page(story(2 * n + 1))]) for n in numbers]


def test_a_month_stops_once_its_caps_are_met(mirror):
    noise = (random.Random(0).randbytes(200_000), "200 OK", {"Content-Type": "image/png"})
    for path in mirror.add_month([warc([noise]) + file for file in files(range(30))]):
        mirror.mishaps[path] = [503, "page", "cut"]
    assert (
        "Up to 30 files, about 6,0"
        in succeed(*COMMAND, "--max-pairs", 11, "--max-sentences", 3).stderr
    )
    assert len(set(mirror.downloads())) == 8 and not list(Path().rglob("*.warc*"))
    assert (len(rows("out", "triples")), len(rows("out", "trees"))) == (11, 3)
    assert manifest("out")["derived_counts"]["sentences"]["read"] == 8


def test_jobs_are_few_and_no_units_keys_are_loaded_over_and_over(mirror, monkeypatch):
    mirror.add_month(files(range(60)))
    jobs, run_job = [], Runner.run_job
    loads, open_arrow = Counter(), Location.open_arrow
    monkeypatch.setattr(Runner, "run_job", lambda *a: (jobs.append(1), run_job(*a)))
    monkeypatch.setattr(Location, "open_arrow", lambda f: (loads.update([f.url]), open_arrow(f))[1])
    succeed(*COMMAND, "--max-pairs", 100, "--only", "pairs", "--wave-size", 1)
    assert len(rows("out", "triples")) == 100 and len(jobs) <= 3
    assert max(count for url, count in loads.items() if "/keys/" in url) == 2


def test_it_resumes_after_the_listing_grew_and_with_other_settings(mirror):
    paths = mirror.add_month(files(range(12)))
    del mirror.files[paths[5]]
    assert "--allow-damaged" in refuse(*COMMAND, "--wave-size", 1, code=1)
    finished = mirror.downloads()[:-1]
    mirror.add_month(files(range(12, 15)))
    message = succeed(*COMMAND, "--wave-size", 3, "--allow-damaged").stderr
    assert "Resuming" in message and "CC-NEWS-00005.warc.gz: it is missing" in message
    assert finished and all(mirror.downloads().count(path) == 1 for path in finished)
    assert len(rows("out", "triples")) == 22 and len(manifest("out")["inputs"]) == 12


@pytest.mark.parametrize(("workers", "mishaps"), [(1, ["hang"]), (2, [503] * 100)])
def test_ctrl_c_stops_a_download_at_once(mirror, workers, mishaps):
    [path] = mirror.add_month(files([1]))
    mirror.mishaps[path] = mishaps
    process = launch(*COMMAND, "--workers", workers)
    wait_until(mirror.downloads)
    os.killpg(process.pid, signal.SIGINT)
    assert process.wait(20) == 130, process.stderr.read()


def test_unknown_months(mirror):
    assert "no such month" in refuse("mine-ccnews", "--month", "2024-04")
    assert "YYYY-MM" in refuse("mine-ccnews", "--month", "March")
    mirror.mishaps[f"{FOLDER}/warc.paths.gz"] = [403]
    assert "403" in refuse(*COMMAND, code=1)
