"""`ppi_proteins`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from spacy.tokens import Doc

from ..lexicon.table import Lexicon
from ..lexicon.user_tables import read_lexicon
from . import storage
from .base import Component, as_flag, finder_for, set_names


class ProteinFinder(Component):
    """Finds protein names and links them. Sets `doc.spans["proteins"]` and `doc._.organisms`.

    The user's lexicon is read at first use and saved inside the pipeline, so its file may then go.
    """

    def __init__(
        self,
        name: str,
        *,
        lexicon: str | None,
        replace: bool,
        exact: bool,
        scorer: Callable[..., Any] | None,
    ) -> None:
        self.name, self.scorer, self._path = name, scorer, lexicon
        self._replace, self._exact = as_flag("replace", replace), as_flag("exact", exact)
        if self._replace and not lexicon:
            raise ValueError("replace needs a lexicon to replace the bundled one with")

    @cached_property
    def _users(self) -> Lexicon | None:
        return read_lexicon(Path(self._path)) if self._path else None

    def annotate(self, docs: Sequence[Doc]) -> None:
        finder = finder_for(self._users, self._replace, self._exact)
        set_names(docs, [storage.text_of(doc) for doc in docs], finder)

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return self._users.to_bytes() if self._users else b""

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> ProteinFinder:
        """A lexicon that the settings name in place of the saved one wins over it."""
        saved = Lexicon.from_bytes(data) if data else None
        if saved and (not self._path or saved.source == str(Path(self._path))):
            self._users = saved
        return self
