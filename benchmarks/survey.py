"""The wide survey: other people's parsers and codecs, and the summaries that summbv ships."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from work import DRIVERS, ROOT, Kind, Program, Row, Table, Tool, Validation

TOOLS = [Tool.SUMMBV, Tool.API, Tool.KLEE]
SUMMARIES = ROOT / "examples/libc"
SMALL_SUMMARY_SIZE = 5
KLEE_KINDS = (
    "out-of-bounds,null-dereference,use-after-free,read-only-write,invalid-free,"
    "division-by-zero,invalid-shift,assertion"
)


@dataclass(frozen=True)
class Library:
    """Its paths are within the folder of all the checkouts."""

    name: str
    driver: str
    # The source, or the header if that is all. Its folder has the headers.
    file: str
    small_size: int
    kinds: str | None = None
    klee_options: Sequence[str] = ()


LIBRARIES = [
    Library("JSON, jsmn", "jsmn.c", "jsmn/jsmn.h", 4),
    Library("JSON, cJSON", "cjson.c", "cjson/cJSON.c", 4),
    Library("HTTP headers, picohttpparser", "picohttpparser.c", "picohttpparser/picohttpparser.c", 8),
    Library("HTTP chunks, picohttpparser", "chunked.c", "picohttpparser/picohttpparser.c", 6),
    Library("URL, http-parser", "http_parser.c", "http-parser/http_parser.c", 5),
    # A port of ten digits overflows an int, which KLEE does not look for.
    Library("URL, libyuarel", "yuarel.c", "yuarel/yuarel.c", 8, kinds=KLEE_KINDS),
    Library("INI, inih", "inih.c", "inih/ini.c", 5),
    Library("UTF-8, utf8.h", "utf8.c", "utf8h/utf8.h", 8),
    Library("base64", "base64.c", "base64/base64.c", 6, klee_options=["--optimize-array=all"]),
    Library("COBS, cobs-c", "cobs.c", "cobs/cobs.c", 8),
    Library("CSV, libcsv", "libcsv.c", "libcsv/libcsv.c", 4),
    Library("Versions, semver.c", "semver.c", "semver/semver.c", 4),
    Library("CBOR, TinyCBOR", "tinycbor.c", "tinycbor/src/cborparser.c", 3),
    Library("Glob, match.c", "match.c", "match/match.c", 4),
]


def library_row(library: Library, checkouts: Path, factor: int) -> Row:
    file = checkouts / library.file
    size = library.small_size * factor
    sources = [DRIVERS / "wide" / library.driver, *([file] if file.suffix == ".c" else [])]
    program = Program(sources, {"N": size}, [file.parent], library.kinds, library.klee_options)
    return Row(f"{library.name}, {size}", program)


def library_tables(checkouts: Path, factor: int) -> Iterator[Table]:
    for name, scale in (("wide-small", 1), ("wide-large", factor)):
        yield Table(name, Kind.SURVEY, TOOLS, [library_row(each, checkouts, scale) for each in LIBRARIES])


def arguments_of(function: str) -> list[str]:
    """Which variables of drivers/summaries/compare.c to pass, from the function's parameters."""
    source = (SUMMARIES / function / "concrete.c").read_text()
    [parameters] = re.findall(rf"\b{function}\((.*?)\) {{", source)
    buffers = iter("ab")
    return [
        next(buffers) if "*" in text else "n" if "size_t" in text else "c" for text in parameters.split(",")
    ]


def summary_row(function: str, size: int) -> Row:
    arguments = arguments_of(function)
    macros: dict[str, str | int] = {
        "N": size,
        function: "RENAMED",
        "ARGUMENTS": ",".join(arguments),
        "SUMMARY_FILE": f'"{function}.c"',
    }
    if effect := {"strcat": "APPENDS", "strncat": "APPENDS", "strdup": "ALLOCATES"}.get(function):
        macros[effect] = 1
    folder = SUMMARIES / function
    program = Program([DRIVERS / "summaries/compare.c", DRIVERS / "summaries/summary.c"], macros, [folder])
    options = ["-func", "concrete.c", "-summ", f"{function}.c", "--arraysize", str(size)]
    return Row(
        f"`{function}`" + (f", {size}" if "a" in arguments else ""), program, Validation(folder, options)
    )


def summary_tables(factor: int) -> Iterator[Table]:
    functions = sorted(file.parent.name for file in SUMMARIES.glob("*/concrete.c"))
    small = [summary_row(name, SMALL_SUMMARY_SIZE) for name in functions]
    large = [
        summary_row(name, SMALL_SUMMARY_SIZE * factor) for name in functions if "a" in arguments_of(name)
    ]
    yield Table("summaries-small", Kind.SURVEY, TOOLS, small)
    yield Table("summaries-large", Kind.SURVEY, TOOLS, large)
