"""Conditions under which a cut would leave something that is no sentence, if the parse is right."""

import re
from typing import TYPE_CHECKING

from discosplit.cutter import judge
from discosplit.cutter.conditions.facts import Facts, condition
from discosplit.cutter.parse import grammar, kinds, verbs
from discosplit.cutter.parse.grammar import child
from discosplit.cutter.propose.joins import PARALLEL, governing_verb
from discosplit.text.sentences import ending_of, is_balanced

if TYPE_CHECKING:
    from spacy.tokens import Token

_FEWEST_WORDS = 4
_COMPLEMENTS = ("dobj", "ccomp", "xcomp", "acomp", "attr")
_SECOND_RELATIVE = re.compile(r"\b(?:and|but) (?:\w+ ){0,2}(?:who|whom|whose|which|where)\b")


@condition
def unfinished(it: Facts) -> object:
    """The sentence has no final stop, or its quotes or brackets do not pair up."""
    text = grammar.text_of(it.doc)
    return not ending_of(text) or text.endswith("..") or not is_balanced(text)


@condition
def host_incomplete(it: Facts) -> object:
    """The host has no subject or tense of its own, or is only a "he said"."""
    join, subject = it.join, it.join.host_subject
    if subject is None or join.start <= subject.i < join.end:
        return True
    if subject.tag_ in grammar.RELATIVE_TAGS or not verbs.has_tense(
        grammar.first_conjunct(join.host)
    ):
        return True
    if it.before.text.isupper() and not join.fronted:
        return True  # a heading
    said = [one for one in join.host.children if one.dep_ in (*_COMPLEMENTS, "auxpass")]
    is_cut_off = not join.fronted and all(one.i >= join.start for one in said)
    return is_cut_off and verbs.base_of(join.host) in ("say", "think", "believe")


@condition
def clause_incomplete(it: Facts) -> object:
    """The clause has no tense, depends on another, or is only a "she said"."""
    join, verb, subject = it.join, it.join.verb, it.join.own_subject
    if join.construction in ("relative", "apposition") and _SECOND_RELATIVE.search(
        join.clause.text
    ):
        return True
    if join.construction in PARALLEL and _starts_elsewhere(it):
        return True
    if subject is None or "participle" in it:
        follows_then = join.marker.text in ("then", "later") and grammar.is_finite(verb)
        return "verb_phrases" in it and not (verb.dep_ == "conj" or follows_then)
    is_tag = verbs.is_among(verb, "speaking_verbs", it.words) and not any(
        one.dep_ in (*_COMPLEMENTS, "prep") for one in verb.rights
    )
    is_inverted = grammar.verb_group(verb)[0].i < subject.i and subject.dep_ != "expl"
    return (is_tag and subject.dep_ != "nsubjpass") or is_inverted or not verbs.has_tense(verb)


def _starts_elsewhere(it: Facts) -> bool:
    """Words before the join belong to the clause, or its first words tie it to an earlier one."""
    join, verb = it.join, it.join.verb
    if any(join.host.i < one.i < join.start and not one.is_punct for one in verb.lefts):
        return True
    siblings = [one for one in verb.head.rights if one.i < join.start and not one.is_punct]
    if verb.dep_ == "conj" and siblings and siblings[-1].dep_ == "cc":
        return True
    if it.doc[join.marker.end].text == "that" != join.clause[0].text:
        return "one_source" not in it
    lead = it.doc[join.clause.start : verb.i]
    pronouns = (token for token in lead if token.lower_ in ("which", "whom", "whose"))
    is_relative = any(governing_verb(token) == verb for token in pronouns)
    is_relative = is_relative or lead[:1].text == "what" or join.clause[:3].text == "that is,"
    if not join.marker and it.before[-1].text != ";" and _is_only_cited(it):
        return True
    return is_relative or any(one.head == verb and grammar.subordinates(one) for one in lead)


def _is_only_cited(it: Facts) -> bool:
    """After a comma or a colon stands a quotation, an "I dare say", or what an "is" leads to."""
    last = grammar.word_before(it.doc, it.join.start)
    is_brief = sum(token.is_alpha for token in it.join.clause) < _FEWEST_WORDS
    return it.join.clause[0].is_quote or is_brief or last.pos_ == "AUX"


@condition
def shares_object(it: Facts) -> object:
    """The host's verb waits for what follows the second: "She wrote and directed the film"."""
    join, last = it.join, grammar.word_before(it.doc, it.join.start)
    if last.i == join.host.i + 1 and last.dep_ in ("advmod", "prt", "prep"):
        last = join.host
    is_passive = child(last, "auxpass") is not None
    if "clauses" in it and last == join.host and child(join.verb, "dobj") and not is_passive:
        may_end = "comma" in it or verbs.is_among(last, "active_verbs", it.words)
        return not may_end or grammar.word_after(join.verb) == ","  # "They grow, and we pack, tea"
    if "verb_phrases" not in it:
        return False
    if sum(not token.is_punct for token in join.clause) < 2 or last.tag_ in ("IN", "TO", "DT"):
        return True
    if not grammar.is_verb(last) or last.dep_ in ("relcl", "acl", "pobj"):
        return False
    starts_anew = is_passive and len(grammar.verb_group(join.verb)) > 1
    is_whole = starts_anew or verbs.is_among(last, "complete_verbs", it.words)
    return not (last == join.host and is_whole)


