"""A suite with a job of each kind, whose names and text would break a careless report."""

import atexit
import os
import shutil
import subprocess
import tempfile
from functools import cache
from pathlib import Path

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
ODD_NAME = "a&b <img src=x onerror=alert(1)> 'é' #1%20"
ODD_TEXT = "</code></script><script>document.title='run'</script> ]]> &amp; {0} [a](1)"
ODD_PROGRAM = f"""#include <klee/klee.h>
// {ODD_TEXT} \x01 \x1b[2J \u202e
int main(void) {{
  int x = klee_int("{ODD_TEXT}");
  /* é */ if (x == 1) return 1 / (x - 1);
  if (x == 2) klee_report_error("f", 1, "{ODD_TEXT}", "e");
  return 0;
}}
"""
UNREACHED = """int f(int x) {
  if (x > 100)
    return 0;
  return x;
}
"""
# The query keeps the two sides of the branch apart, and the call lies between two lines of one block.
FORKING = """static int twice(int x) {
  return 2 * x;
}
int f(int x) {
  if (x == 7) {
    int y = twice(x);
    y += is_symbolic(y) * 0;
    return y;
  }
  return x;
}
"""
LONG = "\n" * 1000 + 'int main(void) {\n#line 1 "private.txt"\n  int a = 0;\n'
LONG += '#line 1005 "jobs/long/p.c"\n  for (int i = 0; i < 2000; ++i)\n    a ^= i;\n  return 1 / a;\n}\n'

JOBS: dict[str, dict[str, str]] = {
    ODD_NAME: {"config.txt": "command check\nlib p.c\nkeep-going\n", "p.c": ODD_PROGRAM},
    "broken": {"config.txt": "command check\nlib p.c\n", "p.c": f"#error {ODD_TEXT}\n"},
    "forking": {
        "config.txt": "func f.c\nsumm s.c\n",
        "f.c": "int f(int x) {\r\n  return x;\r\n}",
        "s.c": FORKING,
    },
    "long": {"config.txt": "command check\nlib p.c\nexpect false\n", "p.c": LONG},
    "undecided": {"config.txt": "command check\nlib p.c\n", "p.c": 'int main(void) {\n  asm("hlt");\n}\n'},
    "unreached": {"config.txt": "func f.c\nsumm f.c\nmaxvalue 9\n", "f.c": UNREACHED},
}


def summbv(*words: str) -> int:
    done = subprocess.run([os.environ["SUMMBV"], *words], cwd=folder(), stdout=subprocess.DEVNULL)
    return done.returncode


@cache
def folder() -> Path:
    root = Path(tempfile.mkdtemp())
    atexit.register(shutil.rmtree, root)
    shutil.copytree(EXAMPLES, root / "examples")
    (root / "private.txt").write_text("not for the report\n")
    for name, files in JOBS.items():
        (root / "jobs" / name).mkdir(parents=True)
        for file, text in files.items():
            (root / "jobs" / name / file).write_bytes(text.encode())
    return root


@cache
def reports() -> Path:
    """The folder with the suite's r.xml, r.sarif and r.html."""
    status = summbv("suite", "jobs", "examples/suite", "--junit=r.xml", "--sarif=r.sarif", "--html=r.html")
    assert status == 2, status
    return folder()
