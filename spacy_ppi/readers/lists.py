"""Lists of PMIDs or genes: typed into a text file, or one column of a table."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path

from ..core.errors import InputError
from ..core.tables import is_mangled_symbol, open_table, whole_number
from .fields import PMID_COLUMNS
from .items import pmid_or_none

_GENE_COLUMNS = (
    "symbol",
    "genesymbol",
    "approvedsymbol",
    "hgncsymbol",
    "gene",
    "genes",
    "genename",
    "protein",
    "proteins",
    "name",
    "uniprot",
    "geneid",
    "id",
)


def _cells(path: Path, columns: Sequence[str]) -> list[tuple[int, str]]:
    with open_table(path, lambda keys: not set(keys).isdisjoint(columns)) as table:
        column = table.column(*columns)
        rows = ((row.line, [row.get(column)] if table.header else row.cells) for row in table.rows)
        cells = [
            (line, cell.strip())
            for line, own in rows
            if not own[0].startswith("#")
            for cell in own
            if cell.strip()
        ]
        if not cells:
            raise InputError("the list is empty")
        return cells


def read_pmids(path: Path) -> list[str]:
    pmids: list[str] = []
    for line, cell in _cells(path, (*PMID_COLUMNS, "pmids")):
        plain = re.sub(r"(?i)pmid:?|\S*pubmed[^\s\d]*|/", " ", cell).strip()
        found = [pmid_or_none(part) for part in re.split(r"[\s,;]+", whole_number(plain))]
        if all(found):
            pmids += [pmid.lstrip("0") for pmid in found if pmid]
        elif pmids or line > 3:  # the first lines may be a title
            raise InputError(f"{path}: line {line}: {cell[:40]!r} is not a PMID")
    if not pmids:
        raise InputError(f"{path}: it lists no PMIDs")
    return list(dict.fromkeys(pmids))


def read_genes(path: Path) -> list[str]:
    cells = _cells(path, _GENE_COLUMNS)
    for line, cell in cells:
        if is_mangled_symbol(cell):
            raise InputError(
                f"{path}: line {line}: {cell!r} looks like a symbol that a spreadsheet "
                "turned into a date"
            )
    return list(dict.fromkeys(cell for _, cell in cells))
