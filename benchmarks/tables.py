"""Results as Markdown tables."""

import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass

from measure import Result
from results import Results, is_wrong
from work import Kind, Row, Table, Tool


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.0f} ms" if seconds < 0.9995 else f"{seconds:.2f} s"


@dataclass(frozen=True)
class Ratio:
    """Their time over ours. Where one side timed out, it is a bound."""

    value: float
    is_lower_bound: bool = False
    is_upper_bound: bool = False

    def __str__(self) -> str:
        decimals = 0 if self.value >= 10 else 1 if self.value >= 2 else 2
        scaled = self.value * 10**decimals
        # Never in summbv's favour, unless it would make an upper bound false.
        rounded = (math.ceil(scaled) if self.is_upper_bound else math.floor(scaled)) / 10**decimals
        bound = "at least " if self.is_lower_bound else "at most " if self.is_upper_bound else ""
        return f"{bound}{rounded:,.{decimals}f}"


@dataclass(frozen=True)
class Line:
    """A row and its results."""

    table: Table
    row: Row
    results: dict[Tool, Result]

    @staticmethod
    def of(table: Table, row: Row, results: Results) -> "Line":
        found = {tool: result for tool in table.tools if (result := results.get(table, row, tool))}
        return Line(table, row, found)

    def seconds(self, result: Result) -> float:
        return result.cost.clock_seconds if self.table.kind == Kind.WORKERS else result.cost.seconds

    def usable(self, tool: Tool) -> Result | None:
        result = self.results.get(tool)
        return result if result and not is_wrong(result, self.row, tool) else None

    @property
    def ours(self) -> Result | None:
        return self.usable(Tool.TWO_WORKERS if self.table.kind == Kind.WORKERS else Tool.SUMMBV)

    @property
    def theirs(self) -> Result | None:
        rivals = [self.usable(tool) for tool in self.results if tool.is_peer or tool == Tool.ONE_WORKER]
        usable = [result for result in rivals if result]
        return min(usable, key=self.seconds) if usable else None

    def ratio(self, ours: Result | None) -> Ratio | None:
        theirs = self.theirs
        if not ours or not theirs or (ours.timed_out and theirs.timed_out):
            return None
        return Ratio(self.seconds(theirs) / self.seconds(ours), theirs.timed_out, ours.timed_out)

    def cell(self, tool: Tool) -> str:
        if not (result := self.results.get(tool)):
            return ""
        if is_wrong(result, self.row, tool):
            return f"**{result.verdict}**, expected {self.row.expected(tool)}".replace("|", "\\|")
        if result.timed_out:
            return f"over {result.limit} s" + (" of CPU" if self.table.kind == Kind.WORKERS else "")
        if tool == Tool.API:
            return (
                f"{result.cost.seconds * 1000:.1f} ms"
                if result.cost.seconds < 0.01
                else duration(result.cost.seconds)
            )
        is_over = not tool.is_peer and result.cost.megabytes > self.table.target_megabytes
        note = f" (over {self.table.target_megabytes:g} MB)" if is_over else ""
        return f"{duration(self.seconds(result))}, {result.cost.megabytes:.0f} MB{note}"

    def target(self, allowance: float) -> str:
        """A time-out can leave a target open: neither met nor missed."""
        if seconds := self.row.target_seconds:
            text = f"{seconds:g} s" if seconds >= 1 else duration(seconds)
            may_be_longer = False
        elif ratio := self.row.target_ratio:
            text = f"{ratio:g} times"
            if not self.theirs:
                return text
            seconds = self.seconds(self.theirs) / ratio + allowance
            may_be_longer = self.theirs.timed_out
        else:
            return ""
        if not self.ours:
            return f"{text} (missed)"
        if self.seconds(self.ours) <= seconds:
            return f"{text} (open)" if self.ours.timed_out else text
        return f"{text} (open)" if may_be_longer else f"{text} (missed)"


def markdown(table: Table, results: Results) -> str:
    lines = [Line.of(table, row, results) for row in table.all_rows()]
    start_up = lines[0].ours if table.allowance else None
    allowance = start_up.cost.seconds if start_up else 0

    columns = {"Work": [line.row.name for line in lines]}
    for tool in table.tools:
        columns[tool] = [line.cell(tool) for line in lines]
    columns["Ratio"] = [str(line.ratio(line.ours) or "") for line in lines]
    columns["Target"] = [line.target(allowance) for line in lines]
    columns = {heading: cells for heading, cells in columns.items() if any(cells)}

    text = [as_line(list(columns)), "|---|" + "---:|" * (len(columns) - 1)]
    text += [as_line(cells) for cells in zip(*columns.values(), strict=True)]
    if table.kind == Kind.SURVEY and "Ratio" in columns:
        text += ["", overall(lines)]
    return "\n".join(text) + "\n"


def as_line(cells: Sequence[str]) -> str:
    return "| " + " | ".join(cells) + " |"


def geometric_mean(ratios: Sequence[Ratio]) -> str:
    mean = statistics.geometric_mean(ratio.value for ratio in ratios)
    is_lower = any(ratio.is_lower_bound for ratio in ratios)
    is_upper = any(ratio.is_upper_bound for ratio in ratios)
    if is_lower and is_upper:
        return f"{Ratio(mean)}, with each time-out counted as its limit"
    return str(Ratio(mean, is_lower, is_upper))


def overall(lines: Sequence[Line]) -> str:
    ratios = [ratio for line in lines if (ratio := line.ratio(line.ours))]
    slower = sum(ratio.value < 1 for ratio in ratios)
    text = f"Rows with a ratio: {len(ratios)} of {len(lines)}. summbv is slower on {slower}. "
    text += f"Geometric mean: {geometric_mean(ratios)}."
    # Where the tool timed out the API was not run, and the row still counts against it.
    through_api = [line.ratio(line.usable(Tool.API) or line.ours) for line in lines]
    if any(line.usable(Tool.API) for line in lines) and any(through_api):
        text += f" Through the API: {geometric_mean(list(filter(None, through_api)))}."
    return text
