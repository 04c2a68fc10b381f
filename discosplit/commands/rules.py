"""`discosplit rules`."""

import click

from discosplit.commands.console import Group
from discosplit.errors import DiscosplitError, InputError


@click.group(cls=Group)
def rules() -> None:
    """List, check and try rule files."""


@rules.command("list")
def list_rule_sets() -> None:
    """List the rule sets that ship with discosplit."""
    from discosplit.rulefiles.layers import shipped
    from discosplit.rulefiles.reading import read_yaml

    for task in ("fusion", "splitting"):
        for name, path in shipped(task).items():
            click.echo(f"{task:<10}{name:<9}{read_yaml(path)['description']}\n{'':<19}{path}")


@rules.command()
@click.argument("file")
def check(file: str) -> None:
    """Validate FILE (or paper, or curated) and run its examples."""
    from discosplit.fusion import checking
    from discosplit.fusion.rules import load_rules
    from discosplit.rulefiles.layers import tasks_of

    tasks = tasks_of(file)
    if "splitting" in tasks:
        _check_lexicon(file)
    if "fusion" not in tasks:
        return
    rule_set = load_rules(file)
    _require_none(list(checking.failures(rule_set)))
    click.echo(
        f"{file}: {len(rule_set.rules)} fusion rules, {len(rule_set.examples)} examples hold."
    )


def _check_lexicon(file: str) -> None:
    from discosplit.cutter.rules.checking import failures
    from discosplit.cutter.rules.loading import load_lexicon
    from discosplit.rulefiles.layers import FOLDER, locate

    lexicon = load_lexicon(file)
    if lexicon.oversights:
        raise InputError("\n".join(lexicon.oversights))
    # A user's file may mean to change what the shipped rules do.
    is_shipped = locate("splitting", file).resolve().is_relative_to(FOLDER.resolve())
    failed = list(failures(lexicon))
    inherited = [one for one in failed if one.startswith(str(FOLDER)) and not is_shipped]
    for one in inherited:
        click.echo(f"Warning: {file} changes an inherited example. {one}", err=True)
    _require_none([one for one in failed if one not in inherited])
    markers = len(lexicon.adverbials) + len(lexicon.connectives)
    rules = len(lexicon.rules) + len(lexicon.fusions)
    click.echo(
        f"{file}: {len(lexicon.senses)} splitting senses with {markers} markers are valid, and "
        f"{len(lexicon.examples) - len(inherited)} examples of its {rules} rules hold."
    )


def _require_none(failures: list[str]) -> None:
    if failures:
        raise DiscosplitError("\n  ".join([f"{len(failures)} example(s) failed:", *failures]))


@rules.command()
def conditions() -> None:
    """List the conditions that a splitting rule can name."""
    from discosplit.cutter.conditions import descriptions
    from discosplit.cutter.pairs.pair_conditions import TESTS

    of_pairs = {name: test.__doc__ for name, test in TESTS.items()}
    for title, found in (("rules and readings", descriptions()), ("pairs and fusions", of_pairs)):
        click.echo(f"For {title}:")
        for name, text in sorted(found.items()):
            click.echo(f"  {name:<28}{text}")


def _try_cuts(sentence: str, name: str) -> None:
    from discosplit.cutter.cut import cut, trees_of
    from discosplit.cutter.parse import model
    from discosplit.cutter.rules.loading import load_lexicon
    from discosplit.text.detokenise import detokenise
    from discosplit.text.sentences import MAX_SENTENCE_CHARACTERS

    if not 0 < len(sentence.strip()) <= MAX_SENTENCE_CHARACTERS:
        raise InputError(f"Give one sentence, of up to {MAX_SENTENCE_CHARACTERS:,} characters.")
    lexicon = load_lexicon(name)
    [doc] = model.parse([detokenise(sentence)], lexicon.model)
    taken, refusals = cut(doc, lexicon, 0, count=None)
    for one in taken:
        notes = one.rule.id, one.candidate.join.construction, f"confidence {one.confidence:.2f}"
        click.echo(f"{one.split}\n    {'  '.join(notes)}")
    for candidate, tree, confidence in trees_of(doc, lexicon, 0):
        click.echo(f"{tree}\n    {candidate.connective!r}  confidence {confidence:.2f}")
    for refusal in refusals:
        click.echo(f"Not applied: {refusal}\n    {refusal.message}")
    if not (taken or refusals):
        click.echo("No split: no rule fits a join of this sentence.")


@rules.command("try")
@click.argument("gold")
@click.option("--rules", "name", default="curated", show_default=True, metavar="paper|curated|FILE")
@click.option("--type", "kind", help="The discourse type. [default: guessed from the text]")
@click.option("--connective", default="", help="The connective, if GOLD has no brackets.")
@click.option("--first", help="The first unfused sentence. [default: cut from GOLD]")
@click.option("--second", help="The second unfused sentence. [default: cut from GOLD]")
def try_rules(
    gold: str,
    name: str,
    kind: str | None,
    connective: str,
    first: str | None,
    second: str | None,
) -> None:
    """Show each split of a sentence, or each variant of a fusion, and the rule that made it.

    For a fusion, put the connective in brackets: "It rained , [but] we went out ."
    """
    from discosplit.fusion.checking import example_from, guess_type
    from discosplit.fusion.engine import case_for, references
    from discosplit.fusion.rules import load_rules
    from discosplit.rulefiles.layers import tasks_of

    tasks, is_fusion = tasks_of(name), "[" in gold or connective or kind or first or second
    if "fusion" not in tasks or ("splitting" in tasks and not is_fusion):
        _try_cuts(gold, name)
        return
    rule_set = load_rules(name)
    example = example_from(gold, kind or guess_type(gold, connective), connective, first, second)
    found, reason = references(example, rule_set)
    for text, label, discourse_type, rule in found:
        click.echo(f"{text}\n    {rule}  {discourse_type}  {label!r}")
    plan, _ = case_for(rule_set, example.discourse_type, example.connective).apply(example)
    for obstacle in plan.blocked:
        click.echo(f"Not applied: {obstacle}")
    if reason:
        click.echo(f"No variant: {reason}")
