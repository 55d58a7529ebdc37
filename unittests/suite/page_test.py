"""The HTML report, in headless Chromium. SUMMBV is the tool."""

import json
import unittest

from browser import Browser
from sample import ODD_NAME, ODD_TEXT, reports


class Page(unittest.TestCase):
    browser: Browser

    @classmethod
    def setUpClass(cls) -> None:
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)

    def setUp(self) -> None:
        self.browser.open(reports() / "r.html")

    def tearDown(self) -> None:
        """No script has failed or been blocked, and nothing but the page has been asked for."""
        for event in ("Runtime.exceptionThrown", "Log.entryAdded", "Page.javascriptDialogOpening"):
            self.assertEqual(self.browser.seen(event), [])
        self.assertEqual(len(self.browser.seen("Network.requestWillBeSent")), 1)

    def job(self, name: str) -> str:
        """Opens it, and gives the start of a selector."""
        names = "[...document.querySelectorAll('.name')]"
        job = self.browser.value(f"{names}.find(e => e.textContent == {json.dumps(name)}).closest('.job').id")
        self.browser.click(f"#{job} summary")
        return f"#{job} "

    def test_shows_the_verdicts_worst_first(self) -> None:
        self.assertEqual(self.browser.texts("h1"), ["summbv 1 error, 2 failed, 1 unknown, 8 passed"])
        self.assertEqual(
            self.browser.texts(".badge"), ["error", "failed", "failed", "unknown"] + 8 * ["passed"]
        )

    def test_filters(self) -> None:
        self.browser.click("nav .failed")
        self.assertEqual(self.browser.texts(".name"), ["jobs/" + ODD_NAME, "jobs/forking"])
        self.browser.click("nav input")
        self.browser.call("Input.insertText", text="neither")
        self.assertEqual(self.browser.texts(".name"), ["jobs/forking"])
        self.browser.click("nav .unknown")
        self.assertEqual(self.browser.texts("#none"), ["No job matches."])

    def test_marks_and_steps_along_both_paths(self) -> None:
        job = self.job("jobs/forking")
        self.assertEqual(self.browser.texts(job + ".sources figcaption b"), ["function", "summary"])
        self.assertEqual(self.browser.texts(job + ".on0 code"), ["  return x;"])
        self.assertEqual(self.browser.texts(job + ".on1 i"), ["2", "5", "6", "7", "8", "11"])
        for line in ("8", "7", "2", "6", "5", "5"):
            self.browser.click(job + '[data-side="1"] [value="-1"]')
            self.assertEqual(self.browser.texts(job + ".at1 i"), [line])

    def test_shows_both_memories(self) -> None:
        dest = self.job("examples/suite/strncpy") + ".memory figure:nth-child(2) "
        self.assertEqual(self.browser.texts(dest + "th[scope=row]"), ["input", "function", "summary"])
        function, summary = (self.browser.texts(f"{dest}.{side} .byte") for side in ("function", "summary"))
        self.assertEqual((len(function), len(summary)), (6, 6))
        different = [b for a, b in zip(function, summary, strict=True) if a != b]
        self.assertTrue(different)
        self.assertEqual(self.browser.texts(dest + ".summary mark"), different)

    def test_tabs_choose_a_finding(self) -> None:
        job = self.job("jobs/" + ODD_NAME)
        shown = set()
        for tab in (1, 2):
            self.browser.click(f"{job}.tabs :nth-child({tab})")
            self.assertEqual(len(self.browser.texts(job + ".example")), 1)
            shown.add((*self.browser.texts(job + ".remark b"), *self.browser.texts(job + ".on0 i")))
        self.assertEqual(shown, {("division-by-zero", "4", "5"), ("assertion", "4", "5", "6")})

    def test_shows_coverage(self) -> None:
        job = self.job("jobs/unreached")
        self.assertEqual(self.browser.texts(job + ".unreached code"), ["    return 0;"])
        self.assertRegex(self.browser.texts(job + ".coverage")[0], "[23] of [34] lines reached")

    def test_shows_invariants_and_reasons_at_their_lines(self) -> None:
        job = self.job("examples/suite/tasks/transfer.yml:unreach-call")
        self.assertEqual(self.browser.texts(job + ".line:has(+ .invariant) i"), ["6"])
        self.assertIn("1000", self.browser.texts(job + ".invariant span")[0])
        self.assertEqual(self.browser.texts(self.job("jobs/undecided") + ".line:has(+ .reason) i"), ["2"])

    def test_lists_only_what_matters_of_a_long_file(self) -> None:
        lines = self.browser.texts(self.job("jobs/long") + ".line code")
        self.assertLess(len(lines), 20)
        self.assertNotIn("not for the report", (reports() / "r.html").read_text(encoding="utf-8"))

    def test_text_stays_text(self) -> None:
        lines = self.browser.texts(self.job("jobs/" + ODD_NAME) + ".line code")
        self.assertEqual(lines[1], f"// {ODD_TEXT} " + r"\x01 \x1b[2J \xe2\x80\xae")
        self.assertIn(ODD_TEXT, self.browser.texts(self.job("jobs/broken") + ".meaning")[0])
        self.assertEqual(self.browser.value("[document.scripts.length, document.images.length]"), [1, 0])
        self.assertTrue(self.browser.value("document.title").startswith("summbv: "))

    def test_fits_a_phone(self) -> None:
        self.browser.open(reports() / "r.html", width=380)
        job = self.job("examples/suite/strncpy")
        body = f"document.querySelector('{job}')"
        self.assertTrue(self.browser.value(f"{body}.scrollWidth <= {body}.clientWidth"))
        self.assertLessEqual(self.browser.value("document.documentElement.scrollWidth"), 380)

    def test_reads_with_no_script(self) -> None:
        self.browser.open(reports() / "r.html", scripts=False)
        self.browser.value("document.querySelectorAll('.job').forEach(job => job.open = true)")
        self.assertEqual(self.browser.texts("button"), [])
        self.assertIn("    return y;", self.browser.texts(".on1 code"))


if __name__ == "__main__":
    unittest.main()
