"""Signs that the clause of a join makes no sentence, whatever the parse says."""

import re
from typing import TYPE_CHECKING

from discosplit.cutter.parse import grammar, kinds, verbs
from discosplit.cutter.parse.grammar import child, is_verb, verb_group
from discosplit.cutter.propose.joins import PARALLEL, Join
from discosplit.text.words import Vocabulary

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

_NOUN_STARTS = ("DET", "PRON", "PROPN")
_PLURAL_IN_USE = ("police", "staff", "none")
_NEAR_TOKENS = 6
_SECOND_RELATIVE = re.compile(r"\b(?:and|but) (?:\w+ ){0,2}(?:who|whom|whose|which|where)\b")


def clause_is_no_sentence(join: Join, words: Vocabulary) -> bool:
    if join.construction in ("relative", "apposition") and _SECOND_RELATIVE.search(
        join.clause.text
    ):
        return True
    if join.construction == "apposition" and (_has_loose_verb(join) or _has_loose_who(join)):
        return True
    if _joins_adjectives(join):
        return True
    if join.construction == "participle":
        return _holds_rest_of_host(join)
    if (subject := join.own_subject) is None:
        if join.construction != "verb_phrases":  # ", who the police said was hurt"
            return join.marker.text in ("who", "which") and join.clause[0].pos_ in _NOUN_STARTS
        return (
            _is_no_verb_phrase(join, words) or _disagrees(join) or _shares_its_object(join, words)
        )
    if not verbs.has_tense(join.verb) or _is_bare_speech_tag(join, words):
        return True
    is_parallel = join.construction in PARALLEL
    return is_parallel and (
        _is_dependent(join, subject) or _may_go_on_a_list(join, subject) or _is_gapped(join, words)
    )


def _joins_adjectives(join: Join) -> bool:
    """As in "a small but vocal group"."""
    near = join.doc[max(join.start - 3, 0) : join.start]
    if join.marker.text != "but" or near[-1].tag_ not in ("JJ", "VBN"):
        return False
    return join.clause[0].pos_ == "ADJ" and any(token.tag_ == "DT" for token in near)


def _has_loose_who(join: Join) -> bool:
    """In "Reed, the head of the Audit Office, who led the case, said", it may be Reed who led."""
    found = (t for t in join.clause[1:] if t.text == "who" and t.nbor(-1).text == ",")
    return join.fronted and any(token.nbor(-2).pos_ == "PROPN" for token in found)


def _has_loose_verb(join: Join) -> bool:
    """As in "..., a source close to the inquiry told us"."""
    for token in grammar.outside_brackets(join.clause):
        if token.tag_[0] == "W" or token.pos_ in ("SCONJ", "PRON"):
            return False
        if token.is_lower and token.tag_ == "VBD" and child(token, "dobj") is not None:
            return token.dep_ != "relcl" or verbs.base_of(token) == "tell"
    return False


def _is_gapped(join: Join, words: Vocabulary) -> bool:
    """As in "Four were killed and six wounded", which shares "were"."""
    verb = join.verb
    is_bare = verb_group(verb) == [verb] and child(verb, "dobj", "ccomp", "xcomp", "acomp") is None
    may_be_passive = verbs.can_be(verb, "VBN") and not verbs.is_among(verb, "active_verbs", words)
    return is_bare and may_be_passive and child(join.host, "auxpass") is not None


def _holds_rest_of_host(join: Join) -> bool:
    """As in "a club based in Leeds, that plays" or "after the men, returning home, had left"."""
    subject, first = join.own_subject, verb_group(join.verb)[0]
    if subject is not None and any(t.tag_ == "VBG" for t in join.doc[subject.i : first.i]):
        return True
    return any(
        (token.text == "," and grammar.is_tensed(token.nbor()))
        or (token.nbor().text == "that" and (token.text in (",", ")") or token.pos_ == "PROPN"))
        for token in join.doc[join.verb.i + 1 : join.end - 1]
        if token.nbor().dep_ != "mark"
    )


