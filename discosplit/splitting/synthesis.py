"""S to C: fusing a pair into one sentence with an equivalent connective."""

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from discosplit.dataset.tally import Tally
from discosplit.hashing import hash_text, row_id
from discosplit.splitting.lexicon import Lexicon, Sense
from discosplit.splitting.pairs import Pair, confirmed, opening_adverbial
from discosplit.splitting.tree import holds_tag
from discosplit.syntax import grammar, model
from discosplit.syntax.grammar import text_of
from discosplit.text.casing import capitalised
from discosplit.text.detokenise import detokenise
from discosplit.text.sentences import (
    ending_of,
    is_balanced,
    split_sentences,
    without_full_stop,
    words_of,
)

if TYPE_CHECKING:
    from spacy.tokens import Doc

MAX_WORDS = 70
_MAX_SUBORDINATED_TOKENS = 30
_INNER_BREAK = re.compile(r"[;:–—]|\s-+\s|--|\.\.\.|…")


class Fusion(NamedTuple):
    text: str
    connective: str
    form: str  # inner, semicolon, fronted or reversed


def read_pairs(texts: Sequence[tuple[str, str]], lexicon: Lexicon) -> list[Pair | str]:
    """Each as a pair that can be fused, or the reason why not. Only candidates are parsed."""
    results: list[Pair | str] = []
    candidates = []
    for index, (first, second) in enumerate(texts):
        adverbial = opening_adverbial(second, lexicon)
        results.append(_obstacle(first, second, lexicon) if adverbial else "no_adverbial")
        if adverbial and not results[-1]:
            candidates.append((index, adverbial))
    docs = model.parse((text for index, _ in candidates for text in texts[index]), lexicon.model)
    for (index, adverbial), first_doc, second_doc in zip(
        candidates, docs[::2], docs[1::2], strict=True
    ):
        results[index] = confirmed(first_doc, second_doc, adverbial)
    return results


def _obstacle(first: str, second: str, lexicon: Lexicon) -> str:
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


def fusions(pair: Pair, lexicon: Lexicon) -> list[Fusion]:
    """Every good way to fuse the pair."""
    relation = pair.adverbial.sense.relation
    made = [*_with_own_sense(pair, lexicon), *_with_inverse(pair, lexicon)]
    used = set(words_of(f"{text_of(pair.first)} {pair.adverbial.rest}")) - {"and"}
    made = [fusion for fusion in made if not _repeats(fusion, used)]
    if relation in _opening_relations(text_of(pair.first), lexicon):
        # "But A; however, B" turns round twice. With other relations a semicolon keeps them apart.
        made = [f for f in made if f.form == "semicolon" and relation != "COMPARISON:CONTRAST"]
    is_past = "past" in grammar.verb_features(grammar.root_of(pair.first))
    if relation == "TEMPORAL:ASYNCHRONOUS" and not is_past:
        # With no past event in the first sentence, the adverbial counts from some other time.
        made = [fusion for fusion in made if pair.adverbial.phrase in fusion.connective]
    return made


def _repeats(fusion: Fusion, used: set[str]) -> bool:
    """A second "but" or "while" makes it unclear which clauses are joined."""
    is_set_phrase = fusion.form == "semicolon" and " " in fusion.connective
    return not is_set_phrase and not used.isdisjoint(fusion.connective.split())


def _opening_relations(sentence: str, lexicon: Lexicon) -> set[str | None]:
    """The relations by which a sentence's first word links it to what came before."""
    opener = lexicon.connective_pattern.match(sentence)
    uses = lexicon.connectives[opener[0].lower()] if opener else []
    return {use.sense.relation for use in uses if use.kind != "subordinators"}


def _with_own_sense(pair: Pair, lexicon: Lexicon) -> Iterator[Fusion]:
    """The marker introduces the second sentence, as the adverbial did."""
    sense, second = pair.adverbial.sense, pair.adverbial.rest
    first = without_full_stop(text_of(pair.first), lexicon)
    subject = grammar.subject_of(grammar.root_of(pair.second))
    starts_with_subject = subject is not None and second.startswith(
        subject.doc[subject.left_edge.i :].text
    )
    for phrase in sense.synthesize:
        if phrase in sense.conjuncts:
            yield Fusion(f"{first}; {phrase}, {second}", phrase, "semicolon")
        elif phrase in sense.coordinators:
            if _can_coordinate(pair, lexicon) and (starts_with_subject or " " not in phrase):
                yield Fusion(
                    f"{_with_comma(first, text_of(pair.first))} {phrase} {second}", phrase, "inner"
                )
        elif starts_with_subject and _can_subordinate(pair, sense, lexicon):
            host = (
                first
                if sense.direction and "," not in first
                else _with_comma(first, text_of(pair.first))
            )
            yield Fusion(f"{host} {phrase} {second}", phrase, "inner")
            main = pair.first_inside(lexicon)
            if (
                phrase in sense.front
                and main
                and pair.can_swap(lexicon)
                and _starts_with_subject(pair)
            ):
                clause = _with_comma(without_full_stop(second, lexicon), second)
                yield Fusion(f"{capitalised(phrase)} {clause} {main}", phrase, "reversed")


