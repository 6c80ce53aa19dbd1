"""Labelled text: the one form that every corpus is converted to."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

import orjson

from .errors import InputError
from .files import naming_errors, open_bytes, replacing, text_lines
from .labels import UNDIRECTED, assertion_labels, labels_of
from .records import Json, Mention, Range

Triple = tuple[str, str, str]  # source entity, target entity, label


def triple(source: str, target: str, label: str) -> Triple:
    """An undirected label has one spelling, whichever protein comes first."""
    if label in UNDIRECTED and target < source:
        source, target = target, source
    return source, target, label


@dataclass(slots=True)
class Gold:
    """What is known of a document's pairs. A fact holds for at least one pair of mentions.

    A fact's value is a probability, or None for "not known". A triple that is not listed is
    false if its label is in `complete` and its pair is not in `uncertain`, and otherwise unknown.
    """

    facts: dict[Triple, float | None] = field(default_factory=dict)
    complete: set[str] = field(default_factory=set)
    uncertain: set[frozenset[str]] = field(default_factory=set)

    def value(self, source: str, target: str, label: str) -> float | None:
        key = triple(source, target, label)
        if key in self.facts:
            return self.facts[key]
        is_false = label in self.complete and frozenset((source, target)) not in self.uncertain
        return 0.0 if is_false else None

    def mark(self, source: str, target: str, labels: Iterable[str], value: float | None) -> None:
        """Record a value. True wins over unknown, and unknown over false."""
        for label in labels:
            key = triple(source, target, label)
            known = self.facts.get(key, 0.0)
            if value or known == 0.0:
                self.facts[key] = value

    def state(
        self,
        source: str,
        target: str,
        type_: str,
        effect: str | None = None,
        assertion: str | None = None,
    ) -> None:
        """Record a finding. With no `assertion`, it is asserted or hedged, but not denied."""
        self.mark(source, target, labels_of(type_, effect), 1.0)
        if assertion:
            negated, hypothetical = assertion_labels(type_)
            self.mark(source, target, [negated], float(assertion == "negated"))
            self.mark(source, target, [hypothetical], float(assertion == "hypothetical"))

    def true_triples(self) -> set[Triple]:
        """The facts that the text states and does not deny."""
        return {
            (source, target, label)
            for (source, target, label), value in self.facts.items()
            if (value or 0) >= 0.5
            and (self.value(source, target, assertion_labels(label)[0]) or 0) < 0.5
        }

    def to_json(self) -> Json:
        return {
            "facts": [[*key, value] for key, value in self.facts.items()],
            "complete": sorted(self.complete),
            "uncertain": sorted(sorted(pair) for pair in self.uncertain),
        }

    @classmethod
    def from_json(cls, fields: Json) -> Gold:
        return cls(
            {
                triple(source, target, label): value
                for source, target, label, value in fields["facts"]
            },
            set(fields.get("complete", ())),
            {frozenset(pair) for pair in fields.get("uncertain", ())},
        )


@dataclass(slots=True)
class LabelledText:
    """A document with its names and what is known of them."""

    pmid: str | None
    text: str
    mentions: list[Mention]
    gold: Gold = field(default_factory=Gold)
    sentences: list[Range] | None = None  # None: split the text as usual
    pair: list[str] | None = None  # the two proteins, where the document is one database triple

    def to_json(self) -> Json:
        names = [[mention.start, mention.end, mention.id] for mention in self.mentions]
        fields = {"pmid": self.pmid, "text": self.text, "names": names}
        return {**fields, **self.gold.to_json(), "sentences": self.sentences, "pair": self.pair}

    @classmethod
    def from_json(cls, fields: Json) -> LabelledText:
        text, sentences = fields["text"], fields.get("sentences")
        names = [
            Mention(start, end, text[start:end], id=id_) for start, end, id_ in fields["names"]
        ]
        ranges = [(start, end) for start, end in sentences] if sentences else None
        return cls(
            fields.get("pmid"), text, names, Gold.from_json(fields), ranges, fields.get("pair")
        )


def read_labelled(path: Path) -> Iterator[LabelledText]:
    with naming_errors(path), open_bytes(path) as stream:
        for number, line in enumerate(text_lines(stream), start=1):
            try:
                yield from [LabelledText.from_json(orjson.loads(line))] if line.strip() else ()
            except (ValueError, KeyError, TypeError):
                raise InputError(
                    f"line {number} is not labelled text; make the file with `spacy-ppi corpus`"
                ) from None


def write_labelled(path: Path, texts: Iterable[LabelledText]) -> None:
    with replacing(path) as partial, partial.open("wb") as stream:
        stream.writelines(orjson.dumps(text.to_json()) + b"\n" for text in texts)
