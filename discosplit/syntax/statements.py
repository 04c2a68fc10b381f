"""The two statements of a join, each worded so that it stands alone."""

import re
from functools import cached_property
from typing import TYPE_CHECKING

from discosplit.syntax import grammar, mentions, verbs
from discosplit.syntax.joins import Join
from discosplit.syntax.mentions import Mention, inside_sentence
from discosplit.syntax.verbs import Predicate
from discosplit.text.sentences import is_balanced, without_attribution, without_full_stop
from discosplit.text.words import Vocabulary

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

_EDGES = " ,;:-–—"
_FOOTNOTES = re.compile(r"(?<=[.\"”]) ?(?:\[\d+\] ?)+$")
_THIRD_PERSON = {"he", "she", "it", "they", "him", "her", "them", "his", "its", "their"}
_OBJECTS = {"it": {"it"}, "they": {"them", "they"}, "he": {"him"}, "she": set()}


class Unclear(Exception):
    """Its message is the reason why a statement cannot be worded."""


def trimmed(text: str, words: Vocabulary) -> str:
    """Without the full stop, and the punctuation that a cut left at its edges."""
    text = re.sub(r""",(["”'’])$""", r"\1", text.strip(_EDGES).removesuffix("!"))
    return without_full_stop(text, words).strip(_EDGES)


def joined(*pieces: str) -> str:
    return " ".join(filter(None, pieces))


