"""Where jobs run: in this process, in a pool of processes, or on a Dask cluster."""

from __future__ import annotations

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from itertools import chain, islice
from typing import TypeVar

from ..core.errors import InputError
from ..core.extras import require

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _prepare_worker() -> None:
    """Leave Ctrl-C to the parent, and do not outlive it."""

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow_parent, daemon=True).start()


class Workers:
    """Runs jobs in order. Processes start only once there is enough work to pay for them."""

    def __init__(self, jobs: int) -> None:
        self.jobs = jobs
        self._pool: ProcessPoolExecutor | None = None

    def map(self, job: Callable[[_Task], _Result], tasks: Iterable[_Task]) -> Iterator[_Result]:
        """Few tasks are in flight at once, so memory stays flat."""
        tasks = iter(tasks)
        first = list(islice(tasks, 3 if self.jobs > 1 else 0))
        if self._pool is None and len(first) < 3:
            yield from map(job, chain(first, tasks))
            return
        # Always spawned: a forked child could inherit a lock from the progress bar's thread.
        self._pool = self._pool or ProcessPoolExecutor(
            self.jobs, multiprocessing.get_context("spawn"), _prepare_worker
        )
        pending: deque[Future[_Result]] = deque()
        try:
            for task in chain(first, tasks):
                pending.append(self._pool.submit(job, task))
                if len(pending) > 4 * self.jobs:
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
        except BrokenProcessPool:
            raise InputError(
                "a worker process was killed, perhaps for lack of memory; try fewer --jobs"
            ) from None

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)


@contextmanager
def cluster(address: str) -> Iterator[Executor]:
    """Dask runs a lost worker's jobs again on another."""
    require("dask")
    from distributed import Client

    try:
        client = Client(address, timeout=10)
    except (OSError, ValueError):
        raise InputError(f"{address}: no Dask scheduler answers there") from None
    with client:
        yield client.get_executor(pure=False)
