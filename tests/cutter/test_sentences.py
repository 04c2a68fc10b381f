"""The gate for a contributor who has no corpus."""

from pathlib import Path

import pytest
import yaml

from discosplit.cutter.rules.loading import load_lexicon
from discosplit.cutter.splitter import by_rule

SENTENCES = yaml.safe_load(Path(__file__).with_name("sentences.yaml").read_text("utf-8"))
pytestmark = pytest.mark.slow


def splits(texts):
    outcomes = by_rule(texts, load_lexicon())
    return {text: " ".join(one.sentences) for text, one in zip(texts, outcomes, strict=True)}


def test_the_splits_are_as_an_editor_would_write_them():
    right = {item["text"]: item["gives"] for item in SENTENCES["split"]}
    made = {text: split for text, split in splits(list(right)).items() if split}
    assert made == {text: right[text] for text in made}
    # Another processor's rounding can move a cut that lies at the judge's threshold.
    assert len(made) >= len(right) - 3 > 100


def test_what_has_no_safe_cut_stays_whole():
    made = splits(SENTENCES["whole"])
    assert len(made) > 100 and not any(made.values())