@condition
def gapped(it: Facts) -> object:
    """The clause leaves out the host's auxiliary: "Four were killed and six wounded"."""
    verb = it.join.verb
    is_bare = grammar.verb_group(verb) == [verb] and child(verb, *_COMPLEMENTS) is None
    may_be_passive = verbs.can_be(verb, "VBN") and not verbs.is_among(
        verb, "active_verbs", it.words
    )
    is_second = it.join.construction in PARALLEL and it.join.own_subject is not None
    return is_second and is_bare and may_be_passive and child(it.join.host, "auxpass")


@condition
def disagrees(it: Facts) -> object:
    """The clause's verb is plural and the subject that it would get is singular, or the reverse."""
    join = it.join
    if join.own_subject is not None or join.about is None:
        return False
    hosts = kinds.number_shown_by(join.host) if "of_subject" in it else ""
    own, first = kinds.number_shown_by(join.verb), grammar.verb_group(join.verb)[0]
    # The tagger takes many a base form after a modal for a plural present.
    is_base = first.tag_ == "VBP" and "host_modal" in it
    is_first_person = join.about.lower_ == "i"
    number = hosts or ("plural" if kinds.is_plural(join.about) else "singular")
    return own not in ("", number) and not (is_base or is_first_person)


@condition
def doubtful(it: Facts) -> object:
    """One of the two statements may be no sentence, by the parse or by the judge."""
    is_incomplete = it.any(["host_incomplete", "clause_incomplete", "shares_object", "gapped"])
    return is_incomplete or judge.confidence(it) < judge.FOR_TEXT


@condition
def leaves_fragment(it: Facts) -> object:
    """The join lies inside a list of statements, of which the host would keep a part."""
    join = it.join
    if join.construction not in PARALLEL:
        return False
    marks = {token.text for token in grammar.outside_brackets(it.doc[: max(join.start - 1, 0)])}
    is_after_semicolon = it.before[-1].text == ";" and join.own_subject is not None
    subject = join.host_subject
    starts_anew = subject is not None and it.doc[subject.left_edge.i - 1].text == ";"
    if ":" in marks or (";" in marks and not (is_after_semicolon or starts_anew)):
        return True
    if is_after_semicolon:
        return False
    return any(map(_follows_bare_comma, grammar.verbs_in(it.before)))


def _follows_bare_comma(verb: "Token") -> bool:
    """As "waved" does in "They cheered, waved flags and sang"."""
    has_link = any(
        (token.pos_ == "CCONJ" or token.text == "so") and token.head in (verb, verb.head)
        for token in verb.doc[verb.head.i : verb.i]
    )
    is_main = all(one.dep_ in ("conj", "ROOT", "ccomp") for one in verb.ancestors)
    return verb.dep_ == "conj" and is_main and not has_link


@condition
def runs_on(it: Facts) -> object:
    """The end of the clause may belong to the host."""
    join = it.join
    words = [token for token in join.clause if not token.is_punct]
    tops = [token for token in words if not join.start <= token.head.i < join.end]
    is_apart = any(top != join.verb and not top.is_ancestor(join.verb) for top in tops)
    return is_apart or any(token.text == ";" for token in grammar.outside_brackets(join.clause))


@condition
def parsed_whole(it: Facts) -> object:
    """The parse puts the rest of the sentence in the clause, and no comma or "that" breaks it."""
    text = it.join.clause.text
    return "," not in text and " and that " not in text and "runs_on" not in it


@condition
def after_clause(it: Facts) -> object:
    """A subordinate or relative clause ends the host, so this one may go on from that."""
    return it.open_clauses


@condition
def after_twin(it: Facts) -> object:
    """A relative clause ends the host, and its subject and tense would suit this verb too."""
    tense, number = verbs.tense_of(it.join.verb), kinds.number_shown_by(it.join.verb)
    return any(
        verbs.tense_of(verb) == tense
        and {number, kinds.number_shown_by(verb)} != {"singular", "plural"}
        for verb in it.open_clauses
        if verb.dep_ == "relcl"
        and (verb.left_edge.dep_ in grammar.SUBJECTS or verb.left_edge.tag_ in ("WP$", "IN"))
    )


@condition
def resumes_host(it: Facts) -> object:
    """Only a relative clause ends the host, and the parse joins this clause to the main one."""
    only_relatives = all(verb.dep_ == "relcl" for verb in it.open_clauses)
    return it.open_clauses and only_relatives and it.join.verb.head.dep_ == "ROOT"


@condition
def host_unfinished(it: Facts) -> object:
    """The host is a relative clause or a condition, and the main verb comes only after the join."""
    host, subject = it.join.host, it.join.host_subject
    if subject is not None and subject.tag_ in grammar.RELATIVE_TAGS:
        return not any(map(grammar.is_tensed, it.doc[: subject.i]))
    root = grammar.root_of(it.doc)
    if not it.join.fronted and root.i > it.join.verb.i and it.has("conditionals", it.before[:2]):
        return True
    is_relative = any(token.dep_ == "relcl" for token in (host, *host.ancestors))
    return is_relative and not it.join.fronted and root.i > it.join.verb.i


@condition
def badly_opened(it: Facts) -> object:
    """The clause would start with words that no sentence starts with."""
    opener, first = it.join.clause[0], grammar.verb_group(it.join.verb)[0]
    if opener.lower_ in ("who", "which", "whom", "whose"):
        return True
    if opener.lower_ == "not":
        is_quantifier = opener.nbor().lower_ in ("all", "every", "everyone", "everything", "many")
        return not is_quantifier and opener.nbor().pos_ not in ("VERB", "ADV")
    if it.join.own_subject is not None or opener.pos_ == "ADP" or not grammar.is_verb(first):
        return False
    return any(t.pos_ not in ("ADV", "PART", "INTJ", "PUNCT") for t in it.doc[opener.i : first.i])
