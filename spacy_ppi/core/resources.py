"""The files that ship inside the package."""

from __future__ import annotations

from pathlib import Path

DATA = Path(__file__).parent.parent / "data"


def word_lists(name: str) -> dict[str, list[str]]:
    """A file of `key<tab>item|item|...` lines. A line that starts with # is a comment."""
    lines = (DATA / name).read_text("utf-8").splitlines()
    rows = (line.rsplit("\t", 1) for line in lines if line and not line.startswith("#"))
    return {key: items.split("|") for key, items in rows}
