"""The plain records that pass between layers. Offsets are characters of the document's text."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

RESULT_FORMAT = 1  # of a line of results, and of a result folder
Json = dict[str, Any]
Range = tuple[int, int]
Effect = Literal["up", "down"]
Assertion = Literal["asserted", "negated", "hypothetical"]


@dataclass(frozen=True, slots=True)
class Mention:
    """A protein name in a text. `symbol` and `id` are None if it could not be linked."""

    start: int
    end: int
    text: str
    symbol: str | None = None
    id: str | None = None
    uniprot: str | None = None

    @property
    def entity(self) -> str:
        """What all mentions of one protein in a document have in common."""
        return self.id or self.text.casefold()

    def to_json(self) -> Json:
        return {name: getattr(self, name) for name in self.__slots__}


@dataclass(frozen=True, slots=True)
class Interaction:
    """What one sentence says that `source` does to `target`."""

    source: Mention
    target: Mention
    type: str
    effect: Effect | None
    assertion: Assertion
    score: float
    evidence: str
    evidence_start: int
    sites: tuple[str, ...] = ()

    @property
    def evidence_end(self) -> int:
        return self.evidence_start + len(self.evidence)

    def to_json(self) -> Json:
        fields = {name: getattr(self, name) for name in self.__slots__}
        ends = {"source": self.source.to_json(), "target": self.target.to_json()}
        return {**fields, **ends, "sites": list(self.sites)}

    @classmethod
    def from_json(cls, fields: Json) -> Interaction:
        ends: Json = {end: Mention(**fields[end]) for end in ("source", "target")}
        return cls(**{**fields, **ends, "sites": tuple(fields["sites"])})


class Passage(NamedTuple):
    """A title, paragraph or caption. No sentence crosses its edges."""

    start: int
    end: int
    section: str | None


class Citation(NamedTuple):
    """A place where the text cites other work. A reference need not have a PMID."""

    offset: int
    pmids: tuple[str, ...] = ()
    titles: tuple[str, ...] = ()


@dataclass(slots=True)
class Article:
    """One record of an input file, whatever its format."""

    id: str
    text: str = ""
    passages: list[Passage] = field(default_factory=list)
    pmid: str | None = None
    version: int = 1
    title: str | None = None
    journal: str | None = None
    date: str | None = None
    mesh: list[str] = field(default_factory=list)
    citations: list[Citation] = field(default_factory=list)
    mentions: list[Mention] | None = None  # the file's own gene annotations, if it has any
    full_text: bool = False
    retracted: bool = False
    retraction_notice: bool = False
    deleted: bool = False

    def append(self, text: str, section: str | None) -> int:
        """Add a passage, one space after the last, and return its offset."""
        if not text:
            return len(self.text)
        start = len(self.text) + 1 if self.passages else 0
        self.text = f"{self.text} {text}" if self.passages else text
        self.passages.append(Passage(start, len(self.text), section))
        return start

    @property
    def has_abstract(self) -> bool:
        return any(passage.section != "title" for passage in self.passages)


class Analysis(NamedTuple):
    """Everything found in one document."""

    proteins: list[Mention]
    organisms: list[str]
    interactions: list[Interaction]
    cats: dict[str, float]
