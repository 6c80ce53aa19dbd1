"""XML files cut into records, so that one bad record costs only itself.

No entity is expanded and nothing is fetched. libxml2 refuses nesting deeper than 256 elements.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import partial
from html.entities import html5
from typing import IO, NamedTuple

from lxml import etree

from ..core.errors import InputError
from ..core.files import check_size
from ..core.records import Article
from .items import Item, Problem, Unparsed, squeeze, truncated

Element = etree._Element
_BLOCK = 2**20
_OPTIONS = {
    "resolve_entities": False,
    "no_network": True,
    "load_dtd": False,
    "remove_comments": True,
    "remove_pis": True,
}


class XmlFormat(NamedTuple):
    tags: tuple[str, ...]
    convert: Callable[[Element], list[Article | Problem]]
    trim: Callable[[bytes], bytes] = bytes  # may cut out parts that are never read


def parse(data: bytes) -> Element:
    return etree.fromstring(data, etree.XMLParser(**_OPTIONS))  # type: ignore[arg-type]


def entity_text(entity: Element) -> str:
    """A character that a DTD would have named. Any other entity stays as it is written."""
    return html5.get((entity.text or "")[1:], entity.text or "")


def text_of(element: Element | None) -> str:
    """All the text within an element, with no space added at its tags."""
    if element is None:
        return ""
    return squeeze("".join(_pieces(element)) if len(element) else element.text or "")


def _pieces(element: Element) -> Iterator[str]:
    is_math = "MathML" in element.tag and len(element) > 0  # its layout is no part of the text
    yield "" if is_math else element.text or ""
    for child in element:
        if not isinstance(child.tag, str):
            yield entity_text(child)
        elif not child.tag.endswith(("annotation", "tex-math")):
            yield from _pieces(child)
        yield "" if is_math else child.tail or ""


def read_records(stream: IO[bytes], form: XmlFormat) -> Iterator[Item]:
    names = "|".join(form.tags).encode()
    opening, closing = re.compile(rb"<(%b)[\s>]" % names), re.compile(rb"</(?:%b)>" % names)
    buffer, position, number = stream.read(_BLOCK).lstrip(), 0, 0
    envelope: tuple[bytes, bytes] | None = None
    while True:
        start = opening.search(buffer, position)
        end = buffer.find(b"</%b>" % start[1], start.end()) if start else -1
        if not start or end < 0:
            check_size(len(buffer) - position)
            if not (more := stream.read(max(_BLOCK, len(buffer) - position))):
                break
            buffer, position = buffer[position:] + more, 0
            continue
        if envelope is None:
            envelope = _envelope(buffer[: start.start()])
        if closing.search(buffer, position, start.start()):
            number += 1
            yield Problem(f"record {number} has no start tag")
        number += 1
        if (position := buffer.find(b"<%b>" % start[1], start.end(), end)) >= 0:
            yield Problem(f"record {number} has no end tag")
            continue
        position = end + len(start[1]) + 3
        record = form.trim(buffer[start.start() : position])
        yield Unparsed(partial(_convert, form, record.join(envelope), number), len(record) // 2)
    try:
        parse(
            (envelope[0] if envelope and envelope[1] else b"<_/>" if envelope else b"")
            + buffer[position:]
        )
    except etree.XMLSyntaxError as error:
        if start or not buffer.rstrip().endswith(b">") or "Premature end" in error.msg:
            raise truncated(f"the XML breaks off after {number} whole records") from None
        raise InputError(f"the XML is malformed after record {number}: {error.msg}") from None


def _envelope(head: bytes) -> tuple[bytes, bytes]:
    """What goes around a record to give it the file's encoding and namespaces."""
    parser, open_tags = etree.XMLPullParser(("start", "end"), **_OPTIONS), []  # type: ignore[arg-type]
    try:
        parser.feed(head + b" " * 8)
    except etree.XMLSyntaxError as error:
        raise InputError(f"the XML is malformed before its first record: {error.msg}") from None
    for event, element in parser.read_events():
        if event == "start" and isinstance(element, Element):
            prefix = f"{element.prefix}:" if element.prefix else ""
            open_tags.append(f"</{prefix}{etree.QName(element).localname}>")
        else:
            open_tags.pop()
    return head, "".join(reversed(open_tags)).encode()


def _convert(form: XmlFormat, data: bytes, number: int) -> list[Article | Problem]:
    try:
        return form.convert(next(parse(data).iter(*(f"{{*}}{tag}" for tag in form.tags))))
    except etree.XMLSyntaxError as error:
        cause = "malformed XML: " + re.sub(r", line \d+.*|\n", "", error.msg)
    except StopIteration:
        return []  # it stood in a comment
    except ValueError as error:
        cause = str(error)
    pmid = re.search(rb"<PMID[^>]*>(\d+)", data)
    return [Problem(f"record {number}{f' (PMID {pmid[1].decode()})' if pmid else ''}: {cause}")]
