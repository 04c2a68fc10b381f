"""Conditions on what a clause tells, where its form leaves that open."""

from typing import TYPE_CHECKING

from discosplit.cutter.conditions.facts import Facts, condition
from discosplit.cutter.parse import grammar, kinds, verbs
from discosplit.cutter.parse.grammar import child
from discosplit.cutter.reference import antecedents
from discosplit.cutter.reference.subjects import Subjects
from discosplit.cutter.reword.predicates import tense_of_description

if TYPE_CHECKING:
    from spacy.tokens import Token


@condition
def consequence(it: Facts) -> object:
    """The clause tells what the whole host brought about: ", causing delays"."""
    verb, subject = it.join.verb, it.join.host_subject
    is_passive = verb.tag_ == "VBN" and (child(verb, "auxpass") or not child(verb, "aux"))
    if is_passive or not verbs.is_among(verb, "consequence_verbs", it.words):
        return False
    if it.join.construction == "relative":
        is_modal = grammar.verb_group(verb)[0].norm_ in ("can", "may")
        is_named = grammar.word_before(it.doc, it.join.start).pos_ == "PROPN"
        if is_named and verbs.base_of(verb) in ("send", "provide"):
            return False
        follows_plural = kinds.is_plural(grammar.word_before(it.doc, it.join.start))
        return kinds.number_shown_by(verb) != "plural" and not (is_modal and follows_plural)
    if it.join.own_subject is not None or subject is None:
        return False
    base, following = verbs.base_of(verb), grammar.word_after(verb)
    if base == "end" and verb.nbor().pos_ == "ADP":
        return False  # "The trail runs north, ending at a lake"
    if base == "make" and verb.nbor().tag_ == "PRP$":
        return False  # "making his debut"
    has_result = base in ("make", "leave") and child(verb, "ccomp", "oprd") is not None
    has_result = has_result or (base in ("force", "lead") and child(verb, "xcomp") is not None)
    is_impersonal = verbs.is_among(verb, "impersonal_verbs", it.words)
    is_impersonal = is_impersonal or f"{base} {following}" in ("lead to", "show that")
    cannot_act = subject.dep_ == "nsubjpass" or not kinds.may_be_person(subject, it.words)
    return has_result or is_impersonal or cannot_act


@condition
def dangling(it: Facts) -> object:
    """The participle acts as a preposition, or its subject may not be the host's."""
    join, words = it.join, it.words
    verb, subject = join.verb, join.host_subject
    if join.own_subject is not None or not grammar.is_verb(verb) or verb.lower_ == "including":
        return False
    if subject is None or subject.dep_ == "expl" or grammar.word_after(verb) == "matters":
        return True
    is_of_subject = join.fronted or join.host.pos_ == "AUX" or subject.dep_ == "nsubjpass"
    is_agent = join.fronted and subject.dep_ == "nsubj" and kinds.is_person(subject, words)
    if join.doc[verb.i : verb.i + 3].text == "going on to":
        return False
    if is_agent and verb.lower_ in ("going", "looking"):
        return False
    if verb.lower_ in words.words("prepositional_participles"):
        is_place = grammar.word_after(verb) in ("in", "at", "out") or verb.head.dep_ == "attr"
        return not (verb.lower_ == "based" and is_place and is_of_subject)
    if subject.lower_ in ("it", "this", "that") and join.marker:
        return True
    if join.construction == "participle" and _is_anothers_participle(it, subject):
        return True
    if verb.tag_ == "VBN" and len(grammar.verb_group(verb)) == 1:
        return False
    is_report = verbs.is_among(join.host, "speaking_verbs", words) and not join.fronted
    if is_report and kinds.is_thing(subject, words) and child(join.host, "dobj") is not None:
        return True  # "A poll found Reed in third place, trailing Lee"
    if verbs.is_among(verb, "describing_verbs", words):
        nearest = grammar.word_before(join.doc, join.start)
        if not join.fronted and nearest.dep_ == "dobj" and nearest.pos_ == "NOUN":
            return True
        has_no_rival = verb.dep_ == "advcl" and child(join.host, "dobj") is None
        return not (is_of_subject or has_no_rival or kinds.may_be(subject, "he", words))
    if verbs.is_among(verb, "speaking_verbs", words) and not join.fronted:
        between = join.doc[join.host.i : join.start]  # "a letter from Reed, saying"
        has_source = "from" in (t.lower_ for t in between) and child(join.host, "dobj", "attr")
        if not kinds.may_be_person(subject, words) or has_source:
            return True
    # In "Reed's break came in May, playing a spy", it is Reed who plays.
    if child(subject, "poss") is not None and not kinds.is_person(subject, words):
        is_thing = subject.pos_ == "NOUN" and subject.lower_ not in words.words("groups")
        return is_thing and not verbs.is_among(verb, "consequence_verbs", words)
    hides_agent = subject.dep_ == "nsubjpass" and not kinds.may_be_person(subject, words)
    return hides_agent and not verbs.is_among(verb, "active_verbs", words)


