#!/usr/bin/env python3
"""Measure summbv, beside the other tools that are given, and print Markdown tables.

Progress goes to standard error. The exit status is 1 if a tool gave anything but the expected verdict or a
time-out. A missed target is only marked, since machines differ. docs/performance.md has the method.
"""

import argparse
import itertools
import re
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import plot
import survey
import targets
from commands import Installed
from measure import Cost
from results import Results, is_wrong
from schedule import Schedule
from tables import duration, markdown
from work import ROOT, Kind, Row, Table, Tool

# What the other benchmarks share.
__all__ = ["ROOT", "Cost", "duration", "existing"]


def existing(text: str) -> Path:
    if not Path(text).exists():
        raise argparse.ArgumentTypeError(f"{text} does not exist")
    return Path(text).absolute()


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text} is not a whole number from 1 up")
    return int(text)


def pattern(text: str) -> re.Pattern[str]:
    try:
        return re.compile(text)
    except re.error as error:
        raise argparse.ArgumentTypeError(f"{text} is no regular expression: {error}") from error


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument_group("tools").add_argument
    add("--summbv", type=existing, default=str(ROOT / "build/bin/summbv"))
    add("--api", type=existing, help="the program of the target api_benchmark")
    add("--klee", type=existing, nargs=2, metavar=("KLEE", "CLANG"), help="KLEE, and the Clang of its LLVM")
    add("--cbmc", type=existing)
    add("--cadical", type=existing, help="also run CBMC with this SAT solver")
    add("--summboundverify", type=existing, nargs=2, metavar=("COMMAND", "EXAMPLES"))

    add = parser.add_argument_group("work").add_argument
    add("--regex", type=existing, metavar="DIR", help="a checkout of tiny-regex-c")
    add("--wide", type=existing, metavar="DIR", help="a folder with checkouts of the parsers and codecs")
    add("--factor", type=positive, default=10, help="a survey's large size over its small one (default 10)")
    add("--only", type=pattern, metavar="REGEX", help="only the rows where this is in 'TABLE: ROW'")
    add("--skip", type=pattern, metavar="REGEX", help="all but those rows")

    add = parser.add_argument_group("measuring").add_argument
    add("--limit", type=positive, default=60, help="CPU seconds for summbv on a target (default 60)")
    add("--peer-limit", type=positive, default=5, help="CPU seconds for every other run (default 5)")
    add("--runs", type=positive, default=5, help="the most runs for a figure (default 5)")
    add("--jobs", type=positive, default=1, help="summbv's --jobs (default 1)")
    add("--parallel", type=positive, default=1, help="runs at once (default 1)")

    add = parser.add_argument_group("output").add_argument
    add("--results", type=Path, metavar="FILE", help="reuse the results in this JSON file, and add to them")
    add("--again", action="store_true", help="reuse only the other tools' results")
    add("--plot", type=Path, metavar="FILE", help="measure time against size too, and draw it as SVG")
    add("--page", type=existing, help="put each table between <!-- TABLE --> and <!-- end --> in this file")
    return parser


def all_tables(options: argparse.Namespace) -> Iterator[Table]:
    if options.regex:
        yield targets.regex_table(options.regex)
    yield from (targets.agree_table(), targets.concrete_table())
    yield from (targets.small_table(), targets.large_table(), targets.wrong_table())
    if options.summboundverify:
        yield targets.summboundverify_table(options.summboundverify[1])
    yield targets.workers_table(options.regex)
    if options.wide:
        yield from survey.library_tables(options.wide, options.factor)
    yield from survey.summary_tables(options.factor)
    if options.plot:
        yield targets.plot_table(options.regex)


def chosen_tables(options: argparse.Namespace) -> Iterator[Table]:
    def is_chosen(table: Table, row: Row) -> bool:
        name = f"{table.name}: {row.name}".replace("`", "")
        is_skipped = options.skip and options.skip.search(name)
        return not is_skipped and (not options.only or bool(options.only.search(name)))

    for table in all_tables(options):
        if rows := [row for row in table.rows if is_chosen(table, row)]:
            yield replace(table, rows=rows)


def cells(tables: Sequence[Table]) -> Iterator[tuple[Table, Row, Tool]]:
    for table in tables:
        yield from itertools.product([table], table.all_rows(), table.tools)


def installed_tools(options: argparse.Namespace) -> Installed:
    return Installed(
        summbv=options.summbv,
        jobs=options.jobs,
        api=options.api,
        klee=tuple(options.klee) if options.klee else None,
        cbmc=options.cbmc,
        cadical=options.cadical,
        summboundverify=options.summboundverify[0] if options.summboundverify else None,
    )


def with_table(page: str, name: str, table: str) -> str:
    marked = rf"(<!-- {re.escape(name)} -->\n).*?(<!-- end -->)"
    return re.sub(marked, lambda found: f"{found[1]}\n{table}\n{found[2]}", page, flags=re.DOTALL)


def write_output(options: argparse.Namespace, tables: Sequence[Table], results: Results) -> None:
    for table in tables:
        if table.kind == Kind.PLOT:
            options.plot.write_text(plot.svg(table, results))
            continue
        text = markdown(table, results)
        print(f"## {table.name}\n\n{text}")
        if options.page:
            options.page.write_text(with_table(options.page.read_text(), table.name, text))


def main() -> int:
    parser = make_parser()
    options = parser.parse_args()
    if not (tables := list(chosen_tables(options))):
        parser.error("no row is left")
    for _, row, _ in cells(tables):
        for source in row.program.sources if row.program else []:
            if not source.exists():
                parser.error(f"{source} does not exist")
    try:
        results = Results(options.results)
    except (ValueError, KeyError, TypeError):
        parser.error(f"{options.results} does not hold this benchmark's results")
    for table, row, tool in cells(tables):
        if options.again and not tool.is_peer:
            results.forget(table, row, tool)

    schedule = Schedule(installed_tools(options), results, options.runs, options.limit, options.peer_limit)
    schedule.run(tables, options.parallel)
    write_output(options, tables, results)
    found = ((results.get(table, row, tool), row, tool) for table, row, tool in cells(tables))
    return int(any(result and is_wrong(result, row, tool) for result, row, tool in found))


if __name__ == "__main__":
    try:
        sys.exit(main())
    except OSError as error:
        sys.exit(f"{Path(__file__).name}: {error}")
