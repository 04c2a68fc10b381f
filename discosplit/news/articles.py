"""From a page or an article to candidate pairs and sentences, without parsing any."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc
from w3lib.encoding import html_to_unicode

from discosplit.hashing import hash_text
from discosplit.news import extractors
from discosplit.splitting.lexicon import Lexicon, alternatives
from discosplit.splitting.pairs import opening_adverbial
from discosplit.text.casing import capitalised
from discosplit.text.sentences import ending_of, is_balanced, split_sentences, words_of

_FEWEST_WORDS, _MOST_WORDS = 4, 80
_DEBRIS = re.compile(
    r"[|•►▶©®<>{}\\_*¶\ufffd]|https?:|www\.|Ã[\x80-\xbf]|â€|\((?:Photo|Image|Getty|AP\b|Reuters|CNN)"
)
_DATELINE = re.compile(r"[A-Z][A-Z.]{2,}[\w .,/()]{0,40}?(?:\s?[–—]|\s--?\s|:)\s*")
_LIST_ITEM = re.compile(r"(?:\d{1,2}|[a-z])[.)]\s|[-–—•*]")
_LONE_MARK = re.compile(r"\n\n? ?¶")
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\xad"))


class Candidates(NamedTuple):
    article: int  # a hash of its text: one article can stand under thousands of URLs
    pairs: list[tuple[str, str]]
    sentences: list[str]


@dataclass(frozen=True)
class Screen:
    """Finds candidates, or names the reason why a text has none."""

    lexicon: Lexicon = field(compare=False)
    rule_hash: str
    extractor: str
    pairs: bool
    sentences: bool

    @cached_property
    def _opener(self) -> re.Pattern[str]:
        adverbials = alternatives(map(capitalised, self.lexicon.adverbials))
        return re.compile(rf"""[.?!]["'”’)\]]?\s+((?:{adverbials})[,\s])""")

    def _may_hold_pair(self, text: str) -> bool:
        openers = self._opener.finditer(text)
        return any(
            opening_adverbial(text[found.start(1) : found.end() + 60], self.lexicon)
            for found in openers
        )

    @cached_property
    def _line_opener(self) -> re.Pattern[str]:
        return re.compile(
            rf"\n[ \xa0]*(?:{alternatives(map(capitalised, self.lexicon.adverbials))}),"
        )

    @cached_property
    def _adverbial_in_html(self) -> str:
        space = r"(?:\s|&nbsp;|&#160;|\xc2?\xa0)+"
        phrases = alternatives(map(capitalised, self.lexicon.adverbials)).replace("\\ ", space)
        return rf"\b(?:{phrases})(?:</\w+>)*(?:,|&#44;|{space}\w)|^.?.?.?\x00"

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
        tree = extractors.parse_page(html_to_unicode(content_type, body)[1])
        if self.extractor != "resiliparse":  # which costs no more than this screen
            text = extractors.all_text(tree)
            if (
                text.lower().count(" the ") < 3
                and len(text) > 2000
                and not extractors.is_english(text)
            ):
                return "not_english"
            # The extractor may drop an advert from between two sentences, so look at lines too.
            if not (self.sentences or self._may_hold_pair(text) or self._line_opener.search(text)):
                return "no_candidate"
        return self.article(extractors.EXTRACTORS[self.extractor](tree))

    def article(self, text: str) -> Candidates | str:
        if not text.strip():
            return "no_text"
        if not extractors.is_english(text):
            return "not_english"
        if not (self.sentences or self._may_hold_pair(text)):
            return "no_candidate"
        run = list(self._prose(text))
        pairs = [
            (first, second)
            for first, second in (pairwise(run) if self.pairs else ())
            if opening_adverbial(second, self.lexicon)
            and self._is_clean(first)
            and self._is_clean(second)
        ]
        sentences = [
            sentence
            for sentence in (run if self.sentences else ())
            if self.lexicon.connective_pattern.search(sentence, 1)
            or self._opens_with_subordinator(sentence)
            if self._is_clean(sentence) and is_balanced(sentence)
        ]
        return (
            Candidates(hash_text(" ".join(run)), pairs, sentences)
            if pairs or sentences
            else "no_candidate"
        )

    def _opens_with_subordinator(self, sentence: str) -> bool:
        found = self.lexicon.connective_pattern.match(sentence)
        return bool(
            found
            and any(c.kind == "subordinators" for c in self.lexicon.connectives[found[0].lower()])
        )

    def _prose(self, text: str) -> Iterator[str]:
        """The sentences in order, with an empty string wherever something else stands."""
        for raw in _LONE_MARK.sub(" ¶", unicodedata.normalize("NFC", text)).splitlines():
            line = " ".join((raw if raw.isascii() else raw.translate(_INVISIBLE)).split())
            if not line:
                continue
            if line.endswith("¶") or _LIST_ITEM.match(line):
                yield ""
                continue
            dateline = _DATELINE.match(line)
            yield from split_sentences(line[dateline.end() :] if dateline else line, self.lexicon)

    def _is_clean(self, sentence: str) -> bool:
        words = sentence.split()
        if not _FEWEST_WORDS <= len(words) <= _MOST_WORDS or not ending_of(sentence):
            return False
        start = sentence.lstrip("\"“'‘")[:1]
        if not (start.isupper() or start.isdigit()) or _DEBRIS.search(sentence):
            return False
        in_title_case = sum(word.islower() for word in words) < len(words) / 4
        return not in_title_case and not self.lexicon.words("boilerplate").occur_in(
            " ".join(words_of(sentence))
        )
