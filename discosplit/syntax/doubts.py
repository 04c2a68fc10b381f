"""Signs that a parse is wrong where it matters to a cut."""

from typing import TYPE_CHECKING

from discosplit.syntax import grammar, mentions, verbs
from discosplit.syntax.grammar import FINITE_TAGS, child, is_verb, subject_of, verb_group
from discosplit.syntax.joins import Join
from discosplit.text.words import Vocabulary

if TYPE_CHECKING:
    from spacy.tokens import Token

_CANNOT_END = {"IN", "DT", "CC", "TO", "PRP$", "WDT", "WP", "WRB", "MD"}
_MAY_END = {"this", "that", "these", "those", "all", "both", "some", "each", "another", "any"}
_PARALLEL = ("clauses", "verb_phrases", "splice")


def host_is_no_sentence(join: Join, words: Vocabulary) -> bool:
    subject = join.host_subject
    if subject is None or join.start <= subject.i < join.end or not is_verb(join.host):
        return True
    if not _is_tensed(grammar.first_conjunct(join.host)) or subject.tag_ in ("WDT", "WP"):
        return True
    if join.fronted:
        return False
    last = grammar.word_before(join.doc, join.start)
    if last == join.host and verbs.is_among(last, "attitude_verbs", words):
        return True
    return (
        last.tag_ in _CANNOT_END
        and last.is_lower
        and last.lower_ not in _MAY_END
        and last.dep_ != "prt"
    )


def _is_tensed(verb: "Token") -> bool:
    first = verb_group(verb)[0]
    has_agent = first == verb and child(verb, "agent") is not None
    is_past = first.tag_ == "VBN" and verbs.can_be(first, "VBD")
    return not has_agent and (first.tag_ in FINITE_TAGS or is_past)


def clause_is_no_sentence(join: Join, words: Vocabulary) -> bool:
    subject, verb = join.own_subject, join.verb
    if subject is None:
        return join.construction == "verb_phrases" and _is_no_verb_phrase(join, words)
    if join.construction == "participle":
        return False
    if not _is_tensed(verb):
        return True
    if join.construction not in _PARALLEL:
        return False
    opener = join.clause[0]
    if subject.tag_ in ("WDT", "WP") or (
        opener.lower_ == "that" and not join.marker and opener == subject
    ):
        return True
    if opener.tag_ in ("VBD", "VBN", "VBZ", "VBG") and not any(
        t.text == "," for t in join.doc[opener.i : subject.i]
    ):
        return True  # "but argued the powers had helped"
    if (
        not join.marker
        and join.doc[join.start - 1].text != ";"
        and (opener.is_quote or (opener.lower_ == "that" and opener != subject))
    ):
        return True
    lead = join.doc[join.clause.start : verb.i]
    if any(t.head == verb and (t.dep_ == "mark" or t.tag_ == "WRB") for t in lead):
        return True
    if any(t.lower_ in ("which", "whom") for t in lead[:3]):
        return True
    is_inverted = verb_group(verb)[0].i < subject.i
    return (is_inverted and subject.dep_ != "expl") or _may_go_on_a_list(join, subject)


def _may_go_on_a_list(join: Join, subject: "Token") -> bool:
    """In "They sold the mill and the farm owned by Reed", no second clause begins."""
    doc, first = join.doc, verb_group(join.verb)[0]
    if subject.pos_ == "PRON" or join.marker.text not in ("and", ""):
        return False
    if first == join.verb and first.tag_ in ("VBD", "VBN") and verbs.can_be(first, "VBN"):
        has_object = child(first, "dobj", "ccomp", "xcomp", "acomp") is not None
        if not has_object and verbs.tense_of(join.host) != "past":
            return True
    # "..., Leeds and York were founded" would be cut in its subject.
    is_plural = mentions.number_shown_by(join.verb) == "plural"
    if is_plural and not mentions.is_plural(subject) and subject.pos_ == "PROPN":
        return True
    before = doc[max(join.start - 3, 0) : join.start - 1]
    return (
        is_plural
        and bool(join.marker)
        and any(t.text == "," for t in before)
        and subject.pos_ == "PROPN"
    )


def _is_no_verb_phrase(join: Join, words: Vocabulary) -> bool:
    doc, verb = join.doc, join.verb
    first = verb_group(verb)[0]
    is_loose = (
        verb.dep_ in ("dep", "advcl") and join.marker.text == "then" and first.tag_ in FINITE_TAGS
    )
    if not (verb.dep_ == "conj" or is_loose) or subject_of(verb) is not None:
        return True
    lead = doc[join.clause.start : first.i]
    is_dated = len(lead) and lead[0].pos_ == "ADP" and len(lead) <= 6 and not grammar.verbs_in(lead)
    if not is_dated and any(t.pos_ not in ("ADV", "PART") and t.text != "-" for t in lead):
        return True
    may_be_noun = (
        first == verb and verb.tag_ in ("VBZ", "VBP", "VB") and grammar.is_noun(doc[join.start - 1])
    )
    if (
        may_be_noun
        and verbs.tense_of(join.host) == "past"
        and not len(lead)
        and child(verb, "dobj", "attr", "ccomp", "xcomp") is None
        and verb.pos_ != "AUX"
    ):
        return True
    own, hosts = mentions.number_shown_by(verb), mentions.number_shown_by(join.host)
    if own and hosts and own != hosts and first.tag_ != "VBP":
        return True
    subject = join.host_subject
    if own == "singular" and not hosts and subject is not None and subject.tag_ == "NNS":
        return True
    return _shares_its_object(join, words)


