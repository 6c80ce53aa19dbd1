"""The `spacy-ppi` command: arguments and display only. Engines are imported when run."""

from __future__ import annotations

import io
import os
import signal
import sys

import typer

from ..core.errors import InputError
from . import audit, extract, models, network
from .console import say

app = typer.Typer(
    help="Find which proteins interact in PubMed text, how, and which sentence says so.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,  # plain help starts in half the time
)
for command in (
    extract.extract,
    network.network,
    audit.audit,
    models.corpus,
    models.evaluate,
    models.export,
):
    app.command()(command)


def main() -> None:
    run(app, "spacy-ppi")


def run(commands: typer.Typer, name: str | None = None) -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # each core runs a process of its own
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))  # so partial files go
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # not every terminal has Greek letters
    try:
        commands(prog_name=name)
    except InputError as error:
        say(f"error: {error}")
        sys.exit(1)
