"""Conditions under which the writer does not assert each of the two statements."""

from itertools import takewhile
from typing import TYPE_CHECKING

from discosplit.cutter import scope
from discosplit.cutter.conditions.facts import Facts, condition
from discosplit.cutter.parse import grammar, verbs
from discosplit.cutter.parse.grammar import child, text_of
from discosplit.cutter.reference import antecedents
from discosplit.text.sentences import ending_of, is_open

if TYPE_CHECKING:
    from spacy.tokens import Token


@condition
def question(it: Facts) -> object:
    """The sentence ends in a question mark."""
    return "?" in ending_of(text_of(it.doc))


@condition
def in_quotation(it: Facts) -> object:
    """The join lies inside quotes, or inside brackets that hold more than a date of birth."""
    is_birth = it.join.verb.lower_ == "born" and "in_brackets" in it
    return is_open(text_of(it.doc[: it.join.marker.end - is_birth]))


@condition
def reported(it: Facts) -> object:
    """The join lies inside what somebody says or thinks, or may do so."""
    join, words, mark = it.join, it.words, it.before[-1:].text
    if any(scope.is_under_report(token, words) for token in filter(None, (join.host, join.about))):
        return True
    if join.fronted:  # "She says after the vote is held, she will leave"
        return any(scope.is_reporting(token, words) for token in it.before[-2:])
    if scope.is_reporting(join.verb, words) and "of_subject" in it:
        return False  # "He said that it failed, and added that ..."
    if mark == ":" and verbs.is_among(join.host, "speaking_verbs", words):
        return True
    if mark == ";" and join.clause[0].lower_ != "that":
        return any(token.lower_ in ("said", "says") for token in it.before)
    verbs_before = grammar.verbs_in(it.before)
    return any(scope.is_report(v, words) or scope.opens_report(v, words) for v in verbs_before)


@condition
def known_fact(it: Facts) -> object:
    """Each verb that reports the join takes it to be true, as "realise" and "reveal" do."""
    words, verbs_before = it.words, grammar.verbs_in(it.before)
    reporters = [verb.head for verb in verbs_before if scope.is_report(verb, words)]
    reporters += [verb for verb in verbs_before if scope.opens_report(verb, words)]
    is_fact = all(verbs.is_among(verb, "revealing_verbs", words) for verb in reporters)
    return reporters and is_fact and not it.has("negations", it.before[: reporters[-1].i])


@condition
def anothers_claim(it: Facts) -> object:
    """The join lies inside what is denied or asked, or said by someone other than the writer."""
    join, words, inner = it.join, it.words, it.join.host
    if join.fronted and any(scope.is_anothers(token, words) for token in it.before[-2:]):
        return True
    if it.all(["subordinate", "not fronted", "not comma"]):
        inner = grammar.word_before(it.doc, join.start)
        near = takewhile(lambda token: not grammar.is_break(token), reversed(it.before))
        if any(scope.opens_report(t, words) and scope.is_anothers(t, words) for t in near):
            return True
    reports = [token for token in (inner, *inner.ancestors) if scope.is_report(token, words)]
    return any(scope.is_anothers(one.head, words) or scope.is_asked(one) for one in reports)


@condition
def denied(it: Facts) -> object:
    """The join lies inside what somebody denies or doubts."""
    deniers = (
        verb for verb in grammar.verbs_in(it.before) if verbs.base_of(verb) in ("deny", "doubt")
    )
    return any(deniers) and "anothers_claim" in it


@condition
def attributed(it: Facts) -> object:
    """A ", she said" or an "according to" covers both statements."""
    if (tag := scope.attribution(it.doc, it.words)) is None:
        sources = [token for token in it.doc if token.lower_ == "according"]
        return any(t.i < it.join.start or t.nbor(-1).text == "," for t in sources)
    is_of_speaker = it.join.host == tag and "of_subject" in it
    return not (is_of_speaker and it.join.construction in ("apposition", "relative"))


@condition
def interrupted(it: Facts) -> object:
    """A ", she said," stands inside one of the statements, or is one of them."""
    if (tag := scope.attribution(it.doc, it.words)) is None:
        return False
    after = [token for token in it.doc[tag.i + 1 :] if not token.is_punct]
    goes_on = any(map(grammar.is_tensed, after)) or len(after) > 6
    return tag == it.join.host or (goes_on and after[0].lower_ != "as")


@condition
def conditional(it: Facts) -> object:
    """A condition may cover both statements: "If it rains, we stay in and read"."""
    is_set_off = "clauses" in it or it.all(["comma", "not fronted", "not loosely_spliced"])
    # After a verb, "whether" only opens a question: "We asked whether it leaked".
    words = (t for t in (it.before if is_set_off else it.doc) if not _opens_question(t))
    if it.has("conditionals", words):
        return True
    first = grammar.first_conjunct(it.join.host)
    if verbs.tense_of(first) == "past":
        return first.left_edge.lower_ in ("had", "were")
    return "contrast" not in it and it.has("generalisers", scope.fronted_markers(it.join))


