"""The commands for your own model: `corpus`, `evaluate` and `export`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from . import options
from .console import say


def corpus(
    table: Annotated[
        Path,
        Argument(
            metavar="TABLE", help="Curated rows: source, target, type, pmid, and optionally effect."
        ),
    ],
    articles: Annotated[
        list[Path],
        Argument(
            metavar="ARTICLES...",
            help="The papers that the rows cite, in any format that extract reads.",
        ),
    ],
    output: Annotated[
        Path, Option("--output", "-o", metavar="FOLDER", help="Where train.jsonl and dev.jsonl go.")
    ],
    dev_share: Annotated[
        float, Option(min=0, max=1, metavar="X", help="The share of papers kept for evaluation.")
    ] = 0.25,
    partial: Annotated[
        bool,
        Option(
            "--partial",
            help="The table lists only some of each paper's pairs, so the others are no negatives.",
        ),
    ] = False,
    lexicon: options.Lexicon = None,
) -> None:
    """Turn curated rows and their papers into data for training and evaluation."""
    from ..lexicon.user_tables import read_lexicon
    from ..training.corpora.curated import build_corpus

    counts = build_corpus(
        table, articles, output, dev_share, not partial, read_lexicon(lexicon) if lexicon else None
    )
    say("; ".join(f"{count:,} {what}" for what, count in counts.items() if count))


def evaluate(
    data: Annotated[Path, Argument(metavar="DATA", help="Labelled text, as `corpus` writes it.")],
    model: options.Model = None,
    min_score: options.MinScore = None,
    plot: Annotated[
        Path | None,
        Option(metavar="PATH", help="Draw precision against recall: .png, .svg or .pdf."),
    ] = None,
) -> None:
    """Score a model on labelled triples, by type."""
    from rich.console import Console

    from ..models.scoring import calibration_error
    from ..training.evaluation import judge_file, plot_precision_recall, rows_by_label
    from ..writers.terminal import print_table

    judged = judge_file(data, model, min_score)
    print_table(Console(), ("label", "true", "precision", "recall", "F1"), rows_by_label(judged))
    print(f"expected calibration error {calibration_error(judged):.3f}")
    if plot:
        plot_precision_recall(judged, plot)


def export(
    pipeline: Annotated[
        Path,
        Argument(
            metavar="PIPELINE", help="A neural pipeline from `spacy train`, such as model-best."
        ),
    ],
    output: Annotated[
        Path, Option("--output", "-o", metavar="FOLDER", help="Where the new pipeline goes.")
    ],
) -> None:
    """Turn a trained neural pipeline into a fast int8 one that needs no PyTorch."""
    from ..core.extras import require
    from .console import refuse_overwriting

    require("train")
    refuse_overwriting([output], [pipeline])
    from ..training.export import export_pipeline

    export_pipeline(pipeline, output)
    say(f"saved to {output}")
