"""kindred behind the interface of `spacy-ppi extract --entities given`, for scoring alike.

    python benchmarks/with_kindred.py SPACY_MODEL TRAIN.jsonl extract IN.pubtator -o OUT.jsonl

TRAIN.jsonl is labelled text, such as work/corpora/regulatome.jsonl. It needs kindred installed.
"""

import json
import sys
import time
from pathlib import Path

import kindred

from spacy_ppi import read
from spacy_ppi.core import labels
from spacy_ppi.core.gold import read_labelled
from spacy_ppi.models.decoding import Document

TYPES = {labels.UP: (labels.REGULATES, "up"), labels.DOWN: (labels.REGULATES, "down")}


def as_document(text, mentions, triples=()):
    """kindred labels mentions, so a triple goes to every pair of its mentions in one sentence."""
    entities = {
        m.start: kindred.Entity(
            "protein", m.text, [(m.start, m.end)], sourceEntityID=f"{m.start} {m.id}"
        )
        for m in mentions
    }
    relations = []
    for candidate in Document(text, mentions).candidates():
        for pair in candidate.pairs:
            for one, other in pair, pair[::-1]:
                source, target = (
                    candidate.names[one].mentions[0],
                    candidate.names[other].mentions[0],
                )
                own = [
                    label
                    for *ends, label in triples
                    if ends == [source.id, target.id] and label != labels.RELATED
                ]
                relations += [
                    kindred.Relation(
                        label,
                        [entities[source.start], entities[target.start]],
                        ["source", "target"],
                    )
                    for label in own
                ]
    return kindred.Document(text, list(entities.values()), relations)


def corpus_of(documents):
    corpus = kindred.Corpus()
    for document in documents:
        corpus.addDocument(document)
    return corpus


def finding(relation):
    ends = {
        name: {"id": entity.sourceEntityID.split(" ", 1)[1]}
        for name, entity in zip(relation.argNames, relation.entities, strict=True)
    }
    type_, effect = TYPES.get(relation.relationType, (relation.relationType, None))
    return ends | {"type": type_, "effect": effect, "assertion": "asserted"}


if __name__ == "__main__":
    _, model, train, _, source, _, output, *_ = sys.argv
    classifier = kindred.RelationClassifier(model=model)
    classifier.train(
        corpus_of(
            as_document(t.text, t.mentions, t.gold.true_triples())
            for t in read_labelled(Path(train))
        )
    )
    articles = list(read(source))
    corpus, start = (
        corpus_of(as_document(article.text, article.mentions) for article in articles),
        time.perf_counter(),
    )
    classifier.predict(corpus)
    print(f"kindred: {len(articles) / (time.perf_counter() - start):.1f} documents/s")
    with Path(output).open("w", encoding="utf-8") as stream:
        for article, document in zip(articles, corpus.documents, strict=True):
            found = list(map(finding, document.relations))
            stream.write(
                json.dumps(
                    {
                        "id": article.id,
                        "interactions": found,
                        "cats": {f["type"]: 1.0 for f in found},
                    }
                )
                + "\n"
            )
