"""Giving a clause the auxiliaries and tense that it had from its host."""

from functools import cache, lru_cache
from types import ModuleType
from typing import TYPE_CHECKING, NamedTuple

from discosplit.syntax import grammar, mentions
from discosplit.syntax.grammar import child, verb_group
from discosplit.syntax.joins import Join
from discosplit.text.words import Vocabulary

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

_IN_FULL = {"'s": "", "’s": "", "'d": "", "’d": "", "ca": "can", "wo": "will"}


class Predicate(NamedTuple):
    auxiliaries: str
    rest: str


@cache
def _lemminflect() -> ModuleType:
    import lemminflect

    return lemminflect


@lru_cache(20_000)
def _base(word: str) -> str:
    return next(iter(_lemminflect().getLemma(word, "VERB")), word)


@lru_cache(20_000)
def _forms(base: str, tag: str) -> tuple[str, ...]:
    """None for a word that the dictionary lacks."""
    return tuple(_lemminflect().getInflection(base, tag, inflect_oov=False))


def base_of(verb: "Token") -> str:
    return _base(verb.lower_)


def is_among(verb: "Token", name: str, words: Vocabulary) -> bool:
    return base_of(verb) in words.words(name)


def can_be(verb: "Token", tag: str) -> bool:
    word = verb.lower_
    return word in _forms(base_of(verb), tag) or (tag in ("VBD", "VBN") and word.endswith("ed"))


def _group_of(host: "Token") -> list["Token"]:
    """With the auxiliaries that the host itself shares with an earlier verb."""
    own = verb_group(host)
    shares = len(own) == 1 and host.tag_ in ("VB", "VBG", "VBN")
    return [*verb_group(grammar.first_conjunct(host))[:-1], host] if shares else own


def tense_of(host: "Token") -> str:
    is_tensed = grammar.subject_of(grammar.first_conjunct(host)) is not None
    first = _group_of(host if is_tensed else grammar.tensed_verb_over(host))[0]
    if first.tag_ == "MD":
        return "modal"
    if first.tag_ in ("VBZ", "VBP") and base_of(first) == "have" and first != host:
        return "perfect"
    return "past" if first.tag_ in ("VBD", "VBN") else "present"


def _written(tokens: list["Token"]) -> str | None:
    """None for a contraction that can be read in two ways."""
    spelled = [_IN_FULL.get(token.lower_, token.norm_) for token in tokens]
    return " ".join(spelled) if all(spelled) else None


def _has_object(verb: "Token") -> bool:
    return any(one.dep_ in ("dobj", "ccomp", "attr", "dative") for one in verb.rights)


def _names_a_year(span: "Span") -> bool:
    return any(len(token) == 4 and token.is_digit and token.text[0] in "12" for token in span)


def shared_auxiliaries(join: Join, words: Vocabulary) -> str | None:
    """For a second verb phrase. None where the words can be read with them and without."""
    verb, (*auxiliaries, host) = join.verb, _group_of(join.host)
    first = verb_group(verb)[0]
    if first.lower_ in ("be", "been", "being") or first.tag_ == "VB":
        wanted = {"been": "have", "being": "be"}.get(first.lower_)
        if auxiliaries and (base_of(auxiliaries[0]) == wanted or auxiliaries[0].tag_ == "MD"):
            return _written(auxiliaries[:1])
        is_past = _group_of(host)[0].tag_ == "VBD" and not auxiliaries and can_be(first, "VBD")
        return "" if is_past or (_group_of(host)[0].tag_ == "VBP" and first.tag_ == "VB") else None
    if first.tag_ == "VBP" and auxiliaries and auxiliaries[0].tag_ == "MD":
        is_base = first.lower_ == base_of(first)
        return _written(auxiliaries[:1]) if is_base and first == verb else None if is_base else ""
    if first.tag_ in ("VBZ", "VBP", "MD") or (first != verb and first.tag_ == "VBD"):
        return ""
    if verb.tag_ == "VBG":
        return _written(auxiliaries) if host.tag_ == "VBG" and auxiliaries else None
    if first != verb or verb.tag_ not in ("VBD", "VBN"):
        return None
    return _before_past_form(join, auxiliaries, words) if can_be(verb, "VBN") else ""


def _before_past_form(join: Join, auxiliaries: list["Token"], words: Vocabulary) -> str | None:
    verb, host = join.verb, join.host
    is_passive = host.tag_ == "VBN" and bool(auxiliaries) and base_of(auxiliaries[-1]) == "be"
    perfect = auxiliaries[
        : max((n + 1 for n, a in enumerate(auxiliaries) if base_of(a) == "have"), default=0)
    ]
    voice = _voice(verb, words)
    if is_passive or host.pos_ == "AUX":
        be = auxiliaries if is_passive else [*auxiliaries, host]
        if voice == "passive":
            is_dated = tense_of(host) != "past" and _names_a_year(join.clause)
            return None if is_dated else _written(be)
        if voice != "active":
            return None
    elif child(verb, "agent") is not None or (
        voice == "passive" and not perfect and not can_be(verb, "VBD")
    ):
        return None
    is_later = _names_a_year(join.clause) or join.marker[-1:].text in ("later", "then")
    if perfect and not (is_later and can_be(verb, "VBD")):
        return _written(perfect)
    is_unsure = (tense_of(host) == "modal" and voice != "active") or (
        tense_of(host) == "present" and voice == "passive"
    )
    return "" if can_be(verb, "VBD") and not is_unsure else None


