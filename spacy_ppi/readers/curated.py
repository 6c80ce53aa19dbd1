"""Tables of curated interactions: MITAB, SIGNOR, NCBI's HIV-1 table, or any CSV or TSV."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ..core import labels
from ..core.edges import Claim
from ..core.errors import InputError
from ..core.tables import Row, Table, open_table, whole_number

_SOURCE = (
    "ida",
    "entitya",
    "source",
    "proteina",
    "protein1",
    "genea",
    "gene1",
    "interactora",
    "regulator",
    "subject",
    "enzyme",
    "kinase",
    "tf",
    "e3",
    "a",
    "protein",
    "from",
)
_TARGET = (
    "idb",
    "entityb",
    "target",
    "proteinb",
    "protein2",
    "geneb",
    "gene2",
    "interactorb",
    "object",
    "substrate",
    "b",
    "partner",
    "to",
)
_TYPE = (
    "type",
    "mechanism",
    "interaction",
    "interactiontype",
    "relation",
    "label",
    "action",
    "predicate",
)
_PMID = ("pmid", "pmids", "pubmedid", "pubmedids", "pubmed", "reference", "publication", "paper")
_MITAB_COLUMNS = 15
# The first pattern that fits a phrase gives its type.
_TYPES = [
    (
        r"(?:induc|decreas|inhibit|increas)\w* \w+ation of|regulates.modification|modification of",
        labels.MODIFICATION,
    ),
    *((rf"\b(?:poly|mono)?{labels.stem(verb)}", verb) for verb in labels.CATALYSES[:-1]),
    (r"modif|ylat|enzymatic", labels.MODIFIES),
    (r"bind|complex|interacts|associat(?<!functional associat)|direct interaction", labels.BINDS),
    (r"stabili|degrad", labels.STABILITY),
    (r"expression|repression|transcription|^(?:up|down)regulat", labels.EXPRESSION),
    (
        r"regulat|activat|inhibit|stimulat|enhanc|modulat|requir|cleav|reloca|functional"
        r"|suppress|repress",
        labels.REGULATES,
    ),
]
_EFFECTS = [
    (
        r"down|inhibit|inactivat|degrad|destabili|decreas|repress|suppress|negativ|lowers|^-1?$",
        "down",
    ),
    (r"\bup|activat|stimulat|enhanc|stabili[sz](?!ty)|increas|induc|positiv|raises|^\+1?$", "up"),
]


class CuratedTable(NamedTuple):
    header: list[str]
    claims: list[Claim]


def _is_header(keys: list[str]) -> bool:
    has_pair = not set(keys).isdisjoint(_SOURCE) and not set(keys).isdisjoint(_TARGET)
    return (
        has_pair
        or keys.count("protein") == 2
        or keys[0]
        in ("taxid1", "idsinteractora", "idinteractora", "uniqueidentifierforinteractora")
    )


def read_curated(path: Path) -> CuratedTable:
    with open_table(path, _is_header) as table:
        rows = list(table.rows)
        if not rows:
            raise InputError("the table has no rows")
        first = rows[0]
        if len(first.cells) >= _MITAB_COLUMNS and ":" in first.get(0) + first.get(1):
            claims = list(map(_mitab, rows))
        elif len(first.cells) == 12 and re.match(r"[NY]P_\d", first.get(2)):
            claims = list(map(_hiv, rows))
        else:
            claims = list(_plain(table, rows))
        width = max(len(row.cells) for row in rows)
        header = table.header + [
            f"column {number}" for number in range(len(table.header) + 1, width + 1)
        ]
        return CuratedTable(header, claims)


def _match(patterns: list[tuple[str, str]], text: str) -> str | None:
    return next((value for pattern, value in patterns if re.search(pattern, text.lower())), None)


def _claim(
    row: Row,
    source: list[str],
    target: list[str],
    phrase: str,
    effect: str,
    pmids: str,
    description: str = "",
) -> Claim:
    type_ = phrase if phrase in labels.TYPES else _match(_TYPES, phrase or effect)
    is_reversed = None if type_ in (labels.BINDS, None) else phrase.lower().endswith(" by")
    sign = None if type_ == labels.BINDS else _match(_EFFECTS, effect) or _match(_EFFECTS, phrase)
    cited = tuple(re.findall(r"(?<![\w./])\d{1,9}(?![\w/]|\.\d)", whole_number(pmids)))
    ends = tuple(filter(None, source)), tuple(filter(None, target))
    return Claim(*ends, phrase or effect, type_, sign, is_reversed, cited, description, row.cells)


def _hiv(row: Row) -> Claim:
    """Read by position, because the header has changed. One viral gene makes several proteins."""
    viral = [f"refseq:{row.get(2)}", row.get(3)]
    return _claim(
        row,
        viral,
        [f"ncbigene:{row.get(6)}", row.get(8)],
        row.get(4).lower(),
        "",
        row.get(9),
        row.get(11),
    )


def _mitab(row: Row) -> Claim:
    def names(first: int) -> list[str]:
        values = "|".join(row.get(column) for column in (first, first + 2, first + 4))
        ids = re.findall(
            r'(?:uniprotkb|entrez gene/locuslink|refseq):"?([\w.-]+)"?(?:\||$|\(gene name\))',
            values,
        )
        return [*ids, *re.findall(r':"?([^:|("]+)"?\(gene name\)', values)]

    def term(column: int) -> str:
        return "".join(re.findall(r"\((.*?)\)", row.get(column))[:1])

    pmids = "|".join(re.findall(r"pubmed:(\d+)", row.get(8)))
    phrase = term(45) if "functional" in term(11) and term(45) else term(11)
    claim = _claim(row, names(0), names(1), phrase, term(45), pmids)
    if row.get(35).lower() == "true":  # a negative result claims nothing
        return claim._replace(type=None, effect=None, is_reversed=None, phrase=f"not {phrase}")
    # A and B are in no order unless their roles or a causal statement give one.
    if claim.is_reversed is not None and (
        term(16) in ("enzyme target", "regulator target") or term(17) in ("enzyme", "regulator")
    ):
        return claim._replace(is_reversed=True)
    is_ordered = term(16) in ("enzyme", "regulator") or term(45)
    return claim if is_ordered else claim._replace(is_reversed=None)


def _plain(table: Table, rows: list[Row]) -> Iterator[Claim]:
    def columns(names: tuple[str, ...], most: int = 1) -> list[int]:
        return [column for name in names if (column := table.column(name)) is not None][:most]

    if table.header and table.column(*_SOURCE) is not None:
        is_signor = table.column("entitya") is not None
        sources, targets = columns(_SOURCE, 1 + is_signor), columns(_TARGET, 1 + is_signor)
        targets = targets or [sources[0] + 1]
        type_, pmid = table.column(*_TYPE), table.column(*_PMID)
    else:
        while rows and sum(map(bool, rows[0].cells)) < 2:
            rows = rows[1:]  # a title
        if not rows or not all(len(row.cells) == 4 and row.get(3)[:1].isdigit() for row in rows):
            raise InputError(
                "it needs columns named source, target, type and pmid, or those four with no header"
            )
        sources, targets, type_, pmid = [0], [1], 2, 3
    effect, description = (
        table.column("effect", "sign"),
        table.column("sentence", "evidence", "description"),
    )
    for row in rows:
        ends = ([whole_number(row.get(column)) for column in own] for own in (sources, targets))
        yield _claim(
            row,
            next(ends),
            next(ends),
            row.get(type_),
            row.get(effect),
            row.get(pmid),
            row.get(description),
        )
