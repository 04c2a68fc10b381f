"""Signs that what a cut leaves of a sentence is none, whatever the parse says."""

from itertools import takewhile
from typing import TYPE_CHECKING

from discosplit.cutter.parse import grammar, kinds, verbs
from discosplit.cutter.parse.grammar import child, is_verb, verb_group
from discosplit.cutter.propose.joins import Join
from discosplit.text.words import Vocabulary

if TYPE_CHECKING:
    from spacy.tokens import Token

_CANNOT_END = {"IN", "DT", "CC", "TO", "PRP$", "WDT", "WP", "WRB", "MD"}
_MAY_END = {"this", "that", "these", "those", "all", "both", "some", "each", "another", "any"}
_BULLETS = {"•", "·", "*", *grammar.DASHES}
_NEED_A_VERB = {"why", "because", "that", "as", "which", "who", "where", "whether"}
_FEWEST_TOKENS = 5


def host_is_no_sentence(join: Join, words: Vocabulary) -> bool:
    subject, host = join.host_subject, join.host
    if subject is None or _lacks_subject_or_verb(join, subject, words):
        return True
    if join.fronted:
        return _starts_in_doubt(join, subject)
    before = join.doc[: join.start].text
    is_spliced = join.construction == "splice" and before.endswith((",", ":"))
    return (
        before.isupper()  # a heading
        or before.endswith("?")  # a title
        or _opens_dependent(join, words)
        or _leaves_clause_open(join)
        or (is_spliced and _may_only_lead_in(join, words))
        or _may_open_an_aside(host, subject)
        or _says_nothing(join, words)
        or _ends_on_wrong_word(join, words)
    )


def _lacks_subject_or_verb(join: Join, subject: "Token", words: Vocabulary) -> bool:
    host = join.host
    if join.start <= subject.i < join.end or subject.tag_ in grammar.RELATIVE_TAGS:
        return True
    if not is_verb(host) or not verbs.has_tense(grammar.first_conjunct(host)):
        return True
    is_time = subject.lower_ in words.words("dates") and "," in join.doc[subject.i : host.i].text
    if is_time and join.own_subject is None:
        return True  # "Monday evening in Leeds, Reed spoke and ..."
    return (host.i > 0 and host.is_title and host.nbor(-1).is_alpha) or _clashes(subject, host)


def _starts_in_doubt(join: Join, subject: "Token") -> bool:
    """For a host that follows its clause."""
    if join.doc[0].lower_ == "unlike" and join.start < subject.i:
        return True  # the clause is what the subject is unlike in
    if join.doc[0].text in _BULLETS or _ends_unmarked(join, subject):
        return True
    finite = [token for token in join.clause if grammar.is_tensed(token)]
    is_inner = "," not in join.clause.text and all(map(join.verb.is_ancestor, finite))
    return join.construction == "participle" and bool(finite) and not (is_inner and not join.start)


def _ends_on_wrong_word(join: Join, words: Vocabulary) -> bool:
    last = grammar.word_before(join.doc, join.start)
    if join.doc[join.start - 1].text.endswith("-") and not join.doc[join.start - 2].whitespace_:
        return True  # "second- and thirdhand"
    if last == join.host:  # "The audit found, and the court agreed, that ..."
        is_bare = last.tag_ == "MD" or (last.pos_ == "AUX" and last.i < 2)
        return is_bare or verbs.is_among(last, "attitude_verbs", words)
    if join.construction == "complements" and last.tag_ == "RB" and last.lower_.endswith("ly"):
        return True  # "It was slightly, but clearly lower"
    if last.lower_ in ("he", "she", "we", "they") and last.dep_ != "conj":
        return True  # "..., he and his staff have"
    may_end = last.lower_ in _MAY_END or last.dep_ == "prt" or not last.is_lower
    return last.tag_ in _CANNOT_END and not may_end


def _clashes(subject: "Token", verb: "Token") -> bool:
    """As "we ... sends", where the parse has lent a verb the wrong subject."""
    numbers = {kinds.PRONOUN_NUMBERS.get(subject.lower_), kinds.number_shown_by(verb)}
    return verb.dep_ == "conj" and not subject.conjuncts and numbers == {"singular", "plural"}


def _ends_unmarked(join: Join, subject: "Token") -> bool:
    """In "When I became mayor Leeds was poor", nothing shows where the host starts."""
    has_mark = any(token.is_punct for token in join.doc[join.end - 1 : join.end + 1])
    lead = join.doc[join.end : subject.left_edge.i]
    is_listed = any(token.pos_ == "CCONJ" for token in lead) and not grammar.verbs_in(lead)
    is_listed = is_listed or lead.text.startswith((", for example", ", for instance"))
    is_unmarked = not has_mark and subject.pos_ != "PRON"
    return join.construction == "subordinate" and (is_unmarked or is_listed)


