"""The named conditions that a splitting rule can ask about. `rules conditions` prints them."""

from collections.abc import Callable
from functools import cached_property
from itertools import takewhile
from typing import TYPE_CHECKING, get_args

from discosplit.syntax import antecedents, doubts, grammar, mentions, scope, verbs
from discosplit.syntax.grammar import child, is_verb, text_of
from discosplit.syntax.joins import Construction, Join
from discosplit.text.phrases import tokenised
from discosplit.text.sentences import ending_of, is_balanced, is_open
from discosplit.text.words import Vocabulary

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

VERB_FEATURES = {
    "past": "is in the past tense",
    "present": "is in the present tense",
    "perfect": "has `have` as an auxiliary",
    "progressive": "is progressive",
    "modal": "has a modal",
    "ability": "has `can` or `could`",
    "nonfinite": "has no tense",
    "negated": "is negated",
    "stative": "is `be`",
    "subject": "has a subject of its own",
}
_GENERAL = ("when", "once", "should", "until", "where")
_LONG_SENTENCE_TOKENS = 70
_TESTS: dict[str, Callable[["Facts"], object]] = {}


class Facts:
    """What holds of one join. Each condition is worked out when it is first asked."""

    def __init__(self, join: Join, words: Vocabulary) -> None:
        self.join, self.words, self.doc = join, words, join.doc
        self._known: dict[str, bool] = {}

    def __contains__(self, name: str) -> bool:
        if name.startswith("not "):
            return name[4:] not in self
        if name not in self._known:
            test = _TESTS.get(name)
            self._known[name] = bool(test(self)) if test else name in self._features
        return self._known[name]

    @cached_property
    def _features(self) -> set[str]:
        of_host = {f"host_{name}" for name in grammar.verb_features(self.join.host)}
        return grammar.verb_features(self.join.verb) | of_host | {self.join.construction}

    @cached_property
    def before(self) -> "Span":
        return self.doc[: self.join.start]

    @cached_property
    def host_words(self) -> list["Token"]:
        return [*self.doc[self.join.host_start : self.join.start], *self.doc[self.join.end :]]

    @cached_property
    def open_clauses(self) -> list["Token"]:
        join = self.join
        return [] if join.fronted else scope.open_clauses(self.doc, join.start, join.host)

    def has(self, name: str, tokens: "Span | list[Token]") -> bool:
        return self.words.words(name).occur_in(" ".join(token.lower_ for token in tokens))


def descriptions() -> dict[str, str]:
    return {
        **{name: f"The clause's verb {text}." for name, text in VERB_FEATURES.items()},
        **{f"host_{name}": f"The host's verb {text}." for name, text in VERB_FEATURES.items()},
        **dict.fromkeys(get_args(Construction), "The join is of this construction."),
        **{name: " ".join(str(test.__doc__).split()) for name, test in _TESTS.items()},
    }


def _condition(test: Callable[[Facts], object]) -> Callable[[Facts], object]:
    _TESTS[test.__name__] = test
    return test


@_condition
def fronted(it: Facts) -> object:
    """The clause stands before the host's verb."""
    return it.join.fronted


@_condition
def opening(it: Facts) -> object:
    """The clause opens the sentence, or follows only the subject that it speaks of."""
    subject = it.join.host_subject
    follows_subject = subject is not None and subject == it.join.about and subject.left_edge.i == 0
    return it.join.fronted and (it.join.start == 0 or follows_subject)


@_condition
def comma(it: Facts) -> object:
    """Punctuation stands before the marker."""
    places = (it.join.start, it.join.marker.start)
    return any(i and (grammar.is_break(it.doc[i - 1]) or it.doc[i - 1].text == "(") for i in places)


@_condition
def modified(it: Facts) -> object:
    """The marker has a modifier: "partly because"."""
    return it.join.start < it.join.marker.start and it.doc[it.join.start].dep_ != "cc"


