"""The work that summbv has targets for, and the plot."""

import re
import shlex
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from work import DRIVERS, EXACT, NEITHER, ROOT, UNDER, Kind, Program, Row, Table, Tool, Validation

CASES = ROOT / "unittests/cases/validate"
PEERS = [Tool.KLEE, Tool.CBMC]


def size_macros(sizes: tuple[int, ...]) -> dict[str, int]:
    return dict(zip("NM", sizes, strict=False))


def sized(name: str, sizes: tuple[int, ...]) -> str:
    return f"{name}, " + "/".join(f"{size:,}" for size in sizes)


def case(name: str, *sizes: int) -> Validation:
    """A case of the tests at a larger size. The last use of an option wins."""
    text = (CASES / f"{name}.c").read_text()
    [line] = re.findall(r"ARGS: (.*)", text)
    [expected] = re.findall(r"EXPECT: (\S+)", text)
    options = [f"{name}.c" if word == "{}" else word for word in shlex.split(line)]
    options += ["--arraysize", str(sizes[0]) if len(sizes) == 1 else str(list(sizes)).replace(" ", "")]
    if "--maxvalue" in options:
        options += ["--maxvalue", str(sizes[0])]
    return Validation(CASES, options, expected)


def case_row(name: str, *sizes: int, seconds: float) -> Row:
    return Row(sized(f"`{name}`", sizes), validation=case(name, *sizes), target_seconds=seconds)


def example_row(name: str, expected: str) -> Row:
    validation = Validation(ROOT / "examples/libc" / name, ["-config", "config.txt"], expected)
    return Row(f"`examples/libc/{name}`", validation=validation, target_seconds=0.022)


def small_table() -> Table:
    rows = [
        example_row("strlen", EXACT),
        example_row("memcpy", UNDER),
        case_row("strlen-exact-ite", 1024, seconds=0.25),
        case_row("strlen-exact-recursive", 1024, seconds=0.25),
        case_row("strcmp-exact", 256, seconds=0.25),
        case_row("memcpy-exact-no-maxvalue", 256, seconds=0.35),
        case_row("strcasecmp-exact", 64, seconds=0.5),
        case_row("strrchr-exact", 64, seconds=0.5),
    ]
    return Table("validate-small", Kind.TARGETS, [Tool.SUMMBV], rows, target_megabytes=150)


def large_table() -> Table:
    styles = ("ite", "recursive", "fresh", "named", "forking")
    exact: list[tuple[str, tuple[int, ...]]] = [
        *((f"strlen-exact-{style}", (4096,)) for style in styles),
        ("strcmp-exact", (1024,)),
        ("strncmp-exact", (1024,)),
        ("memcpy-exact-no-maxvalue", (1024,)),
        ("strcasecmp-exact", (256,)),
        ("strrchr-exact", (256,)),
        ("strncpy-exact", (256,)),
        ("atoi-exact", (16,)),
        ("strstr-exact", (64, 16)),
    ]
    rows = [case_row(name, *sizes, seconds=5) for name, sizes in exact]
    return Table("validate-large", Kind.TARGETS, [Tool.SUMMBV], rows)


def wrong_table() -> Table:
    wrong: list[tuple[str, tuple[int, ...]]] = [
        ("strlen-wrong-high-bytes", (4096,)),
        ("strlen-wrong-range", (4096,)),
        ("strcmp-wrong-signed", (1024,)),
        ("strncmp-wrong-zero", (1024,)),
        ("memcpy-wrong-largest", (1024,)),
        ("strcasecmp-wrong-last-letter", (256,)),
        ("strrchr-wrong-past-the-end", (256,)),
        ("strncpy-wrong-no-padding", (256,)),
        ("atoi-wrong-plus", (16,)),
        ("strstr-wrong-past-the-end", (64, 16)),
    ]
    rows = [case_row(name, *sizes, seconds=1) for name, sizes in wrong]
    assert all(row.expected(Tool.SUMMBV) == NEITHER for row in rows)
    return Table("validate-wrong", Kind.TARGETS, [Tool.SUMMBV], rows)


