"""Which of the scored spans are taken as names."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .scan import DASH, Flags, Ints
from .spans import Reading, Spans
from .spelling import LIST_TAIL
from .table import PROTEIN_STATUSES, Status

# All in log odds. The corpora have more proteins than PubMed, which flatters unlisted words.
_THRESHOLD, _UNLISTED_THRESHOLD, _HOPELESS = -1.2, 0.0, -8.0
_USERS_BONUS, _USERS_OWN_BONUS = 2.0, 9.0  # the second is for a name that only the user has
_HIV_TEXT_BONUS, _AFTER_HIV_BONUS = 3.0, 6.0
_STRAY_PENALTY = 3.0
_SHORT_TEXT = 60  # words: too few to show what a text is about
_VIRAL = 1 << Status.VIRAL | 1 << Status.VIRAL_IN_CONTEXT
Odds = NDArray[np.floating]


class Found(NamedTuple):
    """A name before it is linked."""

    start: int
    end: int
    place: int | None = None  # in the bundled lexicon, if that is the only one
    definition: str | None = None  # of an abbreviation: its other form
    is_doubtful: bool = False  # kept only if a lexicon has it


def select_names(reading: Reading, spans: Spans, scores: Odds) -> list[list[Found]]:
    """For each text, its names in order."""
    scan, (bundled, *users) = reading.scan, reading.lexicons
    places = bundled.find(spans.keys)
    odds = _agreed(reading, spans, scores, bundled.traits[places])
    likely = np.flatnonzero(odds > _THRESHOLD)
    starts, ends = scan.starts[spans.first], scan.ends[spans.last]
    owners = scan.texts_of(spans.first)
    names: list[list[Found]] = [[] for _ in scan.offsets[1:]]
    for span in _without_overlap(spans, likely[np.argsort(-odds[likely], kind="stable")]):
        partner, offset = spans.partners.item(span), scan.offsets.item(owners[span])
        found = Found(
            starts.item(span) - offset,
            ends.item(span) - offset,
            None if users else places.item(span),
            scan.text[starts[partner] : ends[partner]] if partner != span else None,
            odds.item(span) < _UNLISTED_THRESHOLD,
        )
        names[owners[span]].append(found)
    return names


def _agreed(reading: Reading, spans: Spans, scores: Odds, traits: Ints) -> Odds:
    """Make the uses of a name in one text agree, and a short form follow its long form."""
    means = np.bincount(spans.groups, scores) / np.bincount(spans.groups)
    odds = (scores + means[spans.groups]) / 2 + _viral_bonus(reading, spans, traits)
    odds -= _STRAY_PENALTY * _is_stray(reading, spans, odds, traits)
    is_listed = traits & PROTEIN_STATUSES > 0
    for users in reading.lexicons[1:]:
        is_users = users.find(spans.keys) >= 0
        is_known = reading.words[spans.first, 0] > 0
        is_word = (spans.first == spans.last) & is_known & reading.scan.is_plain(spans.first)
        odds += is_users * np.where(is_word | is_listed, _USERS_BONUS, _USERS_OWN_BONUS)
        is_listed |= is_users
    odds[_list_heads(reading, spans, odds, is_listed)] = _THRESHOLD + 0.1
    long = spans.partners
    is_accepted, is_other_term = odds[long] > _THRESHOLD, traits[long] == 1 << Status.OTHER_TERM
    follows = spans.is_short_form & is_accepted & is_listed[long]
    odds[follows] = np.maximum(odds[follows], _THRESHOLD + 0.1)
    odds[spans.is_short_form & ~is_accepted & is_other_term] = -np.inf
    return odds


def _list_heads(reading: Reading, spans: Spans, odds: Odds, is_listed: Flags) -> list[int]:
    """The corpora mark a list whole, so the model doubts its first name. The linker extends it."""
    scan = reading.scan
    is_doubted = is_listed & (odds <= _THRESHOLD) & (odds > _HOPELESS)
    is_continued = scan.gap_ends[spans.last + 1] == DASH
    return [
        span
        for span in np.flatnonzero(is_doubted & is_continued).tolist()
        if LIST_TAIL.match(scan.text, scan.ends[spans.last[span]])
    ]


def _is_stray(reading: Reading, spans: Spans, odds: Odds, traits: Ints) -> Flags:
    """Not listed in this letter case, in a text where no likely name is: "eGFR" in a clinic."""
    fits = traits >> (len(Status) + reading.scan.cases(spans.first, spans.last)) & 1 > 0
    texts = reading.scan.texts_of(spans.first)
    is_long = np.diff(reading.scan.first_words)[texts] > _SHORT_TEXT
    return ~fits & is_long & ~np.isin(texts, texts[fits & (odds > 1)])


def _viral_bonus(reading: Reading, spans: Spans, traits: Ints) -> Odds:
    """The corpora have few viruses, so they do not teach that "HIV-1 integrase" is a name."""
    hits, texts_of = reading.hits[0], reading.scan.texts_of
    ends = hits.last[np.isin(hits.places, [*map(reading.lexicons[0].place_of, ("HIV", "HIV-1"))])]
    bonus = _HIV_TEXT_BONUS * np.isin(texts_of(spans.first), texts_of(ends))
    return np.where(traits & _VIRAL, bonus + _AFTER_HIV_BONUS * np.isin(spans.first - 1, ends), 0.0)


def _without_overlap(spans: Spans, ranked: Ints) -> list[int]:
    """The best spans that share no word, in the order of the text."""
    taken: set[int] = set()
    kept = []
    for span in ranked.tolist():
        if taken.isdisjoint(words := range(spans.first.item(span), spans.last.item(span) + 1)):
            taken.update(words)
            kept.append(span)
    return sorted(kept)
