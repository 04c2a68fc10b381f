"""Joins of two clauses: by a marker, or by punctuation alone.

The parse says which verbs are involved. Its edges are often off, so punctuation sets those.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from discosplit.syntax import grammar, verbs
from discosplit.syntax.grammar import clause_head, is_verb, subject_of, verbs_in
from discosplit.syntax.joins import Join
from discosplit.text.words import Vocabulary

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token

_ALWAYS_CLAUSAL = ("because", "although", "though", "whereas", "when")
_SUBORDINATED = ("relcl", "advcl", "acl", "pcomp")


def at_marker(marker: "Span", kind: str, words: Vocabulary) -> Join | None:
    """`kind` is the list of the lexicon that has the marker."""
    if kind == "prepositions" or marker.end >= len(marker.doc) - 1 or _in_idiom(marker, words):
        return None
    join = _subordinate(marker, words) if kind == "subordinators" else _parallel(marker, kind)
    if join is None or join.end <= marker.end + 1:
        return None
    return join if join.own_subject is not None else join._replace(about=join.host_subject)


def _in_idiom(marker: "Span", words: Vocabulary) -> bool:
    first = max(marker.start - 2, 0)
    near = [token.lower_ for token in marker.doc[first : marker.end + 3]]
    return any(
        " ".join(near[start:end]) in words.words("idioms").phrases
        for start in range(marker.start - first + 1)
        for end in range(marker.end - first, len(near) + 1)
    )


def _subordinate(marker: "Span", words: Vocabulary) -> Join | None:
    doc, word = marker.doc, marker[-1]
    is_place = word.lower_ in ("while", "whilst") and word.nbor().lower_ in (
        "at",
        "in",
        "on",
        "there",
    )
    if is_place:
        return _without_verb(marker)
    if word.dep_ == "prep":  # "after leaving", or a clause that was parsed like it
        verb, top = next((c for c in word.rights if c.dep_ in ("pcomp", "advcl")), None), word
    elif word.dep_ in ("mark", "advmod") and word.head.i > word.i:
        verb = top = word.head
    else:
        verb, top = None, word
    if (
        verb is None or not is_verb(verb) or verb.dep_ == "csubj"
    ) and word.lower_ in _ALWAYS_CLAUSAL:
        verb = _next_clause(marker) or verb
        top = (
            verb
            if (verb is not None and top == word) or (verb is not None and not is_verb(top))
            else top
        )
    if (
        verb is None
        or doc[marker.end].lower_ == "of"
        or not (is_verb(verb) or word.dep_ == "mark" or subject_of(verb))
    ):
        return None
    start = marker.start
    while start and _modifies(doc[start - 1], word, words):
        start -= 1
    if start and doc[start - 1].norm_ in ("not", "than"):
        return None  # "not because"
    if top.head.i == start - 1 and top.head.dep_ == "prep":
        return None  # "limits on when it runs"
    host = top.head
    join = Join("subordinate", marker, verb, host, start, len(doc))
    attached = top.dep_ in ("advcl", "prep") and (is_verb(host) or host.dep_ == "ROOT")
    if attached and host.i > verb.i and _can_precede(host, start):
        return _before_host(join, top)
    if _opens_clause(doc, start):
        fronted = _opening_clause(join)
        fronted = fronted or _without_comma(join, words)
        if fronted or not (verbs_in(doc[:start]) and doc[start - 1].text == ";"):
            return fronted
    is_dated = top.dep_ == "relcl" and doc[start - 1].text == "," and doc[start - 2].like_num
    is_sure = (
        word.lower_ in _ALWAYS_CLAUSAL
        and (word.lower_ != "when" or is_dated)
        and subject_of(verb) is not None
        and verbs_in(doc[:start])
    )
    if not attached and not is_sure and not _is_misattached(top, start, words):
        return None
    if host.i > start or not is_verb(host):
        host = min(verbs_in(doc[:start]), key=grammar.depth)
    return join._replace(host=host, end=_subordinate_end(marker, verb, start))


def _without_verb(marker: "Span") -> Join | None:
    """As in "She met him while at school"."""
    doc, head = marker.doc, marker.doc[marker.end]
    host = next((token for token in marker.root.ancestors if is_verb(token)), None)
    end = head.right_edge.i + 1
    if host is None or verbs_in(doc[head.i : end]) or (host.i > head.i and marker.start > 1):
        return None
    return Join("subordinate", marker, head, host, marker.start, end, host.i > head.i)


def _modifies(token: "Token", marker: "Token", words: Vocabulary) -> bool:
    """As in "only when" and "long after"."""
    spellings = (token.lower_, f"{token.lower_} {token.nbor().lower_}")
    listed = not words.words("marker_modifiers").phrases.isdisjoint(spellings)
    return listed or (token.head == marker and token.dep_ == "advmod")


def _opens_clause(doc: "Doc", start: int) -> bool:
    """Whether no clause stands before this place, or a conjunction has begun a new one."""
    if not verbs_in(doc[:start]):
        return True
    previous = doc[start - 2] if doc[start - 1].text == "," else doc[start - 1]
    return previous.dep_ in ("cc", "mark") or previous.lower_ in (";", ":", "for")


def _can_precede(host: "Token", start: int) -> bool:
    """A subordinate clause stands before its host's subject, or between that and the verb."""
    doc, subject = host.doc, subject_of(host)
    if _opens_clause(doc, start):
        return True
    if any(child.dep_ == "cc" and child.i > start for child in host.lefts):
        return False
    return doc[start - 1].is_punct or (subject is not None and subject.i < start)


