"""The results of the study as Markdown, with plots."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from statistics import mean, pstdev

from ..core.records import Json
from ..writers.plots import plot_bars, plot_confusion
from .datasets import NO_INTERACTION, SEVERAL
from .study import LEARNED
from .trials import MASKS, MODELS

_OPPOSITES = [
    ("activates", "inhibits"),
    ("stimulates", "inhibits"),
    ("phosphorylates", "dephosphorylates"),
    ("acetylates", "deacetylates"),
    ("ubiquitinates", "deubiquitinates"),
    ("methylates", "demethylates"),
]


def _table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(
        "| " + " | ".join(re.sub(r"([|<])", r"\\\1", str(cell)) for cell in line) + " |"
        for line in lines
    )


def _figure(values: Sequence[float]) -> tuple[float, float]:
    return 100 * mean(values), 100 * pstdev(values)


def _accuracy(
    condition: Json,
    model: str,
    aggregate: str = "Cf",
    mask: str = "names",
    measure: str = "averaged",
) -> tuple[float, float]:
    return _figure(
        [
            t[measure]
            for t in condition["trials"]
            if (t["model"], t["aggregate"], t["mask"]) == (model, aggregate, mask)
        ]
    )


def _shown(figure: tuple[float, float]) -> str:
    return f"{figure[0]:.1f} ± {figure[1]:.1f}"


def _title(condition: Json) -> str:
    return f"{condition['dataset']}, {condition['source']}"


def write_report(conditions: Sequence[Json], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    measured = [condition for condition in conditions if condition.get("trials")]
    plain = [condition for condition in measured if condition["window"] == "sentence"]
    main = [condition for condition in plain if "comparison" not in condition]
    bars = {
        _title(condition): {model: _accuracy(condition, model) for model in MODELS}
        for condition in plain
    }
    plot_bars(bars, folder / "accuracy.png", "Accuracy averaged over types, Cf", "percent")
    parts = [
        "# The protocol of Rosario and Hearst (2005), on other data",
        "These are not the 2005 figures: the paper's sentences could not be had. "
        "Figures are percentages, as the mean and standard deviation over seeded 75/25 "
        "splits.",
        "## Data",
        _table(
            (
                "data",
                "window",
                "triples",
                "sentences by type",
                "distinct sentences found",
                "dropped for several labels",
            ),
            map(_data_row, conditions),
        ),
        "## Classification",
        "![Accuracy by model](accuracy.png)",
        *(part for condition in main for part in _classification(condition, folder)),
        "## Windows",
        "Accuracy averaged over types, with Cf, on the same triples.",
        _table(
            ("data", "window", *LEARNED),
            (
                [_title(c), c["window"], *(_shown(_accuracy(c, m)) for m in LEARNED)]
                for c in measured
                if c["source"] == "papers"
            ),
        ),
        "## Hiding names",
        "Accuracy averaged over types. Diff is against the run with names. "
        "Hiding only the pair tells the model which pair is meant, so every name is also "
        "hidden, unnumbered.",
        _table(
            ("data", "model", "aggregate", "names", "pair hidden", "Diff", "all hidden", "Diff"),
            (row for c in main for row in _mask_rows(c)),
        ),
        "## Role tagging",
        _table(
            ("data", "token F of DM"),
            (
                (_title(c), "{:.2f} ± {:.2f}".format(mean(c["role_f"]), pstdev(c["role_f"])))
                for c in main
            ),
        ),
        *(
            part
            for condition in conditions
            if "comparison" in condition
            for part in _comparison(condition, folder)
        ),
    ]
    (folder / "report.md").write_text("\n\n".join(parts) + "\n", "utf-8")


def _data_row(condition: Json) -> Sequence[object]:
    sizes = ", ".join(f"{label} {count}" for label, count in condition["sentences"].items())
    shown = sizes if condition.get("trials") else "too few to measure"
    return (
        _title(condition),
        condition["window"],
        condition["triples"],
        shown,
        condition["available"],
        condition.get("several_labels", ""),
    )


def _classification(condition: Json, folder: Path) -> Iterator[str]:
    yield f"### {_title(condition)}"
    if condition["source"] == "descriptions":
        yield (
            "A curator's description often holds the label's own word, so this is far easier "
            "than a paper's sentences."
        )
    columns = [
        (measure, aggregate) for measure in ("averaged", "overall") for aggregate in ("Mj", "Cf")
    ]
    rows = (
        [
            model,
            *(
                _shown(_accuracy(condition, model, aggregate, measure=measure))
                for measure, aggregate in columns
            ),
        ]
        for model in MODELS
    )
    yield _table(("model", *(f"{measure}, {aggregate}" for measure, aggregate in columns)), rows)
    keyed = _accuracy(condition, "KeyB")[0]
    yield (
        "Against KeyB, averaged over types with Cf: "
        + ", ".join(f"{model} {_accuracy(condition, model)[0] - keyed:+.1f}" for model in LEARNED)
        + "."
    )
    counts: Counter[tuple[str, str]] = Counter()
    for trial in condition["trials"]:
        if (trial["model"], trial["aggregate"], trial["mask"]) == ("DM", "Mj", "names"):
            counts.update({(true, found): count for true, found, count in trial["confusion"]})
    name = "confusion-" + re.sub(r"\W+", "-", _title(condition).lower()) + ".png"
    plot_confusion(
        counts, folder / name, f"DM with Mj, all splits: {_title(condition)}", ("true", "predicted")
    )
    yield f"![Confusion matrix]({name})"
    totals = {
        label: sum(count for (true, _), count in counts.items() if true == label)
        for label in condition["sentences"]
    }
    yield _table(
        ("type", "accuracy of DM with Mj"),
        (
            (label, f"{100 * counts[label, label] / total:.1f}")
            for label, total in totals.items()
            if total
        ),
    )


def _mask_rows(condition: Json) -> Iterator[Sequence[object]]:
    for model in LEARNED:
        for aggregate in "Mj", "Cf":
            named, *hidden = (_accuracy(condition, model, aggregate, mask) for mask in MASKS)
            yield (
                _title(condition),
                model,
                aggregate,
                _shown(named),
                *(cell for own in hidden for cell in (_shown(own), f"{own[0] - named[0]:+.1f}")),
            )


def _comparison(condition: Json, folder: Path) -> Iterator[str]:
    counts = Counter(
        {(database, own): count for database, own, count in condition["comparison"]["matrix"]}
    )
    kinds: Counter[str] = Counter()
    for (database, own), count in counts.items():
        kinds[
            "agree"
            if database == own
            else own
            if own in (NO_INTERACTION, SEVERAL)
            else "another type"
        ] += count
    plot_confusion(
        counts,
        folder / "labels.png",
        "Database labels against sentence labels",
        ("database", "sentence"),
    )
    yield "## Database labels against sentence labels"
    yield _table(
        ("sentences", "percent"),
        ((kind, f"{100 * count / counts.total():.1f}") for kind, count in kinds.most_common()),
    )
    yield (
        f"{100 * condition['comparison']['unstated']:.1f}% of triples have no sentence that "
        "states only their label. "
        "The database labels are made from the sentence labels, so they agree more than a "
        "real database's would."
    )
    yield "![Database labels against sentence labels](labels.png)"
    suspicious = [
        (*pair, counts[pair])
        for one, other in _OPPOSITES
        for pair in ((one, other), (other, one))
        if counts[pair]
    ]
    yield "Suspicious cells, where the two labels are opposites:"
    yield _table(("database", "sentence", "count"), suspicious) if suspicious else "None."
    if condition.get("trials"):
        yield "## Sentence-level models"
        rows = (
            [
                model,
                *(
                    _shown(_accuracy(condition, model, measure=measure))
                    for measure in ("averaged", "overall")
                ),
            ]
            for model in MODELS
        )
        yield _table(("model", "averaged", "overall"), rows)
