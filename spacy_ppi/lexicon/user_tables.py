"""The user's own lexicon: NCBI gene_info, HGNC, UniProt, or two columns from a spreadsheet."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

from ..core.errors import InputError
from ..core.tables import Row, Table, is_mangled_symbol, open_table, whole_number
from .table import Entity, Entry, Lexicon, Status, bundled_lexicon

_SYMBOL = (
    "symbolfromnomenclatureauthority",
    "approvedsymbol",
    "symbol",
    "genesymbol",
    "genenamesprimary",
    "gene",
)
_NCBI = (
    "geneid",
    "entrezid",
    "ncbigeneid",
    "ncbigeneidsuppliedbyncbi",
    "entrezgeneid",
    "ncbigene",
    "entrez",
)
_UNIPROT = (
    "entry",
    "uniprotids",
    "uniprotidsuppliedbyuniprot",
    "uniprot",
    "uniprotid",
    "accession",
)
_OTHER_ID = (
    "id",
    "identifier",
    "kbid",
    "hgncid",
    "locustag",
    "canonical",
    "canonicalname",
    "protein",
    "target",
)
_SHORT_NAMES = (
    "symbol",
    "synonyms",
    "aliassymbol",
    "aliassymbols",
    "prevsymbol",
    "previoussymbols",
    "locustag",
    "synonym",
    "alias",
    "aliases",
)
_LONG_NAMES = (
    "description",
    "otherdesignations",
    "name",
    "names",
    "approvedname",
    "aliasname",
    "prevname",
    "proteinname",
    "genename",
    "term",
    "text",
    "mention",
)
_KNOWN = {
    *_SYMBOL,
    *_NCBI,
    *_UNIPROT,
    *_OTHER_ID,
    *_SHORT_NAMES,
    *_LONG_NAMES,
    "genenames",
    "proteinnames",
}
_ACCESSION = re.compile(r"[OPQ]\d[A-Z\d]{3}\d|[A-NR-Z]\d(?:[A-Z][A-Z\d]{2}\d){1,2}")


def read_lexicon(path: Path) -> Lexicon:
    with open_table(path, lambda keys: len(_KNOWN.intersection(keys)) > 1) as table:
        resolver = _Resolver()
        rows = _named_columns(table) if table.header else _two_columns(table)
        entries = []
        for line, id_, symbol, uniprot, names in rows:
            if date := next(filter(is_mangled_symbol, (symbol, *names[:1])), None):
                raise InputError(
                    f"line {line}: {date!r} looks like a symbol that a spreadsheet turned "
                    "into a date"
                )
            if names and (id_ or symbol or uniprot):
                entity = resolver.entity(id_, symbol, uniprot, names[0])
                entries += [
                    Entry(name, entity, Status.SYMBOL if name == symbol else Status.ALIAS)
                    for name in names
                ]
            elif names:
                raise InputError(f"line {line}: {names[0]!r} has no id or symbol beside it")
        if not entries:
            raise InputError(
                "no names were found; expected gene_info, HGNC, UniProt, or a name and an id "
                "in each row"
            )
        return Lexicon.build(entries, source=str(path))


_Gene = tuple[int, str, str, str, list[str]]  # line, id, symbol, UniProt accession, names


def _named_columns(table: Table) -> Iterator[_Gene]:
    symbols = [column for name in _SYMBOL if (column := table.column(name)) is not None]
    ids = [column for name in (*_NCBI, *_OTHER_ID) if (column := table.column(name)) is not None]
    lists = [
        (column, r"[|;]|, ") for name in _SHORT_NAMES if (column := table.column(name)) is not None
    ]
    lists += [(column, r"\|") for name in _LONG_NAMES if (column := table.column(name)) is not None]
    uniprot, status = table.column(*_UNIPROT), table.column("status", "typeofgene")
    genes, proteins = table.column("genenames"), table.column("proteinnames")
    for row in table.rows:
        if re.search("withdrawn|biological-region", row.get(status), re.I):
            continue
        names = row.get(genes).replace(";", " ").split() + _uniprot_names(row.get(proteins))
        symbol = _first(row, symbols) or (names[0] if row.get(genes) else "")
        names += [
            name.strip(' "') for column, mark in lists for name in re.split(mark, row.get(column))
        ]
        names = [name for name in (*names, symbol) if name not in ("", "-")]
        yield (
            row.line,
            _first(row, ids).rstrip(";"),
            symbol,
            re.split(r"[|, ]", row.get(uniprot))[0],
            names,
        )


def _first(row: Row, columns: list[int]) -> str:
    return next((cell for cell in map(row.get, columns) if cell not in ("", "-")), "")


def _uniprot_names(cell: str) -> list[str]:
    """ "Name (Synonym) (EC 1.1.1.1) [Cleaved into: ...]" """
    first, *others = re.split(r" \((?=(?:[^()]|\([^()]*\))*\)(?: \(|$))", cell.partition(" [")[0])
    return [first, *(name.removesuffix(")") for name in others if not name.startswith("EC "))]


def _two_columns(table: Table) -> Iterator[_Gene]:
    """A name, then its id or symbol. If the first column holds ids, it is the other way round."""
    rows = [(row.line, [cell.strip() for cell in row.cells if cell.strip()]) for row in table.rows]
    while rows and len(rows[0][1]) < 2:
        rows.pop(0)  # a title
    if wrong := next((line for line, cells in rows if len(cells) != 2), None):
        raise InputError(
            f"line {wrong}: a table without a known header needs two cells a row: a name and an id"
        )
    ids = [sum(_is_id(cells[column]) for _, cells in rows) for column in (0, 1)]
    for index, (line, cells) in enumerate(rows):
        name, id_ = reversed(cells) if ids[0] > ids[1] else cells
        if (
            index or _is_id(id_) or max(ids) < max(len(rows) - 1, 1)
        ):  # or else a header in other words
            yield line, id_, "", "", name.split("|")


def _is_id(cell: str) -> bool:
    return whole_number(cell).isdigit() or ":" in cell or _ACCESSION.fullmatch(cell) is not None


class _Resolver:
    """Gives a human gene the bundled lexicon's id and symbol, however the table refers to it."""

    def __init__(self) -> None:
        self._known: dict[str, Entity] = {}
        for entity in bundled_lexicon().entities():
            if ":" in entity.id:
                self._known |= dict.fromkeys((entity.id, f"uniprot:{entity.uniprot}"), entity)
                if entity.id.startswith("ncbigene:") or entity.symbol not in self._known:
                    self._known[entity.symbol] = entity

    def entity(self, id_: str, symbol: str, uniprot: str, name: str) -> Entity:
        id_ = whole_number(id_)
        if id_.isdigit():
            id_ = f"ncbigene:{id_}"
        elif _ACCESSION.fullmatch(id_) and id_ not in self._known:
            uniprot, id_ = id_, ""
        id_ = re.sub(r"(?i)^(ncbigene|uniprot|fplx):", lambda prefix: prefix[0].lower(), id_)
        id_ = id_ or (f"uniprot:{uniprot}" if uniprot else symbol)
        if known := self._known.get(id_):
            return known
        entity = Entity(id_, " ".join((symbol or (name if ":" in id_ else id_)).split()), uniprot)
        return self._known.setdefault(id_, entity)
