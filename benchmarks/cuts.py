"""How many sentences `discosplit split` cuts, and how many of its splits are wrong or clumsy.

    python benchmarks/cuts.py DATA_FOLDER [--part dev] [--rules FILE]
        [--min-confidence P] [--sheets FOLDER] [--show wrong]

It looks each split up in the labelled corpus, and prints the shares by genre and by rule, with 95%
intervals. It lists the splits that have no label yet, and --sheets writes them out for a labeller.
The test part is only for the manual's figures, so its text is never shown.
"""

import argparse
from collections import Counter, defaultdict
from pathlib import Path

import cut_corpus
from label_cuts import LABELS, WORDS, write_sheets
from scipy.stats import binomtest
from tabulate import tabulate

from discosplit.cutter.judge import FOR_TEXT
from discosplit.cutter.rules.loading import load_lexicon
from discosplit.cutter.splitter import by_rule

UNLABELLED = "unlabelled"


def share(count: int, total: int) -> str:
    if not total:
        return "-"
    low, high = binomtest(count, total).proportion_ci(method="wilson")
    return f"{count / total:5.1%} ({100 * low:.1f} to {100 * high:.1f})"


def row_of(counts: Counter[str], sentences: int) -> dict[str, object]:
    judged = counts["right"] + counts["clumsy"] + counts["wrong"]
    return {
        "splits": counts.total(),
        "of the sentences": share(counts.total(), sentences),
        "wrong": share(counts["wrong"], judged),
        "clumsy": share(counts["clumsy"], judged),
        UNLABELLED: counts[UNLABELLED],
    }


def agreement(sentences: list[cut_corpus.Sentence]) -> str:
    """Cohen's kappa, over the splits that two labellers saw."""
    labels = (own for one in sentences for own in one.labels.values())
    pairs = [(own["label"], own["second"]) for own in labels if "second" in own]
    if not pairs:
        return "No split of this part was labelled twice."
    firsts, seconds = (Counter(side) for side in zip(*pairs, strict=True))
    same = sum(first == second for first, second in pairs) / len(pairs)
    chance = sum(firsts[label] * seconds[label] for label in LABELS) / len(pairs) ** 2
    kappa = (same - chance) / (1 - chance)
    return f"Two labellers agree on {same:.1%} of {len(pairs)} splits (kappa {kappa:.2f})."


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--part", choices=cut_corpus.PARTS, default="dev")
    parser.add_argument("--rules", default="curated")
    parser.add_argument("--min-confidence", type=float, default=FOR_TEXT)
    parser.add_argument("--sheets", type=Path)
    parser.add_argument("--show", nargs="*", choices=[*LABELS, UNLABELLED], default=[UNLABELLED])
    args = parser.parse_args()
    sentences = cut_corpus.load(args.data, args.part)
    sentences = [one for one in sentences if len(one.text.split()) in WORDS]
    outcomes = by_rule(
        [one.text for one in sentences], load_lexicon(args.rules), args.min_confidence
    )
    genres, rules, unlabelled = defaultdict(Counter), defaultdict(Counter), []
    for sentence, (parts, note) in zip(sentences, outcomes, strict=True):
        if not (split := " ".join(parts)):
            continue
        own, rule = sentence.labels.get(split, {"label": UNLABELLED}), note.removeprefix("rule ")
        for counts in (genres[sentence.genre], genres["all"], rules[rule]):
            counts[own["label"]] += 1
        unlabelled += [(sentence.text, split)] * (own["label"] == UNLABELLED)
        if own["label"] in args.show and args.part != "test":
            print(f"{own['label']} {own.get('kind', '')} ({rule})\n  {sentence.text}\n  {split}")
    sizes = Counter(one.genre for one in sentences) + Counter(all=len(sentences))
    by_genre = [{"genre": name} | row_of(genres[name], size) for name, size in sizes.items()]
    by_rules = [{"rule": name} | row_of(own, len(sentences)) for name, own in rules.items()]
    by_rules.sort(key=lambda row: -row["splits"])
    print(
        *(tabulate(rows, "keys") for rows in (by_genre, by_rules)), agreement(sentences), sep="\n\n"
    )
    if args.sheets:
        write_sheets(unlabelled, args.sheets)


if __name__ == "__main__":
    main()
