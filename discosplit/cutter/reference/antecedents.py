"""The noun that a relative clause or an apposition speaks of, if only one can be meant."""

from typing import TYPE_CHECKING

from discosplit.cutter.parse import grammar, kinds
from discosplit.cutter.parse.grammar import child, is_noun
from discosplit.cutter.parse.kinds import is_person, is_plural
from discosplit.cutter.propose.joins import Join
from discosplit.text.words import Vocabulary

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

_INSIDE_PHRASE = {
    *("pobj", "prep", "agent", "appos", "conj", "compound", "nummod", "nmod", "acl", "npadvmod"),
    *("amod", "advmod"),
}
_SINGLING_OUT = {"only", "main", "other", "next", "biggest", "worst"}


def nouns_ending_at(doc: "Doc", end: int) -> list["Token"]:
    """The nouns whose phrases end here, the nearest first."""
    before = grammar.outside_brackets(doc[:end])
    token = next((t for t in reversed(before) if not t.is_punct), None)
    nouns = []
    while token is not None and (not grammar.is_verb(token) or token.dep_ == "acl"):
        is_head = token.dep_ not in ("compound", "nmod") or token.head.i >= end
        if is_head and (is_noun(token) or token.pos_ == "PRON"):
            nouns.append(token)
        in_participle = token.dep_ in ("dobj", "oprd") and token.head.dep_ == "acl"
        token = token.head if token.dep_ in _INSIDE_PHRASE or in_participle else None
    return nouns


def classifies(noun: "Token", host: "Token") -> bool:
    """Whether it is the "a film" of "Tide is a film", so that what holds of it holds of Tide."""
    while noun.dep_ in ("conj", "appos"):
        noun = noun.head
    if noun.dep_ != "attr" or noun.head != host or host.pos_ != "AUX":
        return False
    subject = grammar.subject_of(host)
    if child(host, "neg") is not None:
        return False
    if subject is not None and any(one.lower_ in _SINGLING_OUT for one in subject.lefts):
        return False  # "The only fault was a crack found in May"
    if (
        noun.pos_ == "PROPN"
        and child(noun, "det") is None
        and subject is not None
        and (subject.pos_ == "NOUN" or subject.lower_ == "it")
    ):
        return False  # "The director is Reed" names, and a second mention would take the name
    return subject is not None and subject.lower_ not in ("this", "that", "there")


def _is_indefinite(noun: "Token") -> bool:
    return noun.left_edge.lower_ in ("a", "an")


def _is_definite(noun: "Token") -> bool:
    return not noun.conjuncts and (
        noun.left_edge.lower_ == "the" or child(noun, "poss") is not None
    )


def may_restrict(join: Join) -> bool:
    """For a clause that no comma sets off. A name needs no narrowing down, and nor does a class."""
    nouns, subject = nouns_ending_at(join.doc, join.start), join.host_subject
    if join.marker.text == "when":
        return not join.doc[join.start - 1].like_num
    if join.fronted or not nouns or subject is None:
        return True
    nearest = nouns[0]
    may_be_cleft = subject.lower_ == "it" and nearest.dep_ == "attr"  # "It was Reed who left"
    if may_be_cleft and (subject.i or not _is_indefinite(nearest)):
        return True
    is_name = nearest.tag_ == "NNP" and all(noun.pos_ == "PROPN" for noun in nouns)
    if join.marker.text == "who" and child(nearest, "det", "nummod") is not None:
        is_name = False  # "the one Democrat who"
    if is_name and not _is_indefinite(nearest) and join.marker.text in ("who", "which", "where"):
        return False
    # "Tide is a 1990 film that won two prizes" only says two things of Tide.
    is_known = subject.pos_ in ("PROPN", "PRON") or subject.left_edge.lower_ == "the"
    is_known = is_known or (subject.i == 0 and kinds.number_shown_by(join.host) == "singular")
    classes = [noun for noun in nouns if noun.dep_ == "attr" and classifies(noun, join.host)]
    is_classed = any(_is_indefinite(n) and (n.n_lefts > 1 or n != nearest) for n in classes)
    return not (is_known and is_classed and join.about == subject)


