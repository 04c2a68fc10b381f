"""The two statements of a join, each worded so that it stands alone."""

import re
from functools import cached_property
from typing import TYPE_CHECKING

from discosplit.cutter import scope
from discosplit.cutter.parse import grammar, verbs
from discosplit.cutter.parse.grammar import text_of
from discosplit.cutter.propose.joins import Join, Unclear
from discosplit.cutter.reference import antecedents, mentions
from discosplit.cutter.reference.mentions import inside_sentence
from discosplit.cutter.reference.subjects import POSSESSIVES, Subjects
from discosplit.cutter.reword.predicates import in_past_perfect, lead_of, predicate_of
from discosplit.text.sentences import is_balanced, without_full_stop
from discosplit.text.words import Vocabulary

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

_LONGEST_SPEAKER = 2  # words
_EDGES = " ,;:-–—"
_COMMA_IN_QUOTES = re.compile(r""",(["”'’])$""")
_GRADE = re.compile(r"\b[A-F]{1,3}-$")


def trimmed(text: str, words: Vocabulary) -> str:
    """Without the full stop, and the punctuation that a cut left at its edges."""
    text = _COMMA_IN_QUOTES.sub(r"\1", text.strip(_EDGES).removesuffix("!"))
    text = without_full_stop(text, words)
    return text if _GRADE.search(text) else text.strip(_EDGES)


def joined(*pieces: str) -> str:
    return " ".join(filter(None, pieces))


def _owning(pronoun: str) -> str:
    if pronoun.lower() not in POSSESSIVES:
        raise Unclear("antecedent_unclear")
    return POSSESSIVES[pronoun.lower()]