def _opens_question(token: "Token") -> bool:
    return token.text == "whether" and token.head.dep_ in ("ccomp", "pcomp")


@condition
def under_clause(it: Facts) -> object:
    """Another subordinate clause opens the sentence, and may cover both statements."""
    return it.has("covering_subordinators", scope.fronted_markers(it.join))


@condition
def generic(it: Facts) -> object:
    """The host states a rule or gives an order, so "when" means "if"."""
    first = grammar.verb_group(grammar.first_conjunct(it.join.host))[0]
    if "past" in it or first.norm_ in ("will", "'ll", "could"):
        return False
    if first.tag_ == "MD" or (first.tag_ == "VB" and it.join.host_subject is None):
        return True
    is_impersonal = all(
        subject is not None
        and subject.left_edge.lower_ not in ("i", "we", "he", "she", "my", "our")
        for subject in (it.join.host_subject, it.join.own_subject)
    )
    return is_impersonal and first.tag_ in ("VBZ", "VBP") and it.all(["present", "not progressive"])


@condition
def negated_scope(it: Facts) -> object:
    """A negation in the host may cover the clause too: "He did not leave because he was ill"."""
    join, subject = it.join, it.join.host_subject
    first = grammar.verb_group(join.verb)[0]
    has_own_auxiliary = first != join.verb and first.tag_ in ("VBD", "VBZ", "VBP")
    if join.construction == "verb_phrases" and has_own_auxiliary and subject is not None:
        return it.has("negations", it.doc[: subject.i + 1])
    if join.construction == "verb_phrases" and first.tag_ in ("VBD", "VBZ"):
        return it.has("negations", it.doc[: join.host.i])  # not the "no" of the host's object
    return it.has(
        "negations", it.host_words if join.fronted else grammar.outside_brackets(it.before)
    )


@condition
def quantified(it: Facts) -> object:
    """The shared noun is one such as "no ship", "few voters" or "only two"."""
    if (noun := it.join.about) is None:
        return False
    is_partitive = noun.dep_ == "pobj" and noun.head.lower_ == "of"
    heads = [noun, noun.head.head] if is_partitive else [noun]
    if noun.pos_ == "PROPN":
        return noun.left_edge.lower_ in ("only", "neither", "either", "not", "no")
    if noun.left_edge.lower_ == "the" or child(noun, "poss") is not None:
        return False  # "the only ship"
    tokens = [token for head in heads for token in it.doc[head.left_edge.i : head.i + 1]]
    return noun.dep_ == "expl" or it.has("quantifiers", tokens)


@condition
def hedged(it: Facts) -> object:
    """A word such as "perhaps" or "allegedly" in the host may cover the clause too."""
    host = it.join.host
    near = it.doc[: host.i + 2]
    return it.has("hedges", (t for t in near if t.head == host or t.i in (0, host.i + 1)))


@condition
def correlative(it: Facts) -> object:
    """The join completes "either", "not only", "both" or "between"."""
    if any(token.dep_ == "preconj" and grammar.is_verb(token.head) for token in it.before):
        return True
    before = [token.lower_ for token in it.before]
    if "verb_phrases" in it and it.doc[it.join.host.i - 1].text == "both":
        return True
    if it.join.marker.text == "and" and before[-2:-1] == ["both"] and it.before[-1].pos_ == "ADJ":
        return True
    if "between" in before and it.join.marker.text == "and":
        since = before[len(before) - before[::-1].index("between") :]
        if {"and", "to", *grammar.DASHES}.isdisjoint(since):
            return True
    is_closed = it.join.construction != "verb_phrases" and ("or" in before or "nor" in before)
    is_closed = is_closed or any(t.lower_ == "either" and t.dep_ == "det" for t in it.before)
    return not is_closed and it.has("correlatives", it.before)


@condition
def restrictive(it: Facts) -> object:
    """No comma sets the clause off, and it may be what tells which person or thing is meant."""
    hangs_on_noun = it.join.construction in ("relative", "participle") and it.join.start
    return hangs_on_noun and "comma" not in it and antecedents.may_restrict(it.join)


@condition
def unrealised(it: Facts) -> object:
    """The host may have kept the clause from happening: "He died before he finished it"."""
    found = filter(grammar.is_verb, it.host_words)
    is_unreal = any(
        token.lower_.startswith("any") or token.tag_ == "MD" for token in it.join.clause
    )
    return is_unreal or any(verbs.is_among(verb, "preventing_verbs", it.words) for verb in found)
