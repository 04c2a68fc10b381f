"""The auxiliaries that a second verb phrase shares with the first."""

from typing import TYPE_CHECKING

from discosplit.cutter.parse import grammar, kinds, verbs
from discosplit.cutter.parse.grammar import child, verb_group
from discosplit.cutter.parse.verbs import base_of, can_be
from discosplit.cutter.propose.joins import Join, Unclear
from discosplit.text.words import Vocabulary

if TYPE_CHECKING:
    from spacy.tokens import Token

_AMBIGUOUS = {"'s", "’s", "'d", "’d"}
_IN_FULL = {"ca": "can", "wo": "will", "'ll": "will", "'ve": "have", "'re": "are", "'m": "am"}


def written(tokens: list["Token"]) -> str:
    if any(token.lower_ in _AMBIGUOUS for token in tokens):
        raise Unclear("tense_unclear")
    return " ".join(_IN_FULL.get(token.lower_.replace("’", "'"), token.norm_) for token in tokens)


def shared(join: Join, words: Vocabulary) -> str:
    """Unclear where the words can be read with them and without."""
    found = _shared(join, words)
    if found is None:
        raise Unclear("tense_unclear")
    return written(found)


def _shared(join: Join, words: Vocabulary) -> "list[Token] | None":
    verb, hosts = join.verb, verbs.group_of(join.host)
    first, auxiliaries = verb_group(verb)[0], hosts[:-1]
    has_modal = hosts[0].tag_ == "MD" and bool(auxiliaries)
    if has_modal and _may_stand_without_modal(join, hosts[0], words):
        return None
    if first.lower_ in ("be", "been", "being") or first.tag_ == "VB":
        wanted = {"been": "have", "being": "be"}.get(first.lower_)
        if first.lower_.endswith("ed") and not can_be(first, "VB"):
            return None
        if has_modal or (auxiliaries and base_of(hosts[0]) == wanted):
            return hosts[:1]
        is_past = hosts[0].tag_ == "VBD" and not auxiliaries and can_be(first, "VBD")  # "let"
        is_present = hosts[0].tag_ in ("VBP", "VB") and first.tag_ == "VB" and not auxiliaries
        return [] if is_past or is_present else None
    if first.tag_ in ("VBP", "VBD", "VBN") and has_modal and first.lower_ == base_of(first):
        return hosts[:1] if first == verb and can_be(first, "VB") else None
    if (
        first == verb
        and first.tag_ == "VBP"
        and grammar.child(join.host, "xcomp")
        and verb.pos_ == "VERB"
        and not (join.marker.text == "but" and verb.head == join.host)
    ):
        return None  # it may go on with the infinitive
    if first.tag_ in ("VBZ", "VBP", "MD") or (first != verb and first.tag_ == "VBD"):
        return []
    if verb.tag_ == "VBG":
        return auxiliaries if join.host.tag_ == "VBG" and auxiliaries else None
    if first != verb or verb.tag_ not in ("VBD", "VBN"):
        return None
    return _before_past_form(join, auxiliaries, words) if can_be(verb, "VBN") else []


def _may_stand_without_modal(join: Join, modal: "Token", words: Vocabulary) -> bool:
    """In "Surveys can help but suffer from bias", the suffering is no mere possibility."""
    verb, subject = join.verb, join.host_subject
    is_plural = subject is not None and (kinds.is_plural(subject) or subject.lower_ == "i")
    is_bare = verb_group(verb) == [verb] and verb.lower_ == base_of(verb) != "be"
    is_apart = join.marker[:1].text in ("but", "yet") or verbs.is_among(
        verb, "lasting_verbs", words
    )
    return is_plural and is_bare and is_apart and modal.norm_ not in ("will", "shall", "would")


def _before_past_form(
    join: Join, auxiliaries: list["Token"], words: Vocabulary
) -> "list[Token] | None":
    """It may be a past tense, a passive or a perfect, and the tagger cannot tell which."""
    verb, host, voice = join.verb, join.host, _voice(join.verb, words)
    tense, is_dated = verbs.tense_of(host), grammar.names_a_year(join.clause)
    bases = [base_of(auxiliary) for auxiliary in auxiliaries]
    is_passive = host.tag_ == "VBN" and bases[-1:] == ["be"]
    leader = verb_group(grammar.first_conjunct(host))[0]
    if not auxiliaries and leader.dep_ == "auxpass" and leader.tag_ != "VBD" and voice != "active":
        return None  # in "are shaped and then passed ... and grilled", "passed" is no past tense
    if is_passive and not voice and verb.tag_ == "VBN" and verb.head == host:
        voice = "passive"  # no list has the verb, so the tagger decides
    if is_passive or host.pos_ == "AUX":
        if voice == "passive" and (tense == "past" or not is_dated):
            return auxiliaries if is_passive else [*auxiliaries, host]
        is_timeless = is_passive and tense == "present" and not is_dated  # "is smoked and served"
        if voice != "active" or is_timeless or (is_passive and _may_be_moved(join, words)):
            return None
    elif child(verb, "agent") is not None or (voice != "active" and _follows_participle(join)):
        return None
    if tense == "modal" and "have" in bases and join.marker.text == "but":
        # In "would have won but fell", the fall is real.
        return [] if voice == "active" and can_be(verb, "VBD") else None
    is_later = is_dated or join.marker[-1:].text in ("later", "then")
    is_over = is_later or join.clause[:2].text == "at first"
    if "have" in bases and not (is_over and can_be(verb, "VBD")):
        lacks_be = voice == "passive" and not is_passive
        return None if lacks_be else auxiliaries[: bases.index("have") + 1]
    is_unsure = (tense == "modal" and voice != "active") or (tense, voice) == ("present", "passive")
    return [] if can_be(verb, "VBD") and not is_unsure else None


def _may_be_moved(join: Join, words: Vocabulary) -> bool:
    """In "The cells were washed and transferred to a dish", they did not transfer themselves."""
    subject = join.host_subject
    is_animate = subject is not None and (
        subject.pos_ == "PROPN" or kinds.is_animate(subject, words)
    )
    is_either = verbs.is_among(join.verb, "moving_verbs", words) and not child(join.verb, "dobj")
    return is_either and not is_animate


def _follows_participle(join: Join) -> bool:
    """As in "joined a scheme run by the town and aimed at pupils"."""
    last = grammar.word_before(join.doc, join.start)
    above = (token for token in last.ancestors if token.i > join.host.i)
    is_set_off = join.doc[join.start - 1].text == ","
    return not is_set_off and any(t.dep_ == "acl" and t.tag_ == "VBN" for t in above)


def _voice(verb: "Token", words: Vocabulary) -> str:
    following = verb.doc[verb.i + 1 : verb.i + 2].text
    if following == "by" or child(verb, "agent") is not None:
        return "passive"
    if following in ("in", "to", "at", "as") and not verbs.is_among(verb, "active_verbs", words):
        return "passive" if verbs.is_among(verb, "passive_verbs", words) else ""
    if verbs.is_among(verb, "naming_verbs", words):
        return "passive" if child(verb, "dobj") is None else ""
    goes_on = following.endswith("ing")  # "kept working"
    objects = (one for one in verb.rights if one.right_edge.lower_ != "times")
    if goes_on or any(one.dep_ in ("dobj", "ccomp", "attr", "dative") for one in objects):
        return "active" if can_be(verb, "VBD") else ""
    if verbs.is_among(verb, "passive_verbs", words):
        return "passive"
    return "active" if verbs.is_among(verb, "active_verbs", words) else ""