class Statements:
    def __init__(self, join: Join, words: Vocabulary) -> None:
        self.join, self.words, self.subjects = join, words, Subjects(join, words)

    def finished(self, text: str) -> str:
        text = trimmed(text, self.words)
        if not is_balanced(text):
            raise Unclear("in_quotation")
        if text.endswith((" and", " or", " but")):
            raise Unclear("leaves_fragment")
        return text

    @cached_property
    def start(self) -> int:
        """With a "three days" before the marker, but not the host's own: "It took days before"."""
        doc, start = self.join.doc, self.join.start
        is_timed = start and self.join.marker.text in ("after", "before")
        if not (is_timed and doc[start - 1].lower_ in self.words.words("time_units")):
            return start
        first = start - 1
        while first and self._extends_amount(doc[first - 1]):
            first -= 1
        if not first:
            return first
        previous = doc[first - 1]
        is_object = grammar.is_verb(previous) and doc[start - 1].dep_ in ("dobj", "attr")
        in_phrase = previous.dep_ in ("prep", "det", "amod") or doc[first].lower_ == "of"
        return start if is_object or in_phrase else first

    def _extends_amount(self, token: "Token") -> bool:
        """Leftwards, through "two and a half" or "at least two", but not into a date."""
        if token.doc[max(token.i - 1, 0) : token.i + 2].text.count("up to"):
            return token.lower_ in ("up", "to")
        if token.lower_ in ("and", "or", "to", "-"):
            return token.i > 0 and token.nbor(-1).like_num
        if token.like_num:
            return not (token.is_digit and (len(token) == 4 or token.nbor().like_num))
        if token.lower_ == "the":  # "the day before"
            return token.i + 2 == self.join.start and token.nbor().tag_ == "NN"
        return token.lower_ in self.words.words("time_amounts")

    @property
    def is_told_later(self) -> bool:
        """Whether the clause happened first, and no word such as "days after" will say so."""
        join = self.join
        return join.marker.text == "after" and not join.fronted and self.start == join.marker.start

    def marker(self) -> str:
        """With its modifiers: "only three days after"."""
        return text_of(self.join.doc[self.start : self.join.marker.end]).lower()

    def opening(self) -> str:
        """What stands before the host's subject, with its comma."""
        if (phrase := scope.opening_of(self.join)) is None:
            raise Unclear("framed")
        has_comma = self.join.doc[phrase.end].text == ","
        return text_of(self.join.doc[: phrase.end + has_comma])

    def source(self, also: bool) -> str:
        """The "she also said that", or the final "she said", that keeps both under one source."""
        if (tag := scope.final_tag(self.join, self.words)) is not None:
            return text_of(tag)
        verb = scope.reporter_of(self.join, self.words)
        if verb is None or (subject := grammar.subject_of(verb)) is None:
            raise Unclear("reported")
        mention = mentions.mention_of(subject, verb.i, self.words)
        # "They suggest that they ..." would mean two things by one word.
        is_clear = mention.pronoun != self.join.clause[0].lower_ or subject.pos_ == "PRON"
        speaker = mention.pronoun if is_clear and mention.pronoun else mention.noun
        if not 0 < len(speaker.split()) <= _LONGEST_SPEAKER:
            raise Unclear("subject_unclear")
        said = {"told": "said", "tells": "says", "tell": "say"}.get(verb.text, verb.text)
        has_that = grammar.child(self.join.host, "mark") is not None
        return joined(speaker, "also" * also, said, "that" * has_that)

    def host(self, subject: str = "", inside: bool = False) -> str:
        """With another `subject`, or as it reads `inside` a sentence."""
        join, doc = self.join, self.join.doc
        return self._around(doc[: self.start], doc[join.end :], subject, inside)

    def own_host(self) -> str:
        """Without the statements before and after it."""
        join, doc = self.join, self.join.doc
        rest = doc[join.end :] if join.fronted else doc[:0]
        return self._around(doc[join.host_start : self.start], rest)

    def _around(self, left: "Span", right: "Span", subject: str = "", inside: bool = False) -> str:
        join, doc, own = self.join, self.join.doc, self.join.host_subject
        is_bracketed = left[-1:].text == "(" and right[:1].text == ")"
        mark = right[:1].text if right[:1].text in (",", ";") and not join.fronted else ""
        if join.construction == "apposition" and len(right) > 1 and right[1].pos_ != "CCONJ":
            mark = ""  # the comma only closed the apposition
        left = (
            left[:0] if all(token.is_punct for token in left) else left[: len(left) - is_bracketed]
        )
        while len(right) and (right[0].text in _EDGES or (is_bracketed and right[0].i == join.end)):
            right = right[1:]
        interrupts = join.fronted and own is not None and own.i < join.start
        if subject:
            span = self.subjects.span
            side = left if interrupts or not join.fronted else right
            lead, tail = doc[side.start : span.start], doc[span.end : side.end]
            replaced = joined(self._cased(lead, inside), subject, text_of(tail).lstrip(_EDGES))
            texts = (
                (replaced, text_of(right))
                if side is left
                else (self._cased(left, inside), replaced)
            )
        else:
            texts = self._cased(left, inside), text_of(right)
            mark = "," if interrupts and self.subjects.has_open_aside else mark
        if not join.fronted and all(token.is_punct for token in right):
            return self.finished(texts[0])
        first = texts[0].rstrip(_EDGES) + mark if interrupts or not join.fronted else texts[0]
        return self.finished(joined(first, texts[1]))

    def _cased(self, span: "Span", inside: bool) -> str:
        text = inside_sentence(span, self.words) if inside and len(span) else text_of(span)
        if text is None:
            raise Unclear("first_word_may_be_a_name")
        return text

    def clause(self, subject: str = "", adverb: str = "", is_marked: bool = False) -> str:
        """`subject` fills a missing noun or replaces a pronoun. `is_marked` if its marker stays."""
        join, text, marker = self.join, text_of(self.join.clause), self.join.marker
        if marker.text == "whose":
            if subject.lower() in (*mentions.PERSONAL, "this", "that", "these", "those"):
                return self.finished(f"{_owning(subject)} {text}")
            is_plural = subject.endswith("s") and join.about and join.about.tag_.endswith("S")
            return self.finished(f"{subject}'{'s' * (not is_plural)} {text}")
        if join.own_subject is None:
            if join.construction == "relative" and len(marker) == 3:
                subject = f"{marker[0].lower_} of {self._after_of(subject)}"
            lead, predicate = text_of(lead_of(join)).rstrip(","), self.predicate(adverb)
            if not marker and join.construction == "verb_phrases" and predicate.count(",") == 1:
                predicate = predicate.replace(", and ", " and ")  # the list has two members left
            return joined(lead and f"{lead},", subject, predicate)
        if self.subjects.is_missing:
            return self._with_object(subject)
        if join.construction == "participle":
            own = join.doc[join.clause.start : grammar.verb_group(join.verb)[0].i]
            return joined(text_of(own), self.predicate())
        if self.is_told_later and not is_marked:
            text = in_past_perfect(join)
        return self.finished(subject + text[len(join.own_subject) :] if subject else text)

    def _after_of(self, subject: str) -> str:
        if subject.split(" ")[0].lower() in self.words.words("determiners"):
            return subject[0].lower() + subject[1:]
        about = self.join.about
        if self.join.fronted and about and about.tag_ == "NNS" and subject[0].isupper():
            raise Unclear("first_word_may_be_a_name")
        return {"they": "them", "we": "us"}.get(subject.lower(), subject)

    def predicate(self, adverb: str = "", plural: bool | None = None) -> str:
        auxiliaries, rest = predicate_of(self.join, self.words, plural)
        first, _, others = joined(auxiliaries, self.finished(rest)).partition(" ")
        is_main = (
            not auxiliaries and self.join.verb.lower_ == first and self.join.verb.pos_ != "AUX"
        )
        if first in self.words.words("auxiliaries") and not is_main:
            return joined(first, adverb, others)
        return joined(adverb, first, others)

    def pointer(self) -> str:
        """`this` or `these`, which leaves open which noun is meant."""
        number = antecedents.number_of(self.join, self.words)
        if not number:
            raise Unclear("antecedent_unclear")
        return "these" if number == "plural" else "this"

    def _with_object(self, noun: str) -> str:
        """From "which he wrote in 1990" to "he wrote the book in 1990"."""
        join, verb, pronoun = self.join, self.join.verb, self.join.marker.root
        has_one_gap = all(
            one.dep_ in ("npadvmod", "advmod", "punct") or (one.dep_ == "prep" and one.n_rights)
            for one in verb.rights
        )
        is_object = pronoun.dep_ == "dobj" and pronoun.head == verb and len(join.marker) == 1
        is_object = is_object and verbs.base_of(verb) != "do"  # "which she did"
        if not (is_object and has_one_gap) or verbs.is_among(verb, "active_verbs", self.words):
            raise Unclear("antecedent_unclear")
        before, after = join.doc[join.clause.start : verb.i + 1], join.doc[verb.i + 1 : join.end]
        return self.finished(joined(text_of(before), noun, text_of(after)))
