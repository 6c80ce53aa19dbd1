"""Messages and progress, on standard error."""

from __future__ import annotations

import os
import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from ..core.errors import InputError

if TYPE_CHECKING:
    from ..runs.batches import Outcome

_PROBLEMS_SHOWN = 100


def say(message: str) -> None:
    """One line, with nothing in it that a terminal would obey."""
    print(re.sub(r"[\x00-\x1f\x7f-\x9f]+", " ", message), file=sys.stderr)


def refuse_overwriting(outputs: Iterable[Path | None], inputs: Iterable[Path | None]) -> None:
    read = {path.resolve() for path in inputs if path}
    for output in filter(None, outputs):
        if output.resolve() in read:
            raise InputError(f"{output}: the output would overwrite an input")


def write_stdout(chunks: Iterable[bytes]) -> None:
    """A closed pipe, as after `| head`, ends the command quietly."""
    try:
        for chunk in chunks:
            sys.stdout.buffer.write(chunk)
            sys.stdout.flush()
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            sys.exit(0)
        raise InputError(f"standard output: cannot be written: {error.strerror}") from None


class Tally:
    """Counts a run's outcomes, reports its problems, and shows its progress on a terminal."""

    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self._sources: set[str] = set()
        self._problems = 0
        self._show = lambda: None

    def __call__(self, outcome: Outcome) -> None:
        self.counts.update(outcome.counts)
        self._sources.add(outcome.source)
        for problem in outcome.problems:
            self._problems += 1
            if outcome.counts["bad_files"] or self._problems <= _PROBLEMS_SHOWN:
                say(f"{'error' if outcome.counts['bad_files'] else 'warning'}: {problem}")
        self._show()

    @contextmanager
    def progress(self, files: int, is_wanted: bool) -> Iterator[None]:
        if not (is_wanted and sys.stderr.isatty()):
            yield
            return
        from rich.console import Console
        from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

        columns = BarColumn(), TextColumn("{task.description}"), TimeElapsedColumn()
        with Progress(
            *columns,
            console=Console(stderr=True),
            transient=True,
            redirect_stdout=sys.stdout.isatty(),
        ) as bar:
            task = bar.add_task("starting", total=files if files > 1 else None)
            self._show = lambda: bar.update(
                task, completed=len(self._sources) - 1, description=self._line()
            )
            yield

    def _line(self) -> str:
        return f"{self.counts['read']:,} records, {self.counts['findings']:,} findings"

    def summary(self) -> str:
        counts = self.counts
        line = (
            f"{counts['read']:,} records read ({counts['without_abstract']:,} without abstract), "
            f"{counts['deleted']:,} deleted, {counts['failed']:,} failed; "
            f"{counts['findings']:,} findings"
        )
        extras = {
            "PMIDs asked for": counts["asked"],
            "PMIDs already read": counts["skipped_pmids"],
            "retraction notices not searched": counts["notices"],
            "files already done": counts["skipped_files"],
            "files could not be read": counts["bad_files"],
            "more warnings not shown": max(self._problems - _PROBLEMS_SHOWN, 0),
        }
        return "; ".join([line, *(f"{count:,} {what}" for what, count in extras.items() if count)])