def _is_anothers_participle(it: Facts, subject: "Token") -> bool:
    join, verb = it.join, it.join.verb
    is_active = grammar.verb_group(verb)[0].tag_ == "VBG"
    if join.fronted and join.start == 0:
        # As in "Born in Texas, his family moved" or "Growing up, breakfast was early".
        is_owned = subject.left_edge.tag_ == "PRP$" or child(subject, "poss") is not None
        is_doer = subject.pos_ == "PROPN" or kinds.is_animate(subject, it.words)
        return is_owned or subject.lower_ == "it" or (is_active and not is_doer)
    # In "He won the race, giving him the title", the winning gives it.
    objects = {token.lower_ for token in it.doc[verb.i + 1 : verb.i + 2]}
    is_of_host = not objects.isdisjoint(["him", "her", "them", "itself"])
    # In "I saw a figure standing there, gazing out", the figure gazes.
    between = it.doc[join.host.i + 1 : join.start]
    has_nearer = any(t.tag_ == "VBG" and t.dep_ in ("acl", "advcl", "ccomp") for t in between)
    return is_active and not join.fronted and (is_of_host or has_nearer)


@condition
def comparing(it: Facts) -> object:
    """An "as" may compare, or cite a source: "as good as", "as he promised"."""
    verb = it.join.verb
    is_whole = child(verb, "dobj", "ccomp", "xcomp", "acomp", "attr", "prep") is not None
    return it.has("comparisons", it.before) or not is_whole or verbs.base_of(verb) == "do"


@condition
def gives_reason(it: Facts) -> object:
    """The clause is a whole statement of a state, a lack or a negation, as a reason is."""
    verb, subject = it.join.verb, it.join.own_subject
    is_state = verb.pos_ == "AUX" or verbs.base_of(verb) == "have" or "negated" in it
    is_whole = child(verb, "acomp", "attr", "dobj", "xcomp") is not None
    return is_state and is_whole and subject is not None and subject.i < verb.i


@condition
def two_past_events(it: Facts) -> object:
    """A "while" joins two past events, so it may mark their time as well as a contrast."""
    is_while = it.join.marker.text.lower() in ("while", "whilst")
    return is_while and it.all(
        ["past", "host_past", "not stative", "not host_stative", "not negated", "not host_negated"]
    )


@condition
def same_subject(it: Facts) -> object:
    """One statement's subject is a pronoun, which may stand for the other's."""
    return any(
        one is not None and one.pos_ == "PRON"
        for one in (it.join.own_subject, it.join.host_subject)
    )


@condition
def side_by_side(it: Facts) -> object:
    """Two subjects are compared: they have the same verb, or the second is "others"."""
    join, subject = it.join, it.join.own_subject
    if subject is None or "same_subject" in it:
        return False
    has_same_verb = verbs.base_of(join.verb) == verbs.base_of(join.host) != "be"
    return has_same_verb or any(token.lower_ in ("other", "others") for token in subject.subtree)


@condition
def host_placed(it: Facts) -> object:
    """The host only places an event, and says nothing without the clause: "The vote came"."""
    join = it.join
    others = (t for t in join.host.rights if join.fronted or t.i < join.start)
    says_more = any(t.dep_ in ("prep", "xcomp", "dobj", "prt", "acomp") for t in others)
    return verbs.is_among(join.host, "placing_verbs", it.words) and not says_more


@condition
def acts(it: Facts) -> object:
    """The clause may tell of a person or a group, for which "this" cannot stand."""
    verb = it.join.verb
    if not grammar.is_verb(verb) or verb.pos_ == "AUX" or verbs.base_of(verb) == "include":
        return False
    if any(verbs.is_among(verb, name, it.words) for name in ("state_verbs", "describing_verbs")):
        return False
    is_made = verb.tag_ == "VBN" and verbs.is_among(verb, "making_verbs", it.words)
    if child(verb, "auxpass") is not None or is_made:
        return False
    if it.join.construction == "participle":
        is_known = (
            verbs.is_among(verb, "passive_verbs", it.words) and grammar.word_after(verb) != "as"
        )
        return not (is_known and it.all(["host_past", "not host_stative"]))
    noun = grammar.word_before(it.doc, it.join.start)
    return noun.pos_ != "NOUN" or noun.lower_ in it.words.words("groups")


@condition
def tells(it: Facts) -> object:
    """The clause's verb is one of speaking, and may report something."""
    verb = it.join.verb
    has_other_use = child(verb, "auxpass", "dobj") is not None and child(verb, "ccomp") is None
    return verbs.is_among(verb, "speaking_verbs", it.words) and not has_other_use


@condition
def pronoun_subject(it: Facts) -> object:
    """The clause's subject is a pronoun."""
    return it.join.own_subject is not None and it.join.own_subject.tag_ == "PRP"


