"""What users rely on. Add to the fixtures when the product grows, and never take from them."""

import ast
import inspect
import json
import shutil
import subprocess
import sys
import zipfile
from importlib import import_module
from pathlib import Path

import click
import pytest
from support import FIXTURES, ROOT, refuse, rows

from discosplit import cli, errors
from discosplit.beam_pipelines import cli as beam_cli
from discosplit.dataset.schemas import SCHEMAS


def flags(command, name):
    if not isinstance(command, click.Group):
        return {
            name: " ".join(
                sorted(
                    option
                    for parameter in command.params
                    for option in (*parameter.opts, *parameter.secondary_opts)
                )
            )
        }
    context = click.Context(command)
    return {
        path: found
        for child in command.list_commands(context)
        for path, found in flags(command.get_command(context, child), f"{name} {child}").items()
    }


def parameters(value):
    if not callable(value) or (inspect.isclass(value) and issubclass(value, Exception)):
        return ""
    return " ".join(inspect.signature(value).parameters)


def surface():
    packages = map(
        import_module, ("discosplit", "discosplit.beam_pipelines", "discosplit.training")
    )
    python = {
        f"{p.__name__}.{name}": parameters(getattr(p, name)) for p in packages for name in p.__all__
    }
    model = vars(import_module("discosplit.training").Model)
    python |= {
        f"Model.{name}": parameters(value) for name, value in model.items() if name[0] != "_"
    }
    return {
        "python": python,
        "commands": flags(cli.main, "discosplit") | flags(beam_cli.main, "beam"),
        "columns": {
            config: [f"{f.name}: {f.type}" for f in schema] for config, schema in SCHEMAS.items()
        },
    }


def test_names_flags_and_columns_are_as_released():
    assert surface() == json.loads((FIXTURES / "surface.json").read_text())


@pytest.mark.slow
def test_calling_the_library_leaves_the_process_as_it_was():
    program = """
import csv, io, logging, sys
from discosplit import score_splits
before = (sys.stderr, csv.field_size_limit(), list(logging.getLogger().handlers))
score_splits(["It rained, but we left."], ["It rained. However, we left."], [["It rained. However, we left."]])
import discosplit.io.tables, discosplit.corpus.warc, thinc.compat
assert before == (sys.stderr, csv.field_size_limit(), logging.getLogger().handlers)
assert "spacy" in sys.modules and thinc.compat.has_torch
import discosplit.combining.sifting
assert "transformers" not in sys.modules
"""
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


def test_packages_import_only_downwards():
    forbidden = {
        "discosplit": ("discosplit.beam_pipelines",),
        "beam_pipelines": ("discosplit.training", "torch"),
        "training": ("discosplit.beam_pipelines", "apache_beam"),
    }
    layers = [
        "io",
        "rulefiles",
        "text",
        "dataset",
        "corpus",
        "cutter",
        "fusion",
        "builders",
        "combining",
        "evaluation",
        "present",
        "commands",
        "training",
    ]
    for index, layer in enumerate(layers):
        forbidden[f"discosplit/{layer}"] = tuple(f"discosplit.{up}" for up in layers[index + 1 :])
    del forbidden["discosplit/commands"]  # `predict` runs a trained model
    for folder, names in forbidden.items():
        for path in (ROOT / folder).rglob("*.py"):
            for node in ast.walk(ast.parse(path.read_text())):
                if isinstance(node, ast.Import | ast.ImportFrom):
                    imported = [
                        f"{getattr(node, 'module', '')}.{alias.name}".lstrip(".")
                        for alias in node.names
                    ]
                    assert not any(name.startswith(names) for name in imported), path


def test_help_imports_nothing_heavy():
    program = (
        "import sys; from discosplit.cli import main; main(['--help'], standalone_mode=False)\n"
        "assert not {'pyarrow', 'numpy', 'apache_beam', 'torch', 'spacy', 'pydantic'} & sys.modules.keys()"
    )
    assert "mine-ccnews" in subprocess.check_output([sys.executable, "-c", program], text=True)


def test_a_missing_extra_gets_its_install_command(monkeypatch):
    monkeypatch.setattr(errors, "find_spec", lambda name: None)
    command = f"{sys.executable} -m pip install 'discosplit[train]'"
    assert command in refuse("fuse", "--model", "m", "One.", "Two.")
    assert "pip install 'discosplit[dask]'" in refuse("build-trees", "--runner", "DaskRunner")


@pytest.mark.slow
def test_the_wheel_holds_all_data_and_runs_outside_the_checkout():
    folders = ("discosplit", "beam_pipelines", "training", "rules")
    for name in folders:
        shutil.copytree(ROOT / name, f"source/{name}", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("setup.py", "pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, "source")
    expected = {
        f"discosplit/{path.relative_to('source').as_posix().removeprefix('discosplit/')}"
        for name in folders
        for path in Path("source", name).rglob("*.*")
    }
    subprocess.run(
        [sys.executable, "-m", "build", "--no-isolation", "--outdir", "dist", "source"],
        check=True,
        capture_output=True,
    )
    with zipfile.ZipFile(next(Path("dist").glob("*.whl"))) as wheel:
        assert expected <= set(wheel.namelist())
        wheel.extractall("site")
    program = (
        "import sys; sys.meta_path[:] = [f for f in sys.meta_path if 'discosplit' not in repr(f)]\n"
        "from discosplit.beam_pipelines.cli import main; main()"
    )
    command = [
        sys.executable,
        "-c",
        program,
        "run",
        "augment_discofuse",
        "--runner",
        "DirectRunner",
        "-q",
    ]
    result = subprocess.run(command, cwd="site", capture_output=True, text=True)
    assert (result.returncode, result.stdout, result.stderr) == (0, "", "")
    assert len(rows("site/out/augment_discofuse", "multi_ref")) == 28
