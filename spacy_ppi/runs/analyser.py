"""Articles in, analyses out, by the engines that the spaCy components also use."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from ..core.errors import InputError
from ..core.records import Analysis, Article, Mention
from ..lexicon.finder import NameFinder, Names
from ..lexicon.genes import Genes
from ..lexicon.table import Lexicon
from ..models.decoding import MIN_SCORE, Document, Findings, find_interactions
from ..models.neural.exported import ExportedModel


@dataclass(frozen=True)
class Settings:
    """Everything that a result depends on, in a form that can be sent to a worker."""

    model: Path | None = None
    lexicon: bytes | None = None
    replace_lexicon: bool = False
    given_entities: bool = False
    min_score: float | None = None
    text_column: str | None = None


class Analyser:
    """The bundled model needs no `Doc`, so spaCy is neither imported nor asked to tokenize."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        users = Lexicon.from_bytes(settings.lexicon) if settings.lexicon else None
        self._finder = NameFinder(users, settings.replace_lexicon)
        self._genes = Genes(users) if settings.given_entities else None
        self._model = ExportedModel()

    def analyse(self, articles: Sequence[Article]) -> list[Analysis]:
        # A retraction notice repeats the title of what it retracts, which is no evidence.
        articles = [
            replace(a, text="", passages=[], mentions=[]) if a.retraction_notice else a
            for a in articles
        ]
        names = self._finder.find(
            [article.text for article in articles], [article.mesh for article in articles]
        )
        if self._genes:
            names = [
                Names(self._given(a, self._genes), found.organisms)
                for a, found in zip(articles, names, strict=True)
            ]
        return self._relate(articles, names)

    def _relate(self, articles: Sequence[Article], names: Sequence[Names]) -> list[Analysis]:
        documents = [
            Document(a.text, found.mentions, a.passages)
            for a, found in zip(articles, names, strict=True)
        ]
        min_score = MIN_SCORE if self.settings.min_score is None else self.settings.min_score
        findings: list[Findings] = find_interactions(
            documents, self._model.predict, self._model.labels, min_score
        )
        return [Analysis(*found, *related) for found, related in zip(names, findings, strict=True)]

    @staticmethod
    def _given(article: Article, genes: Genes) -> list[Mention]:
        """The file's own ids are kept as they are. A known one brings its symbol."""
        if article.mentions is None and not article.deleted:
            raise InputError(
                "--entities given needs gene annotations, which only PubTator and BioC files have"
            )
        mentions = []
        for mention in sorted(
            dict.fromkeys(article.mentions or ()), key=lambda mention: mention.start
        ):
            known = genes.by_id(mention.id) if mention.id else None
            mentions.append(
                replace(mention, symbol=known.symbol, uniprot=known.uniprot or None)
                if known
                else mention
            )
        return mentions


class PipelineAnalyser(Analyser):
    """Runs a saved spaCy pipeline, with whatever components it has."""

    def __init__(self, settings: Settings) -> None:
        from ..components.loading import load_pipeline

        super().__init__(settings)
        self._nlp = load_pipeline(settings.model or "", settings.min_score)
        if (
            settings.lexicon or settings.given_entities
        ):  # the command's names win over the pipeline's
            self._nlp.select_pipes(
                disable=[
                    n
                    for n in self._nlp.pipe_names
                    if self._nlp.get_pipe_meta(n).factory == "ppi_proteins"
                ]
            )

    def _relate(self, articles: Sequence[Article], names: Sequence[Names]) -> list[Analysis]:
        from ..components import storage
        from ..components.examples import to_doc

        with self._nlp.memory_zone():  # or the vocabulary keeps every word that it meets
            docs = [to_doc(self._nlp, article) for article in articles]
            for doc, found in zip(docs, names, strict=True):
                storage.set_mentions(doc, *found)
            return [
                Analysis(doc._.proteins, doc._.organisms, doc._.interactions, dict(doc.cats))
                for doc in self._nlp.pipe(docs)
            ]


@lru_cache(maxsize=1)
def analyser_for(settings: Settings) -> Analyser:
    """Each process loads its models once."""
    return PipelineAnalyser(settings) if settings.model else Analyser(settings)
