"""Time `mine-ccnews --only pairs` beside news-please plus spaCy, on two cores.

    python benchmarks/mining.py WARC_FOLDER SCRATCH_DIR [--copies 11] [--baseline-copies 11]
        [--rules paper]

The input is the folder's WARC files, copied to reach the size wanted. No side caches a page, so a
copy costs what a new page would.
"""

import argparse
import json
import shutil
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from pathlib import Path
from typing import Any

from measure import measure
from w3lib.encoding import html_to_unicode

from discosplit.builders.articles import Screen
from discosplit.corpus import extractors, warc
from discosplit.corpus.bodies import decoded
from discosplit.corpus.prose import page_sentences
from discosplit.cutter.parse.model import ensure_model
from discosplit.cutter.rules.loading import load_lexicon
from discosplit.dataset.folder import Dataset

WORKERS = 2
LEXICON = load_lexicon("paper")
Span = tuple[Path, int, int]


def spans_of(path: Path) -> list[Span]:
    with path.open("rb") as file:
        return [(path, *span) for span in warc.cut(file, path.stat().st_size, 1 << 20)]


def pages_of(part: Span) -> Iterator[warc.Page]:
    with part[0].open("rb") as file:
        yield from warc.pages(file, *part[1:])


@cache
def whole_model() -> Any:
    import spacy

    return spacy.load(ensure_model())


def plain_recipe(part: Span) -> int:
    from newsplease import NewsPlease

    pairs = 0
    for page in pages_of(part):
        try:
            html = html_to_unicode(page.content_type, page.body)[1]
            text = NewsPlease.from_html(html, page.url, fetch_images=False).maintext or ""
        except Exception:  # pages in some languages raise ImportError
            continue
        pairs += sum(
            bool(LEXICON.adverbial_pattern.match(s.text)) for s in whole_model()(text).sents
        )
    return pairs


def screened_and_unscreened(part: Span) -> tuple[int, int]:
    screen = Screen(LEXICON, LEXICON.hash, "news-please", pairs=True, sentences=False)
    counts = [0, 0]
    for page in pages_of(part):
        tree = extractors.parse_page(decoded(page.body, page.content_type))
        text = extractors.with_news_please(tree)
        results = (
            screen(page.body, page.content_type) if screen.passes([page.body])[0] else "",
            screen.choose(page_sentences(tree, text, LEXICON), text)
            if extractors.is_english(text)
            else "",
        )
        for index, found in enumerate(results):
            counts[index] += 0 if isinstance(found, str) else len(found.pairs)
    return counts[0], counts[1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("scratch", type=Path)
    parser.add_argument("--copies", type=int, default=11)
    parser.add_argument(
        "--baseline-copies", type=int, help="default: as many as --copies; 0 skips it"
    )
    parser.add_argument("--rules", default="paper", help="the plain recipe always has the paper's")
    args = parser.parse_args()
    originals = sorted(args.folder.glob("*.warc.gz"))
    shutil.rmtree(args.scratch / "warc", ignore_errors=True)
    (args.scratch / "warc").mkdir(parents=True)
    for copy in range(args.copies):
        for path in originals:
            shutil.copyfile(path, args.scratch / "warc" / f"{copy}-{path.name}")

    command = [sys.executable, "-m", "discosplit", "mine-ccnews", "-i", args.scratch / "warc"]
    command += ["--only", "pairs", "--rules", args.rules, "--overwrite", "-q", "--workers", WORKERS]
    rates = {}
    for extractor in extractors.EXTRACTORS:
        output = args.scratch / extractor
        result = measure([*command, "--extractor", extractor, "-o", output])
        manifest = Dataset.open(output).manifest
        pages, pairs = manifest.counts.read, manifest.derived_counts["pairs"].kept
        rates[extractor] = pages / result.seconds
        figures = {"pages": pages, "pages_a_second": rates[extractor], "distinct_pairs": pairs}
        figures["pairs_a_second"] = pairs * args.copies / result.seconds
        print(json.dumps({"run": extractor, **figures, **result._asdict()}), flush=True)

    copies = args.copies if args.baseline_copies is None else args.baseline_copies
    if not copies:
        return
    parts = [part for path in originals for part in spans_of(path)]
    start = time.perf_counter()
    with ProcessPoolExecutor(WORKERS) as pool:
        list(pool.map(plain_recipe, parts * copies))
    pages = pages // args.copies * copies
    rate = pages / (time.perf_counter() - start)
    print(
        json.dumps(
            {
                "run": "plain",
                "pages": pages,
                "pages_a_second": rate,
                "speed_up": {k: v / rate for k, v in rates.items()},
            }
        ),
        flush=True,
    )
    with ProcessPoolExecutor(WORKERS) as pool:
        screened, unscreened = map(sum, zip(*pool.map(screened_and_unscreened, parts), strict=True))
    print(json.dumps({"run": "screen", "pairs_with": screened, "pairs_without": unscreened}))


if __name__ == "__main__":
    main()
