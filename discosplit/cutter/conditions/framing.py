"""Conditions under which a part of the host also governs the clause, which a cut would undo."""

from typing import TYPE_CHECKING

from discosplit.cutter import scope
from discosplit.cutter.conditions.facts import Facts, condition
from discosplit.cutter.parse import grammar, kinds, verbs
from discosplit.cutter.propose.joins import PARALLEL

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

_LONGEST_REPEATED_OPENING, _LONGEST_REPEATED_TAG = 6, 4  # tokens


@condition
def framed(it: Facts) -> object:
    """The sentence opens with a condition, a hedge or a purpose that covers both statements."""
    if it.join.fronted or not _goes_on_alike(it):
        return False
    # In a story, a time or a place that is set once still holds in the next sentence.
    is_story = verbs.tense_of(it.join.host) == "past"
    return any(_governs(phrase, is_story, it) for phrase in scope.opening_phrases(it.join))


def _goes_on_alike(it: Facts) -> bool:
    """A contrast, a semicolon or an opening of the clause's own ends the reach of the host's."""
    join = it.join
    if not it.any(["clauses", "verb_phrases", "complements", "loosely_spliced"]):
        return False
    if join.own_subject is None:
        return True
    has_own_opening = join.clause[0].pos_ in ("ADP", "SCONJ")
    return join.marker[:1].text in ("and", "") and not has_own_opening


def _governs(phrase: "Span", is_story: bool, it: Facts) -> bool:
    """All do, but for those that only link the sentence to the last one or give its setting."""
    words = [token for token in phrase if not token.is_punct]
    if not words or it.words.words("linking_openings").start(" ".join(t.lower_ for t in words)):
        return False
    if phrase.root.pos_ in ("CCONJ", "INTJ", "NUM", "X"):
        return False
    if any(token.tag_ in ("TO", "MD") for token in words) or it.has("hedging_openings", words):
        return True
    if phrase.root.pos_ in ("ADV", "ADJ") and phrase.root.lower_.endswith("ly"):
        return True
    if words[0].tag_ == "VBN" and it.all(["not host_modal", "not modal"]):
        return False  # "Built in 1931," only describes the subject
    is_time = kinds.is_date(words[-1], it.words) and not grammar.verbs_in(phrase)
    return not (is_story or is_time)


@condition
def under_reason(it: Facts) -> object:
    """The host ends in a reason, a condition or a purpose, and the clause may be a second one."""
    join = it.join
    if join.construction == "subordinate":  # "..., and" would stay with the host
        is_reason = join.marker.text in it.words.words("reason_words")
        return is_reason and it.doc[join.end : join.end + 2].text.startswith((", and", "and"))
    if join.construction not in PARALLEL or join.marker[:1].text not in ("and", ""):
        return False
    if join.marker:
        is_listed = it.before[-1].text == ";"
    else:
        is_listed = any(token.pos_ == "CCONJ" and _follows_mark(token) for token in join.clause)
    if it.before[-1].text == ";" and not is_listed:
        return False
    is_rule = is_listed or verbs.tense_of(grammar.root_of(it.doc)) != "past"
    return any(
        token.lower_ in it.words.words("reason_words")
        or (is_rule and token.lower_ in it.words.words("condition_words"))
        for token in scope.last_subordinators(it.before)
    )


def _follows_mark(token: "Token") -> bool:
    return token.nbor(-1).text in (",", ";")


@condition
def purpose(it: Facts) -> object:
    """A "so" may give the aim of the host, and not its result: "Show it so they know"."""
    if it.join.marker[:1].text != "so":
        return False
    is_possible = it.any(["ability", "negated"]) or grammar.verb_group(it.join.verb)[0].tag_ == "MD"
    if "comma" not in it:
        return is_possible or "past" not in it
    is_advice = "host_modal" in it or it.join.host_subject is None
    return it.all(["ability", "not negated"]) or (is_advice and it.all(["present", "not stative"]))


@condition
def intended(it: Facts) -> object:
    """The clause may tell what follows from a plan or a hope in the host, which is no fact yet."""
    between = it.doc[it.join.host.i + 1 : it.join.start]
    heads = (token.head.head for token in between if token.tag_ == "TO")
    has_plan = any(verbs.is_among(head, "planning_verbs", it.words) for head in heads)
    return not it.join.fronted and (has_plan or any(token.tag_ == "MD" for token in between))


@condition
def replaces_host(it: Facts) -> object:
    """A "not X but Y" may mean "instead" as well as "however", and no word says which."""
    if not it.all(["verb_phrases", "contrast", "host_negated", "not negated"]):
        return False
    opening = it.doc[it.join.marker.start : it.join.verb.i + 1]
    return not it.has("contrast_signals", opening)


@condition
def opens_with_if(it: Facts) -> object:
    """An "if" clause opens the sentence, and no other condition follows it."""
    opening = scope.opening_of(it.join)
    is_if = opening is not None and opening[0].lower_ == "if" and opening.root.dep_ == "advcl"
    return is_if and opening and not it.has("conditionals", it.doc[opening.end :])


@condition
def short_opening(it: Facts) -> object:
    """A condition or a hedge of up to six words opens the sentence, so it can be said twice."""
    opening = scope.opening_of(it.join)
    if opening is None or len(opening) > _LONGEST_REPEATED_OPENING:
        return False
    return "opens_with_if" in it or it.has("hedging_openings", opening)


@condition
def one_source(it: Facts) -> object:
    """Both statements are what the main verb reports: "Reed said that A and B"."""
    verb = scope.reporter_of(it.join, it.words)
    return verb is not None and not it.has("negations", it.doc[: verb.i + 2])


@condition
def short_tag(it: Facts) -> object:
    """A ", she said" of up to four words ends the sentence, so it can be said twice."""
    tag = scope.final_tag(it.join, it.words)
    return tag is not None and len(tag) <= _LONGEST_REPEATED_TAG


@condition
def shared_ending(it: Facts) -> object:
    """The sentence ends in a remark on both statements: ", which shows that", "respectively"."""
    if it.join.marker.text != "and" or it.join.construction not in PARALLEL:
        return False
    following = (token.nbor() for token in it.join.clause[:-1] if token.text == ",")
    return it.has("joint_endings", it.join.clause) or any(
        word.tag_ == "VBG" and verbs.is_among(word, "impersonal_verbs", it.words)
        for word in following
    )
