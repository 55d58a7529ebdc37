#!/usr/bin/env python3
"""Measure `summbv witness` on generated programs and witnesses, and print a Markdown table.

Each figure is the median of several runs, and counts only if every run confirms the witness.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from run import ROOT, Cost, duration, existing

DECLARATIONS = "extern int __VERIFIER_nondet_int(); extern void __VERIFIER_error();\n"


@dataclass(frozen=True)
class Work:
    name: str
    # From line 2 on.
    program: Sequence[str]
    # The line and the assumption of each edge.
    edges: Sequence[tuple[int, str]]
    for_peer: bool = True


def loop_after_input(name: str, turns: int, for_peer: bool) -> Work:
    program = [
        "int main() { unsigned sum = 0; int i;",
        "int n = __VERIFIER_nondet_int();",
        "for (i = 0; i < n; i++) { sum += i; }",
        f"if (sum == {turns * (turns - 1) // 2 % 2**32}u) {{",
        "__VERIFIER_error(); }",
        "return 0; }",
    ]
    return Work(name, program, [(3, f"n == {turns};"), (6, "")], for_peer)


def loop_before_input(name: str, turns: int) -> Work:
    program = [
        "int main() { unsigned sum = 0; int i;",
        f"for (i = 0; i < {turns}; i++) {{ sum += i; }}",
        "int x = __VERIFIER_nondet_int();",
        "if (x == i && sum != 1) {",
        "__VERIFIER_error(); }",
        "return 0; }",
    ]
    return Work(name, program, [(4, f"x == {turns};"), (6, "")])


def many_edges(name: str, count: int) -> Work:
    program = [
        "int main() { int hits = 0; int i; int x;",
        f"for (i = 1; i < {count}; i++) {{",
        "x = __VERIFIER_nondet_int();",
        "if (x == 3 * i) { hits++; } }",
        f"if (hits == {count - 1}) {{",
        "__VERIFIER_error(); }",
        "return 0; }",
    ]
    return Work(name, program, [*((4, f"x == {3 * i};") for i in range(1, count)), (7, "")])


def all_work() -> Iterator[Work]:
    yield loop_after_input("A small witness", 10, for_peer=True)
    yield loop_after_input("An input, then a million turns", 10**6, for_peer=True)
    yield loop_before_input("A million turns, then an input", 10**6)
    yield loop_after_input("A hundred million turns", 10**8, for_peer=False)
    yield many_edges("100,000 edges", 100_000)


def graphml(edges: Sequence[tuple[int, str]]) -> Iterator[str]:
    yield '<?xml version="1.0"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
    for key in ("entry", "violation"):
        yield f'<key id="{key}" attr.name="{key}" attr.type="boolean" for="node">'
        yield "<default>false</default></key>\n"
    yield '<graph edgedefault="directed"><data key="witness-type">violation_witness</data>\n'
    yield '<node id="n0"><data key="entry">true</data></node>\n'
    for number, (line, assumption) in enumerate(edges, start=1):
        violation = '<data key="violation">true</data>' if number == len(edges) else ""
        yield f'<node id="n{number}">{violation}</node><edge source="n{number - 1}" target="n{number}">'
        yield f'<data key="startline">{line}</data>'
        if assumption:
            yield f'<data key="assumption">{assumption}</data><data key="assumption.scope">main</data>'
        yield "</edge>\n"
    yield "</graph></graphml>\n"


def measure(command: Sequence[str | Path], folder: Path, runs: int) -> Cost | None:
    """None unless every run confirms."""
    usages = []
    for _ in range(runs):
        process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode != 0:
            return None
        usages.append(usage)
    return Cost(
        statistics.median(usage.ru_utime + usage.ru_stime for usage in usages),
        statistics.median(usage.ru_maxrss for usage in usages) * 1024 / 1e6,
    )


def cell(cost: Cost | None) -> str:
    return f"{duration(cost.seconds)}, {cost.megabytes:.0f} MB" if cost else "not confirmed"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--summbv", type=existing, default=str(ROOT / "build/bin/summbv"))
    parser.add_argument("--nitwit", type=existing, help="also compare with this installed nitwit32")
    parser.add_argument("--runs", type=int, default=7, help="runs for each figure (default 7)")
    options = parser.parse_args()
    if options.runs < 1:
        parser.error("--runs must be at least 1")

    failed = False
    print("| Work | summbv | NITWIT | Ratio of CPU times |\n|---|---:|---:|---:|")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for work in all_work():
            (folder / "a.c").write_text(DECLARATIONS + "\n".join(work.program) + "\n")
            with (folder / "a.graphml").open("w") as witness:
                witness.writelines(graphml(work.edges))
            operands = ["a.graphml", "a.c", "__VERIFIER_error"]
            ours = measure([options.summbv, "witness", "-w", *operands], folder, options.runs)
            failed |= ours is None
            cells = [work.name, cell(ours), "", ""]
            if options.nitwit and work.for_peer:
                theirs = measure([options.nitwit, *operands], folder, options.runs)
                cells[2:] = [cell(theirs), f"{theirs.seconds / ours.seconds:.1f}" if ours and theirs else ""]
            print("| " + " | ".join(cells) + " |", flush=True)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
