"""The arguments that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

Results = Annotated[
    list[Path],
    Argument(metavar="RESULTS...", help="JSON Lines files or result folders, the oldest first."),
]
Lexicon = Annotated[
    Path | None,
    Option(metavar="FILE", help="Your own names: gene_info, HGNC, UniProt, or name and id."),
]
Model = Annotated[
    Path | None,
    Option(metavar="PATH", help="A saved spaCy pipeline, in place of the bundled model."),
]
MinScore = Annotated[
    float | None, Option(min=0, max=1, metavar="X", help="Leave out findings that score less.")
]