def of_relative(join: Join, words: Vocabulary) -> "Token | None":
    word, nouns = join.marker[-1].lower_, _candidates(join, words)
    if join.own_subject is None and _is_of_subject(join, nouns, words):
        subject, shown = join.host_subject, kinds.number_shown_by(join.verb)
        clashing_tag = {"singular": "NNS", "plural": "NN"}.get(shown)
        return None if subject and subject.tag_ == clashing_tag else subject
    if any(noun.conjuncts for noun in nouns) or (noun := _only(nouns, word, words)) is None:
        return None
    if classifies(noun, join.host):
        subject = join.host_subject
        return subject if subject is not None and is_plural(subject) == is_plural(noun) else None
    if noun.pos_ == "PRON" and word == "which" and noun.lower_ in ("it", "this", "that"):
        return None
    is_remark = word == "which" and not join.fronted and join.own_subject is None
    return None if is_remark and _may_tell_of_all(join, noun, words) else noun


def _candidates(join: Join, words: Vocabulary) -> list["Token"]:
    nouns = [n for n in nouns_ending_at(join.doc, join.start) if not kinds.is_date(n, words)]
    word = join.marker[-1].lower_
    if word in ("who", "whom"):
        nouns = [noun for noun in nouns if kinds.may_be_person(noun, words)]
    elif word != "whose":
        nouns = [noun for noun in nouns if not is_person(noun, words)]
    number = "plural" if len(join.marker) == 3 else kinds.number_shown_by(join.verb)
    if number and join.own_subject is None:
        nouns = [noun for noun in nouns if is_plural(noun) == (number == "plural")]
    return nouns


def _is_of_subject(join: Join, nouns: list["Token"], words: Vocabulary) -> bool:
    """As in "Reed is a painter from Leeds, who ..."."""
    classes = [noun for noun in nouns if classifies(noun, join.host)]
    rivals = [noun for noun in nouns if noun not in classes]
    word, is_parsed_so = join.marker[-1].lower_, join.verb.head in classes
    if word == "which" and any(is_person(one, words) for one in join.host.rights):
        return False
    subject = join.host_subject
    if word == "who" and rivals and subject is not None and subject.lower_ == "it":
        return False
    if not classes or not rivals:
        return bool(classes)
    if word == "who":
        is_bare_name = (
            n.pos_ == "PROPN" and n.head.lower_ == "of" and n.n_lefts < 2 and not child(n, "det")
            for n in rivals
        )
        return not any(is_person(n, words) for n in rivals) and (
            is_parsed_so or not any(is_bare_name)
        )
    if is_parsed_so:
        is_narrowed = rivals[0].i == join.start - 1 and rivals[0].tag_ == "NN"
        return not is_narrowed and not any(map(_is_indefinite, rivals))
    return word == "that" and all(noun.pos_ == "PROPN" for noun in rivals)


def _only(nouns: list["Token"], word: str, words: Vocabulary) -> "Token | None":
    if len(nouns) < 2:
        return nouns[0] if nouns else None
    nearest, is_named = nouns[0], nouns[0].pos_ == "PROPN" and is_person(nouns[0], words)
    if len(nouns) == 2 and nearest.dep_ == "appos" and nearest.head == nouns[1]:
        # A name and its description are one candidate: "her coach, Ana Reed".
        names = [noun for noun in nouns if noun.pos_ == "PROPN"]
        return names[0] if len(names) == 1 or is_named else None
    people = [noun for noun in nouns if is_person(noun, words) or noun.tag_ == "NNS"]
    others = (child(noun, "det") is not None for noun in nouns if noun not in people)
    if word == "who" and len(people) == 1 and all(others):  # "the head of the Audit Office, who"
        return people[0]
    is_alone = not any(is_person(noun, words) for noun in nouns[1:])
    return nearest if word == "who" and is_named and is_alone else None


