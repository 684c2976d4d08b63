"""Runs a long list of independent tasks on Dask: on local processes, or on a cluster.

Workers only compute. Results come back to this process, which alone writes, so a cluster needs no shared
disk. A job resumes by leaving out the tasks whose results it already has.
"""

import gc
import logging
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import islice
from typing import Any, Generic, TypeVar

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress, TimeElapsedColumn

from pocketnash.errors import BuildError
from pycore.errors import InputError, quoted

try:
    import dask
    import distributed
    import psutil
except ImportError:
    raise BuildError("Long data jobs need Dask: pip install 'pocketnash[jobs]'.") from None

Result = TypeVar("Result")

LOOPBACK = "127.0.0.1"
MEGABYTE = 1_000_000
LEAST_MEMORY = 400 * MEGABYTE  # Python, Numba and Dask take most of this before any task starts.
CONNECT_SECONDS = 10
_USABLE = 0.9  # Of a worker's limit. Dask ends a worker at 95%.
_LOCAL_SETTINGS = {
    # One task is all that a worker holds, so there is nothing to spill and nothing to wait for.
    "distributed.worker.memory.target": False,
    "distributed.worker.memory.spill": False,
    "distributed.worker.memory.pause": False,
    "distributed.worker.profile.enabled": False,
    "distributed.scheduler.allowed-failures": 1,
    # On a busy machine a dead worker can take longer to restart than Dask waits, and is then lost for good.
    "distributed.deploy.lost-worker-timeout": "1h",
}


@dataclass(frozen=True)
class Cluster:
    """Where tasks run."""

    scheduler: str | None = None  # A running scheduler's address. Without it, local processes are started.
    workers: int | None = None  # Local processes. The default is one for each core.
    memory: int | None = (
        None  # Bytes for each. The default shares 3/4 of the machine, or is the cluster's own.
    )


@dataclass(frozen=True)
class Task(Generic[Result]):
    """`work` must pickle, as a `partial` of a module's function does.

    It is given a function that says how many more bytes it may allocate now, or None if there is no limit.
    """

    name: str
    work: Callable[[Callable[[], int | None]], Result]


@dataclass(frozen=True)
class Done(Generic[Result]):
    name: str
    result: Result
    cpu_seconds: float  # Of the task's own thread.
    peak_bytes: int  # Of the worker's whole process, sampled.


@dataclass(frozen=True)
class Failed:
    name: str
    reason: str


def run(
    title: str,
    tasks: Iterable[Task[Result]],
    total: int,
    cluster: Cluster,
    keep: Callable[[Done[Result]], str],
) -> list[Failed]:
    """Start the tasks in order, and `keep` each result as it arrives. What `keep` returns is shown.

    A task that fails, or whose result `keep` refuses with a BuildError, does not stop the others. `tasks` is
    read only a little ahead of the workers, so it may be long and lazy.
    """
    failures = []
    console = Console(stderr=True, markup=False, highlight=False, soft_wrap=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn(), TimeElapsedColumn())
    bar = Progress(*columns, console=console, disable=not console.is_terminal, speed_estimate_period=3600)
    with _connect(cluster) as client, bar:
        if not client.nthreads():
            console.print("The scheduler has no workers yet. Waiting for one.")
        row = bar.add_task(title, total=total)
        for count, outcome in enumerate(_outcomes(client, iter(tasks), cluster.memory), start=1):
            if isinstance(outcome, Done):
                try:
                    cost = f"{outcome.cpu_seconds:.1f} CPU-s, {outcome.peak_bytes / MEGABYTE:,.0f} MB"
                    note = f"{keep(outcome)}, {cost}"
                except BuildError as error:
                    outcome = Failed(outcome.name, str(error))
            if isinstance(outcome, Failed):
                failures.append(outcome)
                note = f"failed. {outcome.reason}"
            console.print(f"{count}/{total} {outcome.name}: {note}")
            bar.advance(row)
    return failures


@contextmanager
def _connect(cluster: Cluster) -> Iterator[Any]:
    with ExitStack() as stack:
        if cluster.scheduler is None:
            stack.enter_context(dask.config.set(_LOCAL_SETTINGS))
            yield stack.enter_context(distributed.Client(stack.enter_context(_local(cluster))))
            return
        try:
            client = distributed.Client(cluster.scheduler, timeout=CONNECT_SECONDS)
        except (OSError, ValueError) as error:
            raise InputError(f"No Dask scheduler answers at {quoted(cluster.scheduler)}: {error}") from None
        stack.enter_context(client)
        try:
            yield client
        except Exception as error:
            if client.status == "running" and not isinstance(error, distributed.comm.core.CommClosedError):
                raise
            logging.getLogger("distributed.client").disabled = True  # It would log its attempts to reconnect.
            raise BuildError("The scheduler went away. Run the same command again to go on.") from None


def _local(cluster: Cluster) -> Any:
    machine = distributed.system.MEMORY_LIMIT * 3 // 4
    room_for = max(1, machine // (cluster.memory or LEAST_MEMORY))
    workers = cluster.workers or min(dask.system.CPU_COUNT, room_for)
    # Whoever reaches a Dask port can run code, so none is opened beyond this machine.
    return distributed.LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        memory_limit=cluster.memory or machine // workers,
        host=LOOPBACK,
        dashboard_address=f"{LOOPBACK}:0",
        scheduler_kwargs={"dashboard": False},
        silence_logs=logging.CRITICAL,
    )


def _outcomes(
    client: Any, tasks: Iterator[Task[Result]], memory: int | None
) -> Iterator[Done[Result] | Failed]:
    names: dict[Any, str] = {}
    running = distributed.as_completed(loop=client.loop)
    started = 0
    while True:
        # Workers may join and leave. No task waits on one, as Dask would blame it too if that worker died.
        ahead = max(1, sum(client.nthreads().values()))
        for task in islice(tasks, max(0, ahead - len(names))):
            future = client.submit(_measured, task, memory, pure=False, priority=-started)
            names[future], started = task.name, started + 1
            running.add(future)
        if not names:
            return
        future = next(running)
        name = names.pop(future)
        try:
            outcome = future.result()
        except distributed.KilledWorker:
            outcome = Failed(name, "Its worker died each time, which the memory limit may have caused.")
        except Exception as error:
            if client.status != "running":
                raise
            expected = isinstance(error, BuildError | InputError)
            outcome = Failed(name, str(error) if expected else repr(error))
        future.release()
        yield outcome


def _measured(task: Task[Result], memory: int | None) -> Done[Result]:
    """Runs on a worker."""
    worker, process = distributed.get_worker(), psutil.Process()
    limit = min(filter(None, (memory, worker.memory_manager.memory_limit)), default=None)
    gc.collect()

    def spare() -> int | None:
        if limit is None:
            return None
        return max(0, int(_USABLE * limit) - process.memory_info().rss) // worker.state.nthreads

    peak, finished = 0, threading.Event()

    def watch() -> None:
        nonlocal peak
        while not finished.wait(0.05):
            peak = max(peak, process.memory_info().rss)

    threading.Thread(target=watch, daemon=True).start()
    start = time.thread_time()
    try:
        result = task.work(spare)
    finally:
        finished.set()
    return Done(task.name, result, time.thread_time() - start, max(peak, process.memory_info().rss))
