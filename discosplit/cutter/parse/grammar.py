"""Questions about clauses in a spaCy parse."""

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token

SUBJECTS = {"nsubj", "nsubjpass", "csubj", "csubjpass", "expl"}
DASHES = {"-", "--", "–", "—"}
_YEAR = re.compile(r"\b[12]\d{3}s?\b")
RELATIVE_TAGS = ("WDT", "WP")
LONG_SENTENCE_TOKENS = 70
FINITE_TAGS = {"VBD", "VBP", "VBZ", "MD"}


def text_of(tokens: "Doc | Span") -> str:
    """Their `text`, which spaCy would put together again on every call."""
    whole: str = tokens.doc.user_data["text"]
    if tokens is tokens.doc:
        return whole
    return whole[tokens.start_char : tokens.end_char] if len(tokens) else ""  # type: ignore[union-attr]


def relabel_reports(doc: "Doc") -> None:
    """The parsers' treebank calls the A of "said that A and that B" an adverbial clause."""
    for token in doc[1:]:
        is_that = token.text == "that" and token.dep_ == "mark" and token.head.dep_ == "advcl"
        if is_that and token.head.conjuncts and token.nbor(-1).lower_ not in ("so", "such", "now"):
            token.head.dep_ = "ccomp"


def root_of(doc: "Doc") -> "Token":
    return doc[:].root


def is_verb(token: "Token") -> bool:
    return token.pos_ in ("VERB", "AUX")


def is_tensed(token: "Token") -> bool:
    return token.tag_ in FINITE_TAGS


def names_a_year(span: "Span") -> bool:
    return _YEAR.search(text_of(span)) is not None


def is_noun(token: "Token") -> bool:
    return token.pos_ in ("NOUN", "PROPN")


def is_break(token: "Token") -> bool:
    """A comma or the like, but not a hyphen or the dash of a range."""
    if token.text in DASHES and 0 < token.i < len(token.doc) - 1:
        is_spaced = bool(token.whitespace_ and token.nbor(-1).whitespace_)
        return is_spaced or token.text in ("--", "—")
    return token.text in (",", ";", ":")


def verbs_in(span: "Span") -> list["Token"]:
    return [token for token in span if is_verb(token)]


def child(token: "Token", *labels: str) -> "Token | None":
    return next((one for one in token.children if one.dep_ in labels), None)


def subject_of(verb: "Token") -> "Token | None":
    return next((one for one in verb.children if one.dep_ in SUBJECTS), None)


def first_conjunct(verb: "Token") -> "Token":
    """The verb whose subject this one shares, or itself."""
    while verb.dep_ == "conj" and subject_of(verb) is None and is_verb(verb.head):
        verb = verb.head
    return verb


def tensed_verb_over(verb: "Token") -> "Token":
    """The verb that gives this one its subject: "She left" in "She left, taking the key"."""
    verb = first_conjunct(verb)
    while (
        verb.dep_ in ("xcomp", "advcl") and subject_of(verb) is None and verb.tag_ in ("VB", "VBG")
    ):
        if not is_verb(verb.head) or (
            verb.dep_ == "xcomp" and child(verb.head, "dobj") is not None
        ):
            break
        verb = first_conjunct(verb.head)
    return verb


def is_beside(verb: "Token") -> bool:
    """The parser hangs one of two spliced or loosely joined clauses on the other."""
    is_marked = any(t.dep_ == "mark" or t.tag_ == "WRB" for t in verb.lefts if t.lower_ != "so")
    is_first = verb.dep_ in ("ccomp", "parataxis") and verb.i < verb.head.i
    is_result = verb.dep_ == "advcl" and any(t.lower_ == "so" for t in verb.lefts)
    return (is_first or is_result) and not is_marked


def word_before(doc: "Doc", place: int) -> "Token":
    while place > 1 and doc[place - 1].is_punct:
        place -= 1
    return doc[max(place - 1, 0)]


def word_after(token: "Token") -> str:
    """In lower case. Empty at the end of the text."""
    return token.doc[token.i + 1 : token.i + 2].text.lower()


def verb_group(verb: "Token") -> list["Token"]:
    return [*(one for one in verb.lefts if one.dep_ in ("aux", "auxpass")), verb]


def is_finite(verb: "Token") -> bool:
    first = verb_group(verb)[0]
    # The tagger often takes a past tense for a participle, and a present for an infinitive.
    return first.tag_ in FINITE_TAGS or (
        first.tag_ in ("VBN", "VB") and subject_of(verb) is not None
    )


def is_order(verb: "Token") -> bool:
    return verb.tag_ == "VB" and verb_group(verb) == [verb] and subject_of(verb) is None


def is_full_clause(doc: "Doc") -> bool:
    root = root_of(doc)
    return is_verb(root) and is_finite(root) and subject_of(root) is not None


def has_main_clause(doc: "Doc") -> bool:
    """Going by the words as well as by the parse."""
    root = root_of(doc)
    if is_full_clause(doc):
        return not any(subordinates(token) and token.lower_ != "so" for token in root.lefts)
    has_noun, open_clauses = False, 0
    for token in outside_brackets(doc[:]):
        if token.tag_[0] == "W" or token.pos_ == "SCONJ":
            open_clauses += 1
        elif is_tensed(token) and token.is_lower:
            is_contact_clause = "relcl" in (token.dep_, token.head.dep_)
            if has_noun and not open_clauses and not is_contact_clause:
                return True
            open_clauses = max(open_clauses - 1, 0)
        has_noun = has_noun or token.pos_ in ("NOUN", "PROPN", "PRON", "NUM")
    return False


def verb_features(verb: "Token") -> set[str]:
    group = verb_group(verb)
    finite, first = is_finite(verb), group[0]
    holds = {
        "nonfinite": not finite,
        "subject": subject_of(verb) is not None,
        "past": finite and first.tag_ in ("VBD", "VBN"),
        "present": finite and first.tag_ in ("VBP", "VBZ", "VB"),
        "modal": first.tag_ == "MD",
        "ability": first.norm_ in ("can", "could"),
        "perfect": any(aux.norm_ in ("have", "has", "had", "having") for aux in group[:-1]),
        "progressive": finite and verb.tag_ == "VBG",
        "negated": any(one.dep_ == "neg" for one in verb.children),
        "stative": verb.pos_ == "AUX",
    }
    return {name for name, value in holds.items() if value}


def depth(token: "Token") -> int:
    return sum(1 for _ in token.ancestors)


def clause_head(span: "Span") -> "Token":
    """The highest word that the start of the span hangs from, at or after that start."""
    head = next((token for token in span if not token.is_punct and token.pos_ != "INTJ"), span[0])
    while head.head.i >= span.start and head.head != head:
        head = head.head
    return head


def outside_brackets(span: "Span") -> list["Token"]:
    tokens, open_brackets = [], 0
    for token in span:
        open_brackets += token.text in ("(", "[")
        if not open_brackets:
            tokens.append(token)
        open_brackets -= bool(open_brackets) and token.text in (")", "]")
    return tokens


def subordinates(token: "Token") -> bool:
    return token.dep_ == "mark" or token.tag_ == "WRB"


def end_of_clause(marker: "Span", start: int) -> int:
    """A following clause runs to the end of the sentence, or of the brackets that it opens."""
    doc = marker.doc
    closing = (token.i for token in doc[marker.end :] if token.text == ")")
    return next(closing, len(doc)) if start and doc[start - 1].text == "(" else len(doc)
