"""Measure what the results do not have yet."""

import itertools
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from commands import Installed
from measure import Result, measure
from results import Results, is_wrong
from work import Kind, Row, Table, Tool

# Cells of one table, each at least as hard as the last. After a time-out the rest are left out.
Chain = tuple[Table, Sequence[tuple[Row, Tool]]]


@dataclass(frozen=True)
class Schedule:
    installed: Installed
    results: Results
    runs: int
    limit: int
    peer_limit: int

    def run(self, tables: Sequence[Table], parallel: int) -> None:
        shared = [chain for table in tables if table.kind != Kind.WORKERS for chain in chains(table)]
        alone = [chain for table in tables if table.kind == Kind.WORKERS for chain in chains(table)]
        with ThreadPoolExecutor(parallel) as pool:
            # Reading the results raises a thread's error here, and an error cancels what has not begun.
            list(pool.map(self.run_chain, shared))
        for chain in alone:
            self.run_chain(chain)

    def run_chain(self, chain: Chain) -> None:
        table, cells = chain
        for row, tool in cells:
            result = self.result_for(table, row, tool)
            if result and result.timed_out:
                return

    def result_for(self, table: Table, row: Row, tool: Tool) -> Result | None:
        is_even_match = table.kind in (Kind.SURVEY, Kind.PLOT)
        limit = self.peer_limit if tool.is_peer or is_even_match else self.limit
        kept = self.results.get(table, row, tool)
        job = self.installed.job(tool, row)
        if not job or (
            kept and not is_wrong(kept, row, tool) and not (kept.timed_out and kept.limit < limit)
        ):
            return kept
        result = measure(job, limit, self.runs)
        self.results.put(table, row, tool, result)
        sys.stderr.write(f"{table.name}: {row.name}: {tool}: {result.verdict}, {result.cost.seconds:.3f} s\n")
        return result


def chains(table: Table) -> Iterator[Chain]:
    if table.kind == Kind.PLOT:
        for _, points in itertools.groupby(table.rows, lambda row: row.point and row.point[0]):
            curve = list(points)
            yield from ((table, [(row, tool) for row in curve]) for tool in table.tools)
        return
    # The API does the tool's work again, and one worker does that of two.
    harder = {Tool.SUMMBV: Tool.API, Tool.TWO_WORKERS: Tool.ONE_WORKER}
    for row, tool in itertools.product(table.all_rows(), table.tools):
        if tool not in harder.values():
            yield table, [(row, each) for each in (tool, harder.get(tool)) if each and each in table.tools]
