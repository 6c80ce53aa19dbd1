"""Which conditions are run, and the files that pass between the steps of the workflow."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path

import orjson

from ..core.gold import write_labelled
from ..core.records import Json, Mention
from ..runs.workers import Workers, core_count
from .datasets import NO_INTERACTION, SEVERAL, Dataset, JudgedSentence
from .trials import MASKS, MODELS, Trials
from .triples import Triple, Unit, as_labelled, select, split

SOURCES = {
    "descriptions": ["descriptions"],
    "all": ["papers", "citances"],
    "papers": ["papers"],
    "citances": ["citances"],
}
LEARNED = ("DM", "NB", "NN")
_LEAST_TYPES = 2


def conditions(name: str, dataset: Dataset, least: int, most: int | None) -> Iterator[Json]:
    """One for each source and window. A wider window keeps the types of the plain sentences."""
    present = {unit.source for triple in dataset.by_window["sentence"] for unit in triple.units}
    for source, parts in SOURCES.items():
        if not present.issuperset(parts):
            continue
        plain = select(dataset.by_window["sentence"], parts, least, most)
        available = len(
            {
                unit.text
                for t in dataset.by_window["sentence"]
                for unit in t.units
                if unit.source in parts
            }
        )
        for window, triples in dataset.by_window.items():
            if window == "sentence":
                chosen = plain
            elif source == "papers" and len({t.label for t in plain}) >= _LEAST_TYPES:
                keys = {(t.pair, t.pmid, t.label) for t in plain}
                chosen = select((t for t in triples if (t.pair, t.pmid, t.label) in keys), parts, 0)
            else:
                continue
            yield _condition(name, source, window, chosen) | {
                "available": available,
                "several_labels": dataset.several_labels,
            }


def sentence_conditions(
    name: str, judged: Sequence[JudgedSentence], least: int, most: int | None
) -> Iterator[Json]:
    """The sentences under their own labels, with the comparison against the database's."""
    by_triple: dict[tuple[object, ...], bool] = {}
    for label, triple in judged:
        by_triple[triple.pair, triple.pmid] = (
            by_triple.get((triple.pair, triple.pmid), False) or label == triple.label
        )
    chosen = select(
        (t for _, t in judged if t.label not in (NO_INTERACTION, SEVERAL)),
        ["papers"],
        least,
        most,
        types=6,
    )
    matrix = Counter((label, triple.label) for label, triple in judged)
    comparison = {
        "matrix": [[*pair, count] for pair, count in sorted(matrix.items())],
        "unstated": 1 - sum(by_triple.values()) / len(by_triple),
    }
    yield _condition(name, "sentence labels", "sentence", chosen) | {
        "available": len(judged),
        "comparison": comparison,
    }


def _condition(name: str, source: str, window: str, triples: Sequence[Triple]) -> Json:
    sizes = Counter(triple.label for triple in triples for _ in triple.units)
    rows = [
        asdict(t)
        | {
            "units": [
                [u.source, u.text, [[m.start, m.end, m.id] for m in u.mentions]] for u in t.units
            ]
        }
        for t in triples
    ]
    return {
        "dataset": name,
        "source": source,
        "window": window,
        "sentences": dict(sizes.most_common()),
        "triples": rows,
    }


def _triples(condition: Json) -> list[Triple]:
    def unit(source: str, text: str, names: list[tuple[int, int, str]]) -> Unit:
        return Unit(
            source,
            text,
            tuple(Mention(start, end, text[start:end], id=id_) for start, end, id_ in names),
        )

    return [
        Triple(tuple(row["pair"]), row["pmid"], row["label"], [unit(*own) for own in row["units"]])
        for row in condition["triples"]
    ]


def is_measurable(condition: Json) -> bool:
    return len(condition["sentences"]) >= _LEAST_TYPES


def write_corpus(found: Sequence[Json], folder: Path) -> None:
    """All the conditions, and the first split of each as files for `spacy train`."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "conditions.json").write_bytes(orjson.dumps(found))
    for condition in found:
        if is_measurable(condition) and condition["window"] == "sentence":
            stem = f"{condition['dataset']}-{condition['source']}".lower().replace(" ", "-")
            for side, triples in zip(("train", "test"), split(_triples(condition), 0), strict=True):
                write_labelled(
                    folder / f"{stem}.{side}.jsonl",
                    (as_labelled(t, condition["sentences"]) for t in triples),
                )


def evaluate(corpus: Path, configs: Path, seeds: int) -> list[Json]:
    """The conditions, each with its `trials` and `role_f` in place of its triples."""
    found = orjson.loads((corpus / "conditions.json").read_bytes())
    tasks = [
        (condition, seed) for condition in filter(is_measurable, found) for seed in range(seeds)
    ]
    workers = Workers(core_count() if len(tasks) > 10 else 1)
    outcomes = list(workers.map(partial(_run, configs), tasks))
    workers.close()
    for (condition, _), (trials, role_f) in zip(tasks, outcomes, strict=True):
        condition.setdefault("trials", []).extend(trials)
        condition.setdefault("role_f", []).extend(role_f)
    return [condition | {"triples": len(condition["triples"])} for condition in found]


def _run(configs: Path, task: tuple[Json, int]) -> tuple[list[Json], list[float]]:
    (condition, seed), trials = task, Trials(configs)
    triples, is_main = (
        _triples(condition),
        condition["window"] == "sentence" and "comparison" not in condition,
    )
    if not all(split(triples, seed)):
        return (
            [],
            [],
        )  # every triple shares a paper or a text with another, so there is no test side
    found = list(
        trials.classify(
            triples, seed, "names", list(MODELS) if condition["window"] == "sentence" else LEARNED
        )
    )
    for mask in MASKS[1:] if is_main else ():
        found += trials.classify(triples, seed, mask, LEARNED)
    return found, [trials.tag_roles(triples, seed)] if is_main else []
