"""Plots for the audit, the paper's report and the model card. They need the `report` extra."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ..core.errors import InputError
from ..core.extras import require
from ..core.files import replacing

_MAX_LABELS = 20


@contextmanager
def _axes(path: Path, title: str, size: tuple[float, float]) -> Iterator[Any]:
    require("report")
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    if path.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise InputError(f"{path}: a plot must end in .png, .svg or .pdf")
    with rc_context({"text.parse_math": False}), replacing(path) as partial:
        figure = Figure(size, layout="constrained")
        yield figure.add_subplot(title=title)
        figure.savefig(partial, format=path.suffix[1:].lower(), dpi=110)


def plot_confusion(
    counts: Counter[tuple[str, str]], path: Path, title: str, sides: tuple[str, str]
) -> None:
    """`counts` are by row and column label. Each row is shaded by its own shares."""
    totals: list[Counter[str]] = [Counter(), Counter()]
    for pair, count in counts.items():
        for side, label in zip(totals, pair, strict=True):
            side[label] += count
    rows, found = ([label for label, _ in side.most_common(_MAX_LABELS)] for side in totals)
    columns = [label for label in rows if label in found] + [
        label for label in found if label not in rows
    ]
    with _axes(path, title, (4 + 0.42 * len(columns), 3 + 0.36 * len(rows))) as axes:
        axes.imshow(
            [[counts[row, column] / totals[0][row] for column in columns] for row in rows] or [[0]],
            cmap="Blues",
            vmin=0,
            vmax=1.4,
            aspect="auto",
        )
        axes.set_xticks(range(len(columns)), columns, rotation=45, ha="right")
        axes.set_yticks(range(len(rows)), rows)
        axes.set(ylabel=sides[0], xlabel=sides[1])
        for (row, column), count in counts.items():
            if row in rows and column in columns:
                axes.text(
                    columns.index(column), rows.index(row), count, ha="center", va="center", size=8
                )


def plot_bars(
    groups: Mapping[str, Mapping[str, tuple[float, float]]], path: Path, title: str, measure: str
) -> None:
    """For each group, a mean and a spread by bar."""
    with _axes(path, title, (9, 4)) as axes:
        for index, (group, bars) in enumerate(groups.items()):
            width = 0.8 / len(groups)
            means, spreads = zip(*bars.values(), strict=True)
            axes.bar(
                [bar + (index + 0.5) * width - 0.4 for bar in range(len(bars))],
                means,
                width,
                yerr=spreads,
                label=group,
            )
            axes.set_xticks(range(len(bars)), list(bars))
        axes.set_ylabel(measure)
        axes.legend()


def plot_curves(
    curves: Mapping[str, Sequence[tuple[float, float]]], path: Path, title: str
) -> None:
    """Each curve is a list of (recall, precision)."""
    with _axes(path, title, (6.5, 4.5)) as axes:
        for label, points in curves.items():
            axes.plot(*zip(*points, strict=True), marker=".", label=label)
        axes.set(xlabel="recall", ylabel="precision", xlim=(0, 1), ylim=(0, 1.02))
        axes.grid(alpha=0.3)
        axes.legend()