@_condition
def measured(it: Facts) -> object:
    """A span of time stands before the marker: "two days after"."""
    return it.join.start and it.doc[it.join.start - 1].lower_ in it.words.words("time_units")


@_condition
def linked(it: Facts) -> object:
    """An adverb in the clause states a relation of its own: "but she later left"."""
    group_end = it.join.verb.i + (2 if it.join.verb.pos_ == "AUX" else 0)
    return it.has("linking_adverbs", it.doc[it.join.marker.end : group_end])


@_condition
def contrast(it: Facts) -> object:
    """The marker starts with "but" or "yet"."""
    return it.join.marker[:1].text.lower() in it.words.words("contrasts")


@_condition
def host_linked(it: Facts) -> object:
    """The sentence opens with a contrast of its own, as with "But" or "However"."""
    return it.doc[0].lower_ in ("but", "however", "yet", "nevertheless", "still")


@_condition
def question(it: Facts) -> object:
    """The sentence ends in a question mark."""
    return "?" in ending_of(text_of(it.doc))


@_condition
def unfinished(it: Facts) -> object:
    """The sentence has no final stop, or its quotes or brackets do not pair up."""
    return (
        not ending_of(text_of(it.doc))
        or not is_balanced(text_of(it.doc))
        or text_of(it.doc).endswith("..")
    )


@_condition
def long(it: Facts) -> object:
    """The sentence has over 70 tokens, so its parse is unreliable."""
    return len(it.doc) > _LONG_SENTENCE_TOKENS


@_condition
def generic(it: Facts) -> object:
    """The host states a rule or gives an order, so "when" means "if"."""
    first = grammar.verb_group(grammar.first_conjunct(it.join.host))[0]
    if "past" in it or first.norm_ in ("will", "'ll", "could"):
        return False
    is_order = first.tag_ == "VB" and it.join.host_subject is None
    subjects = (it.join.host_subject, it.join.own_subject)
    is_impersonal = all(
        s is not None
        and s.lower_ not in ("i", "we", "he", "she")
        and s.left_edge.lower_ not in ("my", "our")
        for s in subjects
    )
    is_rule = (
        "present" in it
        and "progressive" not in it
        and first.tag_ in ("VBZ", "VBP")
        and is_impersonal
    )
    return first.tag_ == "MD" or is_order or is_rule


@_condition
def verbless(it: Facts) -> object:
    """The clause is only a phrase: "while at school"."""
    return it.join.verb.pos_ in ("ADP", "ADV")


@_condition
def short(it: Facts) -> object:
    """Under four words stand before the marker."""
    return not it.join.fronted and sum(token.is_alpha for token in it.before) < 4


@_condition
def complement(it: Facts) -> object:
    """The host is only "it is" or "that was"."""
    host, start = it.join.host, it.join.start
    between = it.doc[host.i + 1 : start]
    is_bare = all(t.pos_ in ("ADV", "PART") or t.is_punct for t in between)
    return (host.pos_ == "AUX" and host.i < start and is_bare) or it.doc[
        max(start - 1, 0)
    ].lower_ in ("'s", "’s")


@_condition
def embedded(it: Facts) -> object:
    """The host is a part of a third clause, and the clause is no mere remark on a noun."""
    if it.join.construction in ("relative", "apposition") and not it.join.fronted and comma(it):
        return False
    return scope.embedding(it.join.host) is not None


@_condition
def in_quotation(it: Facts) -> object:
    """The join lies inside quotes or brackets."""
    return is_open(text_of(it.doc[: it.join.marker.end]))


