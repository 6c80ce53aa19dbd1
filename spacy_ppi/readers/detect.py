"""Choose a file's reader by its content, because extensions are often wrong."""

from __future__ import annotations

import io
import re
import tarfile
from collections.abc import Iterator
from functools import partial
from pathlib import PurePath
from typing import IO, Any

from ..core.errors import InputError
from ..core.files import MAX_RECORD_BYTES, check_size, decompressed, text_lines
from ..core.records import Article
from ..core.tables import find_header
from . import citations, fields, pubtator, xml
from .bioc import BIOC
from .items import Item, Problem, labelled_passages
from .jats import JATS
from .pubmed import MEDLINE_SET, PUBMED

_HEAD = 2**16
_XML_ROOTS = {
    **dict.fromkeys(("PubmedArticleSet", "PubmedBookArticleSet", *PUBMED.tags), PUBMED),
    **dict.fromkeys(("MedlineCitationSet", "MedlineCitation"), MEDLINE_SET),
    **dict.fromkeys(("article", "pmc-articleset", "articles", "OAI-PMH"), JATS),
    "collection": BIOC,
}
_EXPECTED = {
    ".xml": "XML",
    ".nxml": "XML",
    ".json": "JSON",
    ".jsonl": "JSON Lines",
    ".ris": "RIS",
    ".nbib": "MEDLINE",
    ".pubtator": "PubTator",
}


class _Rewound(io.RawIOBase):
    """A stream with the bytes that were read from it put back, which a pipe cannot do itself."""

    def __init__(self, head: bytes, rest: IO[bytes]) -> None:
        self._head, self._rest = io.BytesIO(head), rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        return self._head.readinto(buffer) or self._rest.readinto(buffer)  # type: ignore[attr-defined]


def read_stream(source: IO[bytes], name: str, text_column: str | None = None) -> Iterator[Item]:
    """`name` gives an id to records that have none."""
    start = source.read(_HEAD)
    stream = io.BufferedReader(_Rewound(start.removeprefix(b"\xef\xbb\xbf"), source))
    head = re.sub(r"\r\n?", "\n", start.decode("utf-8-sig", "replace")).lstrip()
    suffix = PurePath(name.lower().removesuffix(".gz")).suffix
    lines = head.split("\n")
    if start[257:262] == b"ustar":
        return _read_bundle(stream)
    if not head and len(start) < _HEAD:
        raise InputError("the file is empty")
    if start.startswith((b"\xff\xfe", b"\xfe\xff")):
        raise InputError("the file is UTF-16 text; save it again as UTF-8")
    if "\0" in head or head.startswith("%PDF"):
        raise InputError("it is not text; PDF, Word, Excel and zip files cannot be read")
    if root := _xml_root(head, suffix):
        return xml.read_records(stream, _XML_ROOTS[root])
    if re.match(r'\{\s*["}]|\[\s*[{\]]', head):
        return fields.read_json(text_lines(stream), name, text_column)
    if any(map(pubtator.TEXT_LINE.match, lines[:5])):
        return pubtator.read_pubtator(text_lines(stream))
    if any(map(citations.MEDLINE_START.match, lines[:10])):
        return citations.read_medline(text_lines(stream))
    if any(map(citations.RIS_TAG.match, lines[:20])):
        return citations.read_ris(text_lines(stream), name)
    if citations.SUMMARY_START.match(head):
        return citations.read_summary_text(text_lines(stream))
    if (
        citations.ABSTRACT_END.search(head)
        and re.search(r"\. (19|20)\d\d\b", head[:500])
        and suffix != ".csv"
    ):
        return citations.read_abstract_text(text_lines(stream))
    is_header = partial(fields.is_article_header, text_column=text_column)
    if suffix in (".csv", ".tsv") or text_column or find_header(lines[:5], is_header):
        return fields.read_rows(stream, name, text_column)
    if suffix in _EXPECTED:
        raise InputError(f"its name says {_EXPECTED[suffix]}, but its content is not")
    if re.fullmatch(r"[\d\s,;]+", head):
        raise InputError("it has PMIDs but no abstracts; fetch them with --pmids and this file")
    return _read_plain(stream, name)


def _xml_root(head: str, suffix: str) -> str | None:
    if not head.startswith("<"):
        return None
    first = re.search(r"<([A-Za-z][\w:.-]*)", re.sub(r"(?s)<!--.*?-->|<!ENTITY[^>]*>", "", head))
    if first and first[1] in _XML_ROOTS:
        return first[1]
    if head.startswith(("<?xml", "<!", "<html")) or suffix in (".xml", ".nxml"):
        found = f"<{first[1]}>" if first else "missing"
        raise InputError(f"it is not PubMed, JATS or BioC XML: its root element is {found}")
    return None  # text that happens to start with a tag


def _read_plain(stream: IO[bytes], name: str) -> Iterator[Item]:
    data = stream.read(MAX_RECORD_BYTES + 1)
    check_size(len(data))
    text = data.decode("utf-8").replace("\r\n", "\n")
    yield Article(name, text, labelled_passages(text, section=None))


def _read_bundle(stream: IO[bytes]) -> Iterator[Item]:
    """The XML files of a tar archive, such as PubMed Central's. Figures are passed over."""
    with tarfile.open(fileobj=stream, mode="r|") as bundle:
        while member := bundle.next():
            bundle.members.clear()  # type: ignore[attr-defined]  # or memory grows with each file
            is_article = re.search(r"(?:^|/)[^./][^/]*\.n?xml(?:\.gz)?$", member.name, re.I)
            if is_article and member.isfile() and (content := bundle.extractfile(member)):
                try:
                    content = decompressed(content)
                    if content.peek(262)[257:262] != b"ustar":  # type: ignore[attr-defined]
                        yield from read_stream(content, member.name)
                except InputError as error:
                    yield Problem(f"{member.name}: {error}")
    while stream.read(2**20):  # the end of a gzip file holds its checksum
        pass
