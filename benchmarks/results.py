"""The results of a run, which a JSON file can keep for the next."""

import json
import threading
from dataclasses import asdict
from pathlib import Path

from measure import Cost, Result
from work import Row, Table, Tool


class Results:
    """With a file, it starts from what is there, and saves each result as it comes."""

    def __init__(self, file: Path | None = None) -> None:
        self._file = file
        self._lock = threading.Lock()
        self._results: dict[tuple[str, str, Tool], Result] = {}
        if file and file.exists():
            for entry in json.loads(file.read_text()):
                result = Result(entry["verdict"], Cost(**entry["cost"]), entry["limit"], entry["command"])
                self._results[entry["table"], entry["row"], Tool(entry["tool"])] = result

    def get(self, table: Table, row: Row, tool: Tool) -> Result | None:
        return self._results.get((table.name, row.name, tool))

    def forget(self, table: Table, row: Row, tool: Tool) -> None:
        self._results.pop((table.name, row.name, tool), None)

    def put(self, table: Table, row: Row, tool: Tool, result: Result) -> None:
        with self._lock:
            self._results[table.name, row.name, tool] = result
            if self._file:
                self._save(self._file)

    def _save(self, file: Path) -> None:
        entries = [
            {"table": table, "row": row, "tool": tool, **asdict(result)}
            for (table, row, tool), result in self._results.items()
        ]
        unfinished = file.with_name(file.name + ".new")
        unfinished.write_text(json.dumps(entries, indent=1) + "\n")
        unfinished.replace(file)


def is_right(result: Result, row: Row, tool: Tool) -> bool:
    return result.verdict == row.expected(tool)


def is_wrong(result: Result, row: Row, tool: Tool) -> bool:
    """Neither the expected verdict nor a time-out, so its time means nothing."""
    return not result.timed_out and not is_right(result, row, tool)
