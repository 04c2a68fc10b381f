"""Conditions on the shape of a join."""

from discosplit.cutter import scope
from discosplit.cutter.conditions.facts import Facts, condition
from discosplit.cutter.parse import grammar
from discosplit.text.phrases import tokenised

_CROWDED_TOKENS, _MOST_COMMAS, _FEWEST_WORDS = 50, 3, 8


@condition
def fronted(it: Facts) -> object:
    """The clause stands before the host's verb."""
    return it.join.fronted


@condition
def opening(it: Facts) -> object:
    """The clause opens the sentence, or follows only the subject that it speaks of."""
    follows_subject = "of_subject" in it and it.join.about and it.join.about.left_edge.i == 0
    return it.join.fronted and (it.join.start == 0 or follows_subject)


@condition
def comma(it: Facts) -> object:
    """Punctuation stands before the marker."""
    marks = (it.doc[place - 1] for place in (it.join.start, it.join.marker.start) if place)
    return any(grammar.is_break(mark) or mark.text == "(" for mark in marks)


@condition
def loosely_spliced(it: Facts) -> object:
    """Only a comma or a dash stands between two statements."""
    return "splice" in it and it.before[-1].text not in (";", ":")


@condition
def in_brackets(it: Facts) -> object:
    """The clause opens a pair of brackets."""
    return it.before[-1:].text == "("


@condition
def inside_host(it: Facts) -> object:
    """The host goes on after the clause."""
    return any(not token.is_punct for token in it.doc[it.join.end :])


@condition
def modified(it: Facts) -> object:
    """The marker has a modifier: "partly because"."""
    return it.join.start < it.join.marker.start and it.doc[it.join.start].dep_ != "cc"


@condition
def measured(it: Facts) -> object:
    """A span of time stands before the marker: "two days after"."""
    is_duration = it.before and it.before[-1].head.lower_ == "for"  # "for an hour before"
    return it.has("time_units", it.before[-1:]) and not is_duration


@condition
def contrast(it: Facts) -> object:
    """The marker starts with "but" or "yet"."""
    return it.has("contrasts", it.join.marker[:1])


@condition
def concession(it: Facts) -> object:
    """The marker is "although"."""
    return it.join.marker.text == "although"


@condition
def host_contrast(it: Facts) -> object:
    """The sentence opens with a contrast of its own, as with "But" or "However"."""
    return it.has("opening_contrasts", it.doc[:1])


@condition
def host_linked(it: Facts) -> object:
    """The host's first word ties it to the sentence before, so it cannot come second."""
    return it.words.words("linking_starts").start(tokenised(it.doc[:3].text))


@condition
def long(it: Facts) -> object:
    """The sentence has over 70 tokens, so its parse is unreliable."""
    return len(it.doc) > grammar.LONG_SENTENCE_TOKENS


@condition
def crowded(it: Facts) -> object:
    """The sentence has over 50 tokens or over three commas."""
    return len(it.doc) > _CROWDED_TOKENS or grammar.text_of(it.doc).count(", ") > _MOST_COMMAS


@condition
def short(it: Facts) -> object:
    """Under four words stand before the marker."""
    return not it.join.fronted and sum(token.is_alpha for token in it.before) < 4


@condition
def brief_host(it: Facts) -> object:
    """The host has under eight words, and would say little by itself."""
    return sum(not token.is_punct for token in it.host_words) < _FEWEST_WORDS


@condition
def host_compound(it: Facts) -> object:
    """The host holds two statements, and the clause may belong to only one of them."""
    host = it.join.host
    others = (*host.conjuncts, *filter(grammar.is_beside, host.children))
    return grammar.is_beside(host) or any(one != it.join.verb for one in others)


@condition
def verbless(it: Facts) -> object:
    """The clause is only a phrase: "while at school" or "although a good cook"."""
    return it.join.verb.pos_ in ("ADP", "ADV", "ADJ", "DET") and it.join.own_subject is None


@condition
def complement(it: Facts) -> object:
    """The host is only "it is" or "that was"."""
    host, start = it.join.host, it.join.start
    is_bare = all(t.pos_ in ("ADV", "PART") or t.is_punct for t in it.doc[host.i + 1 : start])
    return (host.pos_ == "AUX" and host.i < start and is_bare) or it.before[-1:].text in (
        "'s",
        "’s",
    )


@condition
def embedded(it: Facts) -> object:
    """The host is a part of a third clause, and the clause is no mere remark on a noun."""
    return not it.all(["remark", "not fronted"]) and scope.is_embedded(it.join.host)


@condition
def remark(it: Facts) -> object:
    """The clause is a relative one or an apposition, which a comma sets off."""
    return it.any(["relative", "apposition"]) and "comma" in it


@condition
def active_participle(it: Facts) -> object:
    """The clause's verb ends in -ing."""
    return grammar.verb_group(it.join.verb)[0].tag_ == "VBG"


@condition
def of_subject(it: Facts) -> object:
    """The clause speaks of the host's subject."""
    return it.join.about is not None and it.join.about == it.join.host_subject


@condition
def unsettled(it: Facts) -> object:
    """More than one noun may be what the clause speaks of."""
    return it.join.about is None and it.join.own_subject is None


@condition
def bare_marker(it: Facts) -> object:
    """The marker is "and" or "as", which marks no one relation."""
    return it.join.marker.text in ("and", "as")


@condition
def clause_linked(it: Facts) -> object:
    """The clause opens with an adverbial of its own, beside which a second one would stand."""
    opening = it.join.clause[:3]
    return it.words.words("clashing_adverbials").start(tokenised(opening.text))


@condition
def host_points_back(it: Facts) -> object:
    """The host's subject is a "this" or the like, which must stay next to the sentence before."""
    subject = it.join.host_subject
    return subject is not None and subject.left_edge.lower_ in it.words.words("pointers")


@condition
def orders(it: Facts) -> object:
    """Both statements are orders, each with an object of its own: "Shut the door and lock it"."""
    return it.join.host.dep_ == "ROOT" and all(
        grammar.is_order(verb) and grammar.child(verb, "dobj") is not None
        for verb in (it.join.host, it.join.verb)
    )
