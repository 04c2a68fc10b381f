"""Conditions that leave in doubt how far one of the two statements reaches."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from discosplit.cutter.conditions.facts import Facts, condition
from discosplit.cutter.parse import grammar, verbs

if TYPE_CHECKING:
    from spacy.tokens import Token

_DISTANT_TOKENS, _FAR_TOKENS = 7, 25


def _dashes(tokens: Iterable["Token"]) -> list["Token"]:
    return [t for t in tokens if t.text in grammar.DASHES and grammar.is_break(t) and _is_dash(t)]


def _is_dash(mark: "Token") -> bool:
    """In tokenised text a hyphen has spaces around it too."""
    is_tokenised = len(mark.doc) > 1 and mark.doc[-2].whitespace_
    return mark.text != "-" or not is_tokenised


@condition
def dashed(it: Facts) -> object:
    """The join lies in an aside that a dash opens, or a dash ends its clause."""
    dashes = _dashes(grammar.outside_brackets(it.doc[:]))
    before = [dash for dash in dashes if dash.i < it.join.start]
    after = dashes[len(before) :]
    if it.join.fronted:
        return len(before) % 2 or any(dash.i < it.join.host.i for dash in after)
    if after and after[0].i == it.join.marker.end:
        return True
    follows_dash = before and before[-1].i == it.join.start - 1
    return (after or not follows_dash) if len(before) % 2 else follows_dash


@condition
def loose_host(it: Facts) -> object:
    """The host would end in a word that leads on, such as "and", "just" or "in part"."""
    last = grammar.word_before(it.doc, it.join.start).i
    endings = (it.doc[max(last - size, 0) : last + 1].text.lower() for size in range(3))
    return it.join.start and any(
        text in it.words.words("loose_endings").phrases for text in endings
    )


@condition
def distant(it: Facts) -> object:
    """No comma sets the clause off and the host's verb is far away, so it may date a noun."""
    return "comma" not in it and it.join.start - it.join.host.i > _DISTANT_TOKENS


@condition
def far(it: Facts) -> object:
    """Over 25 tokens lie between the host's verb and the join, and may hide a nearer host."""
    return it.join.start - it.join.host.i > _FAR_TOKENS


@condition
def deep(it: Facts) -> object:
    """The host is a relative clause or a noun's complement, or lies inside one."""
    above = (it.join.host, *it.join.host.ancestors)
    return any(token.dep_ in ("relcl", "acl") for token in above)


@condition
def goes_on(it: Facts) -> object:
    """A colon or a semicolon follows the marker."""
    following = grammar.outside_brackets(it.doc[it.join.marker.end : -1])
    return any(token.text in (":", ";") for token in following)


@condition
def repeated_marker(it: Facts) -> object:
    """The marker comes twice, so the clause may be one of a list."""
    marker = it.join.marker
    return marker and sum(token.lower_ == marker[0].lower_ for token in it.doc) > 1


@condition
def turns_again(it: Facts) -> object:
    """A "while" or an "although" follows in the clause, and may answer the host."""
    return it.has("turning_subordinators", it.join.clause)


@condition
def ends_in_infinitive(it: Facts) -> object:
    """The clause's verb is a base form, and may go on from an infinitive in the host."""
    join = it.join
    is_base = grammar.verb_group(join.verb) == [join.verb] and verbs.can_be(join.verb, "VB")
    between = it.doc[join.host.i : join.start]
    return is_base and join.own_subject is None and any(t.tag_ == "TO" for t in between)


@condition
def host_is_dummy(it: Facts) -> object:
    """The host's subject is a "there" or a "this", which no second verb phrase shares."""
    subject = it.join.host_subject
    is_pointer = subject is not None and subject.lower_ in ("this", "that")
    return subject is not None and (subject.dep_ == "expl" or (is_pointer and "host_stative" in it))


@condition
def unclosed(it: Facts) -> object:
    """The clause comes first, and no punctuation shows where it ends."""
    around = it.doc[it.join.end - 1 : it.join.end + 1]
    return it.join.fronted and not any(token.is_punct for token in around)


@condition
def after_statement(it: Facts) -> object:
    """The clause is parsed as fronted, yet follows a statement with no word to open a new one."""
    last = grammar.word_before(it.doc, it.join.start)
    is_opened = last.pos_ in ("CCONJ", "SCONJ") or grammar.is_verb(last)
    has_mark = any(token.text in (";", ":", *grammar.DASHES) for token in it.before[-2:])
    return it.join.host_start and not (is_opened or has_mark or last.pos_ == "ADV")


@condition
def parenthetical(it: Facts) -> object:
    """Commas stand on both sides of the marker, which may then point to the sentence before."""
    marker = it.join.marker
    if not marker or not marker.start or marker[0].pos_ == "CCONJ":
        return False
    return it.doc[marker.start - 1].text == "," == it.doc[marker.end].text