def _is_misattached(top: "Token", start: int, words: Vocabulary) -> bool:
    """A past event that was parsed as the complement of a verb that takes none."""
    return (
        top.dep_ == "ccomp"
        and top.head.i < start
        and top.head.pos_ == "VERB"
        and top.head.lower_ not in words.words("question_verbs")
        and top.head.lower_ not in words.words("reporting_verbs")
        and {"past", "subject"} <= grammar.verb_features(top)
    )


def _before_host(join: Join, top: "Token") -> Join | None:
    doc, verb, host, start = join.doc, join.verb, join.host, join.start
    subject = subject_of(host)
    main = min(
        host.i, subject.left_edge.i if subject is not None and subject.i > verb.i else host.i
    )
    breaks = [
        token.i for token in grammar.outside_brackets(doc[verb.i : main]) if _can_end_clause(token)
    ]
    edge = top.right_edge.i + 1
    end = next((i for i in breaks if i >= edge - 1), breaks[-1] if breaks else edge)
    if doc[end : end + 1].text in grammar.DASHES and breaks and breaks[-1] > end:
        end = breaks[-1]  # after an aside
    cuts_a_list = any(token.dep_ == "cc" for token in doc[end - 1 : end + 1])
    if cuts_a_list or doc[end + 1 : end + 2].text == "and":
        return _opening_clause(join) if _opens_clause(doc, start) else None
    interrupts = subject is not None and subject.i < start
    host_start = 0 if interrupts else _host_start(doc, start)
    return join._replace(end=end, fronted=True, host_start=host_start)


def _host_start(doc: "Doc", start: int) -> int:
    """What precedes a fronted clause belongs to the main one, unless it is a clause of its own."""
    return start if verbs_in(doc[:start]) else 0


def _can_end_clause(token: "Token") -> bool:
    is_break = token.text not in (";", ":") and grammar.is_break(token)
    return is_break and token.i + 1 < len(token.doc) and token.nbor().dep_ != "cc"


def _opening_clause(join: Join) -> Join | None:
    """What opens "Although ..., ..." is two clauses, however it was parsed."""
    doc, start = join.doc, join.start
    if not is_verb(join.verb):
        return None
    found = []
    for end in (
        token.i for token in grammar.outside_brackets(doc[join.verb.i :]) if _can_end_clause(token)
    ):
        host = clause_head(doc[end + 1 :])
        if not is_verb(host) and not start:
            host = _next_clause(doc[end : end + 1]) or host
        is_main = grammar.is_finite(host) or host.tag_ in ("VB", "VBN")
        if is_verb(host) and host.dep_ != "relcl" and is_main:
            found.append(
                join._replace(host=host, end=end, fronted=True, host_start=_host_start(doc, start))
            )
    # A verb with no subject may only go on with a list of verbs.
    return min(
        found,
        key=lambda one: (subject_of(one.host) is None, one.host.dep_ in ("parataxis", "ccomp")),
        default=None,
    )


def _without_comma(join: Join, words: Vocabulary) -> Join | None:
    """As in "..., and when I looked I found it", where the host starts at its pronoun."""
    doc = join.doc
    for token in doc[join.verb.i + 1 : -1]:
        if token.is_punct or token.dep_ in ("mark", "cc") or token.tag_[0] == "W":
            return None
        is_subject = token.lower_ in ("i", "we", "he", "she", "they") and token.dep_ == "nsubj"
        if is_subject and not verbs.is_among(token.nbor(-1), "attitude_verbs", words):
            return join._replace(
                host=token.head, end=token.i, fronted=True, host_start=_host_start(doc, join.start)
            )
    return None