class Statements:
    def __init__(self, join: Join, words: Vocabulary, earlier: bool = False) -> None:
        """`earlier`: the clause tells what happened before the host."""
        self.join, self._doc, self._words, self._earlier = join, join.doc, words, earlier
        self._in_quotation = False

    @cached_property
    def time_span(self) -> "Span":
        """The "three days" before a marker, unless it is the host's: "It took days before"."""
        doc, start = self._doc, self.join.start
        is_timed = self.join.marker.text.lower() in ("after", "before")
        if not (is_timed and start and doc[start - 1].lower_ in self._words.words("time_units")):
            return doc[start:start]
        first = start - 1
        while first and self._extends_amount(doc[first - 1]):
            first -= 1
        if not first:
            return doc[:start]
        previous = doc[first - 1]
        is_object = grammar.is_verb(previous) and doc[start - 1].dep_ in ("dobj", "attr")
        in_phrase = previous.dep_ in ("prep", "det", "amod") or doc[first].lower_ == "of"
        return doc[start if is_object or in_phrase else first : start]

    def _extends_amount(self, token: "Token") -> bool:
        """Leftwards, through "two and a half" or "at least two", but not into a date."""
        if token.lower_ in ("and", "or", "to", "-"):
            return token.i > 0 and token.nbor(-1).like_num
        if token.like_num:
            return not (token.is_digit and (len(token) == 4 or token.nbor().like_num))
        return token.lower_ in self._words.words("time_amounts")

    @cached_property
    def shared(self) -> "Token | None":
        """The host's subject, if the clause's is the same: left out, or a pronoun for it."""
        join, subject = self.join, self.join.host_subject
        if join.own_subject is None or subject is None:
            return subject if join.about == subject else None
        pronoun = join.own_subject.lower_
        if (
            join.construction != "subordinate"
            or subject.pos_ == "PRON"
            or join.own_subject.i != join.clause.start
            or not join.own_subject.whitespace_
        ):
            return None
        own = mentions.mention_of(subject, self._subject_limit, self._words).pronoun
        if pronoun in ("he", "she") and own in ("", pronoun):
            fits = not mentions.is_plural(subject) and (
                subject.pos_ == "PROPN" or mentions.is_person(subject, self._words)
            )
        else:
            is_empty = pronoun == "it" and any(
                t.lower_ in self._words.words("weather") or t.dep_ in ("ccomp", "xcomp")
                for t in (join.verb, *join.verb.rights)
            )
            fits = pronoun == own and not is_empty
        has_rival = not join.fronted and any(
            grammar.is_noun(t) and t.dep_ in ("dobj", "pobj", "dative") and self._may_be(t, pronoun)
            for t in self._doc[join.host.i : join.start]
        )
        return subject if fits and not has_rival else None

    def _may_be(self, noun: "Token", pronoun: str) -> bool:
        if pronoun == "they" or mentions.is_plural(noun):
            return (pronoun == "they") == mentions.is_plural(noun)
        if mentions.is_date(noun, self._words):
            return False
        if pronoun == "it":
            return not mentions.is_person(noun, self._words)
        return mentions.is_person(noun, self._words) or (
            noun.pos_ == "PROPN" and mentions.may_be_person(noun, self._words)
        )

    @property
    def _subject_limit(self) -> int:
        join, subject = self.join, self.join.host_subject
        verb = grammar.verb_group(grammar.tensed_verb_over(join.host))[0]
        if subject is not None and subject.i > verb.i:  # "..., said Reed"
            return join.start
        return min(verb.i, join.start) if subject is not None and subject.i < join.start else verb.i

    @cached_property
    def _subject_span(self) -> "Span":
        """All of the host's subject, with what is set off inside it."""
        subject = self.join.host_subject
        assert subject is not None
        start = mentions.phrase_of(subject, self._subject_limit).start
        end = min(subject.right_edge.i + 1, self._subject_limit)
        end = max(end, mentions.phrase_of(subject, self._subject_limit).end)
        return self._doc[start:end]

    def _inside(self, span: "Span") -> str:
        if not len(span):
            return ""
        if (text := inside_sentence(span, self._words)) is None:
            raise Unclear("first_word_may_be_a_name")
        return text

    def host(self, subject: str = "", inside: bool = False, local: bool = False) -> str:
        """With another `subject`, `inside` a sentence, or without the statements around it."""
        join, doc = self.join, self._doc
        start = join.host_start if local else 0
        left, right = doc[start : self.time_span.start], doc[join.end :]
        if all(token.is_punct for token in left):
            left = left[:0]
        if local and not join.fronted:
            right = right[:0]
        while len(right) and right[0].text in _EDGES:
            right = right[1:]
        left_text = (
            self._inside(left)
            if inside and not (subject and self._subject_span.start == 0)
            else left.text
        )
        right_text = right.text
        if subject:
            span = self._subject_span
            if span.start < join.start:
                lead = self._inside(doc[: span.start]) if inside else doc[: span.start].text
                left_text = joined(lead, subject, doc[span.end : left.end].text)
            else:
                right_text = (
                    doc[right.start : span.start].text_with_ws
                    + subject
                    + span[-1].whitespace_
                    + doc[span.end :].text
                )
        host_subject = join.host_subject
        interrupts = join.fronted and host_subject is not None and host_subject.i < join.start
        if interrupts:
            is_aside_open = (
                sum(
                    t.text == ","
                    for t in grammar.outside_brackets(doc[host_subject.i : join.start - 1])
                )
                % 2
            )  # type: ignore[union-attr]
            left_text = left_text.rstrip(_EDGES) + "," * bool(
                is_aside_open and not subject and not host_subject.conjuncts
            )  # type: ignore[union-attr]
        elif not join.fronted and len(right) > 1 and doc[join.end].text in ",;":
            left_text = left_text.rstrip(_EDGES) + doc[join.end].text
        elif not join.fronted and len(right) <= 1:
            right_text = ""
        return self._checked(joined(left_text, right_text))

    def _checked(self, text: str) -> str:
        text = trimmed(text, self._words)
        if self._in_quotation:
            text = _FOOTNOTES.sub("", text)
            text = _without_lone_marks(without_attribution(text, self._words), self._words)
        if not is_balanced(text) and (
            not self._in_quotation or is_balanced(grammar.text_of(self._doc))
        ):
            raise Unclear("in_quotation")
        return text

    @cached_property
    def predicate(self) -> Predicate:
        """What a clause with no subject says, with the tense that it needs."""
        join, words = self.join, self._words
        found: Predicate | None
        if join.construction == "complements":
            found = Predicate(
                " ".join(t.norm_ for t in grammar.verb_group(join.host)),
                "also " * (join.marker.text == "and") + join.clause.text,
            )
        elif join.construction == "apposition":
            article = "the " * (
                join.clause[0].pos_ != "DET" and grammar.child(join.verb, "poss") is None
            )
            if (
                article
                and not any(
                    t.lower_ in ("of", "for", "at") and t.head == join.verb for t in join.clause
                )
            ) or (
                article
                and grammar.child(join.verb, "prep") is not None
                and grammar.child(join.verb, "prep").lower_ != "of"
            ):  # type: ignore[union-attr]
                article = "an " if join.clause[0].lower_[0] in "aeio" else "a "
            found = Predicate(verbs.copula(join, words), article + join.clause.text)
        elif join.construction == "verb_phrases" and (
            join.verb.tag_ != "VBG"
            or (join.verb.dep_ == "conj" and grammar.is_finite(grammar.first_conjunct(join.host)))
        ):
            auxiliaries = verbs.shared_auxiliaries(join, words)
            found = (
                None
                if auxiliaries is None
                else Predicate(auxiliaries, self._doc[self._lead.end : join.end].text)
            )
        elif join.construction == "relative":
            is_subject = join.marker.root.dep_ in grammar.SUBJECTS
            found = Predicate("", join.clause.text) if is_subject else None
        elif join.construction == "subordinate" and grammar.verb_group(join.verb)[0].tag_ in (
            "VBD",
            "VBZ",
        ):
            found = Predicate("", join.clause.text)  # "though later recalled him"
        elif grammar.is_verb(join.verb):
            found = self._finite()
        elif join.construction == "participle" or join.verb.pos_ in ("ADP", "ADV"):
            found = Predicate(verbs.be_like_host(join), join.clause.text)
        else:
            found = None
        if found is None:
            raise Unclear("tense_unclear")
        return found._replace(rest=self._checked(found.rest))

    def _finite(self, singular: bool = False) -> Predicate | None:
        join = self.join
        if (
            join.marker.text.lower() in ("while", "when", "whilst")
            and grammar.verb_group(join.verb)[0].tag_ == "VBG"
        ):
            return Predicate(verbs.be_like_host(join), join.clause.text)
        return verbs.made_finite(join, self._words, self._earlier, singular)

    def about_all(self) -> str:
        """The predicate for a subject such as "This"."""
        if self.join.construction == "relative":
            return joined(*self.predicate)
        if (found := self._finite(singular=True)) is None:
            raise Unclear("tense_unclear")
        return self._checked(joined(*found))

    @cached_property
    def _lead(self) -> "Span":
        """The "in 1968" of "and in 1968 formed a band", which goes before the subject."""
        clause = self.join.clause
        if self.join.construction != "verb_phrases" or clause[0].pos_ != "ADP":
            return clause[:0]
        end = grammar.verb_group(self.join.verb)[0].i
        while self._doc[end - 1].pos_ == "ADV" and self._doc[end - 1].lower_ not in (
            "later",
            "earlier",
        ):
            end -= 1
        return self._doc[clause.start : end]

    @cached_property
    def mention(self) -> Mention:
        noun = self.shared if self.shared is not None else self.join.about
        if noun is None:
            raise Unclear("antecedent_unclear")
        limit = self._subject_limit if noun == self.join.host_subject else self.join.start
        found = mentions.mention_of(noun, limit, self._words)
        if self.join.own_subject is not None and self.shared is not None:
            return found._replace(pronoun=self.join.own_subject.lower_)
        # A pronoun is read as the last subject, and must not be confused with another one.
        others = {token.lower_ for token in self._doc if token != noun}
        clashes = (
            not others.isdisjoint(_OBJECTS.get(found.pronoun, ())) and found.noun != found.pronoun
        )
        return found._replace(pronoun="") if self.shared is None or clashes else found

    def subjects(self) -> list[str]:
        """The ways to speak of the shared noun again, the best first."""
        found = list(dict.fromkeys(filter(None, self.mention[::-1])))
        if not found:
            raise Unclear("subject_unclear")
        return found

    def full_subject(self, inside: bool = False) -> str:
        span = self._subject_span
        text = (self._inside(span) if inside else span.text).rstrip(_EDGES)
        subject = self.join.host_subject
        assert subject is not None
        commas = sum(
            t.text == "," for t in grammar.outside_brackets(self._doc[subject.i : span.end - 1])
        )
        return text + "," * bool(commas % 2 and not subject.conjuncts)

    def clause(self, subject: str = "", adverb: str = "") -> str:
        """`subject` fills a missing one, or replaces a pronoun."""
        join = self.join
        if join.marker.text.lower() == "whose":
            return self._checked(f"{_possessive(subject)} {join.clause.text}")
        if join.own_subject is not None:
            if join.construction == "relative" and join.marker.text.lower() in (
                "which",
                "whom",
                "who",
            ):
                return self._with_object(subject)
            if join.construction == "participle":
                auxiliaries, rest = self.predicate
                first = grammar.verb_group(join.verb)[0]
                return self._checked(
                    joined(self._doc[join.clause.start : first.i].text, auxiliaries, rest)
                )
            text = (
                subject + join.clause.text[len(join.own_subject) :] if subject else join.clause.text
            )
            return self._checked(text)
        if join.construction == "relative" and len(join.marker) == 3:
            subject = f"{join.marker[0].lower_} of {subject}"
        lead = f"{self._lead.text.rstrip(',')}," if len(self._lead) else ""
        auxiliaries, rest = self.predicate
        first, _, others = joined(auxiliaries, rest).partition(" ")
        is_auxiliary = first in self._words.words("auxiliaries") and (
            first not in ("had", "has", "have") or auxiliaries or self.join.verb.lower_ != first
        )
        verb = joined(first, adverb, others) if is_auxiliary else joined(adverb, first, others)
        return joined(lead, subject, verb)

    def _with_object(self, noun: str) -> str:
        """ "which he wrote in 1990" as "he wrote the book in 1990"."""
        join, verb = self.join, self.join.verb
        has_one_gap = all(
            t.dep_ in ("prep", "npadvmod", "advmod", "punct") and (t.dep_ != "prep" or t.n_rights)
            for t in verb.rights
        )
        if (
            join.marker.root.dep_ != "dobj"
            or join.marker.root.head != verb
            or not has_one_gap
            or verbs.is_among(verb, "active_verbs", self._words)
        ):
            raise Unclear("antecedent_unclear")
        before, after = self._doc[join.clause.start : verb.i + 1], self._doc[verb.i + 1 : join.end]
        return self._checked(joined(before.text, noun, after.text))

    @property
    def needs_noun(self) -> bool:
        join = self.join
        is_adverbial = join.marker[-1:].text.lower() in ("where", "when") or len(join.marker) == 2
        return join.own_subject is None or (join.construction == "relative" and not is_adverbial)

    def leans_on_host(self) -> bool:
        """Whether the clause has a word that points into the host, and so cannot come before it."""
        join, anaphors = self.join, self._words.words("anaphors")
        own = join.own_subject.lower_ if join.own_subject is not None else ""
        host_subject = join.host_subject.lower_ if join.host_subject is not None else ""
        same = {
            "he": {"he", "his"},
            "she": {"she", "her"},
            "they": {"they", "their"},
            "it": {"it", "its"},
        }
        if self.shared is not None:
            allowed = same.get(own) or {"his", "her", "their", "its"}
        else:
            allowed = same.get(host_subject, set())
        pointing = _THIRD_PERSON if join.fronted else anaphors.phrases
        if any(t.lower_ in pointing and t.lower_ not in allowed for t in join.clause):
            is_weather = any(t.lower_ in self._words.words("weather") for t in join.clause)
            return not (own == "it" and is_weather) and not (
                join.fronted and host_subject in _THIRD_PERSON
            )
        if join.fronted:
            return False
        introduced = {t.lower_ for t in self._doc[: join.start] if grammar.is_noun(t)}
        return any(t.lower_ in introduced for t in join.clause)

    def _is_order(self) -> bool:
        first = grammar.verb_group(grammar.first_conjunct(self.join.host))[0]
        return (
            self.join.verb.tag_ == "VB"
            and first.tag_ == "VBZ"
            and len(grammar.verb_group(self.join.host)) == 1
        )

    def _order(self) -> str:
        """After an order, a verb with no subject is one too: "Stir it before adding salt"."""
        join = self.join
        first = grammar.verb_group(grammar.first_conjunct(join.host))[0]
        if (first.tag_ not in ("VB", "VBP") and not self._is_order()) or join.verb.tag_ not in (
            "VB",
            "VBP",
            "VBG",
        ):
            raise Unclear("subject_unclear")
        before, after = (
            self._doc[join.clause.start : join.verb.i],
            self._doc[join.verb.i + 1 : join.end],
        )
        return self._checked(joined(before.text, verbs.base_of(join.verb), after.text))

    def arguments(self) -> tuple[str, str]:
        """The clause and the host for a tree, with no new pronoun and no attribution."""
        self._in_quotation = True
        if self.needs_noun and (self.join.host_subject is None or self._is_order()):
            return self._order(), self.host(local=True)
        mention = self.mention if self.needs_noun or self.shared is not None else None
        subject = (mention.noun or mention.pronoun) if mention else ""
        if mention and self.shared is not None and not subject:
            subject = self.full_subject()
        if mention and not subject:
            raise Unclear("subject_unclear")
        if self.join.own_subject is not None and not self.join.fronted and not self.needs_noun:
            subject = ""
        return self.clause(subject), self.host(local=True)


def _without_lone_marks(text: str, words: Vocabulary) -> str:
    for opening, closing in ("()", "[]", "“”"):
        if text.count(opening) != text.count(closing):
            text = text.removesuffix(closing).removeprefix(opening).removesuffix(opening)
    if text.count('"') % 2:
        text = text[1:] if text.startswith('"') else text.removesuffix('"')
    return trimmed(text, words)


def _possessive(noun: str) -> str:
    return noun + ("'" if noun.endswith("s") and noun.islower() else "'s")
