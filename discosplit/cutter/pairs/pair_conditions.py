"""The named conditions on a pair of sentences. `rules conditions` prints them."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from discosplit.cutter import scope
from discosplit.cutter.parse import grammar, kinds, verbs
from discosplit.text.sentences import words_of

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

    from discosplit.cutter.pairs.pair import Pair

Test = Callable[["Pair"], object]
TESTS: dict[str, Test] = {}
_MAX_SUBORDINATED_TOKENS = 30
_INNER_BREAK = re.compile(r"[;:–—]|\s-+\s|--|\.\.\.|…")


def _condition(test: Test) -> Test:
    TESTS[test.__name__] = test
    return test


def _is_timed(pair: "Pair") -> bool:
    return pair.adverbial.sense.relation == "TEMPORAL:ASYNCHRONOUS"


def _is_past_event(verb: "Token") -> bool:
    features = grammar.verb_features(verb)
    return "past" in features and not features & {"negated", "stative", "perfect", "progressive"}


@_condition
def unparsed(pair: "Pair") -> object:
    """The parse does not give each sentence a main verb with a subject."""
    return not (grammar.is_full_clause(pair.first) and grammar.is_full_clause(pair.second))


@_condition
def fragment(pair: "Pair") -> object:
    """A sentence has no main clause, going by its words as well as by the parse."""
    return not all(map(grammar.has_main_clause, (pair.first, pair.second)))


@_condition
def early_comma(pair: "Pair") -> object:
    """A comma follows the first or second word after the adverbial."""
    rest = pair.adverbial.rest
    return re.match(r"(?:\w+ )?\w+,", rest) and rest[0].islower()


@_condition
def second_adverbial(pair: "Pair") -> object:
    """Another adverbial follows the first: "Also, however, ..." or "Next, in Rome, ..."."""
    words, lexicon = words_of(pair.adverbial.rest[:40]), pair.lexicon
    if not (pair.adverbial.opens and words):
        return False
    is_listed = any(
        words[0] in lexicon.words(name) for name in ("sentence_adverbs", "coordinators")
    )
    is_phrase = words[0] in lexicon.words("prepositions") or words[0].endswith("ly")
    return (early_comma(pair) and (is_listed or is_phrase)) or words[0] in lexicon.words(
        "linking_adverbs"
    )


@_condition
def new_topic(pair: "Pair") -> object:
    """A "Meanwhile" joins neither two events of one scene, nor lasting ones of one topic."""
    if pair.adverbial.phrase not in pair.lexicon.words("topic_changers"):
        return False
    first, second = (
        {
            t.lower_.removesuffix("s")
            for t in doc
            if grammar.is_noun(t) and not kinds.is_date(t, pair.lexicon)
        }
        for doc in (pair.first, pair.second)
    )
    subject = grammar.subject_of(pair.verbs[1])
    goes_on = subject is not None and subject.left_edge.lower_ in pair.lexicon.words("anaphors")
    lasts = [bool({"progressive", "modal"} & grammar.verb_features(verb)) for verb in pair.verbs]
    is_about_the_same = goes_on or not first.isdisjoint(second)
    names_nothing = not any(t.pos_ in ("PROPN", "NUM") for t in pair.second)
    is_known = subject is not None and subject.left_edge.lower_ == "the" and names_nothing
    is_one_scene = is_known and all(map(_is_past_event, pair.verbs))
    return not (is_one_scene or (is_about_the_same and any(lasts)))


@_condition
def medial_of_another(pair: "Pair") -> object:
    """The adverb follows a new subject, so it may point further back than the first sentence."""
    return not pair.adverbial.opens and pair.repeated_subject is None


@_condition
def loose_opener(pair: "Pair") -> object:
    """A "So" or "Then" only moves the talk on, and tells of no result or later event."""
    phrase, verb = pair.adverbial.phrase, pair.verbs[1]
    if phrase == "then":
        return not all(verbs.tense_of(one) == "past" and one.pos_ == "VERB" for one in pair.verbs)
    subject = grammar.subject_of(verb)
    if phrase != "so" or subject is None:
        return phrase == "so"
    is_talk = subject.lower_ in ("it", "that", "this", "there", "you", "what", "here")
    is_act = verbs.tense_of(verb) == "past" and verb.pos_ == "VERB"
    return pair.adverbial.comma or is_talk or not is_act


@_condition
def same_subject(pair: "Pair") -> object:
    """The second sentence only repeats the first's subject, and no clause lies between them."""
    first, verb = pair.first, pair.verbs[0]
    is_open = scope.open_clauses(first, len(first), verb) or verb.conjuncts
    has_other_clause = any(t.dep_ in ("ccomp", "parataxis") for t in verb.children)
    goes_on_saying = all(scope.is_reporting(one, pair.lexicon) for one in pair.verbs)
    is_clear = not (is_open or has_other_clause) or (goes_on_saying and not verb.conjuncts)
    return pair.repeated_subject is not None and is_clear and not first_attributed(pair)


