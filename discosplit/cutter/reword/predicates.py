"""What a clause with no subject or no tense says, once it has the tense of its host."""

from typing import TYPE_CHECKING, NamedTuple

from discosplit.cutter.parse import grammar, kinds, verbs
from discosplit.cutter.parse.grammar import child, text_of, verb_group
from discosplit.cutter.propose.joins import Join, Unclear
from discosplit.cutter.reference import antecedents
from discosplit.cutter.reword import auxiliaries
from discosplit.text.words import Vocabulary

if TYPE_CHECKING:
    from spacy.tokens import Span, Token


class Predicate(NamedTuple):
    auxiliaries: str
    rest: str


def predicate_of(join: Join, words: Vocabulary, plural: bool | None = None) -> Predicate:
    """`plural` gives the number of a subject other than the join's own."""
    plural = _is_plural(join) if plural is None else plural
    verb, text, tense = join.verb, text_of(join.clause), verbs.tense_of(join.host)
    first = verb_group(verb)[0]
    if join.marker[-1:].text.lower() == "to":
        return Predicate("", text)
    if join.construction == "complements":
        be = " ".join(token.norm_ for token in verb_group(join.host))
        return Predicate(be, "also " * (join.marker.text == "and") + text)
    if join.construction == "apposition":
        be = verbs.be(tense_of_description(join, words), plural, join.about)
        return Predicate(be, _article(join) + text)
    if join.construction == "relative":
        if join.marker.root.dep_ not in grammar.SUBJECTS:
            raise Unclear("antecedent_unclear")
        return Predicate("", text)
    if _goes_on_with_description(join, words):
        return _made_finite(join, words, plural)
    if join.construction == "verb_phrases" and not _goes_on_with_participle(join):
        rest = join.doc[lead_of(join).end : join.end]
        shared = auxiliaries.shared(join, words)
        if rest[0].lower_ == "not" and not shared:
            raise Unclear("tense_unclear")
        return Predicate(shared, text_of(rest))
    if join.construction == "subordinate" and first.tag_ in ("VBD", "VBZ"):
        return Predicate("", text)  # "though later recalled him"
    is_ongoing = join.marker.text.lower() in ("while", "when", "whilst") and first.tag_ == "VBG"
    if is_ongoing and tense == "modal" and first.lower_ != "being":
        modal = auxiliaries.written(verbs.group_of(join.host)[:1])
        return Predicate(f"{modal} be", text)
    if (
        is_ongoing
        or verb.lower_ in words.words("postposed_adjectives")
        or verb.pos_ in ("ADP", "ADV", "DET")
        or (join.construction in ("participle", "subordinate") and verb.pos_ == "ADJ")
    ):
        return Predicate(verbs.be(tense, plural, join.about), text)
    return _made_finite(join, words, plural)


def in_past_perfect(join: Join) -> str:
    """A clause with a subject, as it reads after "Before that". One of several verbs stays."""
    verb, first = join.verb, verb_group(join.verb)[0]
    is_simple = first.tag_ == "VBD" and (first == verb or first.dep_ == "auxpass")
    if not is_simple or verb.conjuncts or first.nbor(-1).pos_ == "ADV":
        return text_of(join.clause)
    before, after = join.doc[join.clause.start : first.i], join.doc[first.i + 1 : join.end]
    perfect = f"had {verbs.inflected(first, 'VBN')}{first.whitespace_}"
    return f"{text_of(before)} {perfect}{text_of(after)}"


def lead_of(join: Join) -> "Span":
    """The "in 1968" of "and in 1968 formed a band", which goes before the subject."""
    doc, clause = join.doc, join.clause
    if join.construction != "verb_phrases" or clause[0].pos_ != "ADP":
        return doc[clause.start : clause.start]
    end = verb_group(join.verb)[0].i
    while doc[end - 1].pos_ == "ADV" and doc[end - 1].lower_ not in ("later", "earlier"):
        if end == clause.start + 2:  # "at first", "by then"
            break
        end -= 1
    return doc[clause.start : end]


