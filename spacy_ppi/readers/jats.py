"""Full texts in JATS, as PubMed Central and publishers give them."""

from __future__ import annotations

import re
from collections.abc import Iterator

from lxml import etree

from ..core.errors import InputError
from ..core.records import Article, Citation, Passage
from .items import Problem, iso_date, label_name, pmid_or_none, section_name, squeeze
from .xml import Element, XmlFormat, entity_text, text_of

_BLOCKS = {
    "p",
    "fig",
    "fig-group",
    "table-wrap",
    "list",
    "def-list",
    "boxed-text",
    "disp-quote",
    "supplementary-material",
    "media",
}
_UNREAD = {
    "table",
    "tex-math",
    "disp-formula",
    "ref-list",
    "object-id",
    "label",
    "fn",
    "alt-text",
    "permissions",
    "table-wrap-foot",
}
# While a paragraph is put together, noncharacters fence each citation: its label, then its ids.
_OPEN, _IDS, _CLOSE = "\ufdd1\ufdd2\ufdd3"
_MARKER = f"{_OPEN}([^{_IDS}]*){_IDS}([^{_CLOSE}]*){_CLOSE}"
_GROUP = re.compile(rf"([.,;:!?]?)( ?)({_MARKER}(?:[\][() ,;–—−‐-]{{0,5}}{_MARKER})*)")
_NUMBERS = re.compile(r"[\[(]?\d[\][()\d ,;–—−‐-]*")
_DASH = re.compile("[–—−‐-]")


def _convert(root: Element) -> list[Article | Problem]:
    for element in (
        root.iter(f"{{{namespace}}}*") if (namespace := etree.QName(root).namespace) else ()
    ):
        element.tag = etree.QName(element).localname
    ids = {e.get("pub-id-type"): text_of(e) for e in root.iterfind("front/article-meta/article-id")}
    pmid, pmc = pmid_or_none(ids.get("pmid")), ids.get("pmc") or ids.get("pmcid")
    title = text_of(root.find("front/article-meta/title-group/article-title"))
    if not (
        id_ := pmid
        or (pmc and "PMC" + pmc.removeprefix("PMC"))
        or ids.get("doi")
        or next(iter(ids.values()), title)
    ):
        raise InputError("it has neither an id nor a title")
    article = Article(id_, pmid=pmid, title=title or None)
    article.journal = text_of(root.find("front/journal-meta//journal-title")) or None
    dates = [
        " ".join(text_of(date.find(part)) for part in ("year", "month", "day"))
        for date in root.iterfind("front/article-meta/pub-date")
    ]
    article.date = iso_date(max(dates, key=len, default=None))
    article.retraction_notice = root.get("article-type") == "retraction"
    links = {link.get("related-article-type") for link in root.iterfind("front//related-article")}
    article.retracted = "retraction-forward" in links
    article.append(title, "title")
    body = _Body(article, root)
    for abstract in root.iterfind("front/article-meta/abstract"):
        body.add(abstract, "abstract", in_abstract=True)
    for path in (
        "body",
        "floats-group",
        "floats-wrap",
        "back/app-group",
        "back/sec/fig",
        "back/sec/table-wrap",
    ):
        for part in root.iterfind(path):
            body.add(part, "body")
    article.text = " ".join(filter(None, [title, *body.paragraphs]))
    article.full_text = root.find("body") is not None
    return [article]


class _Body:
    """Gathers the paragraphs, each with its section and its citations."""

    def __init__(self, article: Article, root: Element) -> None:
        self.article, self.paragraphs = article, []  # type: ignore[var-annotated]
        self._length = len(article.text)
        self._references = {ref.get("id", ""): ref for ref in root.iter("ref")}
        self._order = {id_: index for index, id_ in enumerate(self._references)}

    def add(self, element: Element, section: str, in_abstract: bool = False) -> None:
        if element.tag == "sec":
            heading = text_of(element.find("title"))
            if in_abstract:
                section = label_name(heading.rstrip(":.")) if heading else section
            elif section == "body":
                section = section_name(heading or element.get("sec-type") or "body")
        elif element.tag == "caption":
            section = "caption"
        if element.tag == "p" or (element.tag == "title" and not in_abstract):
            nested: list[Element] = []
            self._add_paragraph("".join(_inline(element, nested)), section)
        else:
            nested = [child for child in element if isinstance(child.tag, str)]
        for child in nested:
            if child.tag not in _UNREAD:
                self.add(child, section, in_abstract)

    def _add_paragraph(self, marked: str, section: str) -> None:
        marked, text, position = squeeze(marked), "", 0
        offset = self._length + bool(self._length)
        for group in _GROUP.finditer(marked):
            text += marked[position : group.start()]
            stop, space, markers = group.group(1, 2, 3)
            label = re.sub(_MARKER, r"\1", markers)
            is_raised = not space and (stop or text[-1:] not in "[( ") and _NUMBERS.fullmatch(label)
            if is_raised:  # "p53¹²." and "p53.¹²" both become "p53 [12]."
                label, stop, space = (label if label[0] in "[(" else f"[{label}]") + stop, "", " "
            text += stop + (space or " " * text[-1:].isalnum() * (not stop))
            self.article.citations.append(self._citation(offset + len(text) - (not label), markers))
            text, position = text + label, group.end()
        if text := (text + marked[position:]).rstrip():
            self.paragraphs.append(text)
            self._length = offset + len(text)
            self.article.passages.append(Passage(offset, self._length, section))

    def _citation(self, offset: int, markers: str) -> Citation:
        """A dash between two links, or within one, takes in the references between."""
        cited: list[int] = []
        position = 0
        for marker in re.finditer(_MARKER, markers):
            own = [self._order[id_] for id_ in marker[2].split() if id_ in self._order]
            if own and cited and _DASH.search(markers, position, marker.start()):
                cited += range(cited[-1] + 1, own[0])
            if own and (span := re.fullmatch(r"\W?(\d{1,4}) ?[–—−‐-] ?(\d{1,4})\W?", marker[1])):
                own = list(range(own[0], own[0] + max(int(span[2]) - int(span[1]), 0) + 1))
            cited, position = cited + own, marker.end()
        references = list(self._references.values())
        chosen = [references[index] for index in dict.fromkeys(cited) if index < len(references)]
        pmids = (text_of(ref.find(".//pub-id[@pub-id-type='pmid']")) for ref in chosen)
        titles = (text_of(ref.find(".//article-title")) for ref in chosen)
        return Citation(offset, tuple(filter(None, pmids)), tuple(filter(None, titles)))


def _inline(element: Element, nested: list[Element]) -> Iterator[str]:
    """A paragraph's own text. Figures and lists within it are put in `nested`."""
    yield element.text or ""
    for child in element:
        if not isinstance(child.tag, str):
            yield entity_text(child)
        elif child.tag == "xref" and child.get("ref-type") == "bibr":
            yield f"{_OPEN}{text_of(child)}{_IDS}{child.get('rid', '')}{_CLOSE}"
        elif child.tag == "xref" and child.get("ref-type") in ("fn", "table-fn"):
            pass  # a footnote's number would stick to the word before
        elif child.tag in _BLOCKS:
            nested.append(child)
            yield " "
        elif child.tag.endswith("}math"):
            yield text_of(child)
        elif child.tag == "break" or child.tag in _UNREAD:
            yield " " * (child.tag != "tex-math")
        else:
            yield from _inline(child, nested)
        yield child.tail or ""


JATS = XmlFormat(("article",), _convert)
