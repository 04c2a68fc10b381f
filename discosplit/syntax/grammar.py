"""Questions about clauses in a spaCy parse."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

SUBJECTS = {"nsubj", "nsubjpass", "csubj", "csubjpass", "expl"}
_FINITE_TAGS = {"VBD", "VBP", "VBZ", "MD"}


def root_of(doc: "Doc") -> "Token":
    return doc[:].root


def is_verb(token: "Token") -> bool:
    return token.pos_ in ("VERB", "AUX")


def subject_of(verb: "Token") -> "Token | None":
    return next((child for child in verb.children if child.dep_ in SUBJECTS), None)


def verb_group(verb: "Token") -> list["Token"]:
    return [*(child for child in verb.lefts if child.dep_ in ("aux", "auxpass")), verb]


def is_finite(verb: "Token") -> bool:
    first = verb_group(verb)[0]
    # The tagger often takes a past tense for a participle, and a present for an infinitive.
    return first.tag_ in _FINITE_TAGS or (
        first.tag_ in ("VBN", "VB") and subject_of(verb) is not None
    )


def is_full_clause(doc: "Doc") -> bool:
    root = root_of(doc)
    return is_verb(root) and is_finite(root) and subject_of(root) is not None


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
        "negated": any(child.dep_ == "neg" for child in verb.children),
        "stative": verb.pos_ == "AUX",
    }
    return {name for name, value in holds.items() if value}


def depth(token: "Token") -> int:
    return sum(1 for _ in token.ancestors)
