"""`spacy-ppi extract`."""

import os
import sys
import tempfile
from collections.abc import Iterable
from contextlib import closing
from datetime import datetime
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Exit, Option

from ..core.errors import InputError
from . import options
from .console import Tally, refuse_overwriting, say, write_stdout

if TYPE_CHECKING:
    from ..runs.batches import Batch
    from ..runs.extraction import Run

Format = Literal[
    "table", "jsonl", "tsv", "csv", "parquet", "sif", "graphml", "mitab", "indra.json", "html"
]
_STREAMED = ("jsonl", "tsv", "csv")


def extract(
    inputs: Annotated[
        list[Path] | None,
        Argument(metavar="INPUT...", help="Files, folders, or - for standard input."),
    ] = None,
    output: Annotated[
        str | None,
        Option(
            "--output",
            "-o",
            metavar="PATH",
            help="A file, whose extension picks the format, or a result folder/.",
        ),
    ] = None,
    format_: Annotated[
        Format | None,
        Option("--format", help="By default a table on a terminal, and otherwise JSON Lines."),
    ] = None,
    query: Annotated[
        str | None, Option(metavar="Q", help="Fetch the papers that match a PubMed query.")
    ] = None,
    pmids: Annotated[Path | None, Option(metavar="FILE", help="Fetch these PMIDs.")] = None,
    genes: Annotated[
        Path | None, Option(metavar="FILE", help="Fetch the papers that name any of these genes.")
    ] = None,
    since: Annotated[
        datetime | None,
        Option(
            formats=["%Y-%m-%d", "%Y/%m/%d", "%Y-%m", "%Y"],
            metavar="DATE",
            help="Search only what PubMed added from this day on.",
        ),
    ] = None,
    eutils_url: Annotated[
        str | None, Option(metavar="URL", help="The E-utilities address, or set NCBI_EUTILS_URL.")
    ] = None,
    lexicon: options.Lexicon = None,
    replace_lexicon: Annotated[
        bool, Option("--replace-lexicon", help="Find only the names in --lexicon.")
    ] = False,
    entities: Annotated[
        Literal["found", "given"], Option(help="given: use a PubTator or BioC file's own genes.")
    ] = "found",
    text_column: Annotated[
        str | None, Option(metavar="NAME", help="The column or field that holds the text.")
    ] = None,
    model: options.Model = None,
    min_score: options.MinScore = None,
    jobs: Annotated[
        int | None, Option(min=1, metavar="N", help="Processes; by default, one for each core.")
    ] = None,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Run each file on this Dask cluster.")
    ] = None,
) -> None:
    """Find the interactions in articles, or in what a PubMed search returns."""
    from ..core.files import STDIN
    from ..lexicon.user_tables import read_lexicon
    from ..readers import list_files
    from ..runs.analyser import Settings
    from ..runs.batches import batched
    from ..runs.extraction import PUBMED, Run
    from ..runs.workers import Workers, core_count

    target = Path(output) if output and output != STDIN else None
    is_folder = bool(target and output and (output.endswith(("/", os.sep)) or target.is_dir()))
    is_remote = bool(query or pmids or genes)
    _require(
        bool(inputs) or is_remote or not sys.stdin.isatty(),
        "name a file or folder to read, or give --query, --pmids or --genes",
    )
    _require(
        not since or bool(query or genes), "--since limits a search, so it needs --query or --genes"
    )
    _require(not replace_lexicon or bool(lexicon), "--replace-lexicon needs --lexicon")
    _require(not scheduler or is_folder, "--scheduler needs a result folder: -o results/")
    _require(
        not is_folder or format_ in (None, "jsonl"),
        "a result folder holds JSON Lines, so leave out --format",
    )
    files = list_files(inputs or ([] if is_remote else [STDIN]))
    if target and is_folder:
        _require(
            all(file.is_file() for file in files),
            "a result folder needs files, not standard input or a pipe",
        )
        files = [
            file
            for file in files
            if target.resolve() not in file.resolve().parents
            or not (target / "settings.json").exists()
        ]
    refuse_overwriting([target], [*files, lexicon, pmids, genes])
    chosen = "jsonl" if is_folder else _choose_format(target, format_)

    users = read_lexicon(lexicon) if lexicon else None
    pipeline = model.absolute() if model and model.exists() else model
    settings = Settings(
        pipeline,
        users.to_bytes() if users else None,
        replace_lexicon,
        entities == "given",
        min_score,
        text_column,
    )
    tally = Tally()
    with (
        closing(Workers(jobs or core_count())) as workers,
        tally.progress(
            len(files), not (chosen in _STREAMED and not target and sys.stdout.isatty())
        ),
    ):
        run = Run(settings, workers, tally)
        if is_remote:
            from ..readers.eutils import Entrez
            from ..runs.search import find_pmids

            entrez = Entrez(eutils_url)
            wanted = find_pmids(
                entrez,
                query,
                pmids,
                genes,
                since.date() if since else None,
                users,
                lambda text: say(f"warning: {text}"),
            )
        if target and is_folder:
            from ..runs.folder import ResultFolder

            folder = ResultFolder(target, settings)
            run.fill_folder(folder, files, scheduler)
            if is_remote:
                run.fetch_into(folder, entrez, wanted)
        else:
            tally.counts["asked"] = len(wanted) if is_remote else 0
            fetched = batched(PUBMED, entrez.fetch(wanted)) if is_remote else ()
            _write(run, chain(run.file_batches(files), fetched), chosen, target)
    say(tally.summary())
    if tally.counts["bad_files"] or (
        tally.counts["failed"] and not tally.counts["read"] + tally.counts["skipped_pmids"]
    ):
        raise Exit(1)


