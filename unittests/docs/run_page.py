"""Runs the commands that a page of the manual shows: run_page.py CHECKOUT BUILD PAGE.

The page's blocks run in order, each from the root of one copy of the checkout, with summbv on the PATH.

- In an `sh` block each command must succeed, unless its comment says `exit N`.
- In a `console` block the commands follow `$ `, and must print the other lines. A line `...` stands for
  any lines, and times may differ.
- A comment on the line before a block changes that: `<!-- in FOLDER -->` runs it there, and
  `<!-- not run: WHY -->` is for a command that needs what a test cannot have.
- Any other block must show no command, unless it is `text`, as a synopsis is.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

BLOCK = re.compile(
    r"(?:^ *<!-- (?P<note>[^\n]*) -->\n+)?^(?P<indent> *)```(?P<kind>\w*)\n(?P<text>.*?)^ *```$", re.M | re.S
)
STATUS = re.compile(r"\s+#.*\bexit (\d+).*$", re.M)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n", re.M)
TIME = re.compile(r" *\d+(\.\d+)? m?s\b")


def copy_checkout(checkout: Path, build: Path, copy: Path) -> None:
    shutil.copytree(checkout, copy, symlinks=True, ignore=shutil.ignore_patterns(".git", "build", "build-*"))
    (copy / "build").mkdir()
    for entry in build.iterdir():
        # CTest's logs and old packages would be written through the links.
        if entry.name not in ("Testing", "_CPack_Packages") and entry.suffix != ".deb":
            (copy / "build" / entry.name).symlink_to(entry)


def run(script: str, folder: Path, environment: dict[str, str]) -> tuple[int, str]:
    done = subprocess.run(
        ["bash", "-c", script],
        cwd=folder,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )
    return done.returncode, done.stdout


def matches(shown: str, printed: str) -> bool:
    lines = TIME.sub(" TIME", shown).splitlines()
    pattern = "".join(r"(?:.*\n)*" if line.strip() == "..." else re.escape(line) + r" *\n" for line in lines)
    return re.fullmatch(pattern, TIME.sub(" TIME", printed)) is not None


def failure(kind: str, text: str, folder: Path, environment: dict[str, str]) -> str | None:
    if kind in ("sh", "bash", "shell"):
        script = STATUS.sub(r" && status=0 || status=$?; test $status = \1", text)
        status, printed = run("set -exo pipefail\n" + script, folder, environment)
        return f"exit status {status}:\n{printed}" if status != 0 else None
    if kind == "console":
        _, printed = run("\n".join(COMMAND.findall(text)), folder, environment)
        return None if matches(COMMAND.sub("", text), printed) else f"it prints:\n{printed}"
    if kind != "text" and re.search(r"^(\$ |(\S*/)?summbv |scripts/|benchmarks/)", text, re.M):
        return "it shows a command, so it must be `sh` or `console`"
    return None


def main() -> int:
    checkout, build, page = map(Path, sys.argv[1:])
    source = (checkout / page).read_text(encoding="utf-8")
    failures = 0
    with tempfile.TemporaryDirectory() as home:
        copy = Path(home) / "summbv"
        copy_checkout(checkout, build, copy)
        environment = {**os.environ, "HOME": home, "PATH": f"{build / 'bin'}:{os.environ['PATH']}"}
        for block in BLOCK.finditer(source):
            note = block["note"] or ""
            line = source.count("\n", 0, block.start("kind")) + 1
            if note.startswith("not run: "):
                print(f"{page}:{line}: {note}")
                continue
            folder = copy / note.removeprefix("in ") if note.startswith("in ") else copy
            text = re.sub("^" + block["indent"], "", block["text"], flags=re.M)
            if why := failure(block["kind"], text, folder, environment):
                print(f"{page}:{line}: FAILED: {why}")
                failures += 1
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