def regex_row(folder: Path, function: str, *sizes: int) -> Row:
    program = Program(
        [DRIVERS / f"regex/{function}.c", folder / "re.c"],
        size_macros(sizes),
        [folder],
        klee_options=["--optimize-array=all"] if function == "match" else [],
        unwind=sum(sizes) + 1,
    )
    return Row(sized(f"`re_{function}`", sizes), program)


def regex_table(folder: Path) -> Table:
    rows = [
        regex_row(folder, "compile", 6),
        replace(regex_row(folder, "compile", 8), target_ratio=50),
        replace(regex_row(folder, "compile", 10), target_seconds=30),
        regex_row(folder, "match", 6, 3),
        replace(regex_row(folder, "match", 7, 3), target_ratio=20),
        replace(regex_row(folder, "match", 8, 6), target_seconds=600),
    ]
    return Table("regex", Kind.TARGETS, [Tool.SUMMBV, *PEERS], rows)


def agree_row(function: str, *sizes: int) -> Row:
    program = Program([DRIVERS / f"agree/{function}.c"], size_macros(sizes), [CASES], unwind=sizes[0] + 1)
    style = {"strlen": "-ite", "memcpy": "-guarded"}.get(function, "")
    validation = case(f"{function}-exact{style}", *sizes)
    return Row(sized(f"`{function}`", sizes), program, validation, target_ratio=10)


def agree_table() -> Table:
    start_up = Row("Start-up", Program([DRIVERS / "empty.c"]))
    rows = [
        agree_row("strlen", 1024),
        agree_row("memcpy", 256),
        agree_row("strcmp", 256),
        agree_row("strcasecmp", 16),
        agree_row("strcasecmp", 256),
        agree_row("strrchr", 256),
        agree_row("atoi", 6),
        agree_row("strstr", 10, 4),
        agree_row("strstr", 32, 8),
    ]
    tools = [Tool.SUMMBV, Tool.SAME_DRIVER, *PEERS, Tool.CBMC_CADICAL]
    return Table("agree", Kind.TARGETS, tools, rows, allowance=start_up)


def concrete_table() -> Table:
    rows = [
        Row(sized(name, (size,)), Program([DRIVERS / f"concrete/{file}"], {"N": size}), target_ratio=30)
        for name, file, size in [
            ("Insertion sort", "sort.c", 3000),
            ("FNV-1a hash", "hash.c", 3_000_000),
            ("Sieve", "sieve.c", 1_000_000),
        ]
    ]
    return Table("concrete", Kind.TARGETS, [Tool.SUMMBV, *PEERS], rows)


def workers_table(regex: Path | None) -> Table:
    rows = [Row("262,144 paths that do not merge", Program([DRIVERS / "unmerged.c"], {"N": 18}))]
    if regex:
        rows += [regex_row(regex, "match", 7, 3), regex_row(regex, "match", 8, 6)]
    rows = [replace(row, target_ratio=1.7) for row in rows]
    return Table("workers", Kind.WORKERS, [Tool.ONE_WORKER, Tool.TWO_WORKERS], rows)


def summboundverify_table(examples: Path) -> Table:
    config = ["-config", "config.txt"]
    rows = [
        Row("`strlen`", validation=Validation(examples / "libc/strlen", [*config, "--lib", "strlen.c"])),
        Row("`memcpy`", validation=Validation(examples / "libc/memcpy", [*config, "-memory"], UNDER)),
    ]
    return Table("summboundverify", Kind.TARGETS, [Tool.SUMMBV, Tool.SUMMBOUNDVERIFY], rows)


def curves(regex: Path | None) -> Iterator[Row]:
    """Both tools check the same driver."""
    if regex:
        for size in (2, 3, 4, 5, 6, 7, 8, 10, 12, 16):
            yield replace(regex_row(regex, "compile", size), point=("re_compile", size))
        for size in range(2, 9):
            yield replace(regex_row(regex, "match", size, 3), point=("re_match on a text of 3", size))
    for function, doublings in (("strlen", range(4, 13)), ("strcasecmp", range(2, 11))):
        for size in (2**power for power in doublings):
            row = agree_row(function, size)
            yield Row(row.name, row.program, point=(f"Two versions of {function}", size))


def plot_table(regex: Path | None) -> Table:
    return Table("plot", Kind.PLOT, [Tool.SUMMBV, Tool.KLEE], list(curves(regex)))
