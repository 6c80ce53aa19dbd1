"""Find the protein names in raw text and link them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from ..core.records import Mention
from .linker import Linker, Option, Ranker, bundled_ranker, misleading_names
from .organisms import Setting, setting_of
from .recogniser import Recogniser, bundled_recogniser
from .spans import Reading, Spans
from .spelling import LIST_TAIL, RESIDUE, RNA, TAG, TAGGED
from .table import PROTEIN_STATUSES, Entity, Lexicon, Status, bundled_lexicon

_THRESHOLD = -1.2  # log odds
_UNLISTED_THRESHOLD = (
    0.0  # the corpora have more proteins than PubMed, which flatters unknown words
)
_USERS_BONUS, _USERS_OWN_BONUS = 2.0, 9.0
_VIRAL = 1 << Status.VIRAL | 1 << Status.VIRAL_IN_CONTEXT
_BATCH_CHARACTERS = 100_000  # small enough for the arrays to stay in the processor's cache


class Names(NamedTuple):
    mentions: list[Mention]
    organisms: list[str]


class Finder(Protocol):
    def find(
        self, texts: Sequence[str], mesh: Sequence[Sequence[str]] | None = None
    ) -> list[Names]: ...


class Found(NamedTuple):
    """A name before it is linked."""

    start: int
    end: int
    place: int | None = None  # in the bundled lexicon
    definition: str | None = None  # of an abbreviation: its other form
    is_doubtful: bool = False  # kept only if a lexicon has it


class NameFinder:
    """`users` adds to the bundled lexicon, or with `replace` is the only source of names."""

    def __init__(
        self,
        users: Lexicon | None = None,
        replace: bool = False,
        *,
        lexicon: Lexicon | None = None,
        recogniser: Recogniser | None = None,
        ranker: Ranker | None = None,
    ) -> None:
        self._lexicon, self._users, self._replace = lexicon or bundled_lexicon(), users, replace
        self._recogniser = recogniser or bundled_recogniser()
        self._hiv_places = [self._lexicon.place_of(name) for name in ("HIV", "HIV-1")]
        self._linker = Linker(None if replace else self._lexicon, users, ranker or bundled_ranker())

    def find(
        self, texts: Sequence[str], mesh: Sequence[Sequence[str]] | None = None
    ) -> list[Names]:
        """`mesh` holds each text's MeSH terms, which help to tell its organism."""
        found = (item for batch in _batches(texts) for item in self._recognise(batch))
        results = []
        for text, terms, (names, organisms) in zip(
            texts, mesh or [()] * len(texts), found, strict=True
        ):
            setting = setting_of(organisms, terms)
            results.append(
                Names(self._link(text, names, setting) if names else [], setting.organisms)
            )
        return results

    def _recognise(self, texts: Sequence[str]) -> Iterator[tuple[list[Found], list[Entity]]]:
        lexicons = [self._lexicon, self._users] if self._users else [self._lexicon]
        reading = Reading(texts, self._recogniser.vocabulary, lexicons)
        spans, own = self._recogniser.score(reading)
        places = self._lexicon.find(spans.keys)
        odds = self._agree(reading, spans, own, places)
        chosen = np.flatnonzero(odds > _THRESHOLD)
        chosen = _without_overlap(spans, chosen[np.argsort(-odds[chosen], kind="stable")])

        scan, names = reading.scan, [[] for _ in texts]  # type: ignore[var-annotated]
        starts, ends = scan.starts[spans.first], scan.ends[spans.last]
        owners, partners = scan.texts_of(spans.first[chosen]), spans.partners[chosen]
        columns = (
            chosen,
            owners,
            scan.offsets[owners],
            starts[chosen],
            ends[chosen],
            places[chosen],
            partners,
            odds[chosen],
        )
        for span, owner, offset, start, end, place, partner, own_odds in zip(
            *(c.tolist() for c in columns), strict=True
        ):
            definition = scan.text[starts[partner] : ends[partner]] if partner != span else None
            names[owner].append(
                Found(
                    start - offset,
                    end - offset,
                    None if self._users else place,
                    definition,
                    own_odds < _UNLISTED_THRESHOLD,
                )
            )
        return zip(names, self._organisms(reading, len(texts)), strict=True)

    def _agree(
        self, reading: Reading, spans: Spans, odds: NDArray[np.float32], places: NDArray[np.intp]
    ) -> NDArray[np.float64]:
        """Make the uses of a name in one text agree, and a short form follow its long form."""
        means = (np.bincount(spans.groups, odds) / np.maximum(np.bincount(spans.groups), 1))[
            spans.groups
        ]
        agreed = (odds + means) / 2
        traits = self._lexicon.traits[places]
        is_listed = traits & PROTEIN_STATUSES > 0
        if self._users:
            is_users = self._users.find(spans.keys) >= 0
            is_word = (
                (spans.first == spans.last)
                & (reading.words[spans.first, 0] > 0)
                & reading.scan.is_plain(spans.first)
            )
            agreed += is_users * np.where(is_word | is_listed, _USERS_BONUS, _USERS_OWN_BONUS)
            is_listed |= is_users
        agreed += self._viral_bonus(reading, spans, traits)
        long = spans.partners
        defined_as_protein = spans.is_short_form & is_listed[long] & (agreed[long] > _THRESHOLD)
        defined_as_other = (
            spans.is_short_form
            & (traits[long] == 1 << Status.OTHER_TERM)
            & (agreed[long] < _THRESHOLD)
        )
        agreed[defined_as_protein] = np.maximum(agreed[defined_as_protein], _THRESHOLD + 0.1)
        agreed[defined_as_other] = -np.inf
        return agreed

    def _viral_bonus(
        self, reading: Reading, spans: Spans, traits: NDArray[np.intp]
    ) -> NDArray[np.float64]:
        """The corpora have few viruses, so they do not teach that "HIV-1 integrase" is a name."""
        hits = reading.hits[0]
        ends = hits.last[np.isin(hits.places, self._hiv_places)]
        is_in_text = np.isin(reading.scan.texts_of(spans.first), reading.scan.texts_of(ends))
        bonus = 3.0 * is_in_text + 6.0 * np.isin(spans.first - 1, ends)
        return np.where(traits & _VIRAL, bonus, 0.0)

    def _organisms(self, reading: Reading, count: int) -> list[list[Entity]]:
        hits = reading.hits[0]
        hits = hits.where(self._lexicon.traits[hits.places] >> Status.ORGANISM & 1 > 0)
        order = np.lexsort((-hits.last, hits.first))
        reached = np.maximum.accumulate(hits.last[order])
        order = order[np.concatenate([[True], hits.first[order][1:] > reached[:-1]])[: len(order)]]
        scan, organisms = reading.scan, [[] for _ in range(count)]  # type: ignore[var-annotated]
        for owner, place in zip(
            scan.texts_of(hits.first[order]).tolist(), hits.places[order].tolist(), strict=True
        ):
            organisms[owner].append(self._lexicon.organism_at(place))
        return organisms

    def _link(self, text: str, names: list[Found], setting: Setting) -> list[Mention]:
        linker = self._linker
        names = list(self._mend(text, names))
        options: dict[str, Sequence[Option]] = {}
        for start, end, place, definition, _ in names:
            if (name := text[start:end]) not in options:
                options.update({member: linker.options(member) for member in self._members(name)})
                options[name] = _as_defined(name, linker.options(name, place), definition, linker)
        chosen = linker.choose(options, setting)
        as_human = (
            linker.choose(options, setting._replace(is_distant=False))
            if setting.is_distant
            else chosen
        )
        mentions = []
        for start, end, _, _, is_doubtful in names:
            name = text[start:end]
            links = (
                as_human if text.endswith(("human ", "Human ", "mammalian "), 0, start) else chosen
            )
            entities = dict.fromkeys(links[m] for m in self._members(name) or [name] if m in links)
            mentions += [entity.mention(start, end, name) for entity in entities]
            if not entities and not self._replace and (options[name] or not is_doubtful):
                mentions.append(Mention(start, end, name))
        return mentions

    def _is_ignored(self, name: str) -> bool:
        lists = misleading_names()
        is_listed = (
            name in lists["ignored"]
            or (name[0].lower() + name[1:]).removesuffix("s") in lists["ignored class"]
            or name in lists["ignored class"]
        )
        return (is_listed or bool(RNA.match(name) or RESIDUE.fullmatch(name))) and not (
            self._users and self._users.place_of(name) >= 0
        )

    def _members(self, name: str) -> tuple[str, ...]:
        return () if name.isalnum() else self._linker.members(name)

    def _mend(self, text: str, names: list[Found]) -> Iterator[Found]:
        """Drop tags, stretch a name over its list, and divide a joined pair."""
        reached = 0
        for name, after in zip(names, [*names[1:], None], strict=True):
            start, end = name.start, name.end
            if start < reached or _is_tag(text, name, after) or self._is_ignored(text[start:end]):
                continue
            if (tail := LIST_TAIL.match(text, end)) and self._members(text[start : tail.end()]):
                name = Found(start, tail.end())
            reached, written = name.end, text[start : name.end]
            is_known = (
                written.isalnum()
                or self._linker.options(written, name.place)
                or self._members(written)
            )
            if not is_known and (joint := self._linker.joined(written)):
                yield from (Found(start, start + joint), Found(start + joint + 1, end))
            else:
                yield name


