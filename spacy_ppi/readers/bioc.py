"""BioC, in XML or JSON."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator

from ..core.files import check_size
from ..core.records import Article, Json, Passage
from .items import (
    Problem,
    is_gene_type,
    iso_date,
    labelled_passages,
    place_annotation,
    pmid_or_none,
    section_name,
)
from .xml import Element, XmlFormat

_ID_INFONS = ("identifier", "ncbi gene", "ncbi gene identifier", "cui", "id")


def convert_document(document: Json) -> list[Article | Problem]:
    """A document in BioC's JSON layout."""
    id_ = str(document.get("id") or "").strip()
    if not id_:  # the same text gets the same id in every run
        id_ = "bioc:" + hashlib.sha256(repr(document).encode()).hexdigest()[:12]
    passages = document.get("passages") or []
    infons = {**(_infons(passages[0]) if passages else {}), **_infons(document)}
    pmid = (
        infons.get("article-id_pmid")
        or infons.get("pmid")
        or (None if "article-id_pmc" in infons else id_)
    )
    article = Article(id_, pmid=pmid_or_none(pmid), journal=infons.get("journal"), mentions=[])
    article.date = iso_date(" ".join(infons.get(part, "") for part in ("year", "month", "day")))
    pieces: list[str] = []
    length, annotations = 0, []
    for offset, text, section, own in _texts(passages):
        # Offsets are kept where they count characters; a passage never overlaps the one before.
        start = max(offset, length + bool(length))
        check_size(start)
        pieces += [" " * (start - length), text]
        length = start + len(text)
        if section == "abstract":
            article.passages += labelled_passages(text, start)
        else:
            article.passages.append(Passage(start, length, section))
        if section == "title":
            article.title = article.title or text
        annotations += [(annotation, offset, start) for annotation in own]
    article.text = "".join(pieces)
    annotations += [(annotation, 0, 0) for annotation in document.get("annotations") or []]
    return [article, *(p for placed in annotations for p in _add_annotation(article, *placed))]


def _infons(part: Json) -> dict[str, str]:
    return {
        str(key).lower(): str(value) for key, value in (part.get("infons") or {}).items() if value
    }


def _texts(passages: list[Json]) -> Iterator[tuple[int, str, str | None, list[Json]]]:
    for passage in passages:
        infons = _infons(passage)
        kind = infons.get("section_type") or infons.get("section") or infons.get("type") or ""
        section = (
            {"fig": "caption", "front": "title"}.get(kind.lower()) or section_name(kind) or None
        )
        inherited = passage.get("annotations") or []
        for part in [passage] if passage.get("text") else passage.get("sentences") or []:
            if part.get("text") and section != "ref":
                own = inherited + (part.get("annotations") or [] if part is not passage else [])
                yield int(part.get("offset") or 0), str(part["text"]), section, own
                inherited = []


def _add_annotation(
    article: Article, annotation: Json, offset: int, base: int
) -> Iterator[Problem]:
    infons, locations = _infons(annotation), annotation.get("locations") or []
    if not (is_gene_type(infons.get("type", "")) and locations and article.mentions is not None):
        return
    start = int(locations[0]["offset"]) - offset
    end = int(locations[-1]["offset"]) + int(locations[-1]["length"]) - offset
    written = str(annotation.get("text") or "") if len(locations) == 1 else ""
    id_ = next((infons[key] for key in _ID_INFONS if key in infons), None)
    if mention := place_annotation(article.text, start, end, written, id_, base):
        article.mentions.append(mention)
    else:
        yield Problem(
            f"document {article.id}: {written!r} is not at offset {start + offset}", is_lost=False
        )


def _as_json(element: Element) -> Json:
    fields: Json = {tag: element.findtext(tag) for tag in ("id", "offset", "text")}
    fields["infons"] = {infon.get("key"): infon.text for infon in element.iterfind("infon")}
    fields["locations"] = [
        {k: place.get(k, "") for k in ("offset", "length")}
        for place in element.iterfind("location")
    ]
    for tag in "passage", "sentence", "annotation":
        fields[f"{tag}s"] = [_as_json(child) for child in element.iterfind(tag)]
    return fields


def _convert(element: Element) -> list[Article | Problem]:
    return convert_document(_as_json(element))


BIOC = XmlFormat(("document",), _convert)
