"""The tool-info module for BenchExec. With examples/benchexec on PYTHONPATH, it is toolinfo.summbv."""

import html
import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from benchexec import result  # type: ignore
from benchexec.tools.template import BaseTool2, UnsupportedFeatureException  # type: ignore

COMMANDS = ("check", "prove", "witness")
# Those of SV-COMP's properties that BenchExec has a result for. Any other finding is a plain "false".
PROPERTIES = (
    "unreach-call",
    "no-overflow",
    "valid-deref",
    "valid-free",
    "valid-memtrack",
    "valid-memcleanup",
)


def report_in(output: BaseTool2.RunOutput) -> dict[str, Any] | None:
    """The JSON in a run's log, which may also have lines from standard error."""
    start = re.search(r"^\{$", output.text, re.M)
    try:
        return json.JSONDecoder().raw_decode(output.text, start.start())[0] if start else None
    except json.JSONDecodeError:
        return None


def is_reachability_from_main(property_file: str | None) -> bool:
    if property_file is None:
        return False
    lines = re.findall(r"CHECK\((.*)", re.sub(r"[ \t]", "", Path(property_file).read_text(errors="replace")))
    return bool(lines) and all(line.startswith("init(main()),LTL(G!call(") for line in lines)


class Tool(BaseTool2):  # type: ignore[misc]
    """summbv, a symbolic executor for C.

    The first option may name the command: check, prove or witness. Without one, reachability goes to prove
    and every other property to check. A column's value is a key of the JSON, such as stats.paths.
    """

    def name(self) -> str:
        return "summbv"

    def executable(self, tool_locator: BaseTool2.ToolLocator) -> str:
        return str(tool_locator.find_executable("summbv"))

    def version(self, executable: str) -> str:
        return str(self._version_from_tool(executable, line_prefix="summbv"))

    def cmdline(
        self, executable: str, options: Sequence[str], task: BaseTool2.Task, rlimits: BaseTool2.ResourceLimits
    ) -> list[str]:
        if options and options[0] in COMMANDS:
            command, *options = options
        else:
            command = "prove" if is_reachability_from_main(task.property_file) else "check"
        words = [executable, command, *task.input_files, "--json=-"]
        if task.property_file:
            # With no dot or slash, it would be the name of a property.
            words.append("--property=" + ("" if "/" in task.property_file else "./") + task.property_file)

        settings = task.options if isinstance(task.options, dict) else {}
        if settings.get("language", "C") != "C":
            raise UnsupportedFeatureException(f"summbv reads C, and not {settings['language']}")
        if "data_model" in settings:
            words.append(f"--data-model={settings['data_model']}")

        # BenchExec enforces its limits, so summbv's own must not come first.
        if seconds := max(rlimits.cputime_hard or 0, rlimits.walltime or 0):
            words.append(f"--timeout={2 * seconds}")
        if rlimits.memory:
            words.append(f"--max-memory={rlimits.memory // 1024}K")
        if rlimits.cpu_cores:
            words.append(f"--jobs={rlimits.cpu_cores}")
        return [*words, *options]

    def determine_result(self, run: BaseTool2.Run) -> str:
        report = report_in(run.output)
        if report is None:
            if run.output.any_line_contains("is not supported"):
                return f"{result.RESULT_ERROR} (unsupported)"
            return str(result.RESULT_ERROR)
        # By SV-COMP's convention, a validator rejects a violation witness by answering true.
        if report["result"] in ("TRUE", "REFUTED"):
            return str(result.RESULT_TRUE_PROP)
        if report["result"] in ("FALSE", "CONFIRMED"):
            violated = report["findings"][0]["property"]
            return str(result.RESULT_FALSE_PROP) + (f"({violated})" if violated in PROPERTIES else "")
        reason = report.get("reason", "")
        if reason.startswith("time-out"):
            return str(result.RESULT_TIMEOUT)
        return "OUT OF MEMORY" if reason.startswith("the memory cap") else str(result.RESULT_UNKNOWN)

    def get_value_from_output(self, output: BaseTool2.RunOutput, identifier: str) -> str | None:
        value: Any = report_in(output)
        for key in identifier.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        # BenchExec's tables take a value for HTML, and a reason may quote the program.
        return None if value is None else html.escape(str(value), quote=False)
