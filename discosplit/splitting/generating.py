"""C to S: a real sentence and the cutter's split of it, as a `triples` row."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from discosplit.hashing import row_id
from discosplit.splitting.adverbials import opening_adverbial
from discosplit.splitting.cutter import Cut, Refusal, cuts_of, tree_at
from discosplit.splitting.lexicon import Lexicon
from discosplit.splitting.tree import holds_tag
from discosplit.syntax import model

_MARKED = ("clauses", "verb_phrases", "complements", "subordinate")


def generated_rows(
    sentences: Sequence[str], lexicon: Lexicon, count: int
) -> Iterator[list[dict[str, Any]] | str]:
    """Up to `count` rows for each sentence, or the reason why it has none."""
    for sentence, doc in zip(sentences, model.parse(sentences, lexicon.model), strict=True):
        refusals: list[Refusal] = []
        cuts = list(islice(cuts_of(doc, lexicon, refusals), count))
        if holds_tag(sentence):
            yield "tree_tag_in_text"
        elif cuts:
            sure = [cut for cut in cuts if not cut.place.is_under("doubtful_split")]
            rows = [row for cut in sure if (row := _row(sentence, cut, lexicon))]
            yield rows or "doubtful_split"
        else:
            yield refusals[0].reason.replace(" ", "_") if refusals else "no_join"


def _row(sentence: str, cut: Cut, lexicon: Lexicon) -> dict[str, Any] | None:
    """None where the sentence marks a relation that the row could not state."""
    place, simple, tree = cut.place, str(cut.split), tree_at(cut.place)
    opening = opening_adverbial(cut.split.second, lexicon)
    adverbial = cut.split.adverbial or (opening.phrase if opening and tree else "")
    sense = lexicon.adverbials.get(adverbial)
    if (
        tree and sense and sense.relation != tree.relation
    ):  # as "Meanwhile" for a contrasting "while"
        tree = None
    if not tree and place.join.construction in _MARKED and place.connective not in ("", "and"):
        return None
    return {
        "id": row_id(sentence, simple),
        "complex": sentence,
        "tree": str(tree or ""),
        "simple": simple,
        "references": cut.references(),
        "relation": tree.relation if tree else "",
        "connective": place.connective if tree else "",
        "adverbial": adverbial * bool(tree and sense),
        "origin": "rule_split",
        "evidence": "none" if not tree else "both" if sense else "connective",
        "agree": True if tree and sense else None,
        "construction": place.join.construction,
        "relation_kept": True if tree else None,
    }
