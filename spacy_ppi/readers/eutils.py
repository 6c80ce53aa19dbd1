"""A client for NCBI's E-utilities: paced, retried, and loud about anything missing."""

from __future__ import annotations

import io
import os
import re
import time
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, timedelta
from typing import Any

import requests
from lxml import etree
from tenacity import Retrying, retry_if_exception_type, stop_after_attempt, wait_exponential

from ..core.errors import InputError
from ..core.records import Article
from . import xml
from .items import Problem, parsed
from .pubmed import PUBMED

DEFAULT_URL = "https://eutils.ncbi.nlm.nih.gov/entrez/eutils/"
SEARCH_CAP = 9999  # PubMed gives no more ids than this for one search
_FETCH_SIZE = 200
_ATTEMPTS = 5
_FIRST_DAY, _LAST_DAY = date(1700, 1, 1), date(3000, 1, 1)


class _Passing(Exception):  # noqa: N818
    """A fault that the next attempt may not meet."""


class Entrez:
    """Reads NCBI_API_KEY, NCBI_EMAIL and NCBI_EUTILS_URL from the environment."""

    def __init__(self, url: str | None = None, pause: float = 1.0) -> None:
        self._url = (url or os.environ.get("NCBI_EUTILS_URL") or DEFAULT_URL).rstrip("/")
        self._key = os.environ.get("NCBI_API_KEY", "").strip()
        self._common = {
            "tool": "spacy_ppi",
            "email": os.environ.get("NCBI_EMAIL"),
            "api_key": self._key or None,
        }
        self._interval, self._next_request = 0.11 if self._key else 0.37, 0.0
        self._session = requests.Session()
        self._retrying = Retrying(
            retry=retry_if_exception_type(_Passing),
            stop=stop_after_attempt(_ATTEMPTS),
            wait=wait_exponential(pause),
            reraise=True,
        )

    def _request(
        self, tool: str, roots: Sequence[str], **parameters: Any
    ) -> tuple[xml.Element, bytes]:
        try:
            return self._retrying(self._attempt, tool, roots, parameters)
        except (_Passing, InputError) as error:
            message = " ".join(str(error).split())
            message = message.replace(self._key, "[key]") if self._key else message
            raise InputError(f"E-utilities {tool} failed: {message[:300]}") from None

    def _attempt(
        self, tool: str, roots: Sequence[str], parameters: dict[str, Any]
    ) -> tuple[xml.Element, bytes]:
        time.sleep(max(0.0, self._next_request - time.monotonic()))
        self._next_request = time.monotonic() + self._interval
        try:  # POST keeps the key out of addresses and logs, and has no limit of length
            reply = self._session.post(
                f"{self._url}/{tool}.fcgi",
                {**self._common, **parameters},
                timeout=(10, 120),
                allow_redirects=False,
            )
        except requests.RequestException as error:
            raise _Passing(f"no reply from {self._url} ({type(error).__name__})") from None
        if reply.status_code != 200:
            detail = re.search(r'"error" *: *"([^"]*)|<ERROR>([^<]*)', reply.text)
            is_passing = reply.status_code in (400, 408, 429) or reply.status_code >= 500
            raise (_Passing if is_passing else InputError)(
                f"HTTP {reply.status_code} {detail[1] or detail[2] or '' if detail else ''}"
            )
        try:
            root = xml.parse(reply.content.lstrip())
        except etree.XMLSyntaxError:
            raise _Passing("the reply is cut short or is not XML") from None
        if fault := next(filter(None, map(xml.text_of, root.iter("ERROR"))), None):
            raise _Passing(fault)
        if root.tag not in roots:
            raise _Passing(f"the reply is <{root.tag}>, not <{roots[0]}>")
        return root, reply.content

    def search(self, query: str, since: date | None = None) -> list[str]:
        """Every PMID that matches. `since` is the day of entry into PubMed."""
        return list(dict.fromkeys(self._search(query, (since, _LAST_DAY) if since else None)[1]))

    def _search(self, query: str, days: tuple[date, date] | None) -> tuple[int, list[str]]:
        limits = (
            {"datetype": "edat", "mindate": f"{days[0]:%Y/%m/%d}", "maxdate": f"{days[1]:%Y/%m/%d}"}
            if days
            else {}
        )
        root, _ = self._request(
            "esearch", ["eSearchResult"], db="pubmed", term=query, retmax=SEARCH_CAP, **limits
        )
        if field := root.findtext("ErrorList/FieldNotFound"):
            raise InputError(f"PubMed has no search field [{field}]")
        count, pmids = (
            int(root.findtext("Count") or 0),
            [xml.text_of(id_) for id_ in root.iterfind("IdList/Id")],
        )
        first, last = days or (_FIRST_DAY, _LAST_DAY)
        if count > len(pmids) >= SEARCH_CAP and first < last:
            middle = first + (max(min(last, date.today()), first) - first) // 2
            halves = (first, middle), (middle + timedelta(1), last)
            pmids = [pmid for half in halves for pmid in self._search(query, half)[1]]
        if len(set(pmids)) < count:
            raise InputError(
                f"PubMed counts {count} papers but gave only {len(set(pmids))}; narrow the query"
            )
        return count, pmids

    def fetch_xml(self, pmids: Sequence[str]) -> bytes:
        return self._request(
            "efetch", ["PubmedArticleSet"], db="pubmed", id=",".join(pmids), retmode="xml"
        )[1]

    def fetch(self, pmids: Sequence[str]) -> Iterator[Article | Problem]:
        """Each PMID that is asked for gives either an article or a problem."""
        for first in range(0, len(pmids), _FETCH_SIZE):
            missing = dict.fromkeys(pmids[first : first + _FETCH_SIZE])
            for _ in range(2):  # a reply can lack records that the next one has
                for item in (
                    parsed(xml.read_records(io.BytesIO(self.fetch_xml(list(missing))), PUBMED))
                    if missing
                    else ()
                ):
                    if isinstance(item, Article) and item.id in missing:
                        del missing[item.id]
                        yield item
            yield from (Problem(f"PMID {pmid} was asked for but not received") for pmid in missing)

    def fetch_full_text(self, pmc_id: str) -> bytes:
        """JATS. It has no body if the publisher forbids that."""
        return self._request("efetch", ["pmc-articleset"], db="pmc", id=pmc_id, retmode="xml")[1]

    def links(self, pmids: Iterable[str], name: str) -> dict[str, list[str]]:
        """PMC ids by PMID: "pubmed_pmc" for its own, "pubmed_pmc_refs" for those citing it."""
        root, _ = self._request(
            "elink", ["eLinkResult"], dbfrom="pubmed", db="pmc", linkname=name, id=list(pmids)
        )
        return {
            xml.text_of(links.find("IdList/Id")): [
                xml.text_of(id_) for id_ in links.iterfind(f"LinkSetDb[LinkName='{name}']/Link/Id")
            ]
            for links in root.iterfind("LinkSet")
        }
