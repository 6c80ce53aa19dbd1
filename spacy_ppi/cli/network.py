"""`spacy-ppi network`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from . import options
from .console import refuse_overwriting, say

if TYPE_CHECKING:
    from ..network.merge import Network

_PRINTED = 200


def network(
    results: options.Results,
    output: Annotated[
        Path | None,
        Option(
            "--output",
            "-o",
            metavar="PATH",
            help=".tsv, .csv, .parquet, .sif, .graphml, .mitab, .indra.json or .html.",
        ),
    ] = None,
    protein: Annotated[
        list[str] | None,
        Option(
            metavar="NAME",
            help="Edges of this protein: any synonym, NCBI Gene id or UniProt accession.",
        ),
    ] = None,
    source: Annotated[
        list[str] | None, Option(metavar="NAME", help="Edges from this protein.")
    ] = None,
    target: Annotated[
        list[str] | None, Option(metavar="NAME", help="Edges to this protein.")
    ] = None,
    genes: Annotated[
        Path | None, Option(metavar="FILE", help="Edges within this list of genes.")
    ] = None,
    neighbours: Annotated[
        bool, Option("--neighbours", help="Also edges with only one end in --genes.")
    ] = False,
    types: Annotated[
        list[str] | None, Option("--type", metavar="T", help="Such as binds or phosphorylates.")
    ] = None,
    organism: Annotated[
        list[str] | None, Option(metavar="NAME", help="Papers about this organism, such as human.")
    ] = None,
    min_score: options.MinScore = None,
    min_papers: Annotated[
        int, Option(min=0, metavar="N", help="Independent papers that an edge needs.")
    ] = 0,
    since: Annotated[
        str | None, Option(metavar="DATE", help="Papers published from this year, month or day on.")
    ] = None,
    until: Annotated[
        str | None, Option(metavar="DATE", help="Papers published up to this year, month or day.")
    ] = None,
    lexicon: options.Lexicon = None,
) -> None:
    """Merge results into edges with their evidence. Without -o, print the best ones."""
    from ..readers.lists import read_genes
    from ..runs.networks import NETWORK_FORMATS, format_of, open_network

    format_ = format_of(output, NETWORK_FORMATS) if output else None
    refuse_overwriting([output], [*results, genes, lexicon])
    with open_network(
        *results,
        proteins=protein,
        sources=source,
        targets=target,
        genes=read_genes(genes) if genes else None,
        neighbours=neighbours,
        types=types,
        organisms=organism,
        min_score=min_score or 0.0,
        min_papers=min_papers,
        since=since,
        until=until,
        lexicon=lexicon,
    ) as merged:
        if merged.unmatched:
            say(
                "warning: not matched to a gene, so looked for only as written: "
                f"{', '.join(merged.unmatched)}"
            )
        if output and format_:
            write_and_report(merged, output, format_)
        else:
            _print_edges(merged)


def write_and_report(merged: "Network", output: Path, format_: str) -> None:
    from ..runs.networks import write_network

    lost = write_network(merged, output, format_)
    say("; ".join([_summary(merged), *(f"{count:,} {what}" for what, count in lost.items())]))


def _summary(merged: "Network") -> str:
    return (
        f"{len(merged):,} edges; {merged.count(supported=False):,} more are only denied, "
        "supposed or retracted"
    )


def _print_edges(merged: "Network") -> None:
    from rich.console import Console

    from ..core.labels import verb
    from ..writers.terminal import print_table

    rows = (
        (
            edge.source.label,
            verb(edge.type, edge.effect)
            + " (conflicting)" * edge.conflicting
            + " (family)" * bool(edge.via_family),
            edge.target.label,
            edge.papers,
            f"{edge.confidence:.2f}",
            f"{edge.evidence[0].sentence} [{edge.evidence[0].paper}]",
        )
        for edge in merged.edges(_PRINTED)
    )
    print_table(
        Console(width=None if sys.stdout.isatty() else 140),
        ("source", "action", "target", "papers", "confidence", "evidence"),
        rows,
    )
    say(
        _summary(merged)
        + f"; the first {_PRINTED} are shown, and -o writes all" * (len(merged) > _PRINTED)
    )