@_condition
def reported(it: Facts) -> object:
    """The join lies inside what somebody says or thinks, or may do so."""
    if scope.is_under_report(it.join.host, it.words):
        return True
    if it.join.about is not None and scope.is_under_report(it.join.about, it.words):
        return True
    if it.join.fronted:  # "She says after the vote is held, she will leave"
        return any(scope.is_reporting(token, it.words) for token in it.before[-2:])
    if scope.is_reporting(it.join.verb, it.words) and it.join.about == it.join.host_subject:
        return False  # "He said that it failed, and added that ..."
    if it.doc[it.join.start - 1].text == ":" and verbs.is_among(
        it.join.host, "speaking_verbs", it.words
    ):
        return True
    if it.doc[it.join.start - 1].text == ";" and it.join.clause[0].lower_ != "that":
        return any(t.lower_ in ("said", "says") for t in it.before)
    return any(
        is_verb(t) and (scope.is_report(t, it.words) or scope.opens_report(t, it.words))
        for t in it.before
    )


@_condition
def anothers_claim(it: Facts) -> object:
    """The join lies inside what is denied, asked, or said by someone other than the writer."""
    join = it.join
    if join.fronted and any(scope.is_anothers(token, it.words) for token in it.before[-2:]):
        return True
    inner = join.host
    if join.construction == "subordinate" and not join.fronted and not comma(it):
        inner = grammar.word_before(it.doc, join.start)
        since_break = takewhile(lambda t: not grammar.is_break(t), reversed(it.before))
        if any(
            scope.opens_report(t, it.words) and scope.is_anothers(t, it.words) for t in since_break
        ):
            return True
    reports = (t for t in (inner, *inner.ancestors) if scope.is_report(t, it.words))
    return any(
        scope.is_anothers(report.head, it.words) or scope.is_asked(report) for report in reports
    )


@_condition
def interrupted(it: Facts) -> object:
    """A ", she said," stands inside one of the statements, or a quotation starts inside the host."""
    tag = scope.attribution(it.doc, it.words)
    if tag is None:
        return False
    after = [t for t in it.doc[tag.i + 1 :] if not t.is_punct]
    goes_on = any(t.tag_ in grammar.FINITE_TAGS for t in after) or len(after) > 6
    return tag == it.join.host or (goes_on and tag.nbor().lower_ != "as")


@_condition
def host_unfinished(it: Facts) -> object:
    """The host is a relative clause, and its sentence's main verb comes only after the join."""
    host = it.join.host
    relatives = [t for t in (host, *host.ancestors) if t.dep_ == "relcl"]
    return relatives and not it.join.fronted and grammar.root_of(it.doc).i > it.join.verb.i


@_condition
def clause_doubtful(it: Facts) -> object:
    """The clause would start with a word that no sentence starts with."""
    join = it.join
    opener, first = join.clause[0], grammar.verb_group(join.verb)[0]
    if opener.lower_ in ("who", "which", "whom", "whose") or (
        opener.lower_ == "not" and opener.nbor().pos_ not in ("VERB", "ADV")
    ):
        return True
    if opener.lower_ == "that" and opener.dep_ == "mark":
        return True
    lead = it.doc[opener.i : first.i if is_verb(first) else opener.i]
    return (
        join.own_subject is None
        and any(t.pos_ not in ("ADV", "PART", "INTJ", "PUNCT") for t in lead)
        and opener.pos_ != "ADP"
    )


@_condition
def attributed(it: Facts) -> object:
    """A ", she said" or an "according to" covers both statements."""
    tag = scope.attribution(it.doc, it.words)
    if tag is not None and it.join.host == tag and it.join.about == it.join.host_subject:
        return it.join.about is None or it.join.construction not in ("apposition", "relative")
    return tag is not None or any(token.lower_ == "according" for token in it.doc)


@_condition
def conditional(it: Facts) -> object:
    """A condition may cover both statements: "If it rains, we stay in and read"."""
    if it.has("conditionals", it.doc[:] if it.join.construction != "clauses" else it.before):
        return True
    first = grammar.first_conjunct(it.join.host)
    if verbs.tense_of(first) == "past":
        return first.left_edge.lower_ in ("had", "were")
    is_general = any(
        t.dep_ == "advcl" and t != it.join.verb and t.left_edge.lower_ in _GENERAL
        for t in first.lefts
    )
    return is_general and not contrast(it)