@_condition
def named_subject(pair: "Pair") -> object:
    """The first sentence opens with a subject that is a name, or a short definite noun."""
    subject = grammar.subject_of(pair.verbs[0])
    if subject is None or subject.left_edge.i or subject.n_rights or not grammar.is_noun(subject):
        return False
    return subject.pos_ == "PROPN" or subject.left_edge.lower_ == "the"


@_condition
def first_starts_with_subject(pair: "Pair") -> object:
    """Nothing stands before the first sentence's subject."""
    subject = grammar.subject_of(pair.verbs[0])
    return subject is not None and subject.left_edge.i == 0


@_condition
def second_starts_with_subject(pair: "Pair") -> object:
    """Nothing but the adverbial stands before the second sentence's subject."""
    subject = grammar.subject_of(pair.verbs[1])
    if subject is None or not pair.adverbial.opens:
        return subject is not None and subject.left_edge.i == 0
    return pair.adverbial.rest.startswith(grammar.text_of(pair.second[subject.left_edge.i :]))


@_condition
def first_attributed(pair: "Pair") -> object:
    """The first sentence ends in a ", she said", or inside an aside."""
    _, comma, tail = pair.texts[0].rpartition(",")
    is_tagged = comma and any(
        word in pair.lexicon.words("reporting_verbs") for word in words_of(tail)
    )
    return is_tagged or len(_INNER_BREAK.findall(pair.texts[0])) % 2


@_condition
def first_linked(pair: "Pair") -> object:
    """The first sentence opens with a word that ties it to the one before."""
    return pair.first_inside is None


@_condition
def first_negated(pair: "Pair") -> object:
    """The first sentence holds a negation."""
    return pair.lexicon.words("negations").occur_in(" ".join(t.lower_ for t in pair.first))


@_condition
def first_has_comma(pair: "Pair") -> object:
    """The first sentence holds a comma."""
    return "," in pair.texts[0]


@_condition
def second_has_comma(pair: "Pair") -> object:
    """The second sentence holds a comma, apart from its adverbial's."""
    return "," in pair.adverbial.rest


@_condition
def second_subordinated(pair: "Pair") -> object:
    """A subordinator follows the adverbial."""
    return pair.lexicon.words("subordinators").start(pair.adverbial.rest)


@_condition
def directed(pair: "Pair") -> object:
    """The relation is one of time order or of cause."""
    return pair.adverbial.sense.direction


@_condition
def swappable(pair: "Pair") -> object:
    """The second sentence makes sense without the first before it."""
    return pair.can_swap


@_condition
def past_events(pair: "Pair") -> object:
    """Each sentence tells of a plain event in the past."""
    return all(map(_is_past_event, pair.verbs))


@_condition
def timed_from_elsewhere(pair: "Pair") -> object:
    """A time adverbial does not count from the first sentence, which tells of no past event."""
    return _is_timed(pair) and "past" not in grammar.verb_features(pair.verbs[0])


@_condition
def timed_perfect(pair: "Pair") -> object:
    """A time adverbial goes with a perfect, which cannot follow "and then"."""
    return _is_timed(pair) and "perfect" in grammar.verb_features(pair.verbs[1])


@_condition
def turns_twice(pair: "Pair") -> object:
    """The first sentence opens with a marker of the same relation."""
    opener = pair.lexicon.connective_pattern.match(pair.texts[0])
    uses = pair.lexicon.connectives[opener[0].lower()] if opener else []
    relation = pair.adverbial.sense.relation
    return any(use.sense.relation == relation for use in uses if use.kind != "subordinators")


@_condition
def bare_opener(pair: "Pair") -> object:
    """The adverbial is a plain one, such as "But" or a medial "also"."""
    return (
        pair.adverbial.phrase in pair.lexicon.words("bare_adverbials") or not pair.adverbial.opens
    )


@_condition
def contrastive(pair: "Pair") -> object:
    """The relation is a contrast."""
    return pair.adverbial.sense.relation == "COMPARISON:CONTRAST"


@_condition
def subordinable(pair: "Pair") -> object:
    """Both are short, simple statements, so that a subordinator attaches to the right verb."""
    if not all(_is_simple(doc, pair) for doc in (pair.first, pair.second)):
        return False
    if directed(pair) and pair.lexicon.adverbial_pattern.search(
        f"{pair.texts[0]} {pair.adverbial.rest}"
    ):
        return False  # "After he later left"
    if _is_timed(pair):
        return past_events(pair)
    # "Not B because A" is ambiguous.
    return not (directed(pair) and "negated" in grammar.verb_features(pair.verbs[1]))


def _is_simple(doc: "Doc", pair: "Pair") -> bool:
    if len(doc) > _MAX_SUBORDINATED_TOKENS or _INNER_BREAK.search(grammar.text_of(doc)):
        return False
    words = pair.lexicon.words
    for token in doc:
        if token.lower_ in words("reporting_verbs"):
            return False
        if token.lower_ in words("subordinators") and token.dep_ in ("mark", "advmod"):
            return False
    clauses = (t for t in grammar.root_of(doc).children if t.dep_ in ("conj", "ccomp", "parataxis"))
    return not any(grammar.subject_of(verb) for verb in clauses)