def _goes_on_with_participle(join: Join) -> bool:
    shares_auxiliary = join.verb.dep_ == "conj" and grammar.is_finite(
        grammar.first_conjunct(join.host)
    )
    return join.verb.tag_ == "VBG" and not shares_auxiliary


def _goes_on_with_description(join: Join, words: Vocabulary) -> bool:
    """As in "Tide is a song written by Reed and recorded by Lee"."""
    verb, first = join.verb, join.verb.head
    is_twin = verb.dep_ == "conj" and first.dep_ == "acl" and verb.tag_ == first.tag_ == "VBN"
    is_made = verbs.is_among(verb, "making_verbs", words) and child(verb, "dobj", "auxpass") is None
    return is_twin and is_made and antecedents.classifies(first.head, join.host)


def _is_plural(join: Join) -> bool:
    noun = join.own_subject if join.about is None else join.about
    if noun is None or noun.lower_ in ("he", "she", "it"):
        return False
    shown = kinds.number_shown_by(join.host) if noun == join.host_subject else ""
    return shown == "plural" if shown and noun.lower_ not in ("i", "you") else kinds.is_plural(noun)


def tense_of_description(join: Join, words: Vocabulary) -> str:
    """What describes a speaker still holds, unless the sentence dates it."""
    if verbs.base_of(join.host) == "die" and join.about == join.host_subject:
        return "past"
    if verbs.tense_of(join.host) != "past":
        return "present"
    if any(token.tag_ in ("VBZ", "VBP") or token.lower_ == "current" for token in join.clause):
        return "present"
    is_former = any(token.lower_ == "former" for token in join.verb.lefts)
    nouns = filter(None, (join.verb, join.about))
    is_institution = any(noun.lower_ in words.words("lasting_bodies") for noun in nouns)
    still_holds = is_former or is_institution or verbs.is_among(join.host, "attitude_verbs", words)
    is_recent = words.words("recent_times").occur_in(" ".join(token.lower_ for token in join.doc))
    is_of_thing = join.about is not None and kinds.is_impersonal_name(join.about, words)
    still_holds = still_holds or is_recent or is_of_thing
    is_dated = any(map(grammar.names_a_year, (join.doc[: join.start], join.doc[join.end :])))
    return "present" if still_holds and not is_dated else "past"


def _article(join: Join) -> str:
    """For a bare role: "the director of the port", but "a reporter at the Post"."""
    noun, opener = join.verb, join.clause[0]
    if opener.pos_ == "ADV":
        raise Unclear("tense_unclear")
    if opener.pos_ == "DET" or noun.pos_ == "PROPN" or child(noun, "poss") is not None:
        return ""
    preposition = child(noun, "prep")
    if preposition is not None and preposition.lower_ == "of" and opener.lower_ != "former":
        return "the "
    has_vowel = opener.lower_[0] in "aeio" and not opener.lower_.startswith(("one", "eu"))
    return "an " if has_vowel else "a "