@_condition
def under_clause(it: Facts) -> object:
    """Another subordinate clause opens the sentence, and may cover both statements."""
    first = grammar.first_conjunct(it.join.host)
    return any(
        t.dep_ == "advcl"
        and t != it.join.verb
        and t.left_edge.lower_ in it.words.words("subordinators")
        and t.left_edge.lower_ not in ("when", "after", "as", "once", "before", "while")
        for t in first.lefts
    )


@_condition
def negated_scope(it: Facts) -> object:
    """A negation in the host may cover the clause too: "He did not leave because he was ill"."""
    join = it.join
    if (
        join.construction == "verb_phrases"
        and len(grammar.verb_group(join.verb)) > 1
        and verbs.tense_of(join.verb) != "modal"
    ):
        subject = join.host_subject  # its own auxiliary is outside the host's negation
        if subject is not None and grammar.verb_group(join.verb)[0].tag_ in grammar.FINITE_TAGS:
            return it.has("negations", it.doc[: subject.i + 1])
    return it.has("negations", it.host_words if join.fronted else it.before)


@_condition
def quantified(it: Facts) -> object:
    """The shared subject is one such as "no ship", "few voters" or "only two"."""
    noun = it.join.about
    if noun is None:
        return False
    heads = [
        noun,
        *(n for n in (noun.head.head,) if noun.dep_ == "pobj" and noun.head.lower_ == "of"),
    ]
    tokens = [t for head in heads for t in it.doc[head.left_edge.i : head.i + 1]]
    if noun.pos_ == "PROPN":
        return tokens[0].lower_ in ("only", "neither", "either", "not", "no")
    is_only = noun.left_edge.lower_ == "the" or child(noun, "poss") is not None
    return noun.dep_ in ("expl", "csubj", "csubjpass") or (
        it.has("quantifiers", tokens) and not is_only
    )


@_condition
def hedged(it: Facts) -> object:
    """A word such as "perhaps" or "allegedly" in the host may cover the clause too."""
    return it.has(
        "hedges", [t for t in it.doc[: it.join.host.i + 2] if t.head == it.join.host or t.i == 0]
    )


@_condition
def correlative(it: Facts) -> object:
    """The join completes "either", "not only", "both" or "between"."""
    awaits = any(t.dep_ == "preconj" and is_verb(t.head) for t in it.before)
    since = [t.lower_ for t in it.before][::-1]
    lacks_and = "between" in since and not {"and", "-", "–", "--", "to"} & set(
        since[: since.index("between")]
    )
    is_closed = it.join.construction != "verb_phrases" and {"or", "nor"} & set(since)
    return (
        awaits
        or (it.has("correlatives", it.before) and not is_closed)
        or (lacks_and and it.join.marker.text == "and")
    )


@_condition
def after_clause(it: Facts) -> object:
    """A subordinate or relative clause ends the host, so this one may go on from that."""
    if it.join.fronted:
        return False
    since_comma = takewhile(
        lambda t: t.text != ",", reversed(it.doc[it.join.host.i : it.join.start - 1])
    )
    return it.open_clauses or any(t.dep_ == "mark" and t.lower_ != "for" for t in since_comma)


@_condition
def after_twin(it: Facts) -> object:
    """Such a clause ends the host, and its subject and tense would suit this verb too."""
    tense, number = verbs.tense_of(it.join.verb), mentions.number_shown_by(it.join.verb)
    return any(
        verbs.tense_of(verb) == tense
        and mentions.number_shown_by(verb) in ("", number or mentions.number_shown_by(verb))
        for verb in it.open_clauses
        if verb.dep_ == "relcl" and verb.left_edge.dep_ in grammar.SUBJECTS
    )


