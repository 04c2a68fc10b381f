"""`discosplit review-sheet` and `tally`."""

import json
import os
import shlex

import click

from discosplit.commands.console import ONCE, encoding_option
from discosplit.errors import InputError


@click.command("review-sheet")
@click.argument("folder", metavar="DIR")
@click.option("--output", "-o", required=True, metavar="FILE.csv")
@click.option("--size", default=100, show_default=True, type=click.IntRange(1))
@click.option("--split", help="[default: test if there is one, else all]")
@click.option(
    "--by",
    default="connective",
    show_default=True,
    help="Draw evenly across connective, rule, relation, adverbial, discourse_type or cluster.",
)
@click.option(
    "--rate",
    is_flag=True,
    help="A blind A/B sheet of gold against variant, not one for correcting.",
)
@click.option("--predictions", metavar="FILE", help="Rate this system against the gold.", **ONCE)
@click.option(
    "--compare", metavar="FILE", help="Rate --predictions against this system instead.", **ONCE
)
@click.option("--seed", default=0, show_default=True)
@click.option("--overwrite", is_flag=True, help="Replace --output, which may hold someone's work.")
def review_sheet(
    folder: str,
    output: str,
    size: int,
    split: str | None,
    by: str,
    rate: bool,
    predictions: str | None,
    compare: str | None,
    seed: int,
    overwrite: bool,
) -> None:
    """Draw a sample as a CSV, to correct or to rate."""
    from discosplit.corpus.wikisplit import without_separators
    from discosplit.dataset.folder import Dataset
    from discosplit.evaluation import drawing, review
    from discosplit.evaluation.predictions import read_predictions

    if not output.lower().endswith(".csv"):
        raise InputError(f"{output}: the sheet is CSV, so its name must end in .csv.")
    for path in (output, review.key_path(output)):
        if os.path.exists(path) and not overwrite:
            raise InputError(f"{path} exists. Add --overwrite to replace it.")
    if compare and not predictions:
        raise InputError("--compare needs --predictions.")
    dataset = Dataset.open(folder)
    config = drawing.main_config(dataset)
    split = split or ("test" if "test" in dataset.row_counts[config] else None)
    variants = (rate or by == "rule") and not predictions
    rows = drawing.shuffled(drawing.draw(dataset, config, split, by, size, seed, variants), seed)
    if not rows:
        raise InputError(f"{folder}: no row of this split has a variant.")
    if not (rate or predictions):
        rows = list({row["position"]: row for row in rows}.values())
        review.write_correction_sheet(output, rows)
        click.echo(f"Wrote {len(rows)} rows to {output}, shuffled.")
        click.echo("Once corrected, it is valid --data for predict, and then for evaluate.")
        rules = dataset.manifest.options.get("rules", "curated")  # a combined dataset has none
        if config == "multi_ref" and rules != "curated":
            click.echo(f"Give evaluate --rules {shlex.quote(rules)}, for the targets you change.")
        return
    golds = [row.get("target") or row.get("simple") or row["tree"] for row in rows]
    sides = [("gold", golds), ("variant", [row.get("variant", "") for row in rows])]
    if predictions:
        batches = dataset.batches(config, split, ["id"])
        ids = [one for batch in batches for one in batch["id"].to_pylist()]
        systems = [(path, read_predictions(path, ids)) for path in (predictions, compare) if path]
        sides = [
            *(
                (path, [without_separators(lines[row["position"]]) for row in rows])
                for path, lines in systems
            ),
            sides[0],
        ]
    (first, firsts), (second, seconds) = sides[:2]
    how = review.write_rating_sheet(
        output, rows, list(zip(firsts, seconds, strict=True)), (first, second), seed
    )
    click.echo(f"Wrote {len(rows)} items to {output}. {how}")
    click.echo(f"Keep {review.key_path(output)} from the raters.")


@click.command()
@click.argument("sheets", nargs=-1, required=True, metavar="SHEET.csv...")
@click.option("--key", metavar="FILE", help="[default: the .key.json beside the first sheet]")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@encoding_option
def tally(sheets: tuple[str, ...], key: str | None, encoding: str, as_json: bool) -> None:
    """Count filled rating sheets, one for each rater."""
    from tabulate import tabulate

    from discosplit.evaluation import review

    result = review.tally(key or review.key_path(sheets[0]), sheets, encoding)
    if as_json:
        click.echo(json.dumps(result, indent=2))
        return
    click.echo(
        "first: {first}, second: {second}; {judgements} judgements, {unrated} left unrated".format(
            **result
        )
    )
    rows = [{"": question, **shares} for question, shares in result["shares"].items()]
    click.echo(tabulate(rows, "keys", floatfmt=".1%", missingval="-"))
