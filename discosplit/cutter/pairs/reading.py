"""From two texts to a parsed pair, if an adverbial links them and they can be fused."""

import re
from collections.abc import Sequence

from discosplit.cutter.pairs import adverbials
from discosplit.cutter.pairs.pair import Pair
from discosplit.cutter.parse import grammar, model
from discosplit.cutter.rules.lexicon import Lexicon
from discosplit.cutter.tree import holds_tag
from discosplit.text.sentences import ending_of, is_balanced, split_sentences

MAX_WORDS = 70


def read_pairs(texts: Sequence[tuple[str, str]], lexicon: Lexicon) -> list[Pair | str]:
    """Each as a pair, or the reason why it is none. Only candidates are parsed."""
    results: list[Pair | str] = [_obstacle(*pair, lexicon) for pair in texts]
    candidates = [index for index, reason in enumerate(results) if not reason]
    sentences = (text for index in candidates for text in texts[index])
    # A pair turns only on its main verbs and subjects, which spaCy seldom gets wrong.
    docs = model.parse(sentences, lexicon.model, lambda doc: not grammar.is_full_clause(doc))
    for index, first, second in zip(candidates, docs[::2], docs[1::2], strict=True):
        adverbial = adverbials.opening_adverbial(texts[index][1], lexicon)
        if adverbial is None:
            adverbial = adverbials.medial_adverbial(second, lexicon)
        elif not adverbials.is_connective(adverbial, second, lexicon):
            adverbial = None
        results[index] = (
            Pair(first, second, adverbial, lexicon) if adverbial else "not_used_as_connective"
        )
    return results


def _obstacle(first: str, second: str, lexicon: Lexicon) -> str:
    if not adverbials.may_be_linked(second, lexicon):
        return "no_adverbial"
    if len(first.split()) + len(second.split()) > MAX_WORDS or len(first + second) > 20 * MAX_WORDS:
        return "too_long"
    if holds_tag(first + second):
        return "tree_tag_in_text"
    if ending_of(first) != "." or ending_of(second) != ".":
        return "not_a_statement"
    if not (is_balanced(first) and is_balanced(second)) or first[0] in "\"“'‘([":
        return "inside_quotation"
    if re.search(r"[,:]\s*[\"“'‘][A-Z]", first):
        return "inside_quotation"
    if len(split_sentences(first, lexicon)) > 1 or len(split_sentences(second, lexicon)) > 1:
        return "several_sentences"
    return "already_compound" if re.search("[;:] ", first) or ";" in second else ""
