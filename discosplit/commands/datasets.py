"""`discosplit inspect`, `verify` and `publish`."""

import json
import sys

import click


@click.command()
@click.argument("folder", metavar="DIR")
@click.option(
    "--html", type=click.Path(dir_okay=False), help="Also write a page with charts and examples."
)
@click.option(
    "--json", "as_json", is_flag=True, help="Print the manifest and examples as one JSON object."
)
def inspect(folder: str, html: str | None, as_json: bool) -> None:
    """Show a dataset's statistics, reject reasons and examples."""
    from discosplit.dataset.folder import Dataset
    from discosplit.io.output import write_output
    from discosplit.present import summary
    from discosplit.present.report import render_report

    dataset = Dataset.open(folder)
    if as_json:
        extras = {"rows": dataset.row_counts, "examples": summary.examples(dataset, 4)}
        click.echo(json.dumps(dataset.manifest.model_dump() | extras, indent=2))
    else:
        click.echo(summary.render(dataset))
    if html:
        write_output(html, [render_report(dataset).encode()])
        click.echo(f"Wrote {html}", err=True)


@click.command()
@click.argument("folder", metavar="DIR")
def verify(folder: str) -> None:
    """Check a dataset's or a model's files against their checksums."""
    from discosplit.present.publishing import verified

    upload = verified(folder)
    click.echo(f"{folder}: the {upload.repo_type} is whole ({len(upload.files)} files).")


@click.command()
@click.argument("folder", metavar="DIR")
@click.argument("repo_id")
@click.option("--public", is_flag=True, help="Without this, the repository is private.")
@click.option(
    "--dry-run", is_flag=True, help="List what would be uploaded. Needs no token or network."
)
def publish(folder: str, repo_id: str, public: bool, dry_run: bool) -> None:
    """Verify a dataset or a model, and upload it to the Hugging Face Hub."""
    from huggingface_hub.utils import disable_progress_bars

    from discosplit.present import publishing

    publishing.check_repo_id(repo_id)
    upload = publishing.verified(folder)
    publishing.check(upload)
    what = f"{'public' if public else 'private'} {upload.repo_type}"
    if dry_run:
        click.echo(f"Would publish the {what} {repo_id}:")
        for name, size in upload.sizes().items():
            click.echo(f"{size:>15,}  {name}")
    else:
        if not sys.stderr.isatty():
            disable_progress_bars()
        click.echo(f"Published the {what} {publishing.publish(upload, repo_id, public)}")
