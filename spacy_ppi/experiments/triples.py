"""The paper's corpus: database rows and articles become triples, each with its sentences."""

from __future__ import annotations

import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from scipy.cluster.hierarchy import DisjointSet

from ..core.edges import Claim
from ..core.gold import Gold, LabelledText
from ..core.records import Article, Mention, Range
from ..core.sentences import split_sentences
from ..lexicon.finder import Finder

WINDOWS = ("sentence", "neighbours", "any three")
TEST_SHARE = 0.25


class Unit(NamedTuple):
    """A sentence or a wider window, with all its names."""

    source: str  # "papers", "citances" or "descriptions"
    text: str
    mentions: tuple[Mention, ...]


@dataclass
class Triple:
    pair: tuple[str, str]
    pmid: str
    label: str
    units: list[Unit] = field(default_factory=list)


class Passages:
    """A text with its sentences and names."""

    def __init__(
        self, text: str, mentions: Sequence[Mention], sentences: Sequence[Range] | None = None
    ) -> None:
        self.text, self.mentions = text, mentions
        self.sentences = split_sentences(text) if sentences is None else sentences
        self._named = [
            {m.entity for m in mentions if start <= m.start < end} for start, end in self.sentences
        ]

    def units(
        self, pair: Sequence[str], source: str, window: str, among: Iterable[int] | None = None
    ) -> Iterator[Unit]:
        """Each sentence with both proteins, it with its neighbours, or any three with both."""
        for index in range(len(self.sentences)) if among is None else among:
            first, last = (
                (index, index)
                if window == "sentence"
                else (max(index - 1, 0), min(index + 1, len(self.sentences) - 1))
            )
            named = (
                set().union(*self._named[first : last + 1])
                if window == "any three"
                else self._named[index]
            )
            if named.issuperset(pair):
                start, end = self.sentences[first][0], self.sentences[last][1]
                own = (
                    Mention(m.start - start, m.end - start, m.text, id=m.entity)
                    for m in self.mentions
                    if start <= m.start and m.end <= end
                )
                yield Unit(source, self.text[start:end], tuple(own))


def merge_direction(phrase: str) -> str:
    """ "inhibited by" is "inhibits"."""
    if not (passive := re.fullmatch(r"(\w+)ed by", phrase.lower())):
        return phrase.lower()
    stem = passive[1]
    if stem.endswith("i"):
        return stem + "es"
    return stem + ("s" if re.search(r"(?<!unr)(it|ort|eq)$", stem) else "es")


def single_label_triples(
    rows: Iterable[tuple[tuple[str, str], str, str]],
) -> tuple[list[Triple], int]:
    """From (pair, PMID, label). Triples with several labels are dropped and counted."""
    labels: dict[tuple[frozenset[str], str], dict[str, tuple[str, str]]] = defaultdict(dict)
    for pair, pmid, label in rows:
        if pair[0] != pair[1]:
            labels[frozenset(pair), pmid].setdefault(label, pair)
    triples = [
        Triple(pair, pmid, label)
        for (_, pmid), own in labels.items()
        if len(own) == 1
        for label, pair in own.items()
    ]
    return triples, len(labels) - len(triples)


def _title_key(title: str) -> str:
    return re.sub(r"\W", "", title.lower())


