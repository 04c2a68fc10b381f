"""Conditions that show a doubtful parse, or a doubtful place for the cut."""

from itertools import takewhile

from discosplit.cutter.conditions import edges
from discosplit.cutter.conditions.doubtful_clauses import clause_is_no_sentence
from discosplit.cutter.conditions.doubtful_hosts import host_is_no_sentence
from discosplit.cutter.conditions.facts import Facts, condition
from discosplit.cutter.parse import grammar, kinds, verbs
from discosplit.text.sentences import ending_of, is_balanced


@condition
def unfinished(it: Facts) -> object:
    """The sentence has no final stop, or its quotes or brackets do not pair up."""
    text = grammar.text_of(it.doc)
    return not ending_of(text) or text.endswith("..") or not is_balanced(text)


@condition
def doubtful(it: Facts) -> object:
    """One of the two statements may be no sentence."""
    return host_is_no_sentence(it.join, it.words) or clause_is_no_sentence(it.join, it.words)


@condition
def stray_verb(it: Facts) -> object:
    """A finite verb has no subject, or two: the parse has missed a clause."""
    for token in grammar.outside_brackets(it.doc[:]):
        if grammar.is_tensed(token) and token != it.join.verb and token.is_lower:
            subjects = sum(one.dep_ in grammar.SUBJECTS for one in token.children)
            is_main = token.dep_ in ("ROOT", "ccomp", "parataxis")
            if token.dep_ == "dep" or (is_main and subjects != 1):
                return True
    return False


@condition
def leaves_fragment(it: Facts) -> object:
    """The host would end in half a list of statements."""
    return edges.leaves_a_fragment(it.join)


@condition
def runs_on(it: Facts) -> object:
    """The end of the clause may belong to the host."""
    return edges.runs_on(it.join)


@condition
def parsed_whole(it: Facts) -> object:
    """The parse puts the rest of the sentence in the clause, and no comma or "that" breaks it."""
    join = it.join
    rest = (token for token in it.doc[join.verb.i + 1 : join.end] if not token.is_punct)
    is_unbroken = "," not in join.clause.text and " and that " not in join.clause.text
    return is_unbroken and all(map(join.verb.is_ancestor, rest))


@condition
def after_clause(it: Facts) -> object:
    """A subordinate or relative clause ends the host, so this one may go on from that."""
    if it.join.fronted:
        return False
    ending = reversed(it.doc[it.join.host.i : it.join.start - 1])
    since_comma = takewhile(lambda token: token.text != ",", ending)
    return it.open_clauses or any(t.dep_ == "mark" and t.lower_ != "for" for t in since_comma)


@condition
def after_twin(it: Facts) -> object:
    """A relative clause ends the host, and its subject and tense would suit this verb too."""
    tense, number = verbs.tense_of(it.join.verb), kinds.number_shown_by(it.join.verb)
    return any(
        verbs.tense_of(verb) == tense
        and {number, kinds.number_shown_by(verb)} != {"singular", "plural"}
        for verb in it.open_clauses
        if verb.dep_ == "relcl"
        and (verb.left_edge.dep_ in grammar.SUBJECTS or verb.left_edge.tag_ in ("WP$", "IN"))
    )


@condition
def nearer_subject(it: Facts) -> object:
    """The clause has no subject, and a verb with another one stands between it and the host."""
    between = grammar.verbs_in(it.doc[it.join.host.i + 1 : it.join.start])
    others = (verb for verb in between if verb.dep_ == "conj" and grammar.subject_of(verb))
    return it.join.own_subject is None and any(others)


@condition
def resumes_host(it: Facts) -> object:
    """Only a relative clause ends the host, and the parse joins this clause to the main one."""
    only_relatives = all(verb.dep_ == "relcl" for verb in it.open_clauses)
    return it.open_clauses and only_relatives and it.join.verb.head.dep_ == "ROOT"


@condition
def host_unfinished(it: Facts) -> object:
    """The host is a relative clause or a condition, and the main verb comes only after the join."""
    host, subject = it.join.host, it.join.host_subject
    if subject is not None and subject.tag_ in grammar.RELATIVE_TAGS:
        return not any(map(grammar.is_tensed, it.doc[: subject.i]))
    root = grammar.root_of(it.doc)
    if not it.join.fronted and root.i > it.join.verb.i and it.has("conditionals", it.before[:2]):
        return True
    is_relative = any(token.dep_ == "relcl" for token in (host, *host.ancestors))
    return is_relative and not it.join.fronted and root.i > it.join.verb.i


@condition
def badly_opened(it: Facts) -> object:
    """The clause would start with words that no sentence starts with."""
    opener, first = it.join.clause[0], grammar.verb_group(it.join.verb)[0]
    if opener.lower_ in ("who", "which", "whom", "whose") or (opener.lower_, opener.dep_) == (
        "that",
        "mark",
    ):
        return True
    if opener.lower_ == "not":
        is_quantifier = opener.nbor().lower_ in ("all", "every", "everyone", "everything", "many")
        return not is_quantifier and opener.nbor().pos_ not in ("VERB", "ADV")
    if it.join.own_subject is not None or opener.pos_ == "ADP" or not grammar.is_verb(first):
        return False
    return any(t.pos_ not in ("ADV", "PART", "INTJ", "PUNCT") for t in it.doc[opener.i : first.i])


@condition
def no_such_verb(it: Facts) -> object:
    """The parse takes a word for a statement's verb that the dictionary does not know as one."""
    heads = [it.join.host, it.join.verb]
    return any(
        verb.pos_ == "VERB"
        and not verb.lower_.endswith(("ed", "ing", "izes", "ises", "ates", "fies"))
        and "VERB" not in verbs.parts_of_speech(verb.lower_)
        for verb in heads
    )


@condition
def may_be_noun(it: Facts) -> object:
    """The clause's verb may be a noun: "and cuts to libraries", "and claim 8 is allowed"."""
    verb, following = it.join.verb, it.join.verb.nbor()
    if verb != it.join.clause[0] or "NOUN" not in verbs.parts_of_speech(verb.lower_):
        return False
    if "verb_phrases" not in it or verb.tag_ not in ("VB", "VBP", "VBZ"):
        return False
    has_own_verb = any(map(grammar.is_tensed, it.doc[verb.i + 1 : verb.i + 4]))
    is_listed = grammar.is_noun(it.before[-1]) and it.before[-1].dep_ in ("dobj", "conj")
    return (following.like_num and has_own_verb) or (is_listed and following.pos_ == "ADP")