def _opens_dependent(join: Join, words: Vocabulary) -> bool:
    """The host's verb may be that of a "Because ..." or "With ..." which opens the sentence."""
    doc, subject = join.doc, join.host_subject
    first = doc[doc[0].lower_ in ("but", "and", "even")]
    is_listed = words.words("dependent_openers").start(doc[first.i : first.i + 3].text)
    is_dependent = (is_listed or first.dep_ == "mark") and first.pos_ != "ADV"  # "Once again"
    if any(_is_time_before_clause(token, words) for token in doc[1:3]):
        is_dependent = True
    is_spliced = join.construction == "splice" and doc[join.start - 1].text != ";"
    if is_spliced:
        is_dependent = is_dependent or first.tag_ in ("VBG", "VBN", "WP") or first.lower_ == "as"
        is_dependent = is_dependent or (first.tag_ == "JJ" and first.nbor().lower_ == "as")
    has_comma = "," in doc[: join.host.i].text
    # In "After the war he left", the pronoun shows where the main clause starts.
    has_pronoun = (
        subject is not None and subject.lower_ in kinds.PRONOUN_NUMBERS and subject.i > first.i + 1
    )
    is_tensed = grammar.is_tensed(verb_group(grammar.first_conjunct(join.host))[0])
    return is_dependent and not (is_tensed and (has_comma or (has_pronoun and not is_spliced)))


def _is_time_before_clause(token: "Token", words: Vocabulary) -> bool:
    """As in "Three days after he left" or "The same day he left"."""
    if token.lower_ not in words.words("time_units") or token.i + 2 >= len(token.doc):
        return False
    is_same = token.nbor(-1).lower_ in ("the", "same") and token.nbor().pos_ in ("PRON", "PROPN")
    return token.nbor().lower_ in ("after", "before") or is_same


def _leaves_clause_open(join: Join) -> bool:
    """The host ends in a "why" or an "and in May" that still waits for its verb."""
    if join.construction in ("relative", "apposition"):
        return False
    ending = list(
        takewhile(lambda t: not grammar.may_be_tensed(t), reversed(join.doc[: join.start]))
    )
    is_in_list = any(token.text == ";" for token in ending[1:])  # "Some left; others because"
    if join.construction == "subordinate":
        last = grammar.word_before(join.doc, join.start)
        return is_in_list or (last.lower_ == "that" and last.pos_ == "SCONJ")
    if is_in_list and join.construction == "participle":
        return True
    has_comma = bool(ending) and ending[0].text == ","
    if join.construction in ("participle", "splice") and has_comma and _ends_in_lead(ending[1:]):
        return True
    if join.construction == "participle":
        follows_twin = len(ending) > 1 and ending[1].tag_ == join.verb.tag_ == "VBG"
        return follows_twin and bool(join.verb.conjuncts)  # "singing, dancing and drinking"
    if len(ending) > 1 and (ending[0].pos_, ending[1].tag_) == ("PROPN", "NNS"):
        return join.own_subject is not None  # "the traps Reed and his team avoid"
    return any(
        (token.lower_ in _NEED_A_VERB and (token.tag_[0] == "W" or token.dep_ == "mark"))
        or (token.lower_ == "when" and token.nbor().pos_ in ("DET", "PROPN"))
        for token in ending
    )


def _ends_in_lead(backwards: list["Token"]) -> bool:
    """As in "..., and in some cases" or "..., but thanks to her"."""
    chunk = list(takewhile(lambda token: token.text != ",", backwards))[::-1]
    if len(chunk) < 2:
        return False
    is_dated = chunk[-1].lower_ in ("morning", "day", "night", "week", "year")
    leads_on = chunk[0].pos_ == "CCONJ" and (chunk[1].pos_ == "ADP" or is_dated)
    return leads_on or chunk[0].lower_ in ("but", "then")


def _may_only_lead_in(join: Join, words: Vocabulary) -> bool:
    """What a comma follows may be an opening clause, or either side an "it turns out"."""
    doc, verb, subject = join.doc, join.verb, join.host_subject
    is_inverted = subject is not None and verb_group(join.host)[0].i < subject.i
    is_under_lead = any(
        grammar.subordinates(t) or t.lower_ in ("that", "when") for t in doc[1 : join.host.i]
    )
    is_in_name = doc[join.start - 2].pos_ == doc[join.start].pos_ == "PROPN"
    is_tag = verbs.is_among(verb, "attitude_verbs", words) and doc[verb.i + 1 :][:1].text == ","
    if doc[join.start - 3].lower_ == "so":
        return True  # "It was so loud, we left"
    is_bare = join.start < _FEWEST_TOKENS or grammar.word_before(doc, join.start) == join.host
    is_under_lead = is_under_lead or any(t.dep_ == "mark" for t in doc[join.host.i : join.start])
    if verbs.is_among(join.host, "speaking_verbs", words) and not child(
        join.host, "dobj", "auxpass"
    ):
        return True  # "The paper reported on Monday, sales had risen"
    return is_inverted or is_under_lead or is_in_name or is_tag or is_bare


def _says_nothing(join: Join, words: Vocabulary) -> bool:
    """As in "Reed said on Monday, adding that ...", which follows a quotation."""
    said = (one for one in join.host.children if one.dep_ in ("ccomp", "dobj", "xcomp", "auxpass"))
    is_said = verbs.base_of(join.host) == "say" and join.construction != "relative"
    return is_said and not any(one.i < join.start for one in said)


def _may_open_an_aside(verb: "Token", subject: "Token") -> bool:
    """As in "The mill, also called the Old Wheel, is closed"."""
    between = grammar.outside_brackets(verb.doc[subject.i : verb.i])
    words = [token.text for token in between if token.pos_ != "ADV"]
    return words[-1:] == [","] and words.count(",") == 1 and verbs.can_be(verb, "VBN")
