"""BioNLP Shared Task events, reduced to pairs by following their nested arguments."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import combinations, product
from pathlib import Path

from ...core import labels
from ...core.gold import Gold, LabelledText
from .standoff import Event, Standoff, read_standoff

PROTEIN_TYPES = {
    "Protein",
    "Gene_or_gene_product",
    "Complex",
    "Two-component-system",
    "Regulon-operon",
}
_SIGNS = {
    "Positive_regulation": 1,
    "Activation": 1,
    "Catalysis": 1,
    "Negative_regulation": -1,
    "Inactivation": -1,
    "Regulation": 0,
}
_OUTCOMES = {
    **dict.fromkeys(("Gene_expression", "Transcription", "Translation"), (labels.EXPRESSION, 1)),
    **dict.fromkeys(("Protein_catabolism", "Degradation", "Catabolism"), (labels.STABILITY, -1)),
    **dict.fromkeys(("Localization", "Transport", "Protein_processing"), (labels.REGULATES, 0)),
}
_CATALYSES = {
    **{labels.noun(verb).capitalize(): verb for verb in labels.CATALYSES},
    **dict.fromkeys(
        ("Glycosylation", "Deglycosylation", "Hydroxylation", "Protein_modification"),
        labels.MODIFIES,
    ),
}
_ASSERTIONS = {None: "asserted", "Negation": "negated", "Speculation": "hypothetical"}
_EFFECTS = {1: "up", -1: "down", 0: None}
_LOSS = re.compile(r"knock|silenc|deplet|delet|s[ih]RNA|RNAi|antisense|ablat|defici", re.I)
_ENZYME_OR_CAUSE = re.compile(r"mediat|depend|by|catal|through|via|responsible|target", re.I)
_DNA = re.compile(r"promot|gene|enhancer|element|site|locus|DNA|RNA|UTR|sequence|LTR", re.I)


def read_bionlp(archive: Path) -> Iterator[LabelledText]:
    for document in read_standoff(archive):
        # The epigenetics task labels enzymes alone.
        only_enzymes = archive.parent.name.startswith("epi")
        complete = set(labels.CATALYSES[:-2] if only_enzymes else labels.STATEMENTS)
        reduction = _Reduction(document, Gold(complete=complete))
        for key, event in document.events.items():
            reduction.add(event, _ASSERTIONS[document.modifiers.get(key)])
        pmid = document.name.removeprefix("PMID-")
        mentions = document.mentions(PROTEIN_TYPES)
        yield LabelledText(
            pmid if pmid.isdigit() else None, document.text, mentions, reduction.gold
        )


class _Reduction:
    def __init__(self, document: Standoff, gold: Gold) -> None:
        self.document, self.gold = document, gold

    def add(self, event: Event, assertion: str) -> None:
        causes, themes = event.arguments["Cause"], event.arguments["Theme"]
        if event.type == "Binding":
            self._add_binding(event, assertion)
        elif event.type in _CATALYSES:
            for source, target in product(self._direct(causes), self._direct(themes)):
                self._add_enzyme(source, target, event.type, assertion)
        elif event.type == "Catalysis" and themes[0] in self.document.events:
            inner = self.document.events[themes[0]]
            for source, target in product(
                self._direct(causes), self._direct(inner.arguments["Theme"])
            ):
                self._add_enzyme(source, target, inner.type, assertion)
        elif event.type in _SIGNS:
            for cause, theme in product(causes, themes):
                self._add_regulation(event, cause, theme, assertion)
        else:
            self._doubt(themes + causes, themes)

    def _add_binding(self, event: Event, assertion: str) -> None:
        document, themes = self.document, event.arguments["Theme"]
        sites = [document.words(site) for site in event.arguments["Site"]]
        after = [document.text[document.terms[t].end :][:12] for t in themes if t in document.terms]
        for one, other in combinations(self._direct(themes), 2):
            if any(map(_DNA.search, sites + after)):
                self.gold.mark(one, other, [labels.EXPRESSION], None)
                self.gold.mark(other, one, [labels.EXPRESSION], None)
            else:
                self.gold.state(one, other, labels.BINDS, None, assertion)

    def _add_enzyme(self, source: str, target: str, event_type: str, assertion: str) -> None:
        if event_type in _CATALYSES:
            self.gold.state(source, target, _CATALYSES[event_type], None, assertion)
        else:
            self.gold.uncertain.add(frozenset((source, target)))

    def _add_regulation(self, event: Event, cause: str, theme: str, assertion: str) -> None:
        sources, outcomes = list(self._agents(cause)), list(self._outcomes(theme))
        trigger = self.document.words(event.trigger)
        for (source, strength), (target, type_, direction) in product(sources, outcomes):
            effect = _EFFECTS[strength * _SIGNS[event.type] * direction]
            if type_ == labels.MODIFICATION:  # the events do not say whether this is the enzyme
                self.gold.mark(source, target, labels.CATALYSES, None)
                if _ENZYME_OR_CAUSE.search(trigger):
                    self.gold.mark(source, target, (type_, *labels.MODIFICATION_SIGNS), None)
                    continue
            self.gold.state(source, target, type_, effect, assertion)
        stated = set(product((s for s, _ in sources), (t for t, _, _ in outcomes)))
        for pair in set(product(self._within([cause]), self._within([theme]))) - stated:
            self.gold.uncertain.add(frozenset(pair))

    def _agents(self, key: str) -> Iterator[tuple[str, int]]:
        """The proteins behind a cause, with -1 where the cause is their loss."""
        yield from ((protein, 1) for protein in self._direct([key]))
        event = self.document.events.get(key)
        if not event or key in self.document.modifiers or self._within(event.arguments["Cause"]):
            return
        if event.type == "Planned_process":
            sign = -1 if _LOSS.search(self.document.words(event.trigger)) else 0
        else:
            sign = _SIGNS.get(event.type, int(event.type == "Gene_expression"))
        for theme in event.arguments["Theme"] + event.arguments["Instrument"] if sign else ():
            yield from ((protein, sign * inner) for protein, inner in self._agents(theme))

    def _outcomes(self, key: str) -> Iterator[tuple[str, str, int]]:
        """The proteins that a theme changes, how, and which way."""
        yield from ((protein, labels.REGULATES, 1) for protein in self._direct([key]))
        event = self.document.events.get(key)
        if not event or key in self.document.modifiers:
            return
        themes = event.arguments["Theme"]
        if event.type in _SIGNS:
            for protein, type_, sign in (found for t in themes for found in self._outcomes(t)):
                yield protein, type_, sign * _SIGNS[event.type]
        elif event.type in _CATALYSES:
            sign = -1 if event.type.startswith("De") else 1
            yield from ((protein, labels.MODIFICATION, sign) for protein in self._direct(themes))
        elif event.type in _OUTCOMES:
            yield from ((protein, *_OUTCOMES[event.type]) for protein in self._direct(themes))

    def _direct(self, keys: list[str]) -> list[str]:
        terms = self.document.terms
        return [
            self.document.entity(k) for k in keys if k in terms and terms[k].type in PROTEIN_TYPES
        ]

    def _within(self, keys: list[str]) -> list[str]:
        events = (self.document.events[key] for key in keys if key in self.document.events)
        nested = [key for event in events for values in event.arguments.values() for key in values]
        return self._direct(keys) + (self._within(nested) if nested else [])

    def _doubt(self, some: list[str], others: list[str]) -> None:
        for pair in product(self._within(some), self._within(others)):
            self.gold.uncertain.add(frozenset(pair))
