"""CPU time against size as SVG, with a panel for each curve. Both axes are logarithmic."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape

from measure import Result
from results import Results, is_wrong
from work import Table, Tool

COLOURS = {Tool.SUMMBV: "#0072b2", Tool.KLEE: "#d55e00"}
COLUMNS = 2
PANEL_WIDTH, PANEL_HEIGHT, LEGEND_HEIGHT = 400, 260, 36
LEFT, RIGHT, TOP, BOTTOM = 64, 380, 32, 216

Points = dict[Tool, list[tuple[int, Result]]]


@dataclass(frozen=True)
class Axis:
    least: float
    most: float
    start: float
    end: float

    def at(self, value: float) -> float:
        span = math.log(self.most / self.least) or 1
        return round(self.start + (self.end - self.start) * math.log(value / self.least) / span, 1)


def svg(table: Table, results: Results) -> str:
    curves: dict[str, Points] = {}
    for row in table.rows:
        for tool in table.tools:
            result = results.get(table, row, tool)
            if row.point and result and not is_wrong(result, row, tool):
                title, size = row.point
                curves.setdefault(title, {}).setdefault(tool, []).append((size, result))
    times = [
        result.cost.seconds for points in curves.values() for line in points.values() for _, result in line
    ]
    lowest, highest = math.log10(min(times, default=0.01)), math.log10(max(times, default=1))
    decades = [10.0**power for power in range(math.floor(lowest), math.ceil(highest) + 1)]

    width = PANEL_WIDTH * COLUMNS
    height = PANEL_HEIGHT * math.ceil(len(curves) / COLUMNS) + LEGEND_HEIGHT
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="12">',
        "<title>CPU time against the size of the input</title>",
        '<rect width="100%" height="100%" fill="white"/>',
        *legend([tool for tool in table.tools if any(tool in points for points in curves.values())]),
    ]
    for number, (title, points) in enumerate(curves.items()):
        x, y = number % COLUMNS * PANEL_WIDTH, number // COLUMNS * PANEL_HEIGHT + LEGEND_HEIGHT
        parts += [f'<g transform="translate({x},{y})">', *panel(title, points, decades), "</g>"]
    return "\n".join([*parts, "</svg>"]) + "\n"


def legend(tools: Sequence[Tool]) -> Iterator[str]:
    entries = [*((str(tool), COLOURS[tool], False) for tool in tools), ("Stopped at the limit", "#555", True)]
    for number, (name, colour, is_hollow) in enumerate(entries):
        x = LEFT + 100 * number
        yield dot(x, 18, colour, is_hollow)
        yield label(x + 10, 22, name, "start")


def panel(title: str, points: Points, decades: Sequence[float]) -> Iterator[str]:
    sizes = sorted({size for line in points.values() for size, _ in line})
    across = Axis(sizes[0], sizes[-1], LEFT + 10, RIGHT - 10)
    up = Axis(decades[0], decades[-1], BOTTOM, TOP)
    yield f'<text x="{LEFT}" y="20" font-weight="bold">{escape(title)}</text>'
    for seconds in decades:
        yield f'<path d="M{LEFT} {up.at(seconds)}H{RIGHT}" stroke="#ddd"/>'
        yield label(
            LEFT - 6,
            up.at(seconds) + 4,
            f"{seconds:g} s" if seconds >= 1 else f"{seconds * 1000:g} ms",
            "end",
        )
    yield from (label(across.at(size), BOTTOM + 16, f"{size:,}", "middle") for size in sizes)
    yield label((LEFT + RIGHT) / 2, BOTTOM + 34, "Bytes", "middle")
    for tool, line in points.items():
        places = [(across.at(size), up.at(result.cost.seconds), result.timed_out) for size, result in line]
        path = " ".join(f"{x},{y}" for x, y, _ in places)
        yield f'<polyline points="{path}" fill="none" stroke="{COLOURS[tool]}" stroke-width="2"/>'
        yield from (dot(x, y, COLOURS[tool], timed_out) for x, y, timed_out in places)


def dot(x: float, y: float, colour: str, is_hollow: bool) -> str:
    fill = "white" if is_hollow else colour
    return f'<circle cx="{x}" cy="{y}" r="3.5" fill="{fill}" stroke="{colour}" stroke-width="1.5"/>'


def label(x: float, y: float, text: str, anchor: str) -> str:
    return f'<text x="{x:g}" y="{y:g}" text-anchor="{anchor}">{escape(text)}</text>'