def _is_tag(text: str, name: Found, after: Found | None) -> bool:
    """GST in "GST-GRB2" and Myc in "Myc-tagged", but not Myc in "Myc-Max"."""
    if not TAG.fullmatch(text, name.start, name.end):
        return False
    if after and after.start == name.end + 1 and text[name.end] not in " /,":
        return not text[after.start : after.end].upper().startswith(("MAX", "MIZ"))
    return TAGGED.match(text, name.end) is not None


def _as_defined(
    name: str, own: Sequence[Option], definition: str | None, linker: Linker
) -> Sequence[Option]:
    """The two forms of an abbreviation mean what both can mean, or else what the long one does."""
    others = linker.options(definition) if definition else ()
    if not others or (own and own[0].is_users):
        return own
    shared = {option.entity for option in own} & {option.entity for option in others}
    long, short = (own, others) if len(name) > len(definition or "") else (others, own)
    agreed = [option for option in short if option.entity in shared] or long
    return [option._replace(is_defined=True) for option in agreed] or short


def _without_overlap(spans: Spans, ranked: NDArray[np.intp]) -> NDArray[np.intp]:
    """The best spans that share no word, in the order of the text."""
    taken: set[int] = set()
    kept = []
    for span, first, last in zip(
        ranked.tolist(), spans.first[ranked].tolist(), spans.last[ranked].tolist(), strict=True
    ):
        if taken.isdisjoint(words := range(first, last + 1)):
            taken.update(words)
            kept.append(span)
    return np.array(sorted(kept), np.intp)


def _batches(texts: Sequence[str]) -> Iterator[Sequence[str]]:
    first = size = 0
    for index, text in enumerate(texts, start=1):
        size += len(text) + 50
        if size > _BATCH_CHARACTERS or index == len(texts):
            yield texts[first:index]
            first, size = index, 0
