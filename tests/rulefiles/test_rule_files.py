from pathlib import Path

import pytest
from support import refuse, succeed

from discosplit import load_rules

MINE = """\
extends: paper
classes:
  endings: [eventually, in the end]
rules:
  - id: endings
    when: {type: PAIR_CONN, connective: endings}
    rewrite: "{left} . {Marker} , {right}"
    markers: endings
    examples:
      - gold: "We waited . [Eventually] , it came ."
        gives: "We waited . In the end , it came ."
"""


def check(text, code=2):
    Path("mine.yaml").write_text(text)
    return refuse("rules", "check", "mine.yaml", code=code)


@pytest.mark.parametrize("name", ["paper", "curated"])
def test_shipped_examples_hold_and_every_rule_has_one(name):
    assert "examples hold" in succeed("rules", "check", name).stdout
    rules = load_rules(name)
    assert {rule for _, rule, example in rules.examples if example.gives} == set(rules.rules)


@pytest.mark.parametrize(
    ("sense", "warning"),
    [
        (
            "{id: afterwards, adverbials: ['However,']}",
            "takes the adverbial 'however' from however",
        ),
        ("{id: sum, relation: 'EXPANSION:CONJUNCTION', adverbials: [in short]}", "cannot be fused"),
    ],
)
def test_a_lexicon_that_is_valid_but_doubtful_gets_a_warning(sense, warning):
    Path("mine.yaml").write_text(f"extends: curated\nsenses: [{sense}]")
    assert warning in succeed("rules", "check", "mine.yaml").stderr
    assert not succeed("rules", "check", "curated").stderr


def test_a_mistyped_sense_and_a_file_for_the_other_task():
    assert "Did you mean 'afterwards'" in check("extends: curated\nsenses: [{id: afterward}]")
    assert "holds splitting rules" in refuse("augment-discofuse", "--rules", "mine.yaml")
    Path("mine.yaml").write_text(MINE)
    assert "holds fusion rules" in refuse("build-trees", "--rules", "mine.yaml")


def test_a_file_extends_a_shipped_set():
    Path("mine.yaml").write_text(MINE)
    succeed("rules", "check", "mine.yaml")
    shown = succeed(
        "rules", "try", "--rules", "mine.yaml", "We waited . [Eventually] , it came ."
    ).stdout
    assert "We waited . In the end , it came .\n    endings  PAIR_CONN  'in the end ,'" in shown
    assert len(load_rules("mine.yaml").rules) == len(load_rules("paper").rules) + 1


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_rule_files_as_windows_saves_them(encoding):
    Path("clean.yaml").write_text(MINE)
    Path("saved.yaml").write_text(MINE.replace("rules:", "Rules:"), encoding, newline="\r\n")
    assert (
        load_rules("saved.yaml").hash == load_rules("clean.yaml").hash != load_rules("paper").hash
    )


def test_try_names_what_stopped_a_rule():
    shown = succeed("rules", "try", "We won , [but] they lost .").stdout
    assert "Not applied: contrast-split: condition_not_met: unless text_has: [i, me," in shown


def test_a_failing_example_shows_what_came_out():
    message = check(MINE.replace("In the end , it", "Finally , it"), code=1)
    assert "rule endings" in message and "it gives 'We waited . In the end , it came .'" in message


def test_all_faults_are_listed_by_file_and_rule():
    message = check("""\
rule: []
rules:
  - id: one
    when: {type: PAIR_CON, connective: nowhere}
    rewrite: "{left} {marker.__class__} {right}"
  - id: two
    when: {type: PAIR_CONN, connective: [but]}
    rewrite: {left}
    marker: [yet]
""")
    for fault in (
        "mine.yaml: rule: unknown key 'rule'. Did you mean 'rules'?",
        "rule one: when.type: unknown type 'PAIR_CON'. Did you mean 'PAIR_CONN'?",
        "rule one: connective: unknown class 'nowhere'",
        "rule one: rewrite: unknown slot {marker.__class__}",
        "rule two: rewrite.0: put it in quotes",
        "rule two: marker: unknown key",
    ):
        assert fault in message


ALIASES = "a0: &a0 [x, x]\n" + "".join(
    f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 40)
)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("description: !!python/object/apply:os.getcwd []", "only data"),
        (ALIASES, "with aliases written out"),
        ("rules: " + "[" * 50 + "]" * 50, "nested deeper"),
        ("#" * 2_000_000, "over the limit"),
        ("extends: mine.yaml", "loops"),
        ("extends: papr", "Did you mean 'paper'"),
        ("rules: []\nrules: []", "line 2: 'rules' is given twice"),
        ("rules:\n\t- id: x", "line 2"),
        ("format_version: 2", "newer discosplit"),
        ("", "top level"),
    ],
    ids=lambda value: value[:20],
)
def test_unusable_files_are_refused_with_the_cause(text, cause):
    assert cause in check(text)
