"""Whether a statement is the writer's own assertion, or stands under something else."""

from typing import TYPE_CHECKING

from discosplit.cutter.parse import grammar, verbs
from discosplit.cutter.parse.grammar import child, is_verb, subject_of
from discosplit.cutter.propose.joins import Join
from discosplit.text.words import Vocabulary

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token

_CLAUSAL = {"ccomp", "advcl", "relcl", "pcomp", "acl", "csubj", "parataxis"}
_BEFORE_TAG = {",", '"', "”", "'", "’", "-", "—", "–"}


def is_embedded(verb: "Token") -> bool:
    while verb.dep_ in ("conj", "attr", "acomp") or grammar.is_beside(verb):
        verb = verb.head
    return verb.dep_ != "ROOT"


def fronted_markers(join: Join) -> list["Token"]:
    """The first word of each other clause that stands before the host."""
    lefts = grammar.first_conjunct(join.host).lefts
    return [one.left_edge for one in lefts if one.dep_ == "advcl" and one != join.verb]


def opening_phrases(join: Join) -> list["Span"]:
    """What stands before the host's subject, or that of a clause which the host goes on from."""
    phrases = []
    for verb in (join.host, *join.host.ancestors):
        if (subject := subject_of(verb)) is not None and verb.i < join.start:
            before = (one for one in verb.lefts if one.i < subject.i and one != join.verb)
            phrases += [
                join.doc[one.left_edge.i : one.right_edge.i + 1]
                for one in before
                if not grammar.is_beside(one)
            ]
    # The parse may take "Pending a review," for a part of the subject.
    comma = next((token.i for token in join.doc[: join.host.i] if token.text == ","), 0)
    return phrases or [join.doc[:comma]] * (join.doc[0].tag_ in ("IN", "VBG", "TO"))


def opening_of(join: Join) -> "Span | None":
    """The one phrase or clause that stands before the host's subject and opens the sentence."""
    phrases = [one for one in opening_phrases(join) if not all(token.is_punct for token in one)]
    return phrases[0] if len(phrases) == 1 and phrases[0].start == 0 else None


def reporter_of(join: Join, words: Vocabulary) -> "Token | None":
    """The "said" of "Reed said that A and B", if it is the main verb and covers just those two."""
    host, verb = join.host, join.host.head
    if join.verb.dep_ != "conj" or join.verb.head != host or host.dep_ != "ccomp":
        return None
    subject = subject_of(verb)
    is_plain = verb.dep_ == "ROOT" and verb.i < host.i and not verb.conjuncts
    is_plain = is_plain and subject is not None and subject.dep_ == "nsubj" and subject.i < verb.i
    is_plain = is_plain and not any(one.lower_.endswith("ly") for one in verb.children)  # "falsely"
    is_told = verbs.is_among(verb, "repeatable_verbs", words)
    return verb if is_plain and is_told and len(grammar.verb_group(verb)) == 1 else None


def final_tag(join: Join, words: Vocabulary) -> "Span | None":
    """The "she said" of "A and B, she said"."""
    doc, verb = join.doc, attribution(join.doc, words)
    start = max((token.i + 1 for token in doc if token.text == ","), default=0)
    if verb is None or not join.verb.i < start <= verb.i or any(t.is_quote for t in doc):
        return None
    return doc[start:-1]


def last_subordinators(host: "Span") -> list["Token"]:
    """The words after the main verb that open a clause, going by the words more than the parse."""
    tokens = grammar.outside_brackets(host)
    tensed = [
        token.i for token in tokens if grammar.is_tensed(token) or token.tag_ in ("VB", "VBN")
    ]
    return [
        token
        for token in tokens
        if tensed and tensed[0] < token.i < tensed[-1] and _may_subordinate(token)
    ]


def _may_subordinate(token: "Token") -> bool:
    if token.lower_ == "so":  # "so that", "so you can", but not ", so" or "so large"
        return token.nbor().pos_ not in ("ADJ", "ADV") and token.nbor(-1).text not in (",", "and")
    is_remark = token.tag_ == "WRB" and token.nbor(-1).text == ","
    is_opener = grammar.subordinates(token) or token.pos_ == "SCONJ" or token.lower_ == "once"
    return is_opener and not is_remark and grammar.word_after(token) != "of"


