"""JUnit and SARIF, as their readers see them. SUMMBV is the tool. If SARIF_SCHEMA names the schema's file,
check-jsonschema holds each SARIF file to it."""

import json
import os
import shutil
import subprocess
import unittest
import xml.etree.ElementTree as ElementTree
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urljoin, urlparse

from sample import ODD_NAME, ODD_TEXT, folder, reports, summbv


def sarif_run(file: Path) -> dict[str, Any]:
    if schema := os.environ.get("SARIF_SCHEMA"):
        subprocess.run(
            ["check-jsonschema", "--schemafile", schema, "--force-filetype=json", file], check=True
        )
    log = json.loads(file.read_text(encoding="utf-8"))
    assert log["version"] == "2.1.0"
    (run,) = log["runs"]
    return dict(run)


def lines_of(flow: dict[str, Any]) -> list[int]:
    steps = flow["threadFlows"][0]["locations"]
    return [step["location"]["physicalLocation"]["region"]["startLine"] for step in steps]


class JUnit(unittest.TestCase):
    def setUp(self) -> None:
        self.root = ElementTree.parse(reports() / "r.xml").getroot()
        self.cases = {case.attrib["name"]: case for case in self.root.iter("testcase")}

    def test_totals_are_those_of_the_cases(self) -> None:
        self.assertEqual(len(self.cases), 12)
        for suite in (self.root, *self.root):
            for key, tag in (("tests", "testcase"), ("failures", "failure"), ("errors", "error")):
                self.assertEqual(int(suite.attrib[key]), len(list(suite.iter(tag))))

    def test_each_standing_has_its_element(self) -> None:
        tags = {name: case[0].tag for name, case in self.cases.items()}
        self.assertEqual(tags["jobs/forking"], "failure")
        self.assertEqual(tags["jobs/broken"], "error")
        self.assertEqual(tags["jobs/undecided"], "error")
        self.assertEqual(tags["examples/suite/parser"], "system-out")
        self.assertIn("f(7)", self.cases["jobs/forking"][0].text or "")
        self.assertIn("invariant", self.cases["examples/suite/tasks/transfer.yml:unreach-call"][0].text or "")

    def test_text_stays_text(self) -> None:
        case = self.cases["jobs/" + ODD_NAME]
        self.assertEqual((case.attrib["file"], case.attrib["line"]), (f"jobs/{ODD_NAME}/p.c", "5"))
        self.assertIn(ODD_TEXT, case[0].text or "")
        self.assertIn(ODD_TEXT, self.cases["jobs/broken"][0].attrib["message"])


class Sarif(unittest.TestCase):
    log: Any

    @classmethod
    def setUpClass(cls) -> None:
        cls.log = sarif_run(reports() / "r.sarif")

    def results(self, job: str) -> list[Any]:
        return [result for result in self.log["results"] if result["properties"]["job"] == job]

    def test_each_result_has_a_rule_and_a_file(self) -> None:
        rules = {rule["id"] for rule in self.log["tool"]["driver"]["rules"]}
        for result in self.log["results"]:
            self.assertIn(result["ruleId"], rules)
            artifact = result["locations"][0]["physicalLocation"]["artifactLocation"]
            uri = urljoin(self.log["originalUriBaseIds"][artifact["uriBaseId"]]["uri"], artifact["uri"])
            self.assertTrue(Path(unquote(urlparse(uri).path)).is_file(), uri)

    def test_a_counterexample_has_both_paths(self) -> None:
        (result,) = self.results("jobs/forking")
        self.assertEqual((result["ruleId"], result["level"]), ("different-behaviour", "error"))
        self.assertEqual([lines_of(flow) for flow in result["codeFlows"]], [[2], [5, 6, 2, 7, 8, 11]])

    def test_a_long_path_is_abridged(self) -> None:
        lines = lines_of(self.results("jobs/long")[0]["codeFlows"][0])
        self.assertLess(len(lines), 200)
        self.assertEqual(lines[-3:], [1006, 1005, 1007])

    def test_levels(self) -> None:
        self.assertEqual(self.results("examples/suite/parser")[0]["level"], "note")
        self.assertEqual(self.results("jobs/undecided")[0]["kind"], "open")
        self.assertEqual(self.results("jobs/unreached"), [])
        (invocation,) = self.log["invocations"]
        self.assertFalse(invocation["executionSuccessful"])
        self.assertIn("jobs/broken", invocation["toolExecutionNotifications"][0]["message"]["text"])

    def test_an_invariant_is_at_its_line(self) -> None:
        (result,) = self.results("examples/suite/tasks/transfer.yml:unreach-call")
        self.assertEqual((result["ruleId"], result["kind"]), ("invariant", "informational"))
        self.assertEqual(result["locations"][0]["physicalLocation"]["region"]["startLine"], 6)

    def test_text_stays_text(self) -> None:
        (result,) = (
            each for each in self.results("jobs/" + ODD_NAME) if each["ruleId"] == "division-by-zero"
        )
        self.assertIn("{{0}} [a] (1)", result["message"]["text"])
        region = result["locations"][0]["physicalLocation"]["region"]
        line = (folder() / "jobs" / ODD_NAME / "p.c").read_text(encoding="utf-8").split("\n")[4]
        self.assertEqual(line[region["startColumn"] - 1 :], "/ (x - 1);")


