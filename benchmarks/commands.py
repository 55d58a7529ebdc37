"""How each tool is run, at its best settings, and how its verdict is read."""

import json
import re
from dataclasses import dataclass
from pathlib import Path

from measure import SCRATCH, Answer, Job
from work import NEITHER, TRUE, Program, Row, Tool, Validation

KLEE_OPTIONS = [
    "--search=dfs",
    "--optimize",
    "--libc=klee",
    "--use-forked-solver=false",
    "--write-no-tests",
    "--output-stats=false",
    "--output-istats=false",
]
# The checks that KLEE makes, and a proof that the unwinding was enough.
CBMC_OPTIONS = [
    "--no-standard-checks",
    "--bounds-check",
    "--pointer-check",
    "--div-by-zero-check",
    "--unwinding-assertions",
    "--drop-unused-functions",
    "--stop-on-fail",
    "--verbosity",
    "4",
]


@dataclass(frozen=True)
class Installed:
    """The programs that were given."""

    summbv: Path
    # summbv's --jobs, where the table does not say.
    jobs: int
    api: Path | None
    # KLEE, and the Clang of its LLVM.
    klee: tuple[Path, Path] | None
    cbmc: Path | None
    cadical: Path | None
    summboundverify: Path | None

    def job(self, tool: Tool, row: Row) -> Job | None:
        """None if the tool was not given, or has nothing to do in this row."""
        match tool:
            case Tool.SUMMBV:
                return summbv_job(self.summbv, row, self.jobs)
            case Tool.ONE_WORKER | Tool.TWO_WORKERS:
                return summbv_job(self.summbv, row, 1 if tool == Tool.ONE_WORKER else 2)
            case Tool.SAME_DRIVER if row.program and row.validation:
                return summbv_job(self.summbv, Row(row.name, row.program), self.jobs)
            case Tool.API if self.api:
                return Job([str(self.api), *summbv_arguments(row, self.jobs)], read_api, folder_of(row))
            case Tool.KLEE if self.klee and row.program:
                return klee_job(*self.klee, row.program)
            case Tool.CBMC if self.cbmc and row.program:
                return cbmc_job(self.cbmc, row.program, [])
            case Tool.CBMC_CADICAL if self.cbmc and self.cadical and row.program:
                return cbmc_job(self.cbmc, row.program, ["--external-sat-solver", str(self.cadical)])
            case Tool.SUMMBOUNDVERIFY if self.summboundverify and row.validation:
                return summboundverify_job(self.summboundverify, row.validation)
        return None


def folder_of(row: Row) -> Path | None:
    return row.validation.folder if row.validation else None


def summbv_arguments(row: Row, jobs: int) -> list[str]:
    if row.validation:
        return ["validate", *row.validation.options, "--jobs", str(jobs)]
    assert row.program
    kinds = ["--property", row.program.kinds] if row.program.kinds else []
    sources = map(str, row.program.sources)
    return ["check", *sources, *row.program.compiler_options(), *kinds, "--jobs", str(jobs)]


def summbv_job(summbv: Path, row: Row, jobs: int) -> Job:
    command = [str(summbv), *summbv_arguments(row, jobs), "--json", f"{SCRATCH}/result.json"]
    return Job(command, read_result_file, folder_of(row))


def summboundverify_job(command: Path, validation: Validation) -> Job:
    """It takes summbv's options, and is fastest when it keeps one solver."""
    return Job(
        [str(command), *validation.options, "-o", "bench.c", "-run", "--results", SCRATCH],
        read_result_file,
        validation.folder,
        environment={"REUSE_Z3_SOLVER": "1"},
        needs_copy=True,
    )


def read_result_file(_output: str, scratch: Path) -> Answer | None:
    try:
        [file] = scratch.glob("*result.json")
        report = json.loads(file.read_text())
        # A validation has an object for each test.
        [report] = [report] if "result" in report else report.values()
        verdict = str(report["result"])
    except (ValueError, KeyError):
        return None
    if verdict.upper() == "UNKNOWN":
        return Answer(f"{verdict}: {report.get('reason')}")
    return Answer(NEITHER if verdict.startswith("N/A") else verdict)


def read_api(output: str, _scratch: Path) -> Answer | None:
    found = re.fullmatch(r"([0-9.]+) (.+)\n", output)
    return Answer(found[2], float(found[1])) if found else None


def klee_job(klee: Path, clang: Path, program: Program) -> Job:
    """The compilation is not timed. Without optnone, --optimize can do its work."""
    bitcode = [f"{number}.bc" for number in range(len(program.sources))]
    compiler = [str(clang), "-c", "-emit-llvm", "-w", "-Xclang", "-disable-O0-optnone"]
    preparation = [
        [*compiler, *program.compiler_options(), str(source), "-o", output]
        for source, output in zip(program.sources, bitcode, strict=True)
    ]
    linked = [f"--link-llvm-lib={file}" for file in bitcode[1:]]
    command = [str(klee), *KLEE_OPTIONS, *program.klee_options, *linked, bitcode[0]]
    return Job(command, read_klee, preparation=preparation)


def read_klee(output: str, _scratch: Path) -> Answer | None:
    if error := re.search(r"KLEE: ERROR: (.*)", output):
        return Answer(f"FALSE: {error[1]}")
    if not (dropped := re.search(r"partially completed paths = (\d+)", output)):
        return None
    is_complete = dropped[1] == "0" and "concretizing" not in output
    return Answer(TRUE if is_complete else "UNKNOWN: some inputs were dropped")


def cbmc_job(cbmc: Path, program: Program, solver: list[str]) -> Job:
    unwind = ["--unwind", str(program.unwind)] if program.unwind else []
    sources = map(str, program.sources)
    command = [str(cbmc), *sources, *program.compiler_options(), *CBMC_OPTIONS, *unwind, *solver]
    # It leaves its formulas there when it is killed.
    return Job(command, read_cbmc, environment={"TMPDIR": "."})


def read_cbmc(output: str, _scratch: Path) -> Answer | None:
    found = re.search(r"VERIFICATION (SUCCESSFUL|FAILED)", output)
    return Answer(TRUE if found[1] == "SUCCESSFUL" else "FALSE") if found else None
