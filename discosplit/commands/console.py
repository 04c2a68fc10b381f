"""What every command shares: lazy subcommands, messages on standard error, and exit codes."""

import codecs
import errno
import logging
import os
import sys
from collections.abc import Mapping
from pkgutil import resolve_name
from typing import Any

import click

from discosplit import lazy
from discosplit.errors import DiscosplitError, unknown_name


class _StandardError(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        prefix = "Warning: " if record.levelno >= logging.WARNING else ""
        click.echo(prefix + record.getMessage(), err=True)


def show_messages(quiet: bool = False) -> None:
    logger = logging.getLogger("discosplit")
    logger.handlers, logger.propagate = [_StandardError()], False
    logger.setLevel(logging.WARNING if quiet else logging.INFO)


class Group(click.Group):
    """Loads its commands by name, and turns expected errors into a message and an exit code."""

    def __init__(self, *args: Any, lazy: Mapping[str, str] | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.context_settings["help_option_names"] = ["-h", "--help"]
        self.lazy = lazy or {}

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*self.lazy, *self.commands]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        names = {name.replace("_", "-"): name for name in self.list_commands(ctx)}
        name = names.get(cmd_name.replace("_", "-"))
        if name is None and not ctx.resilient_parsing:
            ctx.fail(unknown_name("command", cmd_name, names.values()))
        target = self.lazy.get(name or "")
        return resolve_name(target) if target else self.commands.get(name or "")

    def invoke(self, ctx: click.Context) -> Any:
        lazy.own_process = True
        show_messages()
        try:
            return super().invoke(ctx)
        except DiscosplitError as error:
            message, code = f"Error: {error}", error.exit_code
        except BrokenPipeError:
            raise
        except OSError as error:
            remedy = " Free some space and run the same command." * (error.errno == errno.ENOSPC)
            place = f"{error.filename}: " if error.filename else ""
            message, code = f"Error: {place}{error.strerror or error}.{remedy}", 1
        except KeyboardInterrupt:
            click.echo("Interrupted. Run the same command to resume.", err=True)
            sys.stdout.flush()
            os._exit(130)  # Beam's threads would hold a normal exit up
        click.echo(message, err=True)
        ctx.exit(code)


def encoding_name(name: str) -> str:
    try:
        "a".encode(name)
    except LookupError:
        raise ValueError(f"{name!r} is no text encoding. Try cp1252, latin-1 or utf-16.") from None
    return codecs.lookup(name).name


def _only_one(_context: click.Context, _option: click.Parameter, values: tuple[str, ...]) -> Any:
    if len(values) > 1:
        raise click.BadParameter(f"it takes one file, and was given {', '.join(values)}.")
    return values[0] if values else None


# For an option that names an input. Given twice, click would keep the last and drop the other.
ONCE: dict[str, Any] = {"multiple": True, "callback": _only_one}
ENCODING: dict[str, Any] = {"type": encoding_name, "metavar": "NAME"}
SPACY_MODEL: dict[str, Any] = {
    "default": "en_core_web_sm",
    "help": "The parser. Its _md, _lg and _trf are larger.",
    "metavar": "NAME",
}
quiet_option = click.option("--quiet", "-q", is_flag=True, help="Print only warnings and errors.")
encoding_option = click.option(
    "--encoding", default="utf-8", show_default=True, help="Of the input's text.", **ENCODING
)


def _prompt(_context: click.Context, _option: click.Parameter, value: str | None) -> str | None:
    if value and os.path.isfile(value):
        from discosplit.io.documents import read_document

        return read_document(value, "utf-8").text.replace("\r\n", "\n").strip()
    return value


prompt_option = click.option(
    "--prompt",
    metavar="TEXT|FILE",
    callback=_prompt,
    help="An instruction, with {text} where the input goes.",
)