@_condition
def runs_on(it: Facts) -> object:
    """The end of the clause may belong to the host."""
    return doubts.runs_on(it.join)


@_condition
def doubtful(it: Facts) -> object:
    """The parse has a fault that would show in one of the two statements."""
    return doubts.host_is_no_sentence(it.join, it.words) or doubts.clause_is_no_sentence(
        it.join, it.words
    )


@_condition
def stray_verb(it: Facts) -> object:
    """A finite verb has no subject, or two: the parse has missed a clause."""
    return doubts.has_stray_verb(it.join)


@_condition
def leaves_fragment(it: Facts) -> object:
    """The host would end in half a list of statements."""
    return doubts.leaves_a_fragment(it.join)


@_condition
def restrictive(it: Facts) -> object:
    """No comma sets the clause off, and it may be what tells which person or thing is meant."""
    if it.join.construction not in ("relative", "participle") or it.join.start == 0 or comma(it):
        return False
    return antecedents.may_restrict(it.join)


@_condition
def of_subject(it: Facts) -> object:
    """The clause speaks of the host's subject."""
    return it.join.about is not None and it.join.about == it.join.host_subject


@_condition
def plural(it: Facts) -> object:
    """The clause's verb agrees with a plural."""
    return mentions.number_shown_by(it.join.verb) == "plural"


@_condition
def consequence(it: Facts) -> object:
    """The clause tells what the whole host brought about: ", causing delays"."""
    verb, subject = it.join.verb, it.join.host_subject
    if not verbs.is_among(verb, "consequence_verbs", it.words) or (
        verb.tag_ == "VBN" and child(verb, "aux") is None
    ):
        return False
    if it.join.construction == "relative":
        return child(verb, "auxpass") is None and "plural" not in it
    has_result = any(t.dep_ in ("ccomp", "oprd") for t in verb.rights)
    is_thing = subject is not None and not mentions.may_be_person(subject, it.words)
    is_passive = subject is not None and subject.dep_ == "nsubjpass"
    leads_to = verbs.base_of(verb) == "lead" and verb.nbor().lower_ == "to"
    return (
        leads_to
        or verbs.is_among(verb, "impersonal_verbs", it.words)
        or (has_result and verbs.base_of(verb) in ("make", "leave"))
        or is_thing
        or is_passive
    )


@_condition
def dangling(it: Facts) -> object:
    """The participle acts as a preposition, or its subject may not be the host's."""
    return doubts.may_dangle(it.join, it.words)


@_condition
def gives_reason(it: Facts) -> object:
    """The clause is a whole statement of a state, a lack or a negation, as a reason is."""
    verb = it.join.verb
    is_state = verb.pos_ == "AUX" or verb.lower_ in ("had", "has", "have") or "negated" in it
    is_whole = any(t.dep_ in ("acomp", "attr", "dobj", "xcomp") for t in verb.rights)
    is_comparison = it.has("comparisons", it.before)
    return (
        is_state
        and is_whole
        and not is_comparison
        and it.join.own_subject is not None
        and it.join.own_subject.i < verb.i
    )


@_condition
def unrealised(it: Facts) -> object:
    """The host may have kept the clause from happening: "He died before he finished it"."""
    return any(
        is_verb(t) and verbs.is_among(t, "preventing_verbs", it.words) for t in it.host_words
    )


@_condition
def host_short(it: Facts) -> object:
    """The host says nothing without the clause: "The vote came"."""
    return verbs.is_among(it.join.host, "placing_verbs", it.words) and not any(
        t.dep_ in ("prep", "xcomp", "dobj", "prt", "acomp")
        and t.i < it.join.start
        and t.i != it.join.marker.start
        for t in it.join.host.rights
    )


@_condition
def opens_linked(it: Facts) -> object:
    """The host's first word ties it to the sentence before, so it cannot come second."""
    return it.words.words("linking_starts").start(tokenised(it.doc[:3].text))
