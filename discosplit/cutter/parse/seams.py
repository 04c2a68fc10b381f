"""A second parse of a sentence, in two halves, since a long sentence is misparsed most.

Where each half is a sentence by itself, their parses are sewn into one, and the rules judge that.
"""

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from discosplit.cutter.parse import grammar, model
from discosplit.text.sentences import is_open

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span

_CONJUNCTIONS = ("and", "but", "yet")
_FEWEST_TOKENS = 3
_ALSO_SUBORDINATORS = ("after", "before", "since", "until", "as")
_TWO_SENTENCES = re.compile(r"[a-z]{2}\.[A-Za-z]{2}")
# After a bare comma, other subjects are mostly appositions or members of a list.
_POINTERS = {"he", "she", "it", "they", "this", "these", "there", "his", "her", "its", "their"}


class Seam(NamedTuple):
    """What joins the halves lies between them."""

    first: "Span"
    second: "Span"

    @property
    def link(self) -> "Span":
        return self.first.doc[self.first.end : self.second.start]


def seams_in(doc: "Doc") -> Iterator[Seam]:
    if len(doc) > grammar.LONG_SENTENCE_TOKENS:  # each seam costs a parse of the whole
        return
    verbs = [token.i for token in doc if grammar.is_tensed(token) or token.tag_ == "VBN"]
    if len(verbs) < 2 or _TWO_SENTENCES.search(grammar.text_of(doc)):
        return
    for token in doc[max(verbs[0] + 1, _FEWEST_TOKENS) : verbs[-1] - 1]:
        if token.nbor(-1).text in (",", ";") or token.text not in (",", ";", *_CONJUNCTIONS):
            continue
        start = token.i + 1 + (token.is_punct and token.nbor().text in _CONJUNCTIONS)
        seam = Seam(doc[: token.i], doc[start:])
        if _may_part(seam) and not is_open(grammar.text_of(seam.first)):
            yield seam


def _may_part(seam: Seam) -> bool:
    """Going by the words beside it, which spares most parses."""
    last, opener = seam.first[-1], seam.second[0]
    if grammar.is_verb(opener) or opener.tag_[0] == "W" or _waits_for_verb(seam.first):
        return False
    if seam.link.text == ";":
        return True
    if seam.link.text == ",":
        is_led_in = opener.pos_ == "ADP" or opener.lower_ == "however"
        return (is_led_in or opener.lower_ in _POINTERS) and not _may_lead_in(seam.first)
    if len(seam.link) == 1 and any(t.lower_ in _ALSO_SUBORDINATORS for t in seam.first[-3:]):
        return False  # "after Reed and the mayor left"
    if opener.pos_ in ("PRON", "DET", "ADP", "SCONJ") or "and" not in seam.link.text:
        return True
    is_listed = "," in seam.first[-4:].text or last.pos_ == opener.pos_ or last.pos_ == "ADJ"
    return len(seam.link) == 2 and not is_listed


def _may_lead_in(first: "Span") -> bool:
    """Its last phrase may open the second half, as in "..., tired of this, he left"."""
    commas = [token for token in first[:-1] if token.text == "," and token.i > first.root.i]
    return bool(commas) and commas[-1].nbor().tag_ in ("VBN", "VBD", "JJ", "IN")


def _waits_for_verb(first: "Span") -> bool:
    """As "He believes that art" does before "and science are one"."""
    for token in reversed(first):
        if grammar.is_tensed(token) or (token.tag_ == "VBN" and token.dep_ != "amod"):
            return False
        if token.tag_[0] == "W" or token.lower_ in ("that", "because") or token.dep_ == "mark":
            return True
    return False


def sewn(seams: Sequence[Seam], name: str) -> list["Doc | None"]:
    """For each, the parse of its sentence, if both halves are sentences."""
    texts = (grammar.text_of(seam.second) for seam in seams)
    seconds = model.parse((text[0].upper() + text[1:] for text in texts), name)
    hopeful = [n for n, second in enumerate(seconds) if _starts_afresh(second, seams[n])]
    firsts = model.parse((f"{grammar.text_of(seams[n].first)}." for n in hopeful), name)
    docs: list[Doc | None] = [None] * len(seams)
    for n, first in zip(hopeful, firsts, strict=True):
        if len(first) == len(seams[n].first) + 1 and grammar.is_full_clause(first):
            docs[n] = _sewn(seams[n], first, seconds[n])
    return docs


def _starts_afresh(second: "Doc", seam: Seam) -> bool:
    """A parser finds a sentence in almost anything, so only the plainest counts."""
    root = grammar.root_of(second)
    subject, verb = grammar.subject_of(root), grammar.verb_group(root)[0]
    if subject is None or len(second) != len(seam.second) or not grammar.is_tensed(verb):
        return False
    if not grammar.is_verb(seam.second[verb.i]) or not verb.is_lower:
        return False
    lead, phrase = second[: subject.left_edge.i], second[subject.left_edge.i : verb.i]
    if subject.i > verb.i or any(t.pos_ == "CCONJ" or t.text in ",;:" for t in phrase):
        return seam.link.text == ";" and subject.i < verb.i
    if any(grammar.is_verb(t) or t.tag_[0] == "W" or t.pos_ == "SCONJ" for t in phrase):
        return seam.link.text == ";"
    if not lead or seam.link.text == ";":
        return True
    if seam.link.text == "," and lead[0].lower_ != "however":
        return subject.lower_ in _POINTERS and "," not in lead.text and not grammar.verbs_in(lead)
    is_opened = lead[0].pos_ in ("ADP", "ADV", "SCONJ") and lead[0].head in (root, *root.lefts)
    return is_opened and all(t.pos_ != "CCONJ" and t.text not in ",:" for t in lead[2:-1])


def _sewn(seam: Seam, first: "Doc", second: "Doc") -> "Doc":
    whole, start = seam.first.doc, seam.second.start
    root = grammar.root_of(first).i
    between = whole[seam.first.end : start]
    tokens = [*first[:-1], *between, *second]
    heads = [*(t.head.i for t in first[:-1]), *[root] * len(between)]
    heads += [root if t.head == t else t.head.i + start for t in second]
    labels = [t.dep_ for t in first[:-1]] + ["punct" if t.is_punct else "cc" for t in between]
    labels += ["conj" if t.head == t else t.dep_ for t in second]
    return type(whole)(
        whole.vocab,
        [token.text for token in whole],
        [bool(token.whitespace_) for token in whole],
        user_data=whole.user_data,
        tags=[token.tag_ for token in tokens],
        pos=[token.pos_ for token in tokens],
        heads=heads,
        deps=labels,
    )
