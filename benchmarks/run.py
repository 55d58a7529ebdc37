#!/usr/bin/env python3
"""Measure summbv's whole-process CPU time and peak memory, and print Markdown tables.

Each figure is the median of several runs, children included, and counts only if every run gave the expected
verdict. The exit status is 1 if one did not. A missed target is marked, since machines differ.
"""

import argparse
import json
import os
import re
import shlex
import shutil
import signal
import statistics
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MEMORY_TARGET_MB = 150
SCRATCH = "{scratch}"
EXACT = "Exact"
UNDER = "Under-approximation"


@dataclass(frozen=True)
class Job:
    """A command, in which SCRATCH stands for a new folder, and how to read its verdict from that folder."""

    folder: Path
    command: Sequence[str]
    verdict: Callable[[Path], str]
    environment: dict[str, str] = field(default_factory=dict)
    # For a tool that writes beside its sources: it runs in a copy of the folder.
    needs_copy: bool = False


@dataclass(frozen=True)
class Row:
    name: str
    folder: Path
    options: Sequence[str]
    expected: str
    target_seconds: float | None = None


@dataclass(frozen=True)
class Peer:
    """Another tool: the rows that it shares with summbv, given its folder, and its job for each."""

    name: str
    rows: Callable[[Path], list[Row]]
    job: Callable[[Path, Row], Job]


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float


class NoFigureError(Exception):
    """A run did not give the expected verdict."""


def example(name: str, expected: str, target_seconds: float) -> Row:
    folder = ROOT / "examples/libc" / name
    return Row(f"`examples/libc/{name}`", folder, ["-config", "config.txt"], expected, target_seconds)


def case(name: str, size: int, target_seconds: float) -> Row:
    """An exact case of the tests at a larger size; the last --arraysize wins."""
    file = ROOT / "unittests/cases/validate" / f"{name}.c"
    [line] = re.findall(r"ARGS: (.*)", file.read_text())
    options = [file.name if word == "{}" else word for word in shlex.split(line)]
    return Row(
        f"`{name}`, {size:,}", file.parent, [*options, "--arraysize", str(size)], EXACT, target_seconds
    )


ROWS = [
    example("strlen", EXACT, 0.022),
    example("memcpy", UNDER, 0.022),
    case("strlen-exact-ite", 1024, 0.25),
    case("strlen-exact-recursive", 1024, 0.25),
    case("strcmp-exact", 256, 0.25),
    case("memcpy-exact-no-maxvalue", 256, 0.35),
    case("strcasecmp-exact", 64, 0.5),
    case("strrchr-exact", 64, 0.5),
    case("strlen-exact-ite", 4096, 5),
    case("strlen-exact-recursive", 4096, 5),
    case("strlen-exact-fresh", 4096, 5),
    case("strcmp-exact", 1024, 5),
    case("memcpy-exact-no-maxvalue", 1024, 5),
    case("strcasecmp-exact", 256, 5),
    case("strrchr-exact", 256, 5),
    case("atoi-exact", 16, 5),
]


def result_file_verdict(folder: Path) -> str:
    return str(json.loads((folder / "bench.test_result.json").read_text())["bench.test_1"]["result"])


def summbv_job(tool: Path, row: Row) -> Job:
    command = [str(tool), *row.options, "-o", "bench.c", "-run", "--results", SCRATCH]
    return Job(row.folder, command, result_file_verdict)


def summboundverify_rows(examples: Path) -> list[Row]:
    return [
        Row("`strlen`", examples / "libc/strlen", ["-config", "config.txt", "--lib", "strlen.c"], EXACT),
        Row("`memcpy`", examples / "libc/memcpy", ["-config", "config.txt", "-memory"], UNDER),
    ]


def summboundverify_job(tool: Path, row: Row) -> Job:
    """It takes summbv's options, and is fastest when it keeps one solver."""
    return replace(summbv_job(tool, row), environment={"REUSE_Z3_SOLVER": "1"}, needs_copy=True)


PEERS = [Peer("SummBoundVerify", summboundverify_rows, summboundverify_job)]


