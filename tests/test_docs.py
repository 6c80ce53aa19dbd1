"""The manual's snippets run, and print what it says they print."""

import re
import shlex
import shutil

import pytest
from conftest import ROOT, run

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"(?s)```{language}\n(.*?)```", page.read_text("utf-8"))


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    for folder in "examples", "docs":
        shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "python")], ids=lambda page: page.name
)
def test_python_snippets(page, checkout, capsys):
    names = {}
    for block in blocks(page, "python"):
        exec(block, names)
        assert capsys.readouterr().out.splitlines() == re.findall(r"(?m)^# > (.*)", block)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "console")], ids=lambda page: page.name
)
def test_console_snippets(page, checkout):
    for block in blocks(page, "console"):
        for command, shown in re.findall(r"(?m)^\$ spacy-ppi (.*)\n((?:[^$].*\n)*)", block):
            done = run(*shlex.split(command))
            assert set(shown.split()) <= set((done.stdout + done.stderr).split())


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
