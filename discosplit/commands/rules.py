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
    from discosplit.splitting.lexicon import load_lexicon

    tasks = tasks_of(file)
    if "splitting" in tasks:
        lexicon = load_lexicon(file)
        markers = len(lexicon.adverbials) + len(lexicon.connectives)
        click.echo(
            f"{file}: {len(lexicon.senses)} splitting senses with {markers} markers are valid."
        )
    if "fusion" not in tasks:
        return
    rule_set = load_rules(file)
    if failures := list(checking.failures(rule_set)):
        raise DiscosplitError("\n  ".join([f"{len(failures)} example(s) failed:", *failures]))
    click.echo(
        f"{file}: {len(rule_set.rules)} fusion rules, {len(rule_set.examples)} examples hold."
    )


@rules.command("try")
@click.argument("gold")
@click.option("--rules", "name", default="paper", show_default=True, metavar="paper|curated|FILE")
@click.option("--type", "kind", help="The discourse type. [default: guessed from the text]")
@click.option("--connective", default="", help="The connective, if GOLD has no brackets.")
@click.option("--first", help="The first unfused sentence. [default: cut from GOLD]")
@click.option("--second", help="The second unfused sentence. [default: cut from GOLD]")
def try_rules(
    gold: str, name: str, kind: str | None, connective: str, first: str | None, second: str | None
) -> None:
    """Show each variant of one fusion, and the rule that made it.

    Put the connective in brackets: "It rained , [but] we went out ."
    """
    from discosplit.fusion.checking import example_from, guess_type
    from discosplit.fusion.engine import case_for, references
    from discosplit.fusion.rules import load_rules
    from discosplit.rulefiles.layers import tasks_of

    if "fusion" not in tasks_of(name):
        raise InputError(f"{name} is a splitting lexicon. Try it with synthesize-complex --rules.")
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
