"""Run one command under a limit, and measure what it cost."""

import contextlib
import os
import resource
import shutil
import signal
import statistics
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

# In a command, a new folder for each run.
SCRATCH = "{scratch}"
TIMED_OUT = "timed out"
# Limits are on CPU time, so that a busy machine changes no result. The clock only stops a job that hangs.
CLOCK_LIMIT_FACTOR = 20
# A job is repeated until its runs have taken this long: a longer one is steady enough.
REPEAT_SECONDS = 0.5


@dataclass(frozen=True)
class Cost:
    # CPU time, children included.
    seconds: float
    megabytes: float
    clock_seconds: float = 0


@dataclass(frozen=True)
class Answer:
    verdict: str
    # If the program times its own work, that CPU time.
    seconds: float | None = None


@dataclass(frozen=True)
class Job:
    command: Sequence[str]
    # From the output and the scratch folder. None if there is no answer in them.
    read: Callable[[str, Path], Answer | None]
    # By default, the scratch folder.
    folder: Path | None = None
    environment: Mapping[str, str] = field(default_factory=dict)
    # Commands that run once, in the scratch folder, and are not timed.
    preparation: Sequence[Sequence[str]] = ()
    # For a tool that writes beside its sources: it runs in a copy of the folder.
    needs_copy: bool = False


@dataclass(frozen=True)
class Result:
    verdict: str
    cost: Cost
    limit: int
    command: Sequence[str] = ()

    @property
    def timed_out(self) -> bool:
        return self.verdict == TIMED_OUT


def measure(job: Job, limit: int, runs: int) -> Result:
    """The medians of up to `runs` runs, or the first run whose verdict differs from those before it."""
    with tempfile.TemporaryDirectory() as prepared:
        for command in job.preparation:
            done = subprocess.run(command, cwd=prepared, capture_output=True, text=True, errors="replace")
            if done.returncode != 0:
                return Result(failure(done.returncode, done.stderr), Cost(0, 0), limit, command)
        results = [run_once(job, Path(prepared), limit)]
        while len(results) < runs and sum(result.cost.seconds for result in results) < REPEAT_SECONDS:
            results.append(run_once(job, Path(prepared), limit))
            if results[-1].verdict != results[0].verdict:
                return replace(results[-1], verdict=f"{results[0].verdict}, then {results[-1].verdict}")
    costs = [result.cost for result in results]
    median = Cost(
        statistics.median(cost.seconds for cost in costs),
        statistics.median(cost.megabytes for cost in costs),
        statistics.median(cost.clock_seconds for cost in costs),
    )
    return replace(results[0], cost=median)


def run_once(job: Job, prepared: Path, limit: int) -> Result:
    with tempfile.TemporaryDirectory() as name:
        scratch = shutil.copytree(prepared, Path(name) / "scratch")
        folder = job.folder or scratch
        if job.needs_copy:
            folder = shutil.copytree(folder, Path(name) / "copy")
        command = [word.replace(SCRATCH, str(scratch)) for word in job.command]
        log = Path(name) / "output"
        status, cost = run_limited(command, folder, job.environment, log, limit)
        output = log.read_text(errors="replace")
        answer = job.read(output, scratch)
    if answer:
        own = cost if answer.seconds is None else replace(cost, seconds=answer.seconds)
        return Result(answer.verdict, own, limit, job.command)
    # The kernel's count for the limit is coarser than the one that it reports.
    verdict = TIMED_OUT if cost.seconds >= 0.9 * limit else failure(status, output)
    return Result(verdict, cost, limit, job.command)


def run_limited(
    command: Sequence[str], folder: Path, environment: Mapping[str, str], log: Path, limit: int
) -> tuple[int, Cost]:
    with log.open("w") as output:
        start = time.perf_counter()
        process = subprocess.Popen(
            command,
            cwd=folder,
            env={**os.environ, **environment},
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
        )
    with contextlib.suppress(ProcessLookupError):
        resource.prlimit(process.pid, resource.RLIMIT_CPU, (limit, limit))
    timer = threading.Timer(CLOCK_LIMIT_FACTOR * limit, os.kill, [process.pid, signal.SIGKILL])
    timer.daemon = True
    timer.start()
    _, status, usage = os.wait4(process.pid, 0)
    clock_seconds = time.perf_counter() - start
    timer.cancel()
    process.returncode = os.waitstatus_to_exitcode(status)
    cost = Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6, clock_seconds)
    return process.returncode, cost


def failure(status: int, output: str) -> str:
    last_line = output.strip().rpartition("\n")[2]
    return f"exit {status} and no verdict" + (f": {last_line[:100]}" if last_line else "")
