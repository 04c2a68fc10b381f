from pathlib import Path

import pytest
from support import refuse, succeed

from discosplit import split_text
from discosplit.cutter.conditions import descriptions
from discosplit.cutter.cut import cut
from discosplit.cutter.pairs.adverbials import opening_adverbial
from discosplit.cutter.parse import model
from discosplit.cutter.propose.candidates import candidates_in
from discosplit.cutter.rules.loading import load_lexicon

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


def test_an_example_that_must_stay_whole_also_gets_the_second_parse():
    sentence = "The hall seats 300 people and the stage measures ten metres."
    [doc] = model.parse([sentence])
    assert cut([doc], LEXICON)[0].taken[0].candidate.join.doc is not doc
    assert split_text(sentence) != sentence
    Path("mine.yaml").write_text(
        "extends: curated\nrules:\n  - id: mine\n    when: {joins: clauses, connective: [nor]}\n"
        f'    rewrite: "{{host}}. {{clause}}."\n    examples: {{text: "{sentence}", whole: true}}\n'
    )
    assert "must never give" in refuse("rules", "check", "mine.yaml", code=1)
