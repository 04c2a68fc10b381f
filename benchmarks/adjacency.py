"""How many mined pairs are adjacent text of a gold file, and how many of the gold's are missed.

    python benchmarks/adjacency.py FILE.warc.gz [--rules curated] [--show]

FILE.gold.jsonl, beside it, has each page's `url` and `text`. The gold's pairs are those that the
same miner finds in that text. Texts are compared by their letters and digits.
"""

import argparse
import json
from collections.abc import Iterable
from pathlib import Path

from discosplit.builders import mining
from discosplit.builders.articles import Screen
from discosplit.corpus import extractors, warc
from discosplit.cutter.rules.lexicon import Lexicon
from discosplit.cutter.rules.loading import load_lexicon
from discosplit.dataset.tally import Tally
from discosplit.text.sentences import words_of


def letters(text: str) -> str:
    return "".join(words_of(text))


def mined(
    contents: Iterable[tuple[str, warc.Page | str]], lexicon: Lexicon, extractor: str
) -> dict[tuple[str, str], str]:
    """The pairs that become rows, by their URL and letters."""
    documents = [mining.Document(line, *content) for line, content in enumerate(contents)]
    screen, tally = Screen(lexicon, lexicon.hash, extractor, pairs=True, sentences=False), Tally()
    articles = mining.find_candidates(documents, screen, tally)
    rows = [proposal.row for proposal in mining.parse_candidates(articles, lexicon, 0, tally)]
    return {(row["source"], letters(row["simple"])): row["simple"] for row in rows}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--rules", default="curated")
    parser.add_argument("--show", action="store_true", help="print the wrong and missed pairs")
    args = parser.parse_args()
    lexicon = load_lexicon(args.rules)
    with args.file.with_name(args.file.name.replace(".warc.gz", ".gold.jsonl")).open("rb") as file:
        gold = {row["url"]: row["text"] for row in map(json.loads, file)}
    with args.file.open("rb") as file:
        pages = [(p.url, p) for p in warc.pages(file, 0, args.file.stat().st_size) if p.url in gold]
    expected = mined(gold.items(), lexicon, "")
    for extractor in extractors.EXTRACTORS:
        found = mined(pages, lexicon, extractor)
        wrong = [(url, text) for url, text in found if text not in letters(gold[url])]
        missed = sorted(expected.keys() - found.keys())
        figures = {
            "extractor": extractor,
            "pairs": len(found),
            "adjacent": round(1 - len(wrong) / max(len(found), 1), 3),
            "gold_pairs": len(expected),
            "missed": round(len(missed) / max(len(expected), 1), 3),
        }
        print(json.dumps(figures), flush=True)
        for label, keys in (("wrong", wrong), ("missed", missed)) if args.show else ():
            for key in keys:
                print(f"  {label}: {key[0]}\n    {found.get(key) or expected[key]}")


if __name__ == "__main__":
    main()
