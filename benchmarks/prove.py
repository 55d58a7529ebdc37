#!/usr/bin/env python3
"""Count the programs that `summbv prove` answers in some folders, and print a Markdown table.

A name such as `a_true.c` or `a_false-unreach-call.c` has a label. It exits with 1 if a verdict is another.
"""

import argparse
import json
import re
import sys
from collections import Counter
from dataclasses import asdict, dataclass
from pathlib import Path

from measure import SCRATCH, Answer, Job, measure
from run import ROOT, existing, positive

REJECTED = "rejected"
LABEL = re.compile(r"_(true|false)(?:-unreach-call|\.c$)")


@dataclass(frozen=True)
class Outcome:
    engine: str
    file: str
    # With the engine that gave it, or the reason that there is none.
    verdict: str
    seconds: float
    limit: int

    @property
    def result(self) -> str:
        return self.verdict.partition(":")[0]

    @property
    def is_answer(self) -> bool:
        return self.result in ("TRUE", "FALSE")

    @property
    def contradicts_label(self) -> bool:
        label = LABEL.search(Path(self.file).name)
        return self.is_answer and label is not None and label[1].upper() != self.result

    def holds_for(self, limit: int) -> bool:
        """Whether a run with this limit would end in the same way."""
        return limit <= self.limit or self.is_answer or self.result in ("UNKNOWN", REJECTED)


def read_report(output: str, scratch: Path) -> Answer | None:
    if not (scratch / "report.json").exists():
        errors = [line for line in output.splitlines() if "error: " in line]
        return Answer(f"{REJECTED}: {errors[0].partition('error: ')[2]}") if errors else None
    report = json.loads((scratch / "report.json").read_text())
    return Answer(f"{report['result']}: {report.get('reason') or report['engine']}")


def prove(tool: Path, engine: str, file: Path, limit: int) -> Outcome:
    options = ["--engine", engine, "--jobs", "1", "--json", f"{SCRATCH}/report.json"]
    result = measure(Job([str(tool), "prove", str(file), *options], read_report), limit, runs=1)
    return Outcome(engine, str(file), result.verdict, round(result.cost.seconds, 3), limit)


def load(log: Path | None, engine: str) -> dict[str, Outcome]:
    lines = log.read_text().splitlines() if log and log.exists() else []
    outcomes = [Outcome(**json.loads(line)) for line in lines]
    return {outcome.file: outcome for outcome in outcomes if outcome.engine == engine}


def row(folder: Path, outcomes: list[Outcome], limit: int) -> str:
    compiled = [outcome for outcome in outcomes if outcome.result != REJECTED]
    counts = Counter(each.result for each in compiled if each.is_answer and each.seconds <= limit)
    share = f"{counts.total() / len(compiled):.1%}" if compiled else ""
    seconds = sum(min(outcome.seconds, limit) for outcome in compiled)
    cells = [folder, len(compiled), counts["TRUE"], counts["FALSE"], share, f"{seconds:.0f} s"]
    return "| " + " | ".join(map(str, cells)) + " |"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, help="each .c file below one is a program")
    parser.add_argument("--summbv", type=existing, default=str(ROOT / "build/bin/summbv"))
    parser.add_argument("--engine", default="portfolio", choices=["portfolio", "learner", "spacer", "search"])
    parser.add_argument("--limit", type=positive, default=15, help="CPU seconds for each (default 15)")
    parser.add_argument("--log", type=Path, help="keep each outcome here, and do not run those again")
    options = parser.parse_args()
    programs = {folder: sorted(folder.resolve().rglob("*.c")) for folder in options.folders}
    for folder, files in programs.items():
        if not files:
            parser.error(f"there is no .c file below {folder}")

    known = load(options.log, options.engine)
    remarkable: dict[str, Outcome] = {}
    print("| Folder | Files that compile | TRUE | FALSE | Answered | CPU time |\n|---|" + "---:|" * 5)
    for folder, files in programs.items():
        for file in files:
            if str(file) not in known or not known[str(file)].holds_for(options.limit):
                known[str(file)] = prove(options.summbv, options.engine, file, options.limit)
                if options.log:
                    with options.log.open("a") as log:
                        print(json.dumps(asdict(known[str(file)])), file=log)
        outcomes = [known[str(file)] for file in files]
        remarkable |= {each.file: each for each in outcomes if each.contradicts_label or not each.is_answer}
        print(row(folder, outcomes, options.limit), flush=True)
    for file, outcome in remarkable.items():
        remark = ", against its label" if outcome.contradicts_label else ""
        print(f"{file}: {outcome.verdict}{remark}", file=sys.stderr)
    return int(any(outcome.contradicts_label for outcome in remarkable.values()))


if __name__ == "__main__":
    sys.exit(main())
