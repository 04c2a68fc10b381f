from pathlib import Path

import pytest
from support import refuse, succeed

from discosplit import split_text
from discosplit.cutter.conditions import descriptions
from discosplit.cutter.pairs.adverbials import opening_adverbial
from discosplit.cutter.parse import model
from discosplit.cutter.propose.candidates import candidates_in
from discosplit.cutter.rules.loading import CUTS, load_lexicon
from discosplit.rulefiles.reading import read_yaml

LEXICON = load_lexicon()


def test_every_rule_has_examples_and_they_hold():
    assert {rule for _, rule, _ in LEXICON.examples} == {
        rule.id for rule in (*LEXICON.rules, *LEXICON.fusions)
    }
    assert "examples of its" in succeed("rules", "check", "curated").stdout


def test_every_condition_can_be_asked_of_every_join():
    docs = model.parse(example.text for _, _, example in LEXICON.examples)
    places = [place for doc in docs for place in candidates_in(doc, LEXICON)]
    holding = {name for place in places for name in descriptions() if name in place.facts}
    assert {"fronted", "reported", "follows_work"} <= holding


def test_a_rule_file_adds_replaces_and_drops_rules():
    Path("mine.yaml").write_text(
        "extends: curated\ndrop: and-*\nrules:\n"
        "  - id: plain-but\n    when: {joins: clauses, connective: [but]}\n    unless: unsafe\n"
        '    rewrite: "{host}. But {clause}."\n    cost: -1\n'
        '    examples: {text: "It rained, but we left.", gives: "It rained. But we went."}\n'
    )
    assert "plain-but gives 'It rained. But we left.'" in refuse(
        "rules", "check", "mine.yaml", code=1
    )
    assert (
        "plain-but"
        in succeed("rules", "try", "--rules", "mine.yaml", "It rained, but we left.").stdout
    )
    whole = "The crew mended the nets and the boats left the harbour."
    assert split_text(whole, rules="mine.yaml") == whole != split_text(whole)


def test_all_faults_of_a_rule_are_listed():
    Path("mine.yaml").write_text(
        'extends: curated\nrules:\n  - {id: x, when: {joins: clauses}, unless: [reportd], rewrite: "{host} {klaus}"}\n'
    )
    message = refuse("rules", "check", "mine.yaml")
    assert all(
        fault in message
        for fault in ("unknown condition 'reportd'", "unknown slot 'klaus'", "two sentences")
    )
    assert "reported" in succeed("rules", "conditions").stdout


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("extends: curated\nclasses:\n  idiom: [but for]\n", "Did you mean idioms?"),
        (
            "senses:\n  - {id: x, relation: EXPANSION:CONJUNCTION, conjuncts: [plus]}\n",
            "extends: curated",
        ),
    ],
)
def test_an_oversight_fails_the_check_but_not_the_file(text, cause):
    Path("mine.yaml").write_text(text)
    assert cause in refuse("rules", "check", "mine.yaml")
    assert load_lexicon("mine.yaml").senses


def test_a_marker_matches_in_any_case():
    Path("mine.yaml").write_text(
        "extends: curated\nsenses:\n  - {id: in-addition, adverbials: [überdies]}\n"
    )
    assert opening_adverbial("Überdies, it rained.", load_lexicon("mine.yaml")).phrase == "überdies"


def test_each_condition_of_a_guard_has_an_example_that_it_refuses():
    guards = read_yaml(CUTS)["guards"]
    names = ("unasserted", "misparsed", "unsafe", "shared_scope", "loose_end")
    items = [[item] if isinstance(item, str) else item for name in names for item in guards[name]]
    shown = {example.refused_by for _, _, example in LEXICON.examples} | {*guards, "long"}
    assert len(items) > 30 and not [item for item in items if shown.isdisjoint(item)]


def test_an_example_fails_if_another_condition_refuses_it():
    Path("mine.yaml").write_text(
        "extends: curated\nrules:\n  - id: mine\n    when: {joins: clauses}\n    unless: [question]\n"
        '    rewrite: "{host}. {Clause}."\n'
        '    examples: {text: "It rained, but we left?", refused_by: reported}\n'
    )
    assert "should be refused by reported" in refuse("rules", "check", "mine.yaml", code=1)


def test_a_refusal_is_shown_in_plain_words():
    shown = succeed("rules", "try", "No ship entered the bay and left the harbour.").stdout
    assert descriptions()["quantified"] in shown