def _voice(verb: "Token", words: Vocabulary) -> str:
    following = verb.doc[verb.i + 1 : verb.i + 2].text
    if following == "by" or child(verb, "agent") is not None:
        return "passive"
    if is_among(verb, "naming_verbs", words):
        return "passive" if child(verb, "dobj") is None else ""
    if _has_object(verb):
        return "active" if can_be(verb, "VBD") else ""
    if is_among(verb, "passive_verbs", words):
        return "passive"
    return "active" if is_among(verb, "active_verbs", words) else ""


def _be(tense: str, plural: bool, subject: "Token | None") -> str:
    if tense == "past":
        return "were" if plural else "was"
    return "are" if plural else "am" if subject is not None and subject.lower_ == "i" else "is"


def _is_plural(join: Join) -> bool:
    if join.about is None:
        return join.own_subject is not None and mentions.is_plural(join.own_subject)
    shown = mentions.number_shown_by(join.host) if join.about == join.host_subject else ""
    if shown and join.about.lower_ not in ("i", "you"):
        return shown == "plural"
    return mentions.is_plural(join.about)


def be_like_host(join: Join) -> str:
    return _be("past" if tense_of(join.host) == "past" else "present", _is_plural(join), join.about)


def copula(join: Join, words: Vocabulary) -> str:
    """For an apposition. What describes a speaker still holds, unless the sentence dates it."""
    is_news = is_among(join.host, "attitude_verbs", words) or join.host.lower_ == "said"
    is_former = any(token.lower_ == "former" for token in join.verb.lefts)
    still_holds = tense_of(join.host) != "past" or is_former or is_news
    is_dated = _names_a_year(join.doc[:]) and tense_of(join.host) == "past"
    return _be("present" if still_holds and not is_dated else "past", _is_plural(join), join.about)


def made_finite(
    join: Join, words: Vocabulary, earlier: bool = False, singular: bool = False
) -> Predicate | None:
    """A participle in its host's tense. `earlier`: it happened before the host did."""
    doc, verb, tense = join.doc, join.verb, tense_of(join.host)
    group, plural = verb_group(verb), _is_plural(join) and not singular
    start = join.clause.start if join.own_subject is None else group[0].i
    lead = " ".join(t.lower_ for t in doc[start : verb.i] if t not in group)
    rest = doc[verb.i : join.end].text[len(verb) :]
    have = "had" if tense == "past" else "have" if plural else "has"
    if group[0].lower_ == "having":
        been = " been" * (len(group) > 2)
        return Predicate(have + been, f"{lead} {verb.lower_}{rest}".lstrip())
    if verb.tag_ == "VBN" and (len(group) == 1 or group[0].lower_ == "being"):
        is_state = is_among(verb, "state_verbs", words) and not _names_a_year(join.clause)
        is_event = verb.lower_ == "born" or _names_a_year(join.clause) or join.fronted
        is_past = tense == "past" or (not is_state and (is_event or _is_creation(verb, words)))
        if tense == "modal" and not (is_state or is_past):
            return None
        be = _be("past" if is_past else "present", plural, join.about)
        be = "had been" if earlier and tense == "past" else be
        return Predicate(be, f"{lead} {verb.lower_}{rest}".lstrip())
    if verb.tag_ != "VBG" or len(group) > 1:
        return None
    if (tense != "past" and _names_a_year(join.clause) and tense != "modal") or (
        join.host.tag_ == "VBG" and join.construction == "participle"
    ):
        return None
    auxiliary, tag = "", "VBD"
    if tense == "modal":
        auxiliary, tag = _written(_group_of(join.host)[:1]) or "", "VB"
    elif tense == "perfect" or earlier:
        auxiliary, tag = have, "VBN"
    elif tense == "present":
        tag = "VBP" if plural or (join.about and join.about.lower_ == "i") else "VBZ"
    # "Taking the ball and running" has a second verb to change.
    changed = [verb, *(one for one in verb.conjuncts if verb.i < one.i < join.end)]
    if (
        verb.dep_ == "acl"
        and not is_among(verb, "describing_verbs", words)
        and not is_among(verb, "active_verbs", words)
    ):
        return None
    if any(one.tag_ != "VBG" or not _forms(base_of(one), tag) for one in changed):
        return None
    if _has_stray_participle(join, changed):
        return None
    if base_of(verb) == "be":
        is_simple = len(changed) == 1 and not auxiliary
        return (
            Predicate(_be(tense, plural, join.about), lead + rest if lead else rest.lstrip())
            if is_simple
            else None
        )
    rest = "".join(
        _forms(base_of(t), tag)[0] + t.whitespace_ if t in changed else t.text_with_ws
        for t in doc[verb.i : join.end]
    )
    return Predicate(auxiliary, f"{lead} {rest}".strip())


def _is_creation(verb: "Token", words: Vocabulary) -> bool:
    return is_among(verb, "making_verbs", words)


def _has_stray_participle(join: Join, changed: list["Token"]) -> bool:
    """One after `and` that the parse does not join to the first."""
    return any(
        token.tag_ == "VBG"
        and token not in changed
        and token.nbor(-1).lower_ in ("and", "but", "or")
        for token in join.doc[join.verb.i + 1 : join.end]
    )
