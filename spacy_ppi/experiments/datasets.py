"""The data that the protocol runs on: a curated table, RegulaTome, and BioNLP's events."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from ..core import labels
from ..core.gold import LabelledText
from ..core.records import Mention
from ..lexicon.exact import ExactFinder
from ..lexicon.genes import Genes
from ..lexicon.table import Entry, Status, bundled_lexicon
from ..readers import read
from ..readers.curated import read_curated
from .triples import WINDOWS, Passages, Triple, add_sentences, merge_direction, single_label_triples

NO_INTERACTION, SEVERAL = "not interacting", "several types"
_SIGN_NAMES = {labels.UP: "activates", labels.DOWN: "inhibits"}
_SYNONYMS = (
    Status.VIRAL,
    Status.VIRAL_IN_CONTEXT,
    Status.SYMBOL,
    Status.CURATED,
    Status.FULL_NAME,
    Status.ALIAS,
    Status.MESH_SYNONYM,
)


class Dataset(NamedTuple):
    by_window: dict[str, list[Triple]]
    several_labels: int  # triples dropped for having more than one


def from_table(table: Path, articles: Sequence[Path]) -> Dataset:
    """Names are matched exactly, against the synonyms of the table's own proteins."""
    genes, claims, entries = Genes(), [], []
    for claim in read_curated(table).claims:
        source, target = (genes.resolve_any(names) for names in (claim.source, claim.target))
        if source and target:
            claims.append(((source.id, target.id), claim))
            entries += [
                Entry(claim.source[-1], source, Status.ALIAS),
                Entry(claim.target[-1], target, Status.ALIAS),
            ]
    synonyms = [
        entry
        for entry in bundled_lexicon().entries_of(
            {entry.entity for entry in entries if entry.entity}
        )
        if entry.status in _SYNONYMS
    ]
    finder = ExactFinder(
        sorted(synonyms, key=lambda entry: _SYNONYMS.index(entry.status)) + entries
    )
    texts, by_window, dropped = list(read(*articles, on_problem=lambda _: None)), {}, 0
    for window in WINDOWS:
        rows = (
            (pair, pmid, merge_direction(claim.phrase))
            for pair, claim in claims
            for pmid in claim.pmids
        )
        by_window[window], dropped = single_label_triples(rows)
        add_sentences(by_window[window], claims, texts, finder, window)
    return Dataset(by_window, dropped)


def _types(text: LabelledText) -> dict[frozenset[str], dict[str, tuple[str, str]]]:
    """Each pair's types. A sign is a type of its own only where the pair has no other."""
    found: dict[frozenset[str], dict[str, tuple[str, str]]] = defaultdict(dict)
    for source, target, label in sorted(text.gold.true_triples()):
        if label in labels.TYPES or label in _SIGN_NAMES:
            found[frozenset((source, target))].setdefault(
                _SIGN_NAMES.get(label, label), (source, target)
            )
    for own in found.values():
        if own.keys() - {*_SIGN_NAMES.values(), labels.BINDS, labels.REGULATES}:
            for sign in _SIGN_NAMES.values():
                own.pop(sign, None)
    return found


def from_documents(texts: Iterable[LabelledText]) -> Dataset:
    """A corpus's document-level triples stand in for the database, and its texts for the papers."""
    by_window: dict[str, list[Triple]] = {window: [] for window in WINDOWS}
    dropped = 0
    for text in texts:
        passages = Passages(text.text, text.mentions)
        rows = [
            (pair, text.pmid or "", label)
            for key, own in _types(text).items()
            if key not in text.gold.uncertain
            for label, pair in own.items()
        ]
        triples, several = single_label_triples(rows)
        dropped += several
        for window, kept in by_window.items():
            kept += [
                Triple(t.pair, t.pmid, t.label, list(passages.units(t.pair, "papers", window)))
                for t in triples
            ]
    return Dataset(by_window, dropped)


class JudgedSentence(NamedTuple):
    database_label: str
    triple: Triple  # of one sentence, with the sentence's own label


def sentence_labels(texts: Iterable[LabelledText]) -> Iterator[JudgedSentence]:
    """Events label each sentence, and their union over the document plays the database.

    Where the union has several types, the most frequent stands for it, as a curator picks one.
    """
    for number, text in enumerate(texts):
        name = {mention.entity: mention.text.casefold() for mention in reversed(text.mentions)}
        place = {mention.entity: mention.start for mention in text.mentions}
        passages = Passages(
            text.text, [Mention(m.start, m.end, m.text, id=name[m.entity]) for m in text.mentions]
        )
        stated: dict[frozenset[str], list[tuple[int, str]]] = defaultdict(list)
        for pair, types in _types(text).items():
            if pair <= name.keys():
                stated[frozenset(map(name.__getitem__, pair))] += [
                    (min(map(place.__getitem__, pair)), type_) for type_ in types
                ]
        for pair_names in combinations(sorted(set(name.values())), 2):
            if events := stated.get(frozenset(pair_names)):
                database_label = Counter(sorted(type_ for _, type_ in events)).most_common(1)[0][0]
                for index, (start, end) in enumerate(passages.sentences):
                    own = {type_ for offset, type_ in events if start <= offset < end}
                    label = SEVERAL if len(own) > 1 else next(iter(own), NO_INTERACTION)
                    for unit in passages.units(pair_names, "papers", "sentence", [index]):
                        yield JudgedSentence(
                            database_label,
                            Triple(pair_names, text.pmid or f"text {number}", label, [unit]),
                        )