def open_clauses(doc: "Doc", end: int, host: "Token") -> list["Token"]:
    """The verbs of the finite clauses under the host that run up to this place."""
    last, found = grammar.word_before(doc, end), []
    for token in (last, *last.ancestors):
        if token == host or token.i >= end:
            break
        if token.dep_ in _CLAUSAL and is_verb(token) and subject_of(token) is not None:
            first = grammar.verb_group(token)[0]
            if (grammar.is_tensed(first) or first.tag_ == "VBN") and not grammar.is_beside(token):
                found.append(token)
    return found


def is_reporting(verb: "Token", words: Vocabulary) -> bool:
    return is_verb(verb) and verbs.is_among(verb, "attitude_verbs", words)


def is_report(token: "Token", words: Vocabulary) -> bool:
    """Whether it heads what follows "she said that", "they denied" or "the claim that"."""
    head, label = token.head, token.dep_
    if token.i <= head.i:
        return False
    if label in ("xcomp", "pcomp"):
        return verbs.is_among(head.head if label == "pcomp" else head, "alleging_verbs", words)
    mark = child(token, "mark") if label in ("ccomp", "acl") else None
    if mark is not None and mark.lower_ in ("that", "whether", "if"):
        return True
    if label != "ccomp" or not grammar.is_finite(token):
        return False
    is_spliced = head.pos_ == "AUX" and grammar.is_break(token.left_edge.nbor(-1))
    return is_reporting(head, words) or (head.pos_ != "VERB" and not is_spliced)


def is_under_report(token: "Token", words: Vocabulary) -> bool:
    return any(is_report(inner, words) for inner in (token, *token.ancestors))


def opens_report(verb: "Token", words: Vocabulary) -> bool:
    """Whether a clause seems to follow a verb of saying, however it was parsed."""
    if verb.i + 1 == len(verb.doc) or not verbs.is_among(verb, "speaking_verbs", words):
        return False
    following = verb.nbor()
    goes_on = verbs.base_of(verb) == "say" and following.pos_ not in ("PUNCT", "CCONJ")
    return goes_on or following.lower_ in ("that", ":")


def is_anothers(verb: "Token", words: Vocabulary) -> bool:
    """Whether it reports a claim that the writer does not make: not "I think" or "we found"."""
    if not (is_reporting(verb, words) or verbs.is_among(verb, "alleging_verbs", words)):
        return False
    if verbs.base_of(verb) in ("deny", "doubt"):
        return True
    subject = subject_of(grammar.first_conjunct(verb))
    is_own = verb.tag_ != "VBG" if subject is None else subject.lower_ in ("i", "we", "you")
    return is_verb(verb) and not is_own and not verbs.is_among(verb, "factive_verbs", words)


def is_asked(verb: "Token") -> bool:
    return verb.left_edge.lower_ in ("whether", "if", "which")


def attribution(doc: "Doc", words: Vocabulary) -> "Token | None":
    """The verb of a ", she said" after or inside a statement."""
    candidates = (t for t in doc[3:] if t.tag_ in ("VBD", "VBZ", "VBP", "VBN"))
    return next((verb for verb in candidates if _is_speech_tag(verb, words)), None)


def _is_between_commas(verb: "Token") -> bool:
    """As in ", she points out,"."""
    before = [token.lower_ for token in verb.doc[verb.i - 2 : verb.i]]
    after = [token.text for token in verb.doc[verb.i + 1 : verb.i + 3] if token.dep_ != "prt"]
    return before[0] == "," and before[1] in ("he", "she", "they") and after[:1] == [","]


def _is_speech_tag(verb: "Token", words: Vocabulary) -> bool:
    if _is_between_commas(verb) and verbs.is_among(verb, "attitude_verbs", words):
        return True
    if verb.dep_ in ("relcl", "amod") or not verbs.is_among(verb, "speaking_verbs", words):
        return False
    if any(one.dep_ in ("ccomp", "xcomp", "acomp", "oprd") for one in verb.rights):
        return False
    has_other_use = child(verb, "dobj", "auxpass") is not None or verb.dep_ in ("acl", "advcl")
    if has_other_use and verbs.base_of(verb) not in ("say", "tell"):
        return False
    doc = verb.doc
    start = min([verb.i, *(one.left_edge.i for one in verb.lefts if one.dep_ == "nsubj")])
    if start < 3 or doc[start - 1].text not in _BEFORE_TAG or doc[start - 2].lower_ == "however":
        return False
    return verb.dep_ == "parataxis" or any(map(grammar.is_tensed, doc[:start]))