def _made_finite(join: Join, words: Vocabulary, plural: bool) -> Predicate:
    doc, verb, tense = join.doc, join.verb, verbs.tense_of(join.host)
    group = verb_group(verb)
    start = join.clause.start if join.own_subject is None else group[0].i
    adverbs = "".join(f"{t.lower_} " for t in doc[start : verb.i] if t not in group)
    rest = text_of(doc[verb.i : join.end])[len(verb) :]
    is_earlier = join.marker.text == "after" and not join.fronted
    have = "had" if tense == "past" else "have" if plural else "has"
    if group[0].lower_ == "having" and len(group) > 1:
        return Predicate(have + " been" * (len(group) > 2), adverbs + verb.lower_ + rest)
    if verb.lower_ == "born" and verb.nbor().pos_ != "ADP" and doc[join.start - 1].text == "(":
        names_day = any(token.is_digit and len(token) <= 2 for token in join.clause[:3])
        return Predicate("was", f"born {'on' if names_day else 'in'}{rest}")
    if verb.tag_ == "VBN" and (len(group) == 1 or group[0].lower_ in ("being", "getting")):
        if _has_stray_twin(join, []):
            raise Unclear("tense_unclear")
        be = verbs.be(_tense_of_passive(join, words), plural, join.about)
        return Predicate(f"{have} been" if is_earlier else be, adverbs + verb.lower_ + rest)
    # "Taking the ball and running" has a second verb to change.
    changed = [verb, *(one for one in verb.conjuncts if verb.i < one.i < join.end)]
    if len(group) > 1 or not _can_change(join, changed, words):
        raise Unclear("tense_unclear")
    auxiliary, tag = "", "VBD"
    if verb.lower_ == "including" and tense == "perfect":
        tense = "present"
    if tense == "modal":
        auxiliary, tag = auxiliaries.written(verbs.group_of(join.host)[:1]), "VB"
    elif tense == "perfect" or is_earlier:
        auxiliary, tag = have, "VBN"
    elif verb.lower_ == "being":
        return Predicate(verbs.be(tense, plural, join.about), adverbs + rest.lstrip())
    elif tense == "present":
        is_first_person = join.about is not None and join.about.lower_ == "i"
        tag = "VBP" if plural or is_first_person else "VBZ"
    inflected = (
        verbs.inflected(token, tag) + token.whitespace_ if token in changed else token.text_with_ws
        for token in doc[verb.i : join.end]
    )
    return Predicate(auxiliary, adverbs + "".join(inflected).strip())


def _tense_of_passive(join: Join, words: Vocabulary) -> str:
    """A lasting state has the host's tense, and an event is past."""
    verb, tense = join.verb, verbs.tense_of(join.host)
    is_dated = grammar.names_a_year(join.clause)
    if tense == "past":
        return tense
    if tense == "modal" and not is_dated and not join.fronted:
        raise Unclear("tense_unclear")
    if verbs.is_among(verb, "state_verbs", words) and (not is_dated or verb.lower_ == "known"):
        return "present"
    if (
        is_dated
        or join.fronted
        or verb.lower_ == "born"
        or verbs.is_among(verb, "making_verbs", words)
    ):
        return "past"
    return "present"


def _can_change(join: Join, changed: list["Token"], words: Vocabulary) -> bool:
    verb, tense = join.verb, verbs.tense_of(join.host)
    if tense != "present" and join.clause[0].lower_ == "now":
        return False
    is_open_list = len(changed) > 1 and not any(
        t.pos_ == "CCONJ" for t in join.doc[verb.i : changed[-1].i]
    )
    if is_open_list or any(one.tag_ != "VBG" for one in changed):
        return False
    if tense in ("present", "perfect") and grammar.names_a_year(join.clause):
        return False
    modal = verbs.group_of(join.host)[0].lower_
    is_bound = modal in ("must", "should") or (modal == "can" and join.own_subject is not None)
    if join.construction == "participle" and (is_bound or join.host.tag_ == "VBG"):
        return False
    is_known = any(verbs.is_among(verb, n, words) for n in ("describing_verbs", "active_verbs"))
    is_set_off = join.doc[join.start - 1].text == "," and join.about == join.host_subject
    is_known = is_known or (is_set_off and child(verb, "dobj") is not None)
    if join.own_subject is not None and any(_opens_absolute(t, verb) for t in join.clause):
        return False
    return (verb.dep_ != "acl" or is_known) and not _has_stray_twin(join, changed)


def _opens_absolute(token: "Token", verb: "Token") -> bool:
    """As the second "saying" does in "with some saying yes and others saying no"."""
    has_own_noun = token.tag_ == "VBG" and token.i > verb.i and grammar.is_noun(token.nbor(-1))
    follows_and = any(t.pos_ == "CCONJ" for t in token.doc[max(verb.i, token.i - 4) : token.i])
    return has_own_noun and follows_and


def _has_stray_twin(join: Join, changed: list["Token"]) -> bool:
    """A participle after "and" that would keep its form."""
    return any(
        token.tag_ == "VBG"
        and token not in changed
        and token.nbor(-2 if token.nbor(-1).pos_ == "ADV" else -1).pos_ == "CCONJ"
        for token in join.doc[join.verb.i + 1 : join.end]
    )
