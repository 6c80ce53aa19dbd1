"""`spacy-ppi audit`."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from . import options
from .console import refuse_overwriting, say


def audit(
    database: Annotated[
        Path,
        Argument(
            metavar="DATABASE",
            help="MITAB, SIGNOR, NCBI's HIV-1 table, or a CSV of source, target, type and pmid.",
        ),
    ],
    results: options.Results,
    output: Annotated[
        Path,
        Option(
            "--output",
            "-o",
            metavar="PATH",
            help="Your table with a verdict on each row: .tsv or .csv.",
        ),
    ],
    unread: Annotated[
        Path | None,
        Option(metavar="PATH", help="Write the cited PMIDs still to be read, for extract --pmids."),
    ] = None,
    triage: Annotated[
        Path | None,
        Option(
            metavar="PATH", help="Write papers ranked by what they add or contradict: .tsv or .csv."
        ),
    ] = None,
    matrix: Annotated[
        Path | None,
        Option(
            metavar="PATH", help="Draw the table's types against the text's: .png, .svg or .pdf."
        ),
    ] = None,
    lexicon: options.Lexicon = None,
) -> None:
    """Check a curated table against what the papers say."""
    from ..core.labels import verb
    from ..network.audit import TRIAGE_COLUMNS
    from ..readers.curated import read_curated
    from ..runs.networks import format_of, open_audit
    from ..writers.plots import plot_confusion

    refuse_overwriting([output, unread, triage, matrix], [database, *results, lexicon])
    formats = {path: format_of(path, ("tsv", "csv")) for path in (output, triage) if path}
    table = read_curated(database)
    with open_audit(table, *results, lexicon=lexicon) as checked:
        rows = [
            [
                *claim.cells,
                *[""] * (len(table.header) - len(claim.cells)),
                verdict,
                [verb(finding.type, finding.effect) for finding in findings],
                [finding.paper for finding in findings],
                " | ".join(finding.sentence for finding in findings),
            ]
            for claim, (verdict, findings) in zip(table.claims, checked.verdicts, strict=True)
        ]
        _write_rows(
            output,
            [[*table.header, "verdict", "found", "found_in", "sentences"], *rows],
            formats[output],
        )
        if unread:
            _write_rows(unread, ([pmid] for pmid in checked.unread), "tsv")
        if triage:
            _write_rows(triage, [TRIAGE_COLUMNS, *checked.triage()], formats[triage])
        if matrix:
            plot_confusion(
                checked.confusion(),
                matrix,
                "Curated rows against their papers",
                ("the table says", "the text says"),
            )
        counts = Counter(verdict for verdict, _ in checked.verdicts)
        say(
            "; ".join(
                [
                    f"{len(rows):,} rows",
                    *(f"{count:,} {verdict}" for verdict, count in counts.most_common()),
                ]
            )
        )


def _write_rows(path: Path, rows: Iterable[Iterable[object]], format_: str) -> None:
    from ..core.files import replacing
    from ..writers.delimited import delimited

    with replacing(path) as partial:
        partial.write_bytes(delimited(rows, format_))
