"""Tests of the benchmark: run_test.py SUMMBV API_BENCHMARK. They need no other tool, and judge no time."""

import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

import survey
import targets
from commands import Installed, read_cbmc, read_klee
from measure import TIMED_OUT, Cost, Job, Result, measure
from results import Results
from tables import markdown
from work import TRUE, Kind, Row, Table, Tool

SUMMBV, API = sys.argv[1:3]
TOOLS = [Tool.SUMMBV, Tool.KLEE, Tool.CBMC]
LIMIT = 5

# Seconds for a right answer, None for a time-out, or a wrong verdict.
Outcome = float | str | None


def table_of(kind: Kind, *outcomes: tuple[Outcome, ...], target: float | None = None) -> list[str]:
    rows = [Row(f"row {number}", target_ratio=target) for number in range(len(outcomes))]
    table = Table("table", kind, TOOLS, rows)
    results = Results()
    for row, each in zip(rows, outcomes, strict=True):
        for tool, outcome in zip(TOOLS, each, strict=False):
            if isinstance(outcome, float):
                results.put(table, row, tool, Result(TRUE, Cost(outcome, 40), LIMIT))
            else:
                seconds = 0.001 if outcome else LIMIT
                results.put(table, row, tool, Result(outcome or TIMED_OUT, Cost(seconds, 40), LIMIT))
    return markdown(table, results).splitlines()[2:]


class Tables(unittest.TestCase):
    def test_ratio_and_target(self) -> None:
        cases: list[tuple[tuple[Outcome, ...], str]] = [
            ((0.125, 4.0, 2.0), "| 16 | 10 times |"),
            ((0.125, None, 1.0), "| 8.0 | 10 times (missed) |"),
            ((0.125, None, None), "| at least 40 | 10 times |"),
            ((1.0, None, None), "| at least 5.0 | 10 times (open) |"),
            ((None, 2.5, None), "| at most 0.50 | 10 times (missed) |"),
            ((None, None, None), "| over 5 s | 10 times (open) |"),
            ((0.125, "FALSE", 2.0), "| **FALSE**, expected TRUE | 2.00 s, 40 MB | 16 | 10 times |"),
            (("FALSE", 4.0, 2.0), "| 2.00 s, 40 MB | 10 times (missed) |"),
        ]
        for outcomes, ending in cases:
            [line] = table_of(Kind.TARGETS, outcomes, target=10)
            self.assertTrue(line.endswith(ending), line)

    def test_mean_says_what_it_leaves_out(self) -> None:
        self.assertEqual(
            table_of(Kind.SURVEY, (1.0, 0.5), (0.125, None), (None, None))[-1],
            "Rows with a ratio: 2 of 3. summbv is slower on 1. Geometric mean: at least 4.4.",
        )


class Verdicts(unittest.TestCase):
    def test_klee_proves_nothing_if_it_drops_a_path(self) -> None:
        done = "KLEE: done: partially completed paths = {}\n"
        outputs = [done.format(0), done.format(3), "KLEE: ERROR: a.c:1: abort\n" + done.format(1), ""]
        verdicts = [(answer := read_klee(text, Path())) and answer.verdict.split(":")[0] for text in outputs]
        self.assertEqual(verdicts, [TRUE, "UNKNOWN", "FALSE", None])

    def test_a_crash_is_no_time_out(self) -> None:
        def verdict(script: str) -> str:
            return measure(Job(["sh", "-c", script], read_cbmc), limit=1, runs=1).verdict

        self.assertEqual(verdict("while :; do :; done"), TIMED_OUT)
        self.assertEqual(verdict("echo broken; exit 4"), "exit 4 and no verdict: broken")
        self.assertEqual(verdict("echo VERIFICATION SUCCESSFUL"), TRUE)


class Drivers(unittest.TestCase):
    def test_what_the_peers_get_has_no_fault(self) -> None:
        functions = ("strlen", "memcpy", "strcmp", "strcasecmp", "strrchr", "atoi")
        rows = [targets.agree_row(function, 4) for function in functions]
        rows.append(targets.agree_row("strstr", 4, 3))
        rows += [survey.summary_row(function, 3) for function in ("strchr", "strncat", "memmove")]
        installed = Installed(Path(SUMMBV), 1, None, None, None, None, None)
        for row in rows:
            job = installed.job(Tool.SAME_DRIVER, row)
            self.assertEqual(job and measure(job, limit=60, runs=1).verdict, TRUE, row.name)


class Command(unittest.TestCase):
    def test_results_are_saved_reused_and_drawn(self) -> None:
        with tempfile.TemporaryDirectory() as scratch:
            saved, page, picture = (Path(scratch) / name for name in ("results.json", "page.md", "plot.svg"))
            page.write_text("above\n<!-- summaries-small -->\nold\n<!-- end -->\nbelow\n")
            command = [sys.executable, "-B", str(Path(__file__).with_name("run.py")), "--summbv", SUMMBV]
            command += ["--api", API, "--only", "summaries-small: strlen|plot: strlen, (16|32)$"]
            command += ["--runs", "1", "--peer-limit", "60", "--parallel", "2"]
            command += ["--results", str(saved), "--page", str(page), "--plot", str(picture)]

            def run(*more: str) -> subprocess.CompletedProcess[str]:
                return subprocess.run([*command, *more], capture_output=True, text=True, check=True)

            first, second = run(), run()
            verdicts = sorted(entry["verdict"] for entry in json.loads(saved.read_text()))
            self.assertEqual(verdicts, ["Exact", "Exact", TRUE, TRUE])
            self.assertEqual((second.stdout, second.stderr), (first.stdout, ""))
            table = first.stdout.removeprefix("## summaries-small\n")
            self.assertEqual(
                page.read_text(), f"above\n<!-- summaries-small -->\n{table}<!-- end -->\nbelow\n"
            )
            [line] = ElementTree.parse(picture).findall(".//{*}polyline")
            self.assertEqual(len(line.attrib["points"].split()), 2)
            self.assertEqual(len(run("--again").stderr.splitlines()), len(verdicts))

    def test_proofs_are_counted_and_held_to_their_labels(self) -> None:
        programs = {
            "safe_true.c": "int main() { return 0; }",
            "unsafe_true-unreach-call.c": "int main() { reach_error(); }",
            "unknown.c": "int main() { int x = 0; change(&x); if (x) reach_error(); }",
            "broken.c": "int main( {",
        }
        with tempfile.TemporaryDirectory() as scratch:
            for name, text in programs.items():
                (Path(scratch) / name).write_text(text)
            log = Path(scratch) / "log"
            command = [sys.executable, "-B", str(Path(__file__).with_name("prove.py")), scratch]
            command += ["--summbv", SUMMBV, "--log", str(log)]
            for _ in range(2):
                done = subprocess.run(command, capture_output=True, text=True)
                self.assertEqual(done.returncode, 1)
                self.assertIn("| 3 | 1 | 1 | 66.7% |", done.stdout)
                self.assertIn("broken.c: rejected", done.stderr)
                self.assertEqual(done.stderr.count("against its label"), 1)
                self.assertEqual(len(log.read_text().splitlines()), len(programs))


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