def _with_inverse(pair: Pair, lexicon: Lexicon) -> Iterator[Fusion]:
    """The marker introduces the first sentence: "Because A, B" for "A. Therefore, B"."""
    inverse, first, second = (
        lexicon.inverse(pair.adverbial.sense),
        pair.first_inside(lexicon),
        pair.adverbial.rest,
    )
    if not (
        inverse
        and first
        and _starts_with_subject(pair)
        and _can_subordinate(pair, inverse, lexicon)
    ):
        return
    if lexicon.words("subordinators").start(second):
        return
    for phrase in inverse.synthesize:
        if phrase in inverse.front:
            clause = _with_comma(without_full_stop(first, lexicon), first)
            yield Fusion(f"{capitalised(phrase)} {clause} {second}", phrase, "fronted")
        # Without a direction, the tree follows S, which a swapped C would not show.
        if phrase in inverse.subordinators and inverse.direction and pair.can_swap(lexicon):
            host = without_full_stop(capitalised(second), lexicon)
            host = _with_comma(host, second) if "," in host else host
            yield Fusion(f"{host} {phrase} {first}", phrase, "reversed")


def _starts_with_subject(pair: Pair) -> bool:
    subject = grammar.subject_of(grammar.root_of(pair.first))
    return subject is not None and subject.left_edge.i == 0


def _ends_in_attribution(text: str, lexicon: Lexicon) -> bool:
    _, comma, tail = text.rpartition(",")
    return bool(comma) and any(word in lexicon.words("reporting_verbs") for word in words_of(tail))


def _can_coordinate(pair: Pair, lexicon: Lexicon) -> bool:
    first = text_of(pair.first)
    if _ends_in_attribution(first, lexicon) or len(_INNER_BREAK.findall(first)) % 2:
        return False
    if pair.adverbial.sense.relation == "TEMPORAL:ASYNCHRONOUS":
        return "perfect" not in grammar.verb_features(grammar.root_of(pair.second))
    return True


def _can_subordinate(pair: Pair, sense: Sense, lexicon: Lexicon) -> bool:
    """A subordinator attaches to the nearest verb, so both sentences must be simple statements."""
    docs = (pair.first, pair.second)
    if not all(_is_simple(doc, lexicon) for doc in docs):
        return False
    if sense.direction and lexicon.adverbial_pattern.search(
        f"{text_of(pair.first)} {pair.adverbial.rest}"
    ):
        return False  # "After he later left"
    features = [grammar.verb_features(grammar.root_of(doc)) for doc in docs]
    if sense.relation == "TEMPORAL:ASYNCHRONOUS":  # "before" and "after" need two past events
        return all(
            "past" in found and not found & {"negated", "stative", "perfect", "progressive"}
            for found in features
        )
    return not (sense.direction and "negated" in features[1])  # "not B because A" is ambiguous


def _is_simple(doc: "Doc", lexicon: Lexicon) -> bool:
    if len(doc) > _MAX_SUBORDINATED_TOKENS or _INNER_BREAK.search(text_of(doc)):
        return False
    for token in doc:
        if token.lower_ in lexicon.words("reporting_verbs"):
            return False
        if token.lower_ in lexicon.words("subordinators") and token.dep_ in ("mark", "advmod"):
            return False
    clauses = (t for t in grammar.root_of(doc).children if t.dep_ in ("conj", "ccomp", "parataxis"))
    return not any(grammar.subject_of(verb) for verb in clauses)


def _with_comma(clause: str, sentence: str) -> str:
    """The comma goes inside a closing quote if the full stop stood there."""
    if sentence[-1] in '"”' and clause[-1] == sentence[-1]:
        return f"{clause[:-1]},{clause[-1]}"
    return f"{clause},"


def triples(
    pair: Pair, lexicon: Lexicon, source: str, seed: int, count: int = 1
) -> list[dict[str, Any]]:
    """Up to `count` rows. The draw is even over forms, and depends only on the text and seed."""
    by_form: dict[str, list[Fusion]] = {}
    for fusion in sorted(fusions(pair, lexicon), key=lambda f: hash_text(seed, f.text)):
        by_form.setdefault(fusion.form, []).append(fusion)
    ranked = sorted(
        (rank, hash_text(seed, pair.simple, form), fusion)
        for form, group in by_form.items()
        for rank, fusion in enumerate(group)
    )
    shared = {
        "tree": str(pair.tree(lexicon)),
        "simple": pair.simple,
        "references": pair.references(lexicon),
        "relation": pair.adverbial.sense.relation,
        "adverbial": pair.adverbial.phrase,
        "origin": "synthetic",
        "source": source,
        "evidence": "both",
        "agree": True,
    }
    return [
        {"id": row_id(f.text, pair.simple), "complex": f.text, "connective": f.connective, **shared}
        for _, _, f in ranked[:count]
    ]


def synthesize(
    texts: Sequence[tuple[str, str]],
    sources: Sequence[str],
    lexicon: Lexicon,
    seed: int,
    count: int = 1,
) -> list[list[dict[str, Any]] | str]:
    """Each pair's `triples` rows, or the reason why it has none."""
    return [
        pair
        if isinstance(pair, str)
        else triples(pair, lexicon, source, seed, count) or "no_fitting_connective"
        for pair, source in zip(read_pairs(texts, lexicon), sources, strict=True)
    ]


def synthesized_rows(
    rows: Sequence[dict[str, Any]], tally: Tally, lexicon: Lexicon, seed: int, per_pair: int = 1
) -> list[dict[str, Any]]:
    """`triples` rows, from rows with `sentence1`, `sentence2`, `source` and `line`."""
    texts = [(detokenise(row["sentence1"]), detokenise(row["sentence2"])) for row in rows]
    results = synthesize(texts, [row["source"] for row in rows], lexicon, seed, per_pair)
    made = []
    for row, pair, result in zip(rows, texts, results, strict=True):
        if isinstance(result, str):
            tally.reject(row["line"], result, " ".join(pair))
        else:
            tally.keep()
            made += result
    return made
