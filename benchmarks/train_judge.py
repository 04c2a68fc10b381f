"""Trains the judge on the labelled corpus, and writes discosplit/cutter/judge.json.

    python benchmarks/train_judge.py DATA_FOLDER

It learns from the `train` part alone. Then it prints how well the new weights do on `dev`.
"""

import argparse
import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import cut_corpus
import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import expit, log_expit
from scipy.stats import mannwhitneyu

from discosplit.cutter import judge
from discosplit.cutter.cut import cut, trees_of
from discosplit.cutter.parse import model
from discosplit.cutter.rules.loading import load_lexicon

# On the squared weights, chosen by cross-validation on `train`. The few that matter most are freer.
PENALTY, LIGHT_PENALTY = 60, 4
LIGHT = re.compile(r"doubt|rule |taught: any|\d+\+ ")
FEWEST_EXAMPLES = 5  # of a feature
# The reparser errs less on the sentences that it learned from. Features with this prefix take up
# the difference, and are not stored.
TAUGHT = "taught: "
Features = dict[str, float]


def examples(data: Path, part: str) -> Iterator[tuple[str, Features, bool]]:
    """Each labelled output of the rules: its rule, its features and whether it is not wrong."""
    sentences = [one for one in cut_corpus.load(data, part) if one.labels]
    lexicon, taught = load_lexicon(), set(cut_corpus.reparser_texts(data))
    for sentence, doc in zip(sentences, model.parse(one.text for one in sentences), strict=True):
        taken = cut(doc, lexicon, 0, count=None).taken
        outputs = [(one.candidate, one.rule.id, one.split) for one in taken]
        outputs += [
            (one.candidate, judge.TREE, one.tree)
            for one in trees_of(doc, lexicon, 0)
            if one.confidence
        ]
        for candidate, rule, output in outputs:
            if (label := sentence.labels.get(str(output), {}).get("label", "skip")) != "skip":
                features = judge.features(candidate.facts, rule)
                if sentence.text in taught:
                    names = [name for name in features if name.startswith(("doubt", "any"))]
                    features |= {TAUGHT + name: features[name] for name in names}
                yield rule, features, label != "wrong"


def matrix(rows: Sequence[Features], names: list[str]) -> csr_array:
    columns = {name: index for index, name in enumerate(names)}
    cells = [
        (value, index, columns[name])
        for index, row in enumerate(rows)
        for name, value in row.items()
        if name in columns
    ]
    values, *places = zip(*cells, strict=True)
    return csr_array((values, tuple(places)), (len(rows), len(names)))


def fitted(inputs: csr_array, is_right: np.ndarray, penalties: np.ndarray) -> np.ndarray:
    def loss_and_gradient(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = inputs @ weights
        loss = -log_expit(np.where(is_right, scores, -scores)).sum() + penalties @ weights**2 / 2
        return loss, inputs.T @ (expit(scores) - is_right) + penalties * weights

    return minimize(loss_and_gradient, np.zeros(len(penalties)), jac=True, method="L-BFGS-B").x


def report(kind: str, confidences: np.ndarray, is_right: np.ndarray) -> None:
    right, wrong = confidences[is_right], confidences[~is_right]
    auc = mannwhitneyu(right, wrong).statistic / len(right) / len(wrong)
    print(json.dumps({kind: len(is_right), "auc": round(auc, 3)}))
    for low, high in ((0, 0.8), (0.8, 0.9), (0.9, 0.95), (0.95, 1)):
        own = (low < confidences) & (confidences <= high)
        expected, found = confidences[own].mean().round(3), is_right[own].mean().round(3)
        print(json.dumps({kind: int(own.sum()), "confidence": expected, "not_wrong": found}))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    _, rows, is_right = zip(*examples(data, "train"), strict=True)
    counts = Counter(name for row in rows for name in row)
    names = sorted(name for name, count in counts.items() if count >= FEWEST_EXAMPLES)
    penalties = np.array([LIGHT_PENALTY if LIGHT.match(name) else PENALTY for name in names])
    penalties[names.index("any")] = 0
    weights = fitted(matrix(rows, names), np.array(is_right), penalties).round(3)
    stored = {
        name: weight
        for name, weight in zip(names, weights, strict=True)
        if not name.startswith(TAUGHT)
    }
    judge.WEIGHTS.write_text(json.dumps(stored, indent=0) + "\n")
    print(json.dumps({"train": len(rows), "wrong": is_right.count(False), "weights": len(stored)}))
    rules, rows, is_right = zip(*examples(data, "dev"), strict=True)
    confidences, is_tree = expit(matrix(rows, names) @ weights), np.array(rules) == judge.TREE
    for kind, own in (("dev_splits", ~is_tree), ("dev_trees", is_tree)):
        report(kind, confidences[own], np.array(is_right)[own])


if __name__ == "__main__":
    main()