def _is_bare_speech_tag(join: Join, words: Vocabulary) -> bool:
    following = join.doc[join.verb.i + 1 : join.end]
    says_more = len(following) > 1 and following[0].tag_ != "VBG"
    return verbs.is_among(join.verb, "speaking_verbs", words) and not says_more


def _is_dependent(join: Join, subject: "Token") -> bool:
    doc, opener = join.doc, join.clause[0]
    lead = doc[opener.i : join.verb.i]
    if subject.tag_ in grammar.RELATIVE_TAGS or any(
        t.lower_ in ("which", "whom", "whose") for t in lead[:3]
    ):
        return True
    if lead[:2].text in ("even though", "even if") and "," not in lead.text:
        return True
    if _is_second_that(join, subject):
        return True
    if opener.lower_ in ("how", "whether", "why", "what") and subject.dep_ != "csubj":
        return True
    if subject.lower_ == "there" and verbs.base_of(join.verb) not in (
        "be",
        "remain",
        "exist",
        "seem",
    ):
        return join.verb.pos_ != "AUX"
    if any(token.head == join.verb and grammar.subordinates(token) for token in lead):
        return True
    is_led_in = opener.lower_ in ("with", "about", "as", "after", "since", "once", "while")
    if is_led_in and (subject.left_edge.i <= opener.i + 1 or "," not in lead.text):
        return True  # "but about the way it was told"
    if (
        not join.marker
        and doc[join.start - 1].text != ";"
        and (opener.is_quote or opener.lower_ == "that")
    ):
        return True
    if not join.marker and doc[join.start - 1].text != ";" and _is_no_splice(join, lead):
        return True
    if opener.tag_ in ("VBD", "VBN", "VBZ", "VBG") and "," not in doc[opener.i : subject.i].text:
        return True  # "but argued the powers had helped"
    return verb_group(join.verb)[0].i < subject.i and subject.dep_ != "expl"


def _is_second_that(join: Join, subject: "Token") -> bool:
    """As in "a plan that nobody likes and that costs millions"."""
    earlier = (token.lower_ for token in join.doc[join.host.i : join.start])
    return subject.lower_ == "that" and join.doc[join.start - 1].is_alpha and "that" in earlier


def _is_no_splice(join: Join, lead: "Span") -> bool:
    """As in ", it forecast", ", the more they pay" or ", a worry since the war began"."""
    is_tag = (
        all(one.is_punct or one.dep_ == "prt" for one in join.verb.rights) and len(join.clause) < 9
    )
    is_comparative = len(lead) > 1 and lead[0].lower_ == "the" and lead[1].tag_ in ("RBR", "JJR")
    is_phrase = any(
        t.lower_ in ("since", "after", "before", "when", "because", "as", "whom", "which")
        for t in lead[1:]
    )
    subject = join.own_subject
    is_listed = subject is not None and "," in join.doc[subject.i : join.verb.i].text
    return is_tag or join.verb.is_title or is_comparative or is_phrase or is_listed


def _may_go_on_a_list(join: Join, subject: "Token") -> bool:
    """In "They own the mill and the farm founded in May", no second clause begins."""
    verb = join.verb
    if subject.pos_ == "PRON" or join.marker.text not in ("and", ""):
        return False
    if join.marker and join.doc[join.start - 1].tag_ == join.clause[0].tag_ == "NNPS":
        return True  # "the line Tories and Liberals will take"
    may_be_participle = (
        verb_group(verb) == [verb] and verbs.can_be(verb, "VBN") and verb.tag_ in ("VBD", "VBN")
    )
    has_object = child(verb, "dobj", "ccomp", "xcomp", "acomp") is not None
    follows_with = any(token.lower_ == "with" for token in join.doc[join.host.i : join.start][-6:])
    if (
        may_be_participle
        and not has_object
        and (follows_with or verbs.tense_of(join.host) != "past")
    ):
        return True
    if kinds.number_shown_by(verb) != "plural":
        return False
    if subject.pos_ != "PROPN":
        is_bare = join.marker and not any(subject.children) and subject.lower_ not in _PLURAL_IN_USE
        return subject.tag_ == "NN" and (bool(is_bare) or subject.left_edge.lower_ in ("a", "an"))
    # "..., Leeds and York were founded" would be cut in its subject.
    is_listed = bool(join.marker) and "," in join.doc[max(join.start - 3, 0) : join.start - 1].text
    return is_listed or not kinds.is_plural(subject)


