"""WikiSplit's tokenised text, written as the news text is."""

import re

_STEPS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"-LRB-|-lrb-", "("),
        (r"-RRB-|-rrb-", ")"),
        (r"(?<=\d) -- (?=\d)", "–"),
        (r" -- ", " – "),
        (r"(?<=\w) ([-/]) (?=\w)", r"\1"),
        (r"(?i) (n't|'(?:s|d|m|re|ve|ll))(?![\w'])", r"\1"),
        (r"\b([Cc]an) not\b", r"\1not"),
        (r"(?<=\d) : (?=\d\d\b)", ":"),
        (r" ([.,;:?!%)\]]+)(?= |$|['\"])", r"\1"),
        (r"([(\[]) ", r"\1"),
        (r"([$£€#]) (?=\d)", r"\1"),
        (r"(?<!\.)\.\.(?!\.)", "."),
    )
]
_DOUBLE = re.compile(r"(?<!\S)(?:``|'')(?!\S)")
_QUOTATION = re.compile(r'(?<!\S)" ([^"]*?) "(?!\S)')
# In "the boys ' and girls ' teams", the apostrophes are possessives and not a quotation.
_SINGLE_QUOTATION = re.compile(r"(?<!\S)(?!(?<=s )' [a-z]+ \w)[`'] ([^'`]{1,200}?) '(?!\S)")
_PLURAL_POSSESSIVE = re.compile(r"(?<=s) '(?!\S)")


def detokenise(text: str) -> str:
    text = _QUOTATION.sub(r'"\1"', _DOUBLE.sub('"', " ".join(text.split())))
    text = _PLURAL_POSSESSIVE.sub("'", _SINGLE_QUOTATION.sub(r"'\1'", text))
    for pattern, replacement in _STEPS:
        text = pattern.sub(replacement, text)
    return text


def as_prose(text: str) -> str:
    """Detokenised if it is tokenised, which a space before the final stop shows."""
    return detokenise(text) if text.endswith(" .") else " ".join(text.split())
