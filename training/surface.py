"""Between ordinary text and what fusion models read and write."""

import re
import unicodedata
from difflib import SequenceMatcher
from functools import cache
from typing import Any

from discosplit.fusion.rules import load_rules
from discosplit.text.casing import capitalised, mid_sentence

_PIECE = re.compile(r"(\s*)(`\s?`|'\s?'|\w+|\S)")
_ATTACHED = re.compile(r"[.,;:?!)']")


@cache
def _tokenizer() -> Any:
    import spacy

    return spacy.blank("en").tokenizer


_common_words = cache(lambda: load_rules().common_words)


def as_discofuse(text: str) -> str:
    """Spaced as DiscoFuse is: `won't` is `wo n't`, and quotes are `` and ''."""
    text = re.sub(r'(?<![^\s(\[])"|“', " `` ", text.replace("’", "'"))
    tokens = _tokenizer()(re.sub('["”]', " '' ", text))
    return " ".join(token.text for token in tokens if not token.is_space).replace("` `", "``")


def _key(piece: str) -> str:
    if re.fullmatch(r"""`\s?`|'\s?'|["“”]""", piece):
        return '"'
    decomposed = unicodedata.normalize("NFD", piece.lower().replace("’", "'"))
    return "".join(c for c in decomposed if not unicodedata.combining(c))


def restored(output: str, source: str) -> str:
    """A model's output, with the source's spelling, case and spacing where it is a copy."""
    tokenised = bool(re.search(r" [.?!]$", source))
    if not tokenised:
        output = re.sub(r" (n ?' ?t)\b", r"\1", output)
        output = output.replace("can not", "cannot") if "cannot" in source else output
    given, made = _PIECE.findall(source), _PIECE.findall(output)
    matcher = SequenceMatcher(None, [_key(p) for _, p in given], [_key(p) for _, p in made], False)
    origins = {
        at + n: start + n for start, at, size in matcher.get_matching_blocks() for n in range(size)
    }
    spellings = {
        _key(piece): piece
        for _, piece in given[1:]
        if piece.istitle() and _key(piece) not in _common_words()
    }
    text = ""
    for index, (_, piece) in enumerate(made):
        origin = origins.get(index)
        if origin is not None and origins.get(index - 1) == origin - 1:
            text += "".join(given[origin])
            continue
        piece = spellings.get(_key(piece), piece) if origin is None else given[origin][1]
        if not text or text[-1] in ".?!":
            piece = capitalised(piece)
        elif origin is not None and (origin == 0 or given[origin - 1][1] in ".?!"):
            rest = "".join(map("".join, given[origin : origin + 3])).lstrip()
            piece = (mid_sentence(rest, source, _common_words()) or rest)[: len(piece)]
        attached = (
            text.endswith((" '", "("))
            if tokenised
            else _ATTACHED.match(piece) or text.endswith(("'", "("))
        )
        text += piece if attached or not text else f" {piece}"
    return text
