"""A whole run of `extract`: from its sources to one stream of results, or to a result folder."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import as_completed
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

from isal import igzip

from ..core.errors import InputError
from ..core.files import display_name, naming_errors, replacing
from ..readers import read_items
from .analyser import Settings
from .batches import Batch, Outcome, batched, process
from .workers import Workers, cluster

if TYPE_CHECKING:
    from ..readers.eutils import Entrez
    from .folder import ResultFolder

PUBMED = "PubMed"  # the source of fetched records
_PMIDS_PER_SHARD = 2000
Report = Callable[[Outcome], None]


class Run:
    """`report` hears of each batch as it is finished."""

    def __init__(self, settings: Settings, workers: Workers, report: Report) -> None:
        self.settings, self.workers, self.report = settings, workers, report

    def outputs(self, batches: Iterable[Batch], format_: str = "jsonl") -> Iterator[bytes]:
        """The results in the order of the input, however many workers there are."""
        outcomes = self.workers.map(partial(process, self.settings, format_), batches)
        for source, own in groupby(outcomes, key=lambda outcome: outcome.source):
            counts = Counter[str]()
            for outcome in own:
                counts += outcome.counts
                if (
                    outcome.counts["failed"]
                    and not (counts["read"] or counts["deleted"])
                    and source != PUBMED
                ):
                    raise InputError(
                        f"{outcome.problems[0]}; none of its first records can be read"
                    )
                self.report(outcome)
                yield outcome.output

    def file_batches(self, files: Iterable[Path], within: Path = Path()) -> Iterator[Batch]:
        for path in files:
            yield from batched(
                display_name(path), read_items(path, self.settings.text_column, within)
            )

    def write_shard(self, shard: Path, batches: Iterable[Batch]) -> None:
        with (
            replacing(shard) as partial_file,
            partial_file.open("wb") as raw,
            igzip.IGzipFile("", "wb", 1, raw, mtime=0) as stream,
        ):
            stream.writelines(self.outputs(batches))

    def fill_folder(
        self, folder: ResultFolder, files: Sequence[Path], scheduler: str | None
    ) -> None:
        """A bad file does not stop the others. It is reported, and counted as a bad file."""
        job = partial(_file_job, self.settings)
        tasks = self._unfinished(folder, files)
        if scheduler:
            with cluster(scheduler) as executor:
                finished: Iterable[tuple[Path, Outcome]] = (
                    f.result() for f in as_completed([executor.submit(job, t) for t in tasks])
                )
                self._collect(folder, finished)
        elif len(files) >= 4 * self.workers.jobs:  # enough whole files to keep every worker busy
            self._collect(folder, self.workers.map(job, tasks))
        else:
            self._collect(folder, (self._try_shard(*task) for task in tasks))

    def _unfinished(
        self, folder: ResultFolder, files: Sequence[Path]
    ) -> Iterator[tuple[Path, Path, Path]]:
        for source in files:
            with naming_errors(source):
                shard = folder.shard_for(source)
            if shard.exists():
                folder.remove_outdated(shard)
                self.report(Outcome(str(source), b"", Counter(skipped_files=1), []))
            else:
                yield source, Path.cwd(), shard

    def _collect(self, folder: ResultFolder, finished: Iterable[tuple[Path, Outcome]]) -> None:
        for shard, outcome in finished:
            self.report(outcome)
            if shard.exists():
                folder.remove_outdated(shard)

    def _try_shard(self, source: Path, within: Path, shard: Path) -> tuple[Path, Outcome]:
        try:
            self.write_shard(shard, self.file_batches([source], within))
        except InputError as error:
            return shard, Outcome(str(source), b"", Counter(bad_files=1), [str(error)])
        return shard, Outcome(str(source), b"", Counter(), [])

    def fetch_into(self, folder: ResultFolder, entrez: Entrez, pmids: Sequence[str]) -> None:
        from ..network.shards import pmids_not_in

        wanted = pmids_not_in(folder.path, pmids)
        self.report(
            Outcome(
                PUBMED, b"", Counter(skipped_pmids=len(pmids) - len(wanted), asked=len(wanted)), []
            )
        )
        for first in range(0, len(wanted), _PMIDS_PER_SHARD):
            self.write_shard(
                folder.new_fetched_shard(),
                batched(PUBMED, entrez.fetch(wanted[first : first + _PMIDS_PER_SHARD])),
            )


def _file_job(settings: Settings, task: tuple[Path, Path, Path]) -> tuple[Path, Outcome]:
    """One file to its shard. A pool process and a Dask worker run the same job."""
    counts, problems = Counter[str](), []

    def gather(outcome: Outcome) -> None:
        counts.update(outcome.counts)
        problems.extend(outcome.problems)

    shard, last = Run(settings, Workers(1), gather)._try_shard(*task)
    gather(last)
    return shard, Outcome(last.source, b"", counts, problems)
