"""A place where a sentence joins two statements, as the parse suggests it."""

from typing import TYPE_CHECKING, Literal, NamedTuple

from discosplit.syntax import grammar

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token

Construction = Literal[
    "clauses", "verb_phrases", "complements", "splice", "subordinate", "relative", "apposition",
    "participle",
]  # fmt: skip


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
    stray_subject: "Token | None" = None  # the clause's, which the parse has joined to the host

    @property
    def doc(self) -> "Doc":
        return self.marker.doc

    @property
    def clause(self) -> "Span":
        start = self.marker.end
        return self.doc[start + (self.doc[start].text == ",") : self.end]

    @property
    def host_subject(self) -> "Token | None":
        return grammar.subject_of(grammar.tensed_verb_over(self.host))

    @property
    def own_subject(self) -> "Token | None":
        if self.stray_subject is not None:
            return self.stray_subject
        subject = grammar.subject_of(self.verb)
        is_inside = subject is not None and self.marker.end <= subject.i < self.end
        return subject if is_inside else None
