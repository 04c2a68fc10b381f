"""A place where a sentence joins two statements, as the parse suggests it."""

from typing import TYPE_CHECKING, Literal, NamedTuple

from discosplit.cutter.parse import grammar

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token

Construction = Literal[
    "clauses", "verb_phrases", "complements", "splice", "subordinate", "relative", "apposition",
    "participle",
]  # fmt: skip
PARALLEL = ("clauses", "verb_phrases", "splice")


class Unclear(Exception):
    """Its message is the reason why a statement cannot be worded."""


class Join(NamedTuple):
    """One statement is the `clause`, and what remains of the sentence is its host."""

    construction: Construction
    marker: "Span"  # empty where only punctuation joins
    verb: "Token"  # the clause's head, which in an apposition is a noun
    host: "Token"  # the other statement's verb
    start: int  # the tokens of the marker, its modifiers and the clause
    end: int
    fronted: bool = False  # it stands before the host's verb
    about: "Token | None" = None  # the noun that is the clause's missing subject
    host_start: int = 0  # what stands before this is a statement of its own
    absolute_subject: "Token | None" = None  # the "staff" of ", with its staff moving"

    @property
    def doc(self) -> "Doc":
        return self.marker.doc

    @property
    def clause(self) -> "Span":
        opener = self.doc[self.marker.end]
        is_link = opener.text == "," or (opener.text, opener.dep_) == ("that", "mark")
        return self.doc[opener.i + is_link : self.end]

    @property
    def host_subject(self) -> "Token | None":
        return grammar.subject_of(grammar.tensed_verb_over(self.host))

    @property
    def own_subject(self) -> "Token | None":
        if self.absolute_subject is not None:
            return self.absolute_subject
        subject = grammar.subject_of(self.verb)
        is_inside = subject is not None and self.marker.end <= subject.i < self.end
        return subject if is_inside else None


def governing_verb(token: "Token") -> "Token | None":
    """The nearest verb above that is no mere participle or infinitive."""
    for verb in (token, *token.ancestors):
        if grammar.is_verb(verb) and grammar.subject_of(grammar.first_conjunct(verb)) is not None:
            return verb
    return None


def end_of_aside(head: "Token", start: int, host: "Token") -> int | None:
    """Where a phrase that a comma sets off ends: with the sentence, or before its host's verb."""
    doc = head.doc
    subject = grammar.subject_of(host)
    if subject is not None and host.i > subject.i > start and subject.left_edge.i > head.i:
        end = subject.left_edge.i - 1  # it ends a phrase that opens the sentence
        is_plain = doc[end].text == "," and "," not in doc[start:end].text
        return end if is_plain and not grammar.verbs_in(doc[:start]) else None
    if host.i > start:
        end = grammar.verb_group(host)[0].i - 1
        while end > start and doc[end].pos_ == "ADV":
            end -= 1
        return end if doc[end].text == "," and end > head.i else None
    # A main verb further on, whose subject stands before the phrase, shows that it ends earlier.
    root = grammar.root_of(doc)
    subject = grammar.subject_of(root)
    return None if root.i > head.right_edge.i and subject and subject.i < start else len(doc)
