"""`ppi_mask`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from spacy.tokens import Doc

from ..core.records import Mention
from . import storage
from .base import Component, as_flag, ensure_names

_MASK = "PROT_NAME"


class NameMask(Component):
    """Hides names from the models after it. Sets `token._.ppi_text` and `doc._.masked_text`.

    Every name is hidden, numbered by protein. Given a pair, as the setting or as
    `doc._.ppi_pair`, only those two are, numbered in the pair's order as in the paper.
    """

    def __init__(
        self,
        name: str,
        *,
        pair: Sequence[str] | None,
        numbered: bool,
        scorer: Callable[..., Any] | None,
    ) -> None:
        if pair is not None and len(pair) != 2:
            raise ValueError(f"pair must be two names, symbols or ids, not {pair!r}")
        self.name, self.scorer, self._pair, self._numbered = (
            name,
            scorer,
            pair,
            as_flag("numbered", numbered),
        )

    def annotate(self, docs: Sequence[Doc]) -> None:
        for doc, mentions in zip(
            docs, ensure_names(docs, [storage.text_of(doc) for doc in docs]), strict=True
        ):
            mentions = sorted(mentions, key=lambda mention: (mention.start, -mention.end))
            pair = (storage.get_pair(doc) or self._pair) if self._numbered else None
            numbers = _pair_numbers(mentions, pair) if pair else {}
            masks: list[tuple[int, int, str]] = []
            for mention in mentions:
                if (not masks or mention.start >= masks[-1][1]) and (
                    not pair or mention.entity in numbers
                ):
                    number = numbers.setdefault(mention.entity, len(numbers) + 1)
                    masks.append(
                        (
                            mention.start,
                            mention.end,
                            f"{_MASK}{number}" if self._numbered else _MASK,
                        )
                    )
            storage.set_masks(doc, masks)


def _pair_numbers(mentions: Sequence[Mention], pair: Sequence[str]) -> dict[str, int]:
    return {
        mention.entity: number
        for number, wanted in enumerate(pair, start=1)
        for mention in mentions
        if wanted.casefold()
        in (form.casefold() for form in (mention.text, mention.symbol, mention.id) if form)
    }