class SingleCommands(unittest.TestCase):
    def test_each_command_writes_each_report(self) -> None:
        (folder() / "e.c").write_text("int main(void) {\n  int x = 1;\n  if (x) reach_error();\n}\n")
        for status, rule, words in (
            (1, "different-behaviour", "validate -config jobs/forking/config.txt"),
            (1, "unexpected-verdict", "validate -config jobs/unreached/config.txt --expect neither"),
            (1, "reach-error", "check e.c --witness e.graphml"),
            (0, "reach-error", "witness -w e.graphml e.c"),
            (1, "reach-error", "prove e.c"),
            (0, "invariant", "prove examples/suite/tasks/transfer.c"),
        ):
            with self.subTest(words):
                self.assertEqual(
                    summbv(*words.split(), "--junit=s.xml", "--sarif=s.sarif", "--html=s.html"), status
                )
                self.assertEqual(
                    ElementTree.parse(folder() / "s.xml").getroot().attrib["failures"], str(status)
                )
                (result,) = sarif_run(folder() / "s.sarif")["results"]
                self.assertEqual(result["ruleId"], rule)
                if rule == "reach-error":
                    self.assertEqual(lines_of(result["codeFlows"][0]), [2, 3])
                self.assertIn('class="line', (folder() / "s.html").read_text(encoding="utf-8"))

    def test_a_folder_of_proofs(self) -> None:
        programs = folder() / "programs"
        programs.mkdir()
        shutil.copy(folder() / "examples/suite/tasks/transfer.c", programs / "a.c")
        (programs / "b.c").write_text("int main(void) { reach_error(); }\n")
        (programs / "c.c").write_text("#error\n")
        self.assertEqual(summbv("prove", "programs", "--junit=s.xml", "--sarif=s.sarif"), 2)
        cases = ElementTree.parse(folder() / "s.xml").iter("testcase")
        self.assertEqual([case[0].tag for case in cases], ["system-out", "failure", "error"])
        rules = [result["ruleId"] for result in sarif_run(folder() / "s.sarif")["results"]]
        self.assertEqual(rules, ["invariant", "reach-error"])

    def test_a_name_that_is_not_utf8(self) -> None:
        name = os.fsdecode(b"caf\xe9\n.c")
        (folder() / name).write_bytes(b"int main(void) { /* \xe9 */ return *(int*)0; }\n")
        self.assertEqual(summbv("check", name, "--junit=s.xml", "--sarif=s.sarif", "--html=s.html"), 1)
        self.assertEqual(
            ElementTree.parse(folder() / "s.xml").getroot()[0][0].attrib["name"], r"caf\xe9\x0a.c"
        )
        location = sarif_run(folder() / "s.sarif")["results"][0]["locations"][0]["physicalLocation"]
        self.assertEqual(location["artifactLocation"]["uri"], "caf%E9%0A.c")
        self.assertIn(r"/* \xe9 */", (folder() / "s.html").read_text(encoding="utf-8"))

    def test_a_block_that_is_freed_or_smaller_differs(self) -> None:
        (folder() / "f.c").write_text("char* f(void) { return malloc(1); }\n")
        for body, shown in (("char* p = malloc(1); free(p); return p;", "freed"), ("return malloc(0);", "")):
            with self.subTest(body):
                (folder() / "s.c").write_text(f"char* f(void) {{ {body} }}\n")
                self.assertEqual(summbv("-func=f.c", "-summ=s.c", "--record=s.json"), 1)
                (job,) = json.loads((folder() / "s.json").read_text(encoding="utf-8"))["jobs"]
                (slot,) = job["examples"][0]["memory"][1]["slots"]
                self.assertEqual((slot["differs"], slot["summary"]["text"]), (True, shown))

    def test_a_report_replaces_no_input(self) -> None:
        self.assertEqual(summbv("check", "jobs/long/p.c", "--html", "jobs/long/p.c"), 2)
        self.assertEqual(summbv("check", "jobs/long/p.c", "--html", "same", "--sarif", "same"), 2)


if __name__ == "__main__":
    unittest.main()