def _subordinate_end(marker: "Span", verb: "Token", start: int) -> int:
    """What follows `, and` with a subject of its own goes on from the main clause."""
    doc, end = marker.doc, _clause_end(marker, start)
    for token in doc[verb.i : end - 1]:
        if token.text == ";" or (token.text == "," and _starts_sentence(token.nbor(), verb)):
            return token.i
    return end


def _starts_sentence(conjunction: "Token", subordinate: "Token") -> bool:
    doc = conjunction.doc
    if conjunction.dep_ != "cc" or conjunction.i + 1 == len(doc):
        return False
    verb = clause_head(doc[conjunction.i + 1 :])
    subject = subject_of(verb)
    has_subject = subject is not None and subject.i > conjunction.i
    return has_subject and not subordinate.is_ancestor(verb)


def _parallel(marker: "Span", kind: str) -> Join | None:
    """A clause on each side. The parser often links these wrongly, so each is judged alone."""
    doc, start = marker.doc, marker.start
    if start and doc[start - 1].dep_ == "cc":
        start -= 1
    before = verbs_in(doc[:start])
    if not before:
        return None
    verb = clause_head(doc[marker.end :])
    if (
        verb.i > marker.end
        and doc[marker.end].lower_ in ("i", "we")
        and is_verb(doc[marker.end].head)
    ):
        verb = doc[marker.end].head
    if (
        not (is_verb(verb) and (grammar.is_finite(verb) or verb.dep_ == "conj"))
        and marker.text != "and"
        and kind == "coordinators"
        and (
            grammar.is_break(doc[start - 1])
            or (doc[marker.end].pos_ not in ("NOUN", "VERB") and doc[marker.end].lower_ != "for")
        )
    ):
        verb = _next_clause(marker) or verb
    if kind == "coordinators" and (join := _second_complement(marker, before)):
        return join
    if kind == "coordinators" and verb.pos_ in ("NOUN", "PROPN", "PRON"):
        return _with_stray_subject(marker, verb, before)
    subject = subject_of(verb)
    set_off = grammar.is_break(doc[start - 1]) or doc[start - 1].text == "("
    if doc[start].dep_ != "cc" and not set_off:
        own_subject = (
            subject is not None
            and subject.left_edge.i >= marker.end
            and all(t.lower_.endswith("ly") for t in doc[marker.end : subject.left_edge.i])
        )
        commands = subject is None and grammar.verb_group(verb)[0].tag_ in ("VB", "VBP")
        if kind != "coordinators" or not (own_subject or commands):
            return None
    if subject is not None and subject.i < start and doc[start].dep_ != "cc":
        return None
    if not is_verb(verb) or (doc[marker.end].dep_ == "mark" and doc[marker.end].head == verb):
        return None  # in "not because A, but because B", only reasons are joined
    if (
        kind == "conjuncts"
        and doc[marker.end].pos_ in ("ADV", "ADJ")
        and marker.root.head == doc[marker.end]
    ):
        return None
    if kind == "conjuncts" and (
        _is_aside(marker, verb) or doc[marker.end].lower_ in ("to", "of", "than")
    ):
        return None
    if subject is None and verb.dep_ not in ("ROOT", "conj", "advcl", "ccomp", "dep"):
        return None
    construction = "clauses" if subject is not None and subject.i >= marker.end else "verb_phrases"
    host = grammar.joined_to(verb) if verb.dep_ == "conj" else verb.head
    if host not in before or (construction == "clauses" and set_off and host.dep_ in _SUBORDINATED):
        host = min(reversed(before), key=_distance_from_main)
    return Join(construction, marker, verb, host, start, _clause_end(marker, start))  # type: ignore[arg-type]


def _second_complement(marker: "Span", before: list["Token"]) -> Join | None:
    """As in "The trip is long, but quite pleasant"."""
    doc, host = marker.doc, min(before, key=_distance_from_main)
    if marker.text not in ("but", "yet") or doc[marker.start - 1].text != "," or host.pos_ != "AUX":
        return None
    rest = doc[marker.end :]
    if sum(token.tag_ in grammar.FINITE_TAGS for token in doc) != 1:
        return None
    head = next((token for token in rest if token.pos_ != "ADV"), rest[0])
    is_adjective = head.pos_ == "ADJ" and not grammar.is_noun(head.nbor())
    if not (is_adjective or rest[:2].text in ("also a", "also an")):
        return None
    return Join("complements", marker, head, host, marker.start, len(doc))