def _is_no_verb_phrase(join: Join, words: Vocabulary) -> bool:
    doc, verb, first = join.doc, join.verb, verb_group(join.verb)[0]
    follows_then = join.marker.text in ("then", "later") and grammar.is_tensed(first)
    is_base = first.pos_ == "VERB" and first.tag_ in ("VB", "VBP")
    if is_base and join.host.pos_ == "AUX" and not verbs.can_be(first, "VB"):
        return True  # "They are bone and sinew"
    if not (verb.dep_ == "conj" or follows_then) or grammar.subject_of(verb) is not None:
        return True
    if lead := doc[join.clause.start : first.i]:
        is_dated = lead[0].pos_ == "ADP" and len(lead) <= 6 and not grammar.verbs_in(lead)
        is_dated = is_dated and any(t.text[0].isdigit() or kinds.is_date(t, words) for t in lead)
        return not is_dated and any(t.pos_ not in ("ADV", "PART") and t.text != "-" for t in lead)
    # "She bought old maps and works from Peru"
    may_be_noun = verb.pos_ == "VERB" and first.tag_ in ("VBZ", "VBP", "VB") and first == verb
    has_object = child(verb, "dobj", "attr", "ccomp", "xcomp") is not None
    is_gerund = verb.tag_ == "VBG" and first == verb and join.start - join.host.i > _NEAR_TOKENS
    may_be_noun = is_gerund or (may_be_noun and verbs.tense_of(join.host) == "past")
    return may_be_noun and grammar.is_noun(doc[join.start - 1]) and not has_object


def _disagrees(join: Join) -> bool:
    own, hosts = kinds.number_shown_by(join.verb), kinds.number_shown_by(join.host)
    if not hosts and join.host_subject is not None and join.host_subject.tag_ == "NNS":
        hosts = "plural"
    if not hosts and join.host_subject is not None:
        hosts = kinds.PRONOUN_NUMBERS.get(join.host_subject.lower_, "")
    # The tagger takes many a base form for a plural present.
    return bool(own and hosts) and own != hosts and verb_group(join.verb)[0].tag_ != "VBP"


def _shares_its_object(join: Join, words: Vocabulary) -> bool:
    """As in "She wrote and directed the film", or "He was born and raised in Leeds"."""
    if sum(not token.is_punct for token in join.clause) < 2:
        return True
    if any(token.tag_ == "DT" for token in join.doc[max(join.start - 3, 0) : join.start - 1]):
        ending = join.doc[join.start - 1]  # "the tried and tested way"
        if ending.tag_ in ("VBN", "JJ") and join.verb.tag_ in ("VBN", "VBD"):
            return True
    last = grammar.word_before(join.doc, join.start)
    if (
        (last.pos_ == "ADV" or last.dep_ == "prt" or last.tag_ == "IN")
        and last.i
        and last.nbor(-1) == join.host
    ):
        last = join.host
    if not is_verb(last) or last.dep_ in ("relcl", "acl", "pobj"):
        return False
    is_whole = last == join.host and verbs.is_among(last, "complete_verbs", words)
    changes_voice = last.tag_ == "VBZ" and child(join.verb, "auxpass") is not None
    # A second comma may close "published, and then withdrew, the cartoon".
    may_close = "," in join.clause.text and child(join.verb, "auxpass") is None
    is_set_off = grammar.is_break(join.doc[join.start - 1]) and not may_close
    return not (is_whole or changes_voice or is_set_off)
