"""What is measured: a row is one piece of work, in a form for each tool that can do it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, StrEnum
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
DRIVERS = ROOT / "benchmarks/drivers"

TRUE = "TRUE"
EXACT = "Exact"
UNDER = "Under-approximation"
NEITHER = "Neither"


class Tool(StrEnum):
    """A column of a table."""

    SUMMBV = "summbv"
    # Where summbv's own column validates: `check` on the program that the peers get.
    SAME_DRIVER = "summbv, same driver"
    API = "C++ API"
    ONE_WORKER = "One worker"
    TWO_WORKERS = "Two workers"
    KLEE = "KLEE"
    CBMC = "CBMC"
    CBMC_CADICAL = "CBMC, CaDiCaL"
    SUMMBOUNDVERIFY = "SummBoundVerify"

    @property
    def is_peer(self) -> bool:
        return self in (Tool.KLEE, Tool.CBMC, Tool.CBMC_CADICAL, Tool.SUMMBOUNDVERIFY)


@dataclass(frozen=True)
class Program:
    """A driver and what it calls. No input leads it to a fault."""

    sources: Sequence[Path]
    macros: Mapping[str, str | int] = field(default_factory=dict)
    includes: Sequence[Path] = ()
    # For summbv's --property. By default it looks for every kind, which is more than the peers do.
    kinds: str | None = None
    klee_options: Sequence[str] = ()
    # For CBMC: a bound on the turns of any loop, where constants do not end them all.
    unwind: int | None = None

    def compiler_options(self) -> list[str]:
        return [
            *(f"-I{folder}" for folder in (DRIVERS, *self.includes)),
            *(f"-D{name}={value}" for name, value in self.macros.items()),
        ]


@dataclass(frozen=True)
class Validation:
    folder: Path
    options: Sequence[str]
    expected: str = EXACT


@dataclass(frozen=True)
class Row:
    """summbv runs the validation if there is one, and otherwise checks the program."""

    name: str
    program: Program | None = None
    validation: Validation | None = None
    target_seconds: float | None = None
    target_ratio: float | None = None
    # In a plot: the curve that the row is a point of, and where.
    point: tuple[str, int] | None = None

    def expected(self, tool: Tool) -> str:
        runs_program = tool in (Tool.SAME_DRIVER, Tool.KLEE, Tool.CBMC, Tool.CBMC_CADICAL)
        return TRUE if runs_program or not self.validation else self.validation.expected


class Kind(Enum):
    # Each row has its own target.
    TARGETS = "targets"
    # summbv gets no more time than the peers, and the ratios have a mean.
    SURVEY = "survey"
    # By the clock, with nothing else running.
    WORKERS = "workers"
    # Curves, each of which ends at a tool's first time-out.
    PLOT = "plot"


@dataclass(frozen=True)
class Table:
    name: str
    kind: Kind
    tools: Sequence[Tool]
    rows: Sequence[Row]
    target_megabytes: float = 500
    # The row whose time summbv may take on top of what a target ratio allows.
    allowance: Row | None = None

    def all_rows(self) -> list[Row]:
        return [*([self.allowance] if self.allowance else []), *self.rows]
