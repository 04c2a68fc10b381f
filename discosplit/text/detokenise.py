"""Tokenised text, such as WikiSplit's, written as the news text is."""

import html
import re

from discosplit.text.words import words

_BRACKETS = {"LRB": "(", "RRB": ")", "LSB": "[", "RSB": "]", "LCB": "{", "RCB": "}"}
_ESCAPE = re.compile(r"-([LR][RSC]B)-", re.IGNORECASE)
_MOSES_ESCAPE = re.compile(r"&(?:amp; )?(apos|quot|amp|lt|gt|#91|#93|#124) ?;")
_CLITIC = re.compile(r"(?i) (n['’]t|(?<=n )['’]t|['’](?:s|d|m|re|ve|ll))(?![\w'])")
_SPACED_END = re.compile(r"""(?<!\.) [.?!](?: ["'”’)\]]+)*$""")
_SPACED = re.compile(
    rf" [,;)](?!\S)|(?<!\.) \. (?!\.)|\( |(?<!\S)(?:``|'')(?!\S)|(?i:{_ESCAPE.pattern})"
    r"| &apos;|(?<!\S)(?:&quot;|@-@)(?!\S)"
)
_ATTACHED = re.compile(r"""\w(?<!&apos|&quot)(?<!&amp)[,;] |\(\w|\b[a-z]{2,20}[.?!]["”]?$""")
_STEPS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r" @([-,.])@ ", r"\1"),
        (r"(?<=\d) -- (?=\d)", "–"),
        (r" -- ", " – "),
        (r"(?<=\w) / (?=\w)", "/"),
        (r"\b([Cc]an) not\b", r"\1not"),
        (r"(?<=\d) : (?=\d\d\b)", ":"),
        (r" ([.,;:?!%)\]}”’»]+)(?= |$|['\"])", r"\1"),
        (r"([(\[{“‘«]) ", r"\1"),
        (r"([$£€#]) (?=\d)", r"\1"),
        (r"(?<!\.)\.\.(?!\.)", "."),
    )
]
_DOUBLE = re.compile(r"(?<!\S)(?:``|'')(?!\S)")
_QUOTATION = re.compile(r'(?<!\S)" ((?:[^"]|(?<=\d)")*?) "(?!\S)')
_BARE_QUOTE = re.compile(r'(?:(?<![\w.])(\d{1,3}(?:[./]\d+)?) )?(?<!\S)"(?!\S)')
_FEET = re.compile(r"""(?<=\d) ' ?(\d+) "(?!\S)""")
_BEFORE_NUMBER = re.compile(r"(?:^|(\S+) )- (?=[$£€]? ?\d)(?=\S+( ?°| degrees?\b)?)")
# In "the boys ' and girls ' teams", the apostrophes are possessives and not a quotation.
_SINGLE_QUOTATION = re.compile(
    r"(?<!\S)(?!(?<=s )' [a-z]+ \w)[`'] ((?:[^'`]|(?<=\w)'){1,200}?) '(?!\S)"
)
_LONE_QUOTE = re.compile(r"(?<!\S)[`'](?!\S)")
_PLURAL_POSSESSIVE = re.compile(r"(?<=s) '(?=[\s\"]|$)")


def is_tokenised(text: str) -> bool:
    """A space before the final stop shows it, or more marks that stand apart than do not."""
    spaced = len(_SPACED.findall(text)) + len(_CLITIC.findall(text))
    attached = len(_ATTACHED.findall(text))
    return spaced + bool(_SPACED_END.search(text[-40:])) > attached or (
        text.endswith(" .") and not text.endswith(". .")
    )


def with_brackets(text: str) -> str:
    """In place of the Treebank's `-LRB-` and its like."""
    return _ESCAPE.sub(lambda found: _BRACKETS[found[1].upper()], text)


def detokenise(text: str) -> str:
    """Text that is not tokenised only has its white space evened out."""
    text = " ".join(text.split())
    if not is_tokenised(text):
        return text
    text = _with_inch_marks(_BEFORE_NUMBER.sub(_signed, _unescaped(text)))
    text = _CLITIC.sub(r"\1", _with_hyphens_joined(text))
    if len(_LONE_QUOTE.findall(text)) % 2:  # so one of them is an apostrophe
        text = _PLURAL_POSSESSIVE.sub("'", text, count=1)
    text = _QUOTATION.sub(r'"\1"', _SINGLE_QUOTATION.sub(r"'\1'", text))
    text = _PLURAL_POSSESSIVE.sub("'", text)
    for pattern, replacement in _STEPS:
        text = pattern.sub(replacement, text)
    return text


def is_ambiguous(text: str) -> bool:
    """Whether tokenising lost what `detokenise` needs to write a minus or an inch mark rightly."""
    if not is_tokenised(text):
        return False
    text = _unescaped(" ".join(text.split()))
    is_unsure_sign = any(_is_minus(found) is None for found in _BEFORE_NUMBER.finditer(text))
    after_number = [bool(number) for number in _BARE_QUOTE.findall(_with_inch_marks(text))]
    is_paired = len(after_number) % 2 == 0 and not any(after_number[::2])
    return is_unsure_sign or (sum(after_number) > 1 and not is_paired)


def _unescaped(text: str) -> str:
    text = _MOSES_ESCAPE.sub(lambda found: html.unescape(f"&{found[1]};"), with_brackets(text))
    return _DOUBLE.sub('"', text)


def _is_minus(found: re.Match[str]) -> bool | None:
    """Of a spaced hyphen before a number. None where it may as well be a hyphen or a dash."""
    before, degrees = found[1] or "(", found[2]
    if before[-1].isdigit() or before in ("%", ")"):
        return False
    if before in "([,;:=" or before.lower() in words("before_minus"):
        return True
    if degrees:
        return None
    is_compound = before in words("compound_starts") or before in words("before_numbered")
    return None if before.islower() and not is_compound else False


def _signed(found: re.Match[str]) -> str:
    return found[0].removesuffix(" ") if _is_minus(found) else found[0]


def _with_inch_marks(text: str) -> str:
    """Among an odd number of quotes, the only one after a number has no partner."""
    text = _FEET.sub("'\\1\"", text)
    quotes = list(_BARE_QUOTE.finditer(text))
    inches = [found for found in quotes if found[1]]
    if len(quotes) % 2 == 0 or len(inches) != 1:
        return text
    return f'{text[: inches[0].end(1)]}"{text[inches[0].end() :]}'


def _with_hyphens_joined(text: str) -> str:
    """Tokenising made `well - known` look like a dash, so the words around must tell."""
    pieces = text.split(" - ")
    joined, in_aside = pieces[:1], False
    for index, after in enumerate(pieces[1:], 1):
        before = pieces[index - 1]
        left, right = before.rpartition(" ")[2], after.partition(" ")[0]
        # "state - of - the - art"
        in_chain = (index > 1 and left == before) or (index < len(pieces) - 1 and right == after)
        if not (left[-1:].isalnum() and right[:1].isalnum()):
            is_dash = True
        elif in_chain or left.lower() in words("compound_starts") or left.isdigit():
            is_dash = not in_chain and left.isdigit() and right in words("after_dash")
        else:
            closes_aside = in_aside and index == len(pieces) - 1
            is_dash = closes_aside or right in words("after_dash") or right in ("The", "I")
        if is_dash:  # one before a whole clause has no partner
            in_aside = not in_aside and right.lower() not in words("clause_starts")
        joined += [" - " if is_dash else "-", after]
    return "".join(joined)