def _require(condition: bool, message: str) -> None:
    if not condition:
        raise InputError(message)


def _choose_format(target: Path | None, given: str | None) -> str:
    if target is None:
        _require(given in (None, "table", *_STREAMED), f"--format {given} needs a file: add -o")
        return given or ("table" if sys.stdout.isatty() else "jsonl")
    _require(given != "table", "--format table is for the terminal, so leave out -o")
    if given or target.suffix.lower()[1:] in _STREAMED:
        return given or target.suffix.lower()[1:]
    from ..runs.networks import NETWORK_FORMATS, format_of

    _require(
        bool(target.suffix),
        f"{target}: end the name with / for a result folder, or with an extension such as .jsonl",
    )
    return format_of(target, ("jsonl", *NETWORK_FORMATS))


def _write(run: "Run", batches: Iterable["Batch"], format_: str, target: Path | None) -> None:
    from ..core.files import replacing
    from ..writers.delimited import delimited
    from ..writers.results import COLUMNS

    chunks = run.outputs(batches, format_ if format_ in _STREAMED else "jsonl")
    if format_ in ("tsv", "csv"):
        first = next(chunks, b"")  # a bad file fails here, before a header is printed
        chunks = chain([delimited([COLUMNS], format_), first], chunks)
    if format_ == "table":
        _print_findings(chunks)
    elif target is None:
        write_stdout(chunks)
    elif format_ in _STREAMED:
        with replacing(target) as partial, partial.open("wb") as stream:
            stream.writelines(chunks)
    else:
        _write_network(chunks, format_, target)


def _print_findings(chunks: Iterable[bytes]) -> None:
    import orjson
    from rich.console import Console

    from ..writers.terminal import TerminalTable

    table = TerminalTable(Console(width=None if sys.stdout.isatty() else 110))
    for chunk in chunks:
        table.add(map(orjson.loads, chunk.splitlines()))


def _write_network(chunks: Iterable[bytes], format_: str, target: Path) -> None:
    from isal import igzip

    from ..core.files import replacing
    from ..runs.networks import open_network
    from .network import write_and_report

    with replacing(target) as partial, tempfile.TemporaryDirectory() as scratch:
        with igzip.open(results := Path(scratch, "results.jsonl.gz"), "wb", 1) as stream:
            stream.writelines(chunks)
        with open_network(results) as merged:
            write_and_report(merged, partial, format_)
