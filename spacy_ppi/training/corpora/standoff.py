"""Archives of brat and BioNLP standoff files."""

from __future__ import annotations

import tarfile
from collections import defaultdict
from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from ...core.records import Mention


class Term(NamedTuple):
    type: str
    start: int
    end: int


class Event(NamedTuple):
    type: str
    trigger: str
    arguments: dict[str, list[str]]  # Theme2 counts as Theme


@dataclass
class Standoff:
    name: str
    text: str
    terms: dict[str, Term] = field(default_factory=dict)
    events: dict[str, Event] = field(default_factory=dict)
    relations: list[tuple[str, str, str]] = field(default_factory=list)
    modifiers: dict[str, str] = field(default_factory=dict)
    equivalents: dict[str, str] = field(default_factory=dict)

    def entity(self, term: str) -> str:
        return self.equivalents.get(term, term)

    def words(self, term: str) -> str:
        return self.text[self.terms[term].start : self.terms[term].end]

    def mentions(self, types: Container[str]) -> list[Mention]:
        return [
            Mention(term.start, term.end, self.words(key), id=self.entity(key))
            for key, term in self.terms.items()
            if term.type in types
        ]

    def add_line(self, line: str) -> None:
        key, body = line.split("\t")[:2]
        kind, *fields = body.split()
        if key[0] == "T":
            self.terms[key] = Term(kind, int(fields[0]), int(fields[-1]))
        elif key[0] == "E":
            arguments = defaultdict(list)
            for role, value in (argument.split(":") for argument in fields):
                arguments[role.rstrip("0123456789")].append(value)
            type_, trigger = kind.split(":")
            self.events[key] = Event(type_, trigger, arguments)
        elif key[0] == "R":
            self.relations.append((kind, fields[0].split(":")[1], fields[1].split(":")[1]))
        elif key[0] in "MA":
            self.modifiers[fields[0]] = kind
        elif kind == "Equiv":
            self.equivalents.update(dict.fromkeys(fields, self.entity(fields[0])))


def read_standoff(archive: Path, folder: str = "") -> Iterator[Standoff]:
    """The documents of an archive whose path holds `folder`."""
    files: dict[str, dict[str, str]] = defaultdict(dict)
    with tarfile.open(archive) as members:
        for member in members:
            path = PurePosixPath(member.name)
            wanted = path.suffix in (".txt", ".a1", ".a2", ".ann") and folder in f"/{path}"
            if wanted and (stream := members.extractfile(member)):
                files[path.stem][path.suffix] = stream.read().decode("utf-8")
    for name, parts in sorted(files.items()):
        if ".txt" in parts and len(parts) > 1:
            document = Standoff(name, parts.pop(".txt"))
            for line in "\n".join(parts.values()).split("\n"):
                if "\t" in line:
                    document.add_line(line)
            yield document
