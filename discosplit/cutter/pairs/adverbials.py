"""The adverbial that ties a sentence to the one before it."""

from typing import TYPE_CHECKING, NamedTuple

from discosplit.cutter.parse import grammar
from discosplit.cutter.rules.lexicon import Lexicon, Sense
from discosplit.text.casing import capitalised
from discosplit.text.phrases import tokenised

if TYPE_CHECKING:
    from spacy.tokens import Doc


class Adverbial(NamedTuple):
    phrase: str
    sense: Sense
    rest: str  # its sentence without it
    opens: bool = True
    comma: bool = False


def opened_with(phrase: str, rest: str, lexicon: Lexicon) -> str:
    return f"{capitalised(phrase)}{',' * (phrase not in lexicon.words('bare_adverbials'))} {rest}"


def opening_adverbial(sentence: str, lexicon: Lexicon) -> Adverbial | None:
    """By the words alone. `is_connective` confirms one that no comma follows."""
    found = lexicon.adverbial_pattern.match(sentence)
    if not found:
        return None
    sense, tail = lexicon.adverbials[found[0].lower()], sentence[found.end() :].lstrip()
    comma, rest = tail.startswith(","), tail.lstrip(", ")
    if not comma and (
        not rest[:1].isalnum() or lexicon.not_before(sense).start(tokenised(rest[:40]))
    ):
        return None
    return Adverbial(found[0].lower(), sense, rest, comma=comma) if rest else None


def may_be_linked(sentence: str, lexicon: Lexicon) -> bool:
    """By the words alone: an adverbial opens it, or one that is mined follows its subject."""
    return bool(opening_adverbial(sentence, lexicon) or lexicon.medial_pattern.match(sentence))


def is_connective(adverbial: Adverbial, doc: "Doc", lexicon: Lexicon) -> bool:
    """Whether an opening adverbial modifies the whole clause: not "Earlier versions were"."""
    if adverbial.comma or adverbial.phrase in lexicon.words("contrasts"):
        return True
    size = len(adverbial.phrase.split())
    subject = grammar.subject_of(grammar.root_of(doc))
    if subject is None or doc[:size].root.head.i < subject.i:
        return False
    # A time word before a bare noun is an adjective, whatever the parse says.
    if adverbial.sense.not_before and doc[size].pos_ not in ("PRON", "DET", "PROPN"):
        return False
    return subject.left_edge.i == size


def medial_adverbial(doc: "Doc", lexicon: Lexicon) -> Adverbial | None:
    """An adverbial on the main verb, ahead of its complements: "She later moved"."""
    root, text = grammar.root_of(doc), grammar.text_of(doc)
    for found in lexicon.adverbial_pattern.finditer(text.partition(";")[0], 1):
        span, phrase = doc.char_span(*found.span()), found[0].lower()
        if not span or span.root.head != root or span.start > root.i + 2 or span.end == len(doc):
            continue
        is_alone = span.root.left_edge.i >= span.start and span.root.right_edge.i <= span.end
        follows_full_verb = span.start > root.i and root.pos_ != "AUX"
        if not is_alone or follows_full_verb or doc[span.end].lower_ in ("than", "of"):
            continue
        is_about_a_time = phrase == "then" and root.tag_ == "VBG"  # "was then teaching"
        is_negated = doc[span.start - 1].dep_ == "neg"
        if phrase in lexicon.words("opening_only") or is_about_a_time or is_negated:
            continue
        before, after = text[: found.start()].rstrip(), text[found.end() :].lstrip()
        if after.startswith(","):
            before, after = before.removesuffix(","), after[1:].lstrip()
        return Adverbial(phrase, lexicon.adverbials[phrase], f"{before} {after}", opens=False)
    return None


def adverbial_of(doc: "Doc", lexicon: Lexicon) -> Adverbial | None:
    opening = opening_adverbial(grammar.text_of(doc), lexicon)
    if opening and is_connective(opening, doc, lexicon):
        return opening
    return medial_adverbial(doc, lexicon)