def _next_clause(marker: "Span") -> "Token | None":
    """The first verb after the marker that has its own subject there, and no word that subordinates it."""
    doc = marker.doc
    is_subordinated = False
    for token in grammar.outside_brackets(doc[marker.end :]):
        if token.text == ";":
            break
        if token.tag_[0] == "W" or token.dep_ == "mark":
            is_subordinated = True
        elif (
            is_verb(token)
            and (subject := subject_of(token)) is not None
            and grammar.is_finite(token)
        ):
            if (
                subject.i >= marker.end
                and not is_subordinated
                and (
                    token.dep_ != "relcl"
                    or doc[subject.left_edge.i - 1].text == ","
                    or doc[marker.end].pos_ == "ADP"
                )
            ):
                return token
            is_subordinated = False
    return None


def _with_stray_subject(marker: "Span", noun: "Token", before: list["Token"]) -> Join | None:
    """A noun is listed with the one before, though the next verb has no other subject."""
    doc = marker.doc
    between = grammar.outside_brackets(doc[marker.end :])
    first = next((t for t in between if t.tag_ in grammar.FINITE_TAGS), None)
    if first is None or first.i < noun.i:
        return None
    if any(
        t.tag_[0] == "W" or t.pos_ in ("CCONJ", "SCONJ") or t.text in ",;:" or t.lower_ == "that"
        for t in between
        if t.i < first.i
    ):
        return None
    verb = first.head if first.dep_ in ("aux", "auxpass") else first
    host = min(before, key=_distance_from_main)
    is_sure_verb = first.pos_ == "AUX" or grammar.child(verb, "dobj", "attr", "acomp") is not None
    subject = subject_of(verb)
    if subject is not None or verb.dep_ not in ("conj", "advcl", "dep") or not is_sure_verb:
        return None
    if grammar.word_before(doc, first.i).pos_ == "PRON" and first.i != noun.i + 1:
        return None
    is_listed = (
        any(t.text == "," for t in doc[noun.head.i : marker.start - 1]) or noun.head.dep_ == "conj"
    )
    if is_listed and doc[marker.start - 1].text != ",":
        return None
    return Join("clauses", marker, verb, host, marker.start, len(doc), stray_subject=noun)


def _distance_from_main(verb: "Token") -> tuple[bool, int]:
    return not grammar.is_finite(verb), grammar.depth(verb)


def _is_aside(marker: "Span", verb: "Token") -> bool:
    """In "It failed, however, when ..." the adverb links to the sentence before."""
    doc = marker.doc
    if doc[marker.start - 1].text != "," or doc[marker.end].text != ",":
        return False
    return subject_of(verb) is None or any(
        child.i == marker.end + 1 and (child.dep_ == "mark" or child.tag_ == "WRB")
        for child in verb.lefts
    )


def _clause_end(marker: "Span", start: int) -> int:
    """A following clause runs to the end of the sentence, or of the brackets that it opens."""
    doc = marker.doc
    closing = (token.i for token in doc[marker.end :] if token.text == ")")
    return next(closing, len(doc)) if start and doc[start - 1].text == "(" else len(doc)


def unmarked(doc: "Doc") -> Iterator[Join]:
    """At a semicolon, at a comma splice, and at the commas of a list of verbs."""
    for mark in doc[2:-3]:
        if mark.text not in (";", ",", ":", "–", "—", "--") or mark.nbor().pos_ == "CCONJ":
            continue
        verb, empty = clause_head(doc[mark.i + 1 :]), doc[mark.i + 1 : mark.i + 1]
        host = _main_verb_before(mark)
        if host is None or not is_verb(verb) or grammar.child(verb, "mark") is not None:
            continue
        join = Join("splice", empty, verb, host, mark.i + 1, len(doc))
        if join.own_subject is None:
            goes_on = any(later.i > verb.i and is_verb(later) for later in verb.conjuncts)
            if verb.dep_ == "conj" and verb.head == host and goes_on:
                yield join._replace(construction="verb_phrases", about=join.host_subject)
        elif (
            mark.text in ";:"
            or host.head == verb
            or _starts_with_pronoun(join)
            or (verb.head == host and verb.dep_ == "conj")
        ):
            yield join


def _starts_with_pronoun(join: Join) -> bool:
    """After a whole main clause and a comma, "he" can only start another."""
    subject = join.own_subject
    is_pronoun = subject is not None and subject.lower_ in ("he", "she", "it", "they")
    return is_pronoun and join.clause[0] == subject and join.verb.dep_ in ("ccomp", "conj")


def _main_verb_before(mark: "Token") -> "Token | None":
    heads = [t for t in mark.doc[: mark.i] if t.head.i > mark.i or t.dep_ == "ROOT"]
    clauses = [t for t in heads if t.dep_ in ("ROOT", "ccomp") or mark.text in ";:"]
    return next(
        (
            t
            for t in clauses
            if is_verb(t) and subject_of(t) is not None and grammar.child(t, "mark") is None
        ),
        None,
    )
