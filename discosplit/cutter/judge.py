"""The judge: how likely a split or a tree is to keep its sentence's grammar and meaning.

It is a logistic regression on the parse around the join, and on how sure the reparser is of it.
docs/models.md is its card.
"""

import json
import math
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING

import numpy as np

from discosplit.cutter.parse import grammar
from discosplit.cutter.propose.joins import Join

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

    from discosplit.cutter.conditions import Facts

WEIGHTS = files(__package__) / "judge.json"
FOR_TEXT = 0.92  # the least confidence that `split` takes by default
FOR_DATA = 0.94  # data has sentences to spare
FOR_TREES = 0.5  # where a tree is asked for, it need only be likelier right than wrong
TREE = "tree"

_CONDITIONS = (
    "past", "present", "perfect", "modal", "nonfinite", "negated", "stative", "subject",
    "host_past", "host_present", "host_perfect", "host_modal", "host_negated", "host_stative",
    "fronted", "comma", "loosely_spliced", "in_brackets", "inside_host", "contrast", "host_linked",
    "of_subject", "unsettled", "consequence", "dangling", "same_subject", "pronoun_subject", "acts",
    "tells", "in_list", "distant", "goes_on", "repeated_marker", "runs_on", "parsed_whole",
    "after_clause", "after_twin", "may_still_hold", "negated_scope", "hedged", "intended",
    "reported", "restrictive", "embedded", "conditional", "in_quotation", "modified", "dashed",
    "host_compound", "ends_in_infinitive", "host_is_dummy", "loose_host", "deep", "framed",
    "question", "anothers_claim", "interrupted", "host_unfinished", "badly_opened", "host_placed",
    "after_statement", "generic", "attributed", "disagrees", "clause_incomplete", "host_incomplete",
)  # fmt: skip
_LEAST_DOUBT = 0.003  # below this, one sure answer is as good as another


def confidence(facts: "Facts", rule: str = "") -> float:
    """The probability that a rule's split at this join, or its `TREE`, is not wrong."""
    if "certainty" not in facts.doc.user_data:
        return 0.0  # the sentence is too long for the reparser
    weights = _weights()
    score = sum(weights.get(name, 0) * value for name, value in features(facts, rule).items())
    return round(1 / (1 + math.exp(-score)), 3)


@cache
def _weights() -> dict[str, float]:
    return dict(json.loads(WEIGHTS.read_text("utf-8")))


def features(facts: "Facts", rule: str) -> dict[str, float]:
    """Each counts for any join, for those of its construction, and for its kind of output."""
    join = facts.join
    signs = ["any", *filter(facts.__contains__, _CONDITIONS), *_words(join), *_sizes(join)]
    values = dict.fromkeys(signs, 1.0)
    for name, doubt in _doubts(join):
        values[f"doubt of {name}"] = math.log1p(max(doubt, 0) / _LEAST_DOUBT) / 2
    prefixes = "", f"{join.construction}: ", "tree: " if rule == TREE else "split: "
    found = {prefix + name: value for prefix in prefixes for name, value in values.items()}
    return found | {f"rule {rule}": 1.0}


def _parts(join: Join) -> dict[str, "Token"]:
    parts = {
        "verb": join.verb,
        "host": join.host,
        "marker": join.doc[join.marker.start],
        "last word": grammar.word_before(join.doc, join.start),
        "opener": join.clause[0],
        "subject": join.own_subject,
        "host's subject": join.host_subject,
        "noun": join.about,
    }
    return {name: token for name, token in parts.items() if token is not None}


def _doubts(join: Join) -> Iterator[tuple[str, float]]:
    """Each is the probability, or the expected number, of the parse's errors in some place."""
    doc, certainty = join.doc, join.doc.user_data["certainty"]
    places, heads = np.arange(len(doc)), np.array([token.head.i for token in doc])
    is_word = np.array([not token.is_punct for token in doc])
    of_heads, of_labels = 1 - certainty.heads[places, heads], 1 - certainty.label
    for name, token in _parts(join).items():
        yield f"{name}'s head", of_heads[token.i]
        yield f"{name}'s label", of_labels[token.i]
        yield f"{name}'s tag", 1 - certainty.tag[token.i]
    is_inside = (join.start <= places) & (places < join.end)
    crossing = (certainty.heads * (is_inside[:, None] != is_inside)).sum(1) * is_word
    crossing[[join.verb.i, *range(join.marker.start, join.marker.end)]] = 0
    yield "the clause's edges", crossing[is_inside].sum()
    yield "the host's edges", crossing[~is_inside].sum()
    is_verb = np.array([grammar.is_verb(token) for token in doc])
    yield "all verbs", ((of_heads + of_labels) * is_verb).sum()
    yield "all words", ((of_heads + of_labels) * is_word).mean()
    yield "all tags", (1 - certainty.tag).mean()


def _words(join: Join) -> Iterator[str]:
    yield f"marker {join.marker[:1].text.lower()}"
    subjects = (join.own_subject, join.host_subject)
    yield from ["a speaker is a subject"] * any(
        one and one.lower_ in ("i", "you") for one in subjects
    )
    for name, token in _parts(join).items():
        yield from (f"{name} {token.tag_}", f"{name} {token.dep_}")
        yield from [f"{name} was reparsed"] * int(
            join.doc.user_data["certainty"].is_changed[token.i]
        )
    for name, verb in (("verb", join.verb), ("host", join.host)):
        yield from (f"{name} has {one.dep_}" for one in verb.children)
        yield from [f"{name} has no auxiliary"] * (len(grammar.verb_group(verb)) == 1)
    yield from ["verb hangs on host"] * (join.verb.head == join.host or join.host.head == join.verb)


def _sizes(join: Join) -> Iterator[str]:
    """A size gives a sign for each step that it reaches, so the weights add up along a scale."""
    doc = join.doc
    between = doc[min(join.host.i, join.start) + 1 : max(join.host.i, join.start)]
    sizes = {
        "tokens": (len(doc), (12, 16, 20, 27, 35, 45)),
        "tokens before the host's verb": (join.host.i, (3, 6, 12)),
        "tokens before the clause's verb": (join.verb.i - join.marker.end, (1, 2, 4, 8)),
        "tokens between": (len(between), (3, 6, 10, 16)),
        "verbs between": (len(grammar.verbs_in(between)), (1, 2, 3)),
        "commas between": (_count(between, ","), (1, 2, 3)),
        "conjunctions between": (_count(between, "CC"), (1, 2)),
        "commas in the clause": (_count(join.clause, ","), (1, 2)),
        "conjunctions in the clause": (_count(join.clause, "CC"), (1, 2)),
        "verbs": (len(grammar.verbs_in(doc[:])), (3, 4, 5, 7)),
        "marks": (sum(token.is_punct for token in doc), (2, 3, 4, 6)),
        "tensed verbs": (sum(map(grammar.is_tensed, doc)), (2, 3, 4)),
    }
    for name, (size, steps) in sizes.items():
        yield from (f"{step}+ {name}" for step in steps if size >= step)


def _count(span: "Span", tag: str) -> int:
    return sum(token.tag_ == tag for token in span)