def _may_tell_of_all(join: Join, noun: "Token", words: Vocabulary) -> bool:
    """Whether "which" may stand for the whole host, as in ", which was odd"."""
    verb = join.verb
    if _has_loose_rival(join, noun, words):
        return True
    if kinds.number_shown_by(verb) == "plural":
        return False
    is_concrete = noun.pos_ == "PROPN" or kinds.is_thing(noun, words) or is_plural(noun)
    is_verdict = verb.pos_ == "AUX" and child(verb, "acomp", "ccomp", "advcl") is not None
    kind = child(verb, "attr") if verb.pos_ == "AUX" else None
    if kind is not None and noun.head.lower_ in ("at", "in", "on") and noun.pos_ == "PROPN":
        is_verdict = is_verdict or kind.lower_ in words.words("verdicts")
    is_verdict = is_verdict or verb.lower_ in ("saw", "sees")  # "which saw him reach the final"
    return not is_concrete or is_verdict or verb.lower_ in words.words("said_of_events")


def _has_loose_rival(join: Join, noun: "Token", words: Vocabulary) -> bool:
    """One that the parse or its being a date has ruled out: "payments to insurers, which"."""
    if join.verb.lower_ in ("begins", "began", "starts", "started", "ends", "ended"):
        return any(kinds.is_date(one, words) for one in nouns_ending_at(join.doc, join.start))
    if noun.dep_ != "pobj" or noun.pos_ != "NOUN" or noun.head.lower_ not in ("to", "for"):
        return False
    before = join.doc[max(noun.head.i - 1, 0)]
    return before.pos_ == "NOUN" and is_plural(before) == is_plural(noun)


def of_apposition(join: Join, words: Vocabulary) -> "Token | None":
    noun, host, nouns = join.verb, join.host, nouns_ending_at(join.doc, join.start)
    is_human = is_person(noun, words) or kinds.is_personal_name(noun.head, words)
    if noun.lower_ in words.words("offspring") and host.lower_ == "born" and not join.fronted:
        return join.host_subject
    is_like_class = classifies(noun.head, host) and is_human == is_person(noun.head, words)
    if is_like_class and noun.head in nouns and not any(one.pos_ == "PROPN" for one in nouns):
        return join.host_subject
    if any(one.dep_ == "appos" for one in nouns):
        return None
    fitting = [
        n for n in nouns if (kinds.may_be_person(n, words) if is_human else not is_person(n, words))
    ]
    rivals = (n.pos_ == "PROPN" or is_person(n, words) or classifies(n, host) for n in fitting[1:])
    if not fitting or (len(fitting) > 1 and (noun.head != fitting[0] or any(rivals))):
        return None
    name = fitting[0]
    if noun.lower_ in ("position", "post", "role", "job", "title"):
        return None  # "sheriff of Kent, a post that he held for years"
    is_name = name.pos_ == "PROPN" and not kinds.is_date(name, words) and not name.conjuncts
    # In "It keeps troops in Korea, a legacy of the war", the place is not what is described.
    is_place = name.dep_ == "pobj" and not kinds.may_be_person(name, words)
    is_name = is_name and (not is_place or kinds.is_thing(noun, words))
    is_known = _is_definite(name) or name.i == 0
    is_name = is_name or (join.fronted and nouns == [join.host_subject] and is_known)
    return name if is_name and is_plural(noun) == is_plural(name) else None


def number_of(join: Join, words: Vocabulary) -> str:
    """That of whichever thing the clause speaks of. Empty if it is in doubt, or may be a person."""
    nouns = [n for n in nouns_ending_at(join.doc, join.start) if not kinds.is_date(n, words)]
    if join.construction == "relative":
        shown = kinds.number_shown_by(join.verb)
        is_all_plural = bool(nouns) and all(map(is_plural, nouns))
        if shown or not any(map(is_plural, nouns[:1])):
            return shown or "singular"
        return "plural" if is_all_plural else ""
    if join.verb.lower_ == "including":
        return "plural"
    if join.construction == "apposition":
        is_new = _is_indefinite(join.verb) and not is_person(join.verb, words)
        # "a loose cannon, a danger to all" only says the same again.
        is_new = is_new and not any(is_person(n, words) or _is_indefinite(n) for n in nouns[:1])
        return "singular" if is_new and not is_plural(join.verb) else ""
    if not nouns or any(is_person(noun, words) or noun.conjuncts for noun in nouns):
        return ""
    numbers = set(map(is_plural, nouns))
    return "" if len(numbers) > 1 else "plural" if numbers.pop() else "singular"
