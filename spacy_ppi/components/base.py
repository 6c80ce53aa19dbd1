"""What the components have in common: batching, saving, and finding names when nobody has."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

from spacy.pipeline import Pipe
from spacy.tokens import Doc
from spacy.util import minibatch

from ..core.records import Mention
from ..lexicon.exact import ExactFinder
from ..lexicon.finder import Finder, NameFinder
from ..lexicon.table import Lexicon, bundled_lexicon
from . import storage

_Self = TypeVar("_Self", bound="Component")


class Component(Pipe):
    """A subclass has `annotate`, and `to_bytes` and `from_bytes` if it has state."""

    name: str

    def annotate(self, docs: Sequence[Doc]) -> None:
        raise NotImplementedError

    def __call__(self, doc: Doc) -> Doc:
        self.annotate([doc])
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 256) -> Iterator[Doc]:
        for docs in minibatch(stream, size=batch_size):
            try:
                self.annotate(docs)
            except Exception:  # so that the error handler drops only the document at fault
                yield from super().pipe(docs)
            else:
                yield from docs

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return b""

    def from_bytes(self: _Self, data: bytes, *, exclude: Iterable[str] = ()) -> _Self:
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        Path(path).mkdir(parents=True, exist_ok=True)
        Path(path, "model").write_bytes(self.to_bytes())

    def from_disk(self: _Self, path: str | Path, *, exclude: Iterable[str] = ()) -> _Self:
        return self.from_bytes(Path(path, "model").read_bytes())


def set_names(docs: Sequence[Doc], texts: Sequence[str], finder: Finder) -> list[list[Mention]]:
    found = finder.find(texts, [storage.get_mesh(doc) for doc in docs])
    for doc, (mentions, organisms) in zip(docs, found, strict=True):
        storage.set_mentions(doc, mentions, organisms)
    return [names.mentions for names in found]


def ensure_names(docs: Sequence[Doc], texts: Sequence[str]) -> list[list[Mention]]:
    """The names that an earlier component has set, or else those of the bundled finder."""
    bare = [index for index, doc in enumerate(docs) if not storage.has_mentions(doc)]
    found = (
        set_names([docs[i] for i in bare], [texts[i] for i in bare], finder_for()) if bare else []
    )
    fresh = dict(zip(bare, found, strict=True))
    return [
        fresh[index] if index in fresh else storage.get_mentions(doc)
        for index, doc in enumerate(docs)
    ]


@lru_cache(maxsize=8)
def finder_for(users: Lexicon | None = None, replace: bool = False, exact: bool = False) -> Finder:
    """Finders are kept apart from the components, which have to pickle."""
    if exact:
        return ExactFinder([*(users or ()), *(() if replace else bundled_lexicon())])
    return NameFinder(users, replace)


def as_flag(name: str, value: Any) -> bool:
    """spaCy passes settings on unconverted, and "false" would be true."""
    if str(value).lower() not in ("true", "false", "0", "1"):
        raise ValueError(f"{name} must be true or false, not {value!r}")
    return str(value).lower() in ("true", "1")