def run_once(job: Job, expected: str, limit: float) -> Cost:
    with tempfile.TemporaryDirectory() as scratch:
        folder = shutil.copytree(job.folder, Path(scratch) / "job") if job.needs_copy else job.folder
        process = subprocess.Popen(
            [scratch if word == SCRATCH else word for word in job.command],
            cwd=folder,
            env=os.environ | job.environment,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        timer = threading.Timer(limit, os.kill, [process.pid, signal.SIGKILL])
        timer.daemon = True
        timer.start()
        _, status, usage = os.wait4(process.pid, 0)
        timer.cancel()
        process.returncode = os.waitstatus_to_exitcode(status)
        try:
            verdict = job.verdict(Path(scratch))
        except (OSError, ValueError, KeyError):
            killed = process.returncode == -signal.SIGKILL
            verdict = f"no answer in {limit:g} s" if killed else f"exit {process.returncode} and no verdict"
    if verdict != expected:
        raise NoFigureError(f"{Path(job.command[0]).name}: {verdict}, expected {expected}")
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6)


@dataclass
class Bench:
    summbv: Path
    runs: int
    limit: float
    failed: bool = False

    def measure(self, job: Job, row: Row) -> Cost:
        run_once(job, row.expected, self.limit)  # Warms the page cache.
        costs = [run_once(job, row.expected, self.limit) for _ in range(self.runs)]
        return Cost(
            statistics.median(c.seconds for c in costs), statistics.median(c.megabytes for c in costs)
        )

    def table(self, headings: list[str], rows: Iterable[Row], cells: Callable[[Row], list[str]]) -> None:
        print("| " + " | ".join(["Work", *headings]) + " |\n|---|" + "---:|" * len(headings))
        for row in rows:
            try:
                figures = cells(row)
            except (NoFigureError, OSError) as error:
                figures = [str(error)] + [""] * (len(headings) - 1)
                self.failed = True
            print("| " + " | ".join([row.name, *figures]) + " |", flush=True)
        print()

    def against_targets(self, rows: Iterable[Row]) -> None:
        def cells(row: Row) -> list[str]:
            cost = self.measure(summbv_job(self.summbv, row), row)
            target = row.target_seconds
            return [
                duration(cost.seconds),
                duration(target) + missed(cost.seconds, target) if target else "",
                f"{cost.megabytes:.0f} MB",
                f"{MEMORY_TARGET_MB} MB" + missed(cost.megabytes, MEMORY_TARGET_MB),
            ]

        self.table(["CPU time", "Target", "Peak memory", "Target"], rows, cells)

    def against_peer(self, peer: Peer, tool: Path, rows: Iterable[Row]) -> None:
        def cells(row: Row) -> list[str]:
            ours = self.measure(summbv_job(self.summbv, row), row)
            theirs = self.measure(peer.job(tool, row), row)
            both = [f"{duration(cost.seconds)}, {cost.megabytes:.0f} MB" for cost in (ours, theirs)]
            return [*both, f"{theirs.seconds / ours.seconds:.0f}"]

        self.table(["summbv", peer.name, "Ratio of CPU times"], rows, cells)


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.0f} ms" if seconds < 1 else f"{seconds:.2f} s"


def missed(value: float, target: float) -> str:
    return " (missed)" if value > target else ""


def existing(text: str) -> Path:
    if not Path(text).exists():
        raise argparse.ArgumentTypeError(f"{text} does not exist")
    return Path(text).absolute()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--summbv", type=existing, default=str(ROOT / "build/bin/summbv"))
    parser.add_argument("--runs", type=int, default=7, help="runs for each figure (default 7)")
    parser.add_argument("--limit", type=float, default=60, help="seconds for each run (default 60)")
    parser.add_argument("--only", default="", metavar="TEXT", help="only the rows with this in their name")
    for peer in PEERS:
        parser.add_argument(
            f"--{peer.name.lower()}",
            type=existing,
            nargs=2,
            metavar=("COMMAND", "EXAMPLES"),
            help=f"also compare with an installed {peer.name}, on its examples",
        )
    options = parser.parse_args()
    if options.runs < 1:
        parser.error("--runs must be at least 1")

    bench = Bench(options.summbv, options.runs, options.limit)
    bench.against_targets(row for row in ROWS if options.only in row.name)
    for peer in PEERS:
        if paths := getattr(options, peer.name.lower()):
            tool, examples = paths
            bench.against_peer(peer, tool, (row for row in peer.rows(examples) if options.only in row.name))
    return int(bench.failed)


if __name__ == "__main__":
    sys.exit(main())