def add_sentences(
    triples: Sequence[Triple],
    claims: Sequence[tuple[tuple[str, str], Claim]],
    articles: Iterable[Article],
    finder: Finder,
    window: str,
) -> None:
    """From each triple's own paper, the sentences that cite it, and its curator's description.

    A reference without a PMID is matched by title to the papers among `articles`.
    """
    by_pmid = defaultdict(list)
    for triple in triples:
        by_pmid[triple.pmid].append(triple)
    fullest = {
        article.pmid or article.id: article
        for article in sorted(articles, key=lambda a: len(a.text))
    }
    titled = {
        _title_key(a.title): pmid for pmid, a in fullest.items() if a.title and pmid in by_pmid
    }
    for pmid, article in fullest.items():
        sentences = split_sentences(article.text, article.passages)
        citing: dict[str, set[int]] = defaultdict(set)
        for citation in article.citations:
            for cited in {
                *citation.pmids,
                *(titled.get(_title_key(title), "") for title in citation.titles),
            } & by_pmid.keys():
                citing[cited].update(
                    i for i, (start, end) in enumerate(sentences) if start <= citation.offset < end
                )
        if citing or pmid in by_pmid:
            passages = Passages(article.text, finder.find([article.text])[0].mentions, sentences)
            for triple in by_pmid.get(pmid, ()):
                triple.units += passages.units(triple.pair, "papers", window)
            for cited, indices in citing.items():
                for triple in by_pmid[cited]:
                    triple.units += passages.units(triple.pair, "citances", window, sorted(indices))
    for (pair, claim), (mentions, _) in zip(
        claims, finder.find([claim.description for _, claim in claims]), strict=True
    ):
        described = Passages(claim.description, mentions, [(0, len(claim.description))])
        for triple in (t for pmid in claim.pmids for t in by_pmid.get(pmid, ()) if t.pair == pair):
            triple.units += [
                unit
                for unit in described.units(pair, "descriptions", "sentence")
                if unit not in triple.units
            ]


def select(
    triples: Iterable[Triple],
    sources: Sequence[str],
    least: int,
    most: int | None = None,
    types: int = 10,
) -> list[Triple]:
    """The most frequent types with `least` or more distinct sentences, each cut to about `most`."""
    kept = [
        Triple(t.pair, t.pmid, t.label, units)
        for t in triples
        if (units := [u for u in t.units if u.source in sources])
    ]
    sizes = Counter(
        label
        for label, _ in {(triple.label, unit.text) for triple in kept for unit in triple.units}
    )
    labels = [
        label
        for label, size in sorted(sizes.items(), key=lambda item: (-item[1], item[0]))[:types]
        if size >= least
    ]
    taken, chosen = Counter[str](), []
    for triple in random.Random(0).sample(kept, len(kept)):
        if triple.label in labels and (most is None or taken[triple.label] < most):
            taken[triple.label] += len(triple.units)
            chosen.append(triple)
    return chosen


def split(triples: Sequence[Triple], seed: int) -> tuple[list[Triple], list[Triple]]:
    """About 75/25 within each type. Triples that share a paper or a text stay on one side."""
    joined, sharing = DisjointSet(range(len(triples))), defaultdict(list)
    for index, triple in enumerate(triples):
        for key in (triple.pmid, *(unit.text.casefold() for unit in triple.units)):
            sharing[key].append(index)
    for one, other in (pair for indices in sharing.values() for pair in pairwise(indices)):
        joined.merge(one, other)
    groups = sorted(map(sorted, joined.subsets()))
    random.Random(seed).shuffle(groups)
    room = {
        label: count * TEST_SHARE
        for label, count in Counter(triple.label for triple in triples).items()
    }
    train, test = [], []
    for group in ([triples[index] for index in indices] for indices in groups):
        counts = Counter(triple.label for triple in group)
        if all(count < room[label] + 0.75 for label, count in counts.items()):
            room.update({label: room[label] - count for label, count in counts.items()})
            test += group
        else:
            train += group
    return train, test


def as_labelled(triple: Triple, labels: Iterable[str], all_names: bool = False) -> LabelledText:
    """One document for the triple. It marks the pair's names alone, unless `all_names`."""
    text, mentions, sentences = "", [], []
    for unit in triple.units:
        own = (m for m in unit.mentions if all_names or m.id in triple.pair)
        mentions += [Mention(m.start + len(text), m.end + len(text), m.text, id=m.id) for m in own]
        sentences.append((len(text), len(text) + len(unit.text)))
        text += unit.text + "\n"
    gold = Gold(complete=set(labels))
    for ends in triple.pair, triple.pair[::-1]:  # direction is merged
        gold.mark(ends[0], ends[1], [triple.label], 1.0)
    return LabelledText(triple.pmid, text, mentions, gold, sentences, list(triple.pair))
