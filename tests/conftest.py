import json
import subprocess
import sys
from pathlib import Path

import pytest
import spacy
from hypothesis import settings
from mock_eutils import MockEutils

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "examples" / "abstracts.xml"
COMMAND = [sys.executable, "-m", "spacy_ppi"]


def run(*arguments, stdin="", check=True, **options):
    """The command in a process of its own, as users run it."""
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        **options,
    )
    assert "Traceback" not in done.stderr
    assert not check or done.returncode == 0, done.stderr
    return done


def parse_lines(text):
    return [json.loads(line) for line in text.split("\n") if line]


def pubmed_record(
    pmid,
    title="A title.",
    abstract="<AbstractText>MDM2 binds p53.</AbstractText>",
    version=1,
    extra="",
    after="",
):
    abstract = f"<Abstract>{abstract}</Abstract>" if abstract else ""
    return (
        f'<PubmedArticle><MedlineCitation><PMID Version="{version}">{pmid}</PMID><Article>'
        f"<ArticleTitle>{title}</ArticleTitle>{abstract}{extra}</Article>{after}</MedlineCitation>"
        "</PubmedArticle>\n"
    )


def pubmed_set(*records):
    return f'<?xml version="1.0"?>\n<PubmedArticleSet>\n{"".join(records)}</PubmedArticleSet>\n'


@pytest.fixture
def write(tmp_path):
    def save(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.fixture(scope="session")
def nlp():
    pipeline = spacy.blank("en")
    pipeline.add_pipe("ppi_interaction")
    return pipeline


@pytest.fixture
def eutils(monkeypatch):
    with MockEutils() as server:
        monkeypatch.setenv("NCBI_EUTILS_URL", server.url)
        monkeypatch.setenv("NCBI_API_KEY", "secret-key")
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        yield server


@pytest.fixture(autouse=True)
def no_real_server(monkeypatch):
    """A test that forgets the mock fails on the address, before any request."""
    monkeypatch.setenv("NCBI_EUTILS_URL", "unset:")
