"""Whether a statement is the writer's own assertion, or stands under something else."""

from typing import TYPE_CHECKING

from discosplit.syntax import grammar, verbs
from discosplit.syntax.grammar import child, is_verb
from discosplit.text.words import Vocabulary

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

_CLAUSAL = {"ccomp", "advcl", "relcl", "pcomp", "acl", "csubj", "parataxis"}
_BEFORE_TAG = {",", '"', "”", "'", "’", "-", "—", "–"}


def is_reporting(verb: "Token", words: Vocabulary) -> bool:
    return is_verb(verb) and verbs.is_among(verb, "attitude_verbs", words)


def embedding(verb: "Token") -> "Token | None":
    """The verb itself, or the conjunct above it, if that is a part of another clause."""
    while verb.dep_ != "ROOT":
        if verb.dep_ == "conj":
            verb = grammar.joined_to(verb)
        elif (
            grammar.is_beside(verb)
            or _precedes_root(verb)
            or _ends_at_semicolon(verb)
            or verb.dep_ in ("attr", "acomp")
        ):
            verb = verb.head
        else:
            return verb
    return None


def _precedes_root(verb: "Token") -> bool:
    """The first of two coordinated clauses, where the parser took the second for the main one."""
    has_coordinator = any(t.dep_ == "cc" and t.i > verb.i for t in (*verb.rights, *verb.head.lefts))
    is_unmarked = verb.left_edge.pos_ != "SCONJ" and child(verb, "mark") is None
    return (
        verb.dep_ == "advcl"
        and verb.i < verb.head.i
        and has_coordinator
        and is_unmarked
        and grammar.subject_of(verb) is not None
    )


def _ends_at_semicolon(verb: "Token") -> bool:
    following = verb.doc[verb.right_edge.i + 1 : verb.right_edge.i + 2]
    return verb.left_edge.i == 0 and following.text == ";" and child(verb, "mark") is None


def is_report(token: "Token", words: Vocabulary) -> bool:
    """Whether it heads what follows "she said that", "they denied" or "the claim that"."""
    head, label = token.head, token.dep_
    if token.i <= head.i:
        return False
    if label in ("ccomp", "acl"):
        mark = child(token, "mark")
        is_marked = mark is not None and mark.lower_ in ("that", "whether", "if")
        return is_marked or (
            label == "ccomp"
            and (is_reporting(head, words) or head.pos_ != "VERB")
            and grammar.is_finite(token)
            and not _follows_break(token)
        )
    above = head.head if label == "pcomp" else head
    return label in ("xcomp", "pcomp") and verbs.is_among(above, "alleging_verbs", words)


def _follows_break(verb: "Token") -> bool:
    start = verb.left_edge.i
    return verb.head.pos_ == "AUX" and grammar.is_break(verb.doc[start - 1])


def is_under_report(token: "Token", words: Vocabulary) -> bool:
    return any(is_report(inner, words) for inner in (token, *token.ancestors))


def is_anothers(verb: "Token", words: Vocabulary) -> bool:
    """Whether it reports a claim that the writer does not make: not "I think" or "we found"."""
    if not (
        is_reporting(verb, words)
        or (verbs.is_among(verb, "alleging_verbs", words) and is_verb(verb))
    ):
        return False
    subject = grammar.subject_of(grammar.first_conjunct(verb))
    is_own = (
        (subject is None and verb.tag_ != "VBG")
        or (subject is not None and subject.lower_ in ("i", "we", "you"))
        or verbs.is_among(verb, "factive_verbs", words)
    )
    return not is_own or verbs.base_of(verb) in ("deny", "doubt")


def is_asked(verb: "Token") -> bool:
    return verb.left_edge.lower_ in ("whether", "if", "which")


def opens_report(verb: "Token", words: Vocabulary) -> bool:
    """Whether a clause seems to follow a verb of saying, however it was parsed."""
    if not verbs.is_among(verb, "speaking_verbs", words) or verb.i + 1 == len(verb.doc):
        return False
    following = verb.nbor()
    return following.lower_ in ("that", ":") or (
        verb.lower_ in ("said", "says", "say", "saying")
        and following.pos_ not in ("PUNCT", "CCONJ")
    )


def attribution(doc: "Doc", words: Vocabulary) -> "Token | None":
    """The verb of a ", she said" after or inside a statement."""
    for verb in doc[3:]:
        if verb.tag_ not in ("VBD", "VBZ", "VBP", "VBN") or verb.dep_ in ("relcl", "amod"):
            continue
        if not verbs.is_among(verb, "speaking_verbs", words):
            continue
        if any(t.dep_ in ("ccomp", "xcomp", "acomp", "oprd") for t in verb.rights):
            continue
        is_said = verbs.base_of(verb) in ("say", "tell")
        if not is_said and (
            child(verb, "dobj", "auxpass") is not None or verb.dep_ in ("acl", "advcl")
        ):
            continue
        start = min([verb.i, *(t.left_edge.i for t in verb.lefts if t.dep_ == "nsubj")])
        is_set_off = (
            start > 2 and doc[start - 1].text in _BEFORE_TAG and doc[start - 2].lower_ != "however"
        )
        if is_set_off and (
            verb.dep_ == "parataxis" or any(t.tag_ in grammar.FINITE_TAGS for t in doc[:start])
        ):
            return verb
    return None


def open_clauses(doc: "Doc", end: int, host: "Token") -> list["Token"]:
    """The verbs of the finite clauses under the host that run up to this place."""
    last, found = grammar.word_before(doc, end), []
    for token in (last, *last.ancestors):
        if token == host or token.i >= end:
            break
        is_finite = is_verb(token) and grammar.subject_of(token) is not None
        if (
            token.dep_ in _CLAUSAL
            and is_finite
            and verb_is_tensed(token)
            and not grammar.is_beside(token)
        ):
            found.append(token)
    return found


def verb_is_tensed(verb: "Token") -> bool:
    return grammar.verb_group(verb)[0].tag_ in (*grammar.FINITE_TAGS, "VBN")