def _shares_its_object(join: Join, words: Vocabulary) -> bool:
    """As in "She wrote and directed the film", or "He was born and raised in Leeds"."""
    last = grammar.word_before(join.doc, join.start)
    if last.pos_ == "ADV" and last.i and last.nbor(-1) == join.host:
        last = join.host
    if sum(not token.is_punct for token in join.clause) < 2:
        return True
    is_whole = last == join.host and verbs.is_among(last, "complete_verbs", words)
    has_own_auxiliary = (
        len(verb_group(join.verb)) > 1 and join.verb.tag_ == "VBN" and last.tag_ == "VBZ"
    )
    return (
        is_verb(last)
        and not (is_whole or has_own_auxiliary or last.dep_ in ("relcl", "acl", "pobj"))
        and not grammar.is_break(join.doc[join.start - 1])
    )


def leaves_a_fragment(join: Join) -> bool:
    """The host would end in half a list of statements, or in the start of the next one."""
    if join.construction not in _PARALLEL:
        return False
    doc, host = join.doc, join.host
    before = grammar.outside_brackets(doc[host.i : join.start])
    if join.doc[join.start - 1].text == ";":
        return False
    if host.dep_ == "conj" and not any(t.pos_ == "CCONJ" for t in doc[host.head.i : host.i]):
        return True
    if join.construction == "verb_phrases" and not join.marker:
        if any(t.text == "," or t.tag_[0] == "W" for t in before[:-1]):
            return True
    if join.construction != "splice":
        is_spliced = any(
            t.dep_ == "ccomp" and doc[t.right_edge.i + 1].text != ";" for t in host.lefts
        )
        return is_spliced or any(token.text in (":", ";") for token in before)
    if any(t.i < join.start and t != host and not t.is_punct for t in join.verb.lefts):
        return True
    for token in reversed(before):  # "..., and in 2010, she left"
        if token.pos_ == "CCONJ" and (
            token.nbor().pos_ in ("ADP", "SCONJ", "ADV", "PUNCT")
            or token.nbor().tag_ in ("VBG", "VBN")
        ):
            return True
    return False


def has_stray_verb(join: Join) -> bool:
    """A finite verb with no subject or with two shows a clause that the parse has missed."""
    for token in grammar.outside_brackets(join.doc[:]):
        if token.tag_ not in FINITE_TAGS or token == join.verb or not token.is_lower:
            continue
        subjects = sum(t.dep_ in grammar.SUBJECTS for t in token.children)
        if token.dep_ == "dep" or (token.dep_ in ("ROOT", "ccomp", "parataxis") and subjects != 1):
            return True
    return False


def runs_on(join: Join) -> bool:
    """Whether what ends the clause may belong to the host."""
    doc = join.doc
    if join.fronted or join.verb.i >= len(doc) - 1:
        return False
    is_loose = join.construction in ("relative", "apposition", "subordinate")
    for token in grammar.outside_brackets(doc[join.verb.i : min(join.end, len(doc) - 1)]):
        following = token.nbor()
        if token.text == ";":
            return True
        if token.text == ",":
            is_phrase = following.pos_ in ("ADP", "PART") and following.lower_ != "such"
            is_clause = (
                following.pos_ in ("SCONJ", "VERB", "AUX") and following.lower_ != "including"
            )
            if (
                is_loose and (is_phrase or is_clause) and following.tag_ != "WRB"
            ) or following.tag_ in FINITE_TAGS:
                return True
        elif token.pos_ == "CCONJ" and _may_be_hosts(token, join):
            return True
    return False


def _may_be_hosts(conjunction: "Token", join: Join) -> bool:
    verb = grammar.clause_head(join.doc[conjunction.i + 1 :])
    if not is_verb(verb):
        return False
    if subject_of(verb) is not None or conjunction.nbor(-1).text == ",":
        return verb.tag_ != "VBG" or subject_of(verb) is not None
    if verb_group(verb)[0].tag_ not in (*FINITE_TAGS, "VBN"):
        return False
    # After "who" it goes on with the relative clause, as a rule.
    return (
        join.construction != "relative" and verb.tag_ != join.verb.tag_
    ) or join.construction == "subordinate"


def may_dangle(join: Join, words: Vocabulary) -> bool:
    verb, subject = join.verb, join.host_subject
    if join.own_subject is not None:
        return False
    if subject is None or subject.dep_ == "expl":
        return True
    if not is_verb(verb):
        return False
    is_state = join.host.pos_ == "AUX" or subject.dep_ == "nsubjpass"
    if verb.lower_ in words.words("prepositional_participles"):
        is_place = verb.lower_ == "based" and verb.nbor().lower_ in ("in", "at", "out")
        return not (
            (is_place or (verb.head.dep_ == "attr" and verb.lower_ == "based"))
            and (join.fronted or is_state)
        )
    if subject.lower_ in ("it", "this", "that") and join.marker:
        return True
    if verb.tag_ == "VBN" and len(verb_group(verb)) == 1:
        return not (join.fronted or is_state or join.about != subject)
    if verbs.is_among(verb, "describing_verbs", words):
        return not (
            join.fronted
            or is_state
            or mentions.is_person(subject, words)
            or (verb.dep_ == "advcl" and child(join.host, "dobj") is None)
        )
    hides_agent = subject.dep_ == "nsubjpass" and not mentions.may_be_person(subject, words)
    return hides_agent and not verbs.is_among(verb, "active_verbs", words)
