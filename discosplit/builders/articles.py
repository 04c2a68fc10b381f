"""From a page or an article to candidate pairs and sentences, without parsing any."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import Literal, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from discosplit.corpus import extractors
from discosplit.corpus.bodies import decoded
from discosplit.corpus.prose import Sentence, article_sentences, fault_of, page_sentences
from discosplit.cutter.pairs.adverbials import may_be_linked
from discosplit.cutter.propose.candidates import may_have_joins
from discosplit.cutter.rules.lexicon import Lexicon, alternatives
from discosplit.hashing import hash_text
from discosplit.text.casing import capitalised
from discosplit.text.sentences import MAX_SENTENCE_CHARACTERS, is_balanced

_FEWEST_WORDS, _MOST_WORDS = 4, 80


class Refusal(NamedTuple):
    ledger: str  # `pairs` or `sentences`
    reason: str
    text: str


class Candidates(NamedTuple):
    article: int  # a hash of its text: one article can stand under thousands of URLs
    pairs: list[tuple[str, str]]
    sentences: list[str]
    refused: list[Refusal]
    tokenised: dict[str, str]  # each sentence as a tokenised article has it


@dataclass(frozen=True)
class Screen:
    """Finds candidates, or names the reason why a text has none."""

    lexicon: Lexicon = field(compare=False)
    rule_hash: str
    extractor: str
    pairs: bool
    sentences: bool
    # Sentences with a connective and pairs with an adverbial, any that may hold a join, or all.
    wanted: Literal["marked", "joined", "all"] = "marked"

    @cached_property
    def _opener(self) -> re.Pattern[str]:
        """After a stop and perhaps a footnote mark, or at the start of a line."""
        phrases = alternatives(map(capitalised, self.lexicon.adverbials)).replace("\\ ", r"\s+")
        medial = self.lexicon.medial_pattern.pattern
        return re.compile(rf"[.?!\n][^A-Za-z.?!]{{0,16}}((?:{phrases})[,\s]|{medial})")

    def _openings(self, text: str) -> Iterator[str]:
        """The first few words of what may be a pair's second sentence."""
        for found in self._opener.finditer(text):
            start = found.start(found.lastindex or 0)
            if may_be_linked(" ".join(text[start : start + 80].split()), self.lexicon):
                yield text[start : found.end() + 12].partition("\n")[0].rstrip()

    def _may_hold_candidate(self, text: str) -> bool:
        return self.sentences or any(self._openings(text))

    @cached_property
    def _adverbial_in_html(self) -> str:
        space = r"(?:\s|&nbsp;|&#160;|\xc2?\xa0)+"
        phrases = alternatives(map(capitalised, self.lexicon.adverbials)).replace("\\ ", space)
        medial = "".join(f"| {word} " for word in self.lexicon.words("mined_medially").phrases)
        return rf"\b(?:{phrases})(?:</\w+>)*(?:,|&#44;|{space}\w)|^.?.?.?\x00{medial}"

    def passes(self, bodies: Sequence[bytes]) -> list[bool]:
        """Which pages are worth parsing, from their raw bytes. A NUL shows UTF-16, which passes.

        Give it many at once: Arrow compiles the regex on each call.
        """
        if self.sentences or not all(map(str.isascii, self.lexicon.adverbials)):
            return [True] * len(bodies)
        pages = pa.array(bodies, pa.binary())
        return pc.match_substring_regex(pages, self._adverbial_in_html).to_pylist()

    def __call__(self, body: bytes, content_type: str) -> Candidates | str:
        """For a page. This runs in a sandbox."""
        tree = extractors.parse_page(decoded(body, content_type))
        if self.extractor != "resiliparse":  # which costs no more than this screen
            text = extractors.all_text(tree)
            if (
                text.lower().count(" the ") < 3
                and len(text) > 2000
                and not extractors.is_english(text)
            ):
                return "not_english"
            if not self._may_hold_candidate(text):
                return "no_candidate"
        text = extractors.EXTRACTORS[self.extractor](tree)
        if obstacle := self._obstacle(text):
            return obstacle
        near = [] if self.sentences else list(self._openings(text))
        return self.choose(page_sentences(tree, text, self.lexicon, near), " ".join(text.split()))

    def article(self, text: str) -> Candidates | str:
        if obstacle := self._obstacle(text, extractors.has_english_words):
            return obstacle
        prose = article_sentences(text, self.lexicon)
        return self.choose(prose, " ".join(sentence.text for sentence in prose if sentence.text))

    def _obstacle(self, text: str, second_opinion: Callable[[str], bool] | None = None) -> str:
        if not text.strip():
            return "no_text"
        if not (extractors.is_english(text) or (second_opinion and second_opinion(text))):
            return "not_english"
        return "" if self._may_hold_candidate(text) else "no_candidate"

    def choose(self, prose: Sequence[Sentence], article: str) -> Candidates | str:
        tokenised = {one.text: one.tokenised for one in prose if one.tokenised}
        found = Candidates(hash_text(article), [], [], [], tokenised)
        for first, second in self._pairs(prose) if self.pairs else ():
            if fault := fault_of(second, self.lexicon) or fault_of(first, self.lexicon):
                found.refused.append(Refusal("pairs", fault, f"{first.text} {second.text}".strip()))
            else:
                found.pairs.append((first.text, second.text))
        for sentence in filter(self._has_connective, prose) if self.sentences else ():
            if fault := fault_of(sentence, self.lexicon):
                found.refused.append(Refusal("sentences", fault, sentence.text))
            else:
                found.sentences.append(sentence.text)
        if self.wanted == "all":
            clean = set(found.sentences)
            found.pairs.extend(filter(clean.issuperset, pairwise(one.text for one in prose)))
        return found if found.pairs or found.sentences or found.refused else "no_candidate"

    def _pairs(self, prose: Sequence[Sentence]) -> Iterator[tuple[Sentence, Sentence]]:
        for first, second in pairwise(prose):
            if (
                may_be_linked(second.text, self.lexicon)
                and _fits(second.text)
                and (_fits(first.text) or not first.text)
            ):
                yield first, second

    def _has_connective(self, sentence: Sentence) -> bool:
        text = sentence.text
        if len(text) > MAX_SENTENCE_CHARACTERS:
            return True
        if self.wanted != "marked":
            return _fits(text) and (self.wanted == "all" or may_have_joins(text, self.lexicon))
        return (
            bool(
                self.lexicon.connective_pattern.search(text, 1)
                or self._opens_with_subordinator(text)
            )
            and _fits(text)
            and is_balanced(text)
        )

    def _opens_with_subordinator(self, sentence: str) -> bool:
        found = self.lexicon.connective_pattern.match(sentence)
        return bool(
            found
            and any(c.kind == "subordinators" for c in self.lexicon.connectives[found[0].lower()])
        )


def _fits(sentence: str) -> bool:
    """One that is over the limit passes here, so that it is counted among the rejects."""
    is_over_limit = len(sentence) > MAX_SENTENCE_CHARACTERS
    return is_over_limit or _FEWEST_WORDS <= len(sentence.split()) <= _MOST_WORDS
