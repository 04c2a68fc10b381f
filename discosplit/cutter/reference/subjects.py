"""The noun that both statements of a join speak of, and the ways to name it a second time."""

from functools import cached_property
from typing import TYPE_CHECKING

from discosplit.cutter.parse import grammar, kinds, verbs
from discosplit.cutter.propose.joins import Join, Unclear
from discosplit.cutter.reference import mentions
from discosplit.cutter.reference.mentions import Mention
from discosplit.cutter.reference.pronouns import shared_subject_pronoun
from discosplit.text.words import Vocabulary

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

POSSESSIVES = {"he": "his", "she": "her", "it": "its", "they": "their"}
_OBJECTS = {"he": "him", "she": "her", "they": "them"}
_THIRD_PERSON = {*POSSESSIVES, *POSSESSIVES.values(), "him", "them"}
# Beside one of these, the pronoun would seem to mean the same.
_CLASHES = {"it": {"it"}, "they": {"them", "they"}, "he": {"him"}}


class Subjects:
    def __init__(self, join: Join, words: Vocabulary) -> None:
        self._join, self._words = join, words
        self._hosts, self._own = join.host_subject, join.own_subject

    @cached_property
    def is_missing(self) -> bool:
        """Whether the clause lacks a noun: its subject, or what a relative pronoun stands for."""
        marker = self._join.marker
        is_adverbial = len(marker) == 2 or marker.text in ("where", "when")
        return self._own is None or (self._join.construction == "relative" and not is_adverbial)

    @cached_property
    def is_shared(self) -> bool:
        """Whether the clause's subject is the host's: left out, or a pronoun for it."""
        join, hosts, own = self._join, self._hosts, self._own
        if hosts is None or own is None:
            return hosts is not None and join.about == hosts
        if join.construction != "subordinate" or hosts.pos_ == "PRON":
            return False
        if own.i != join.clause.start or not own.whitespace_ or not self._fits(hosts, own.lower_):
            return False
        if join.fronted:  # in "After she came, Reed taught her", two people are meant
            taken = _OBJECTS.get(own.lower_)
            return not any(t.lower_ == taken and t.dep_ != "poss" for t in join.doc[join.end :])
        between = join.doc[join.host.i : join.start]
        objects = [
            t for t in between if grammar.is_noun(t) and t.dep_ in ("dobj", "pobj", "dative")
        ]
        return not any(kinds.may_be(noun, own.lower_, self._words) for noun in objects)

    def _fits(self, noun: "Token", pronoun: str) -> bool:
        settled = mentions.mention_of(noun, self._limit, self._words).pronoun
        if pronoun in ("he", "she") and not settled:
            return kinds.may_be(noun, pronoun, self._words)
        return pronoun == settled and not (pronoun == "it" and self._has_empty_it())

    def _has_empty_it(self) -> bool:
        """As in "it rained" or "it is hard to say"."""
        verb, weather = self._join.verb, self._words.words("weather")
        links = verb.pos_ == "AUX" or verbs.base_of(verb) in ("seem", "appear", "become", "turn")
        return any(
            token.lower_ in weather or (links and token.dep_ in ("ccomp", "xcomp"))
            for token in (verb, *verb.rights)
        )

    @cached_property
    def _limit(self) -> int:
        """Where the host's subject ends at the latest."""
        join, subject = self._join, self._hosts
        verb = grammar.verb_group(grammar.tensed_verb_over(join.host))[0]
        if subject is None or subject.i > verb.i:  # "..., said Reed"
            return join.start
        return min(verb.i, join.start) if subject.i < join.start else verb.i

    @cached_property
    def span(self) -> "Span":
        """All of the host's subject, with what is set off inside it."""
        assert self._hosts is not None
        phrase = mentions.phrase_of(self._hosts, self._limit)
        end = max(min(self._hosts.right_edge.i + 1, self._limit), phrase.end)
        while end > phrase.end and self._join.doc[end - 1].text in (",", "("):
            end -= 1
        return self._join.doc[phrase.start : end]

    @property
    def has_open_aside(self) -> bool:
        """Whether a comma inside the subject still needs its partner."""
        assert self._hosts is not None
        after = grammar.outside_brackets(self._join.doc[self._hosts.i : self.span.end])
        return not self._hosts.conjuncts and sum(token.text == "," for token in after) % 2 == 1

    def in_full(self) -> str:
        return grammar.text_of(self.span) + "," * self.has_open_aside

    @cached_property
    def mention(self) -> Mention:
        join = self._join
        noun = self._hosts if self.is_shared else join.about
        if noun is None:
            raise Unclear("antecedent_unclear")
        limit = self._limit if noun == self._hosts else join.start
        found = mentions.mention_of(noun, limit, self._words)
        if self.is_shared and self._own is not None:
            return found._replace(pronoun=self._own.lower_)
        if self.is_shared and found.pronoun in ("", "this", "that"):
            both = [join.host, join.verb]
            found = found._replace(pronoun=shared_subject_pronoun(noun, both, self._words))
        if found.noun == found.pronoun:
            return found
        if found.pronoun == "they" and kinds.number_shown_by(join.verb) == "singular":
            return found._replace(pronoun="")  # "The actor and singer left and has ..."
        # A pronoun is read as the last subject, so no other noun gets one.
        clashes = _CLASHES.get(found.pronoun, ())
        is_clear = self.is_shared and not any(
            token.lower_ in clashes and (token.dep_ not in grammar.SUBJECTS or token.i < join.start)
            for token in join.doc
        )
        return found if is_clear else found._replace(pronoun="")

    def second_mentions(self) -> list[str]:
        """The best first."""
        found = list(dict.fromkeys(filter(None, (self.mention.pronoun, self.mention.noun))))
        if not found:
            raise Unclear("subject_unclear")
        return found

    def lean_on_host(self) -> bool:
        """Whether a word of the clause points into the host, so that it cannot come first."""
        join = self._join
        hosts = self._hosts.lower_ if self._hosts is not None else ""
        own = self._own.lower_ if self._own is not None else ""
        if join.fronted and hosts in _THIRD_PERSON:
            return False
        pronoun = own if self.is_shared else hosts
        allowed = {pronoun, POSSESSIVES.get(pronoun)}
        if self.is_shared and not own:
            allowed = set(POSSESSIVES.values())
        if join.fronted and self._own is not None and grammar.is_noun(self._own):
            allowed |= {"they", "their"} if kinds.is_plural(self._own) else {"its"}
        if own == "it" and self._has_empty_it():
            allowed.add("it")
        pointing = _THIRD_PERSON if join.fronted else self._words.words("anaphors").phrases
        introduced = {t.lower_ for t in join.doc[: join.start] if grammar.is_noun(t)}
        leaning = (pointing if join.fronted else pointing | introduced) - allowed
        return self._renames_host() or any(token.lower_ in leaning for token in join.clause)

    def _renames_host(self) -> bool:
        """As "the city" does in "He chose Tulsa because the city was cheap"."""
        join, own = self._join, self._own
        if join.fronted or own is None or own.n_rights or own.nbor(-1).text != "the":
            return False
        return any(token.pos_ == "PROPN" for token in join.doc[: join.start])
