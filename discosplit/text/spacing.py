"""Giving a rewritten sentence the spacing of its source: its line breaks, or its tokenisation."""

import re
from difflib import SequenceMatcher

from discosplit.text.detokenise import is_tokenised

_PIECE = re.compile(r"(\s*)(``|''|--|-[LR][RSC]B-|n['’]t\b|\w+?(?=n['’]t\b)|\w+|\S)")
_KEYS = {
    "``": '"',
    "''": '"',
    "`": "'",
    "--": "–",
    "-lrb-": "(",
    "-rrb-": ")",
    "-lsb-": "[",
    "-rsb-": "]",
}


def _key(piece: str) -> str:
    return _KEYS.get(piece.lower(), piece.lower())


def spaced_like(output: str, source: str) -> str:
    if source == " ".join(source.split()) and not is_tokenised(source):
        return output
    given, made, tokenised = _PIECE.findall(source), _PIECE.findall(output), is_tokenised(source)
    old, new = ([_key(piece) for _, piece in pieces] for pieces in (given, made))
    blocks = SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()
    origins = {at + n: start + n for start, at, size in blocks for n in range(size)}
    glued = {(old[n - 1], old[n]) for n in range(1, len(old)) if not given[n][0]}
    text = ""
    for index, (gap, piece) in enumerate(made):
        origin = origins.get(index)
        if origin is not None and not piece[0].isalnum():
            piece = given[origin][1]
        if origin is not None and (
            origins.get(index - 1) == origin - 1 or (gap and given[origin][0])
        ):
            gap = given[origin][0]
        elif not gap and (new[index - 1], new[index]) in glued:
            pass  # a repeated "Mill.com" or "U.S." stays one token
        elif tokenised and not (text.endswith("'") and piece == "s"):
            gap = " "
        text += gap * bool(text) + piece
    return text