@condition
def placeless(it: Facts) -> object:
    """The clause follows a "here", no place or a question, or its place is where someone goes."""
    nouns = antecedents.nouns_ending_at(it.doc, it.join.start)[:1]
    is_here = any(token.lower_ in ("here", "how", "what") for token in it.before)
    verb = it.join.verb
    has_goal = any(one.lower_ in ("to", "into", "for") or one.dep_ == "dobj" for one in verb.rights)
    if verbs.is_among(verb, "going_verbs", it.words) and not has_goal:
        return True
    return is_here or any(kinds.is_listed_in(noun, "situations", it.words) for noun in nouns)


@condition
def follows_work(it: Facts) -> object:
    """The clause speaks of one book, film or the like, which its noun or its quotes show."""
    nouns = antecedents.nouns_ending_at(it.doc, it.join.start)
    is_title = it.before[-2:].text.startswith(('"', "”"))
    is_work = is_title or any(noun.lower_ in it.words.words("works") for noun in nouns)
    return is_work and all(kinds.may_be(noun, "it", it.words) for noun in nouns)


@condition
def untimed(it: Facts) -> object:
    """An -ing phrase may belong to another verb or time than the host's."""
    join = it.join
    if grammar.verb_group(join.verb)[0].tag_ != "VBG" or join.verb.lower_ == "including":
        return False
    is_expected = verbs.is_among(join.host, "attitude_verbs", it.words) and child(
        join.host, "xcomp"
    )
    if is_expected or any(map(grammar.is_tensed, it.doc[join.host.i + 1 : join.start])):
        return True
    between = it.doc[join.host.i : join.start]
    if any(t.dep_ == "acl" and t.tag_ == "VB" and child(t.head, "poss") for t in between):
        return True  # "It concerns his refusal to leave, pushing the referee"
    if (tense := verbs.tense_of(join.host)) == "past":
        return it.has("future_times", join.clause)
    recalls = any(token.tag_ == "VBD" or token.lower_ == "former" for token in it.before)
    return tense == "perfect" or recalls or grammar.verb_group(join.verb)[0].lower_ == "having"


@condition
def may_still_hold(it: Facts) -> object:
    """An apposition would get "was", though no year shows that it has ceased to be true."""
    is_past = "apposition" in it and tense_of_description(it.join, it.words) == "past"
    return is_past and not grammar.names_a_year(it.doc[:])


@condition
def long_repeat(it: Facts) -> object:
    """No pronoun is settled for the shared subject, so three or more words would be said twice."""
    subjects = Subjects(it.join, it.words)
    if not (subjects.is_missing and subjects.is_shared) or subjects.mention.pronoun:
        return False
    noun = subjects.mention.noun.lower()
    return len(noun.split()) > 2 and noun in grammar.text_of(it.doc).lower()


@condition
def in_list(it: Facts) -> object:
    """An "including" or an -ing phrase in the host opens a list, which this may go on with."""
    gerunds = [t for t in it.before if t.tag_ == "VBG" and t.dep_ in ("xcomp", "pcomp")]
    return it.has("list_openers", it.before) or (gerunds and it.join.verb.conjuncts)


@condition
def points_already(it: Facts) -> object:
    """The host has a "this" of its own, so a second one would seem to mean the same."""
    return any(token.lower_ == "this" and token.dep_ != "det" for token in it.before)


@condition
def deliberate(it: Facts) -> object:
    """The host tells an act that has an aim, unlike "Prices rose to reach a peak"."""
    subject, is_marked = it.join.host_subject, it.join.fronted or len(it.join.marker) > 1
    if (
        subject is None
        or "host_stative" in it
        or verbs.is_among(it.join.host, "planning_verbs", it.words)
    ):
        return False
    return is_marked or subject.dep_ == "nsubjpass" or subject.lower_ == "we"


@condition
def points_ahead(it: Facts) -> object:
    """The clause has a pronoun such as "it" or "her", whose noun may stand in the host."""
    pronouns = (token for token in it.join.clause if token.pos_ == "PRON")
    return any(
        token.lower_ not in ("we", "our", "there") and token.tag_[0] != "W" for token in pronouns
    )


@condition
def newly_named(it: Facts) -> object:
    """The clause speaks of one thing or person that the host has just brought in with "a"."""
    noun = it.join.about
    if noun is None or noun.tag_ != "NN" or noun.left_edge.lower_ not in ("a", "an"):
        return False
    is_host_whole = noun.i - noun.left_edge.i > 1  # unlike "They found a man"
    is_wanted = any(one.dep_ in ("xcomp", "advcl", "pcomp") for one in noun.ancestors)
    is_wanted = is_wanted or verbs.is_among(it.join.host, "seeking_verbs", it.words)
    return it.join.verb.head == noun and is_host_whole and not (is_wanted or "in_list" in it)


@condition
def actor(it: Facts) -> object:
    """The clause's subject is a person, or a body that acts as one."""
    return it.join.own_subject is not None and kinds.is_animate(it.join.own_subject, it.words)
