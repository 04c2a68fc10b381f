"""The two statements as a tree's arguments, which may lie inside a longer sentence."""

import re

from discosplit.cutter.parse import grammar, verbs
from discosplit.cutter.parse.grammar import text_of
from discosplit.cutter.propose.joins import Unclear
from discosplit.cutter.reference import mentions
from discosplit.cutter.reword.statements import Statements, joined, trimmed
from discosplit.text.sentences import is_balanced, without_attribution, words_of

_FOOTNOTES = re.compile(r"(?<=[.\"”]) ?(?:\[\d+\] ?)+$")
_AFTER_QUOTATION = re.compile(r",[\"”] \w[^\"“”]*[\"“]?$")  # who said it
_LEADS_ON = re.compile(
    r" (?:and|but|or|but also|but rather|not least|in part|in large part|at least)$"
)
_COORDINATOR = re.compile(r"^(?:And|But|So),? (?=.+ )")
_OPENING = re.compile(r"[\"“]")


class Arguments(Statements):
    def finished(self, text: str) -> str:
        text = without_attribution(_FOOTNOTES.sub("", text), self.words)
        if (tag := _AFTER_QUOTATION.search(text)) and not _OPENING.search(text, 1, tag.start()):
            text = text[: tag.start() + 2]
        for opening, closing in ("()", "[]", "“”"):
            if text.count(opening) != text.count(closing):
                text = text.removesuffix(closing).removeprefix(opening).removesuffix(opening)
        if text.count('"') % 2:
            text = text[1:] if text.startswith('"') else text.removesuffix('"')
        text = trimmed(_LEADS_ON.sub("", trimmed(text, self.words)), self.words)
        is_cut_open = text.count("(") != text.count(")") or is_balanced(text_of(self.join.doc))
        if is_cut_open and not is_balanced(text):
            raise Unclear("in_quotation")
        return text

    @property
    def is_told_later(self) -> bool:
        return False  # a tree puts the earlier event first

    def both(self) -> tuple[str, str]:
        """The clause and the host. A tree may swap them, so no new pronoun stands for a noun."""
        host = self._relative_host() or self.own_host()
        found = self._clause(), _COORDINATOR.sub("", host) if self.join.fronted else host
        if any(len(words_of(text)) < 2 for text in found):
            raise Unclear("too_short")
        if any(map(self._is_fragment, found)):
            raise Unclear("leaves_fragment")
        return found

    def as_written(self) -> tuple[str, str]:
        """For a clause whose subject or tense cannot be restored."""
        clause, host = self.finished(text_of(self.join.clause)), self.own_host()
        if min(len(words_of(clause)), len(words_of(host))) < 2:
            raise Unclear("too_short")
        return clause, host

    def _is_fragment(self, text: str) -> bool:
        """It starts with a tensed verb, is only a "Despite ..." or waits for more."""
        first, _, rest = text.lower().partition(" ")
        tensed = {t.lower_ for t in self.join.doc if t.tag_ in ("VBZ", "VBD", "MD") and t.is_lower}
        is_dependent = first in ("despite", "before", "with", "of") and "," not in rest
        return first in tensed or is_dependent or text.endswith((" said that", " by doing"))

    def _relative_host(self) -> str:
        """Of "She met Reed, who left after the vote", only "Reed left" is the argument."""
        join, pronoun = self.join, self.join.host_subject
        if pronoun is None or pronoun.tag_ not in grammar.RELATIVE_TAGS or join.fronted:
            return ""
        if join.own_subject is not None:  # the parse may have hung its clause too low
            return ""
        rest = text_of(join.doc[pronoun.i + 1 : self.start])
        return self.finished(joined(self._antecedent(), rest))

    def _clause(self) -> str:
        join, subjects = self.join, self.subjects
        if subjects.is_missing and (
            join.host_subject is None or self._follows_statement_with_order()
        ):
            return self._order()
        is_inverted = join.clause[0] == join.verb and join.own_subject is not None
        if is_inverted and verbs.base_of(join.verb) in ("come", "follow"):
            return joined("there", self.clause())  # "then came the flood"
        if not (subjects.is_missing or (subjects.is_shared and join.fronted)):
            return self.clause()
        if join.host_subject is not None and join.host_subject.tag_ in grammar.RELATIVE_TAGS:
            return self.clause(self._antecedent())
        subject = subjects.mention.noun or subjects.mention.pronoun
        if not (subject or subjects.is_shared):
            raise Unclear("subject_unclear")
        return self.clause(subject or subjects.in_full())

    def _antecedent(self) -> str:
        """Of the "who" in "voters who grumble but stay"."""
        pronoun = self.join.host_subject
        assert pronoun is not None
        noun = mentions.mention_of(pronoun.head.head, pronoun.i, self.words).noun
        if pronoun.head.dep_ != "relcl" or not noun:
            raise Unclear("subject_unclear")
        return noun

    def _follows_statement_with_order(self) -> bool:
        return (
            self.join.verb.tag_ == "VB"
            and grammar.verb_group(self.join.verb)[0].tag_ in ("VB", "VBP")
            and verbs.group_of(self.join.host) == [self.join.host]
            and self.join.host.tag_ == "VBZ"
        )

    def _order(self) -> str:
        """After an order, a verb with no subject is one too: "Stir it before adding salt"."""
        join, verb = self.join, self.join.verb
        first = grammar.verb_group(grammar.first_conjunct(join.host))[0]
        is_order = first.tag_ in ("VB", "VBP") or self._follows_statement_with_order()
        if not is_order or verb.tag_ not in ("VB", "VBP", "VBG"):
            raise Unclear("subject_unclear")
        before, after = join.doc[join.clause.start : verb.i], join.doc[verb.i + 1 : join.end]
        return self.finished(joined(text_of(before), verbs.base_of(verb), text_of(after)))
