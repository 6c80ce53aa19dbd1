"""A local stand-in for E-utilities, with replies in the shape of the real ones."""

import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs

CAP = 9999


class MockEutils:
    def __init__(self):
        self.papers = {}  # PMID: day of entry, as YYYY/MM/DD
        self.links = {}  # (link name, PMID): PMC ids
        self.scripted = []  # (status, body) to give first
        self.requests = []

    def __enter__(self):
        mock = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):  # noqa: N802
                fields = parse_qs(self.rfile.read(int(self.headers["Content-Length"])).decode())
                tool = self.path.strip("/").removesuffix(".fcgi")
                mock.requests.append((tool, fields, time.monotonic()))
                status, body = (
                    mock.scripted.pop(0) if mock.scripted else (200, getattr(mock, tool)(fields))
                )
                self.send_response(status)
                self.end_headers()
                self.wfile.write(body.encode())

            def log_message(self, *_):
                pass

        self._server = HTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}/"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def fetched(self):
        return [
            id_
            for tool, fields, _ in self.requests
            if tool == "efetch"
            for id_ in fields["id"][0].split(",")
        ]

    def esearch(self, fields):
        first, last = fields.get("mindate", ["0"])[0], fields.get("maxdate", ["9"])[0]
        hits = [pmid for pmid, day in self.papers.items() if first <= day <= last]
        ids = "".join(f"<Id>{pmid}</Id>" for pmid in hits[:CAP])
        return f"<eSearchResult><Count>{len(hits)}</Count><IdList>{ids}</IdList></eSearchResult>"

    def efetch(self, fields):
        from conftest import pubmed_record, pubmed_set

        ids = fields["id"][0].split(",")
        if fields["db"] == ["pmc"]:
            meta = (
                f'<article-meta><article-id pub-id-type="pmc">{ids[0]}</article-id></article-meta>'
            )
            return f"<pmc-articleset><article><front>{meta}</front></article></pmc-articleset>"
        return pubmed_set(*(pubmed_record(pmid) for pmid in ids if pmid in self.papers))

    def elink(self, fields):
        name, sets = fields["linkname"][0], ""
        for pmid in fields["id"]:
            links = "".join(
                f"<Link><Id>{id_}</Id></Link>" for id_ in self.links.get((name, pmid), ())
            )
            found = f"<LinkSetDb><LinkName>{name}</LinkName>{links}</LinkSetDb>" if links else ""
            sets += f"<LinkSet><IdList><Id>{pmid}</Id></IdList>{found}</LinkSet>"
        return f"<eLinkResult>{sets}</eLinkResult>"
