"""PubMed XML: baseline and update files, and E-utilities replies."""

from __future__ import annotations

from ..core.errors import InputError
from ..core.records import Article
from .items import Problem, iso_date, label_name
from .xml import Element, XmlFormat, text_of

_UNREAD = (b"AuthorList", b"ChemicalList", b"GrantList", b"KeywordList", b"PubmedData")
_READ = (
    "PMID",
    "ArticleTitle",
    "BookTitle",
    "AbstractText",
    "Title",
    "PubDate",
    "DescriptorName",
    "PublicationType",
    "CommentsCorrections",
)


def _trim(record: bytes) -> bytes:
    """Authors and references are most of a record, and parsing them most of the time."""
    for tag in _UNREAD:
        if (end := record.rfind(b"</%b>" % tag)) > 0:
            start = record.rfind(b"<" + tag, 0, end)
            record = record[:start] + record[end + len(tag) + 3 :] if start > 0 else record
    return record


def _convert(record: Element) -> list[Article | Problem]:
    if record.tag == "DeleteCitation":
        return [_identified(pmid, deleted=True) for pmid in record.iter("PMID")]
    found: dict[str, list[Element]] = {tag: [] for tag in _READ}
    for element in record.iter(_READ):
        found[element.tag].append(element)
    article = _identified(
        next((e for e in found["PMID"] if _parent(e) != "CommentsCorrections"), None)
    )
    book = text_of(next(iter(found["BookTitle"]), None))
    article.title = text_of(next(iter(found["ArticleTitle"]), None)) or book or None
    article.journal = text_of(next(iter(found["Title"]), None)) or book or None
    article.date = iso_date(
        " ".join(part.text or "" for date in found["PubDate"][:1] for part in date)
    )
    article.append(article.title or "", "title")
    own = [part for part in found["AbstractText"] if _parent(part) == "Abstract"]
    for part in own or filter(_is_english, found["AbstractText"]):
        article.append(text_of(part), label_name(part.get("Label")))
    article.mesh = [term.text or "" for term in found["DescriptorName"]]
    kinds = {kind.get("UI") for kind in found["PublicationType"]} | {
        k.text for k in found["PublicationType"]
    }
    kinds.update(link.get("RefType") for link in found["CommentsCorrections"])
    article.retracted = not kinds.isdisjoint(("D016441", "Retracted Publication", "RetractionIn"))
    article.retraction_notice = not kinds.isdisjoint(
        ("D016440", "Retraction of Publication", "RetractionOf")
    )
    return [article]


def _parent(element: Element) -> str | None:
    parent = element.getparent()
    return None if parent is None else parent.tag


def _is_english(part: Element) -> bool:
    return all(
        other.get("Language", "eng") == "eng" for other in part.iterancestors("OtherAbstract")
    )


def _identified(pmid: Element | None, deleted: bool = False) -> Article:
    if pmid is None or not (id_ := text_of(pmid)):
        raise InputError("it has no PMID")
    return Article(id_, pmid=id_, version=int(pmid.get("Version") or 1), deleted=deleted)


PUBMED = XmlFormat(("PubmedArticle", "PubmedBookArticle", "DeleteCitation"), _convert, _trim)
MEDLINE_SET = XmlFormat(("MedlineCitation", "DeleteCitation"), _convert, _trim)  # until 2016
