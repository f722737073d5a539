"""The pages of `lessons export` in headless Chromium. ExportTests.swift writes them."""

import json
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from browser import Browser

COURSE = Path(__file__).resolve().parents[2] / "Demo/Lessons"
LESSONS = [f"lesson-{number}.html" for number in range(1, 11)]
PHONE, PROJECTOR = (360, 740), (1920, 1080)

OPEN_ALL = "document.querySelectorAll('details').forEach(details => details.open = true)"

# The text whose contrast is under the 4.5 to 1 of WCAG 2, by that standard's formula.
FAINT_TEXT = """(() => {
  const luminance = color => {
    const [r, g, b] = color.match(/[\\d.]+/g).map(value => value / 255)
      .map(value => value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const behind = element => {
    const color = getComputedStyle(element).backgroundColor;
    return color === "rgba(0, 0, 0, 0)" ? behind(element.parentElement) : color;
  };
  return [...document.querySelectorAll("body :not(script, svg *)")].filter(element => {
    if (![...element.childNodes].some(node => node.data?.trim())) return false;
    const ratio = luminance(getComputedStyle(element).color) / luminance(behind(element));
    return Math.max(ratio, 1 / ratio) < 4.5;
  }).map(element => element.textContent);
})()"""

# Goes through a lesson's slides, and lists those whose subject is cut off or in small type.
BAD_SLIDES = """(() => {
  const bad = [], progress = document.getElementById("progress");
  for (;;) {
    const screen = document.querySelector(".screen.shown");
    const subjects = {
      code: ".part.shown .line", question: ".question", answer: ".question, .reason",
      run: "[aria-current], .line.from, .source", task: ".task, .goals, .help > details",
    }[screen.dataset.stage] ?? "h1, .opening p, dd, .moral > p, .moral .step, li.shown, .structure";
    for (const element of screen.querySelectorAll(subjects)) {
      if (!element.textContent) continue;
      const box = element.getBoundingClientRect();
      const isInView = [box.top + 3, box.bottom - 3].every(y =>
        element.contains(document.elementFromPoint(box.x + box.width / 2, y)));
      const least = element.matches(".moral .step") ? 16 : 24;
      const size = parseFloat(getComputedStyle(element).fontSize);
      const wraps = element.matches(".line") && box.height > 2 * size;
      if (!isInView || size < least || wraps) bad.push(`${location.hash} ${element.textContent.slice(0, 40)}`);
    }
    if (screen.querySelector(".part.shown")?.children.length < 4) bad.push(`${location.hash} is bare`);
    if (progress.value === progress.max) return bad;
    document.getElementById("next").click();
  }
})()"""

# Goes to a lesson's first question, and returns the lines of code that are in view.
CODE_AT_QUESTION = """(() => {
  while (!document.querySelector(".shown[data-stage=question]")) document.getElementById("next").click();
  const code = document.querySelector(".shown > .code"), pane = code.getBoundingClientRect();
  return [...code.querySelectorAll(".line")].filter(line => {
    const box = line.getBoundingClientRect();
    return box.top >= pane.top && box.bottom <= pane.bottom;
  }).map(line => line.textContent).join("\\n");
})()"""


class CoursePages(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        cls.addClassCleanup(profile.cleanup)
        cls.page = Browser(profile.name)
        cls.addClassCleanup(cls.page.close)
        cls.folder = Path(os.environ["PAGES"]).as_uri()

    def open(self, name, size=(1280, 720)):
        # Going to another place in the same page would load nothing.
        if "#" in name and self.page.evaluate("location.pathname").endswith(name.split("#")[0]):
            self.page.open("about:blank")
        self.page.call(
            "Emulation.setDeviceMetricsOverride",
            width=size[0],
            height=size[1],
            deviceScaleFactor=1,
            mobile=size == PHONE,
        )
        self.page.open(f"{self.folder}/{name}")

    def tearDown(self):
        self.page.call("Emulation.setEmulatedMedia", media="", features=[])
        self.assertEqual(self.page.seen("Runtime.exceptionThrown"), [])
        self.assertEqual(self.page.seen("Log.entryAdded"), [])
        for sent in self.page.seen("Network.requestWillBeSent"):
            self.assertRegex(sent["request"]["url"], r"^(data:|file:.*\.html$)")
        self.page.events.clear()

    def each(self, selector, expression):
        found = f"document.querySelectorAll({json.dumps(selector)})"
        return self.page.evaluate(f"[...{found}].map(it => {expression})")

    def texts(self, selector):
        return self.each(selector, "it.textContent.trim()")

    def visible(self, selector):
        return [
            t for t in self.each(selector, "it.checkVisibility() && it.textContent.trim()") if t
        ]

    def press(self, *keys):
        for key in keys:
            self.page.press(key)

    def press_to_load(self, key):
        loads = len(self.page.seen("Page.loadEventFired"))
        self.press(key)
        while len(self.page.seen("Page.loadEventFired")) == loads:
            self.page.receive()

    def test_the_index_leads_to_every_lesson(self):
        self.open("index.html", PHONE)
        self.assertEqual(self.each("a", "it.getAttribute('href')"), LESSONS)
        self.assert_fits_a_phone_by_day_and_night("index.html")

    def test_each_lesson_is_complete_and_fits_a_phone(self):
        """Loading takes most of the time, so each page is loaded once for both."""
        for number, name in enumerate(LESSONS, 1):
            self.open(name, PHONE)
            self.assert_holds_the_real_code_output_and_exercise(number, name)
            self.page.evaluate(OPEN_ALL)
            self.page.wait_for_text(".position", "1 of")
            self.assert_fits_a_phone_by_day_and_night(name)

    def assert_holds_the_real_code_output_and_exercise(self, number, name):
        terminal = subprocess.check_output([os.environ["LESSONS"], str(number)], text=True)
        printed = re.findall(r"-- Output -+\n(.*?)\n\n", terminal, re.DOTALL)
        self.assertEqual("\n".join(self.each("samp", "it.textContent")), "\n".join(printed))

        files = [COURSE.parents[1] / path for path in re.findall(r"-- (Demo/\S+)", terminal)]
        files.append(COURSE / f"Starters/Exercise{number}.swift")
        files.append(COURSE / f"Solutions/Solution{number}.swift")
        listings = self.each(
            ":is(.example, .work, .solution) > .code",
            "[...it.querySelectorAll('.line')].map(l => [l.dataset.line, l.textContent.trim()])",
        )
        for file, listing in zip(files, listings, strict=True):
            source = [
                [str(n), s.strip()] for n, s in enumerate(file.read_text().splitlines(), 1)
            ]
            start = int(listing[0][0]) - 1
            self.assertEqual(listing, source[start : start + len(listing)])
            self.assertLessEqual(len(source) - start - len(listing), 1)

        self.assertTrue(self.visible(".task p") and self.visible(".goals summary"), name)
        self.assertIn("Hint 1", self.visible("summary"))
        self.assertEqual(self.visible(".solution .code, .reason, .step, details p"), [])
        self.assertEqual(self.texts(".lines:not(:has(.from code))"), [])

    def assert_fits_a_phone_by_day_and_night(self, name):
        overflows = self.each("html, .code, .diagram", "it.scrollWidth - it.clientWidth")
        self.assertEqual(set(overflows), {0}, name)
        spills = "it.getBBox().width > it.parentNode.getBBox().width - 4 && it.textContent"
        self.assertEqual(set(self.each(".box text", spills)) - {False}, set())
        backgrounds = set()
        for scheme in "light", "dark":
            feature = {"name": "prefers-color-scheme", "value": scheme}
            self.page.call("Emulation.setEmulatedMedia", features=[feature])
            self.assertEqual(self.page.evaluate(FAINT_TEXT), [], (name, scheme))
            backgrounds.update(self.each("body", "getComputedStyle(it).backgroundColor"))
        self.assertEqual(len(backgrounds), 2)

    def test_the_keyboard_answers_and_steps_beside_the_lines(self):
        self.open("lesson-2.html")
        self.page.use("All three")
        self.page.wait_for_text(".position", "1 of")
        self.assertEqual(self.texts("[aria-pressed=true]"), ["C All three"])
        marks = self.each(".choice", "getComputedStyle(it, '::after').content")
        self.assertEqual([re.findall("Right|Wrong", m) for m in marks], [["Right"], [], ["Wrong"]])
        self.assertRegex(self.visible(".reason")[0], "^The answer is A. The first has no delegate")
        self.assertEqual(self.texts(".line.from"), ['print("Attempt \\(attempt) failed.")'])
        self.page.use("Next step")
        self.assertEqual(
            self.texts("[aria-current] .caption"), ["1. shouldRetry? (no delegate, so false)"]
        )
        self.press("ArrowRight", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft")
        self.assertEqual(
            self.texts(".source .spoken"), ["2. shouldRetry?, from Downloader to Screen"]
        )
        self.assertRegex(self.texts(".line.from")[0], r'delegate\.ask\("shouldRetry"')
        self.assertEqual(self.texts(".line.to"), ["func shouldRetry(after attempt: Int) -> Bool { attempt < 2 }"])

    def test_an_arrow_joins_the_columns_of_its_sender_and_receiver(self):
        self.open("lesson-6.html", PHONE)
        self.page.evaluate(OPEN_ALL)
        middles = dict(
            self.each(".run .names b", "[it.textContent, it.offsetLeft + it.offsetWidth / 2]")
        )
        self.assertEqual(list(middles), ["Phone", "App", "PaymentQueue", "Store"])
        arrows = self.each(
            ".run .mark", "[it.ariaLabel, it.offsetLeft, it.offsetWidth, it.matches('.leftward')]"
        )
        self.assertGreater(len(arrows), 15)
        for label, left, width, is_leftward in arrows:
            _, sender, _, receiver = label.split()
            start, end = (left + width, left) if is_leftward else (left, left + width)
            self.assertAlmostEqual(start, middles[sender], delta=2)
            self.assertAlmostEqual(end, middles[receiver], delta=2)

    def test_the_slides_go_by_keys_and_lead_to_the_next_lesson(self):
        self.open("lesson-2.html")
        self.press("p")
        self.assertEqual(self.visible("h1, h2"), ["Lesson 2 of 10 Delegate"])
        self.press(*["ArrowRight"] * (1 + len(self.texts(".terms, .ideas h3, .example .part"))))
        self.assertEqual(len(self.visible(".choice")), 3)
        self.assertEqual(self.visible(".reason, .step"), [])
        self.press("ArrowRight")
        self.assertEqual(len(self.visible(".reason")), 1)
        self.press("ArrowLeft")
        self.assertEqual(self.visible(".reason"), [])
        self.press("End")
        self.press_to_load("ArrowRight")
        self.assertEqual(self.visible("h1, h2"), ["Lesson 3 of 10 Choosing"])
        self.press_to_load("ArrowLeft")
        self.assertEqual(self.visible("h1, h2"), ["Your turn Exercise2.swift"])
        self.assertIn("func delete(_ photo: String) {", self.visible(".line"))
        self.press("Escape")
        self.assertEqual(len(self.visible("h1, h2")), 6)

    def test_every_slide_shows_its_subject_on_a_projector_in_large_type(self):
        subjects = {4: "class LeakyScreen", 8: "class Coordinator", 10: "disk.write"}
        for number, name in enumerate(LESSONS, 1):
            self.open(f"{name}#slide-1", PROJECTOR)
            self.assertEqual(self.page.evaluate(BAD_SLIDES), [], name)
            if number in subjects:
                self.press("Home")
                self.assertIn(subjects[number], self.page.evaluate(CODE_AT_QUESTION))

    def test_paper_gets_the_answer_and_the_whole_run_but_no_solution(self):
        self.open("lesson-9.html#slide-2")
        self.page.call("Emulation.setEmulatedMedia", media="print")
        self.page.evaluate("dispatchEvent(new Event('beforeprint'))")
        self.assertEqual(len(self.visible("h1, h2, .reason")), 7)
        self.assertEqual(self.visible(".step"), self.texts(".run .step"))
        self.assertEqual(self.each(".run .diagram", "it.scrollHeight - it.clientHeight"), [0])
        self.assertEqual(self.visible(".solution .code, nav"), [])
        self.page.evaluate("dispatchEvent(new Event('afterprint'))")
        self.assertEqual(self.texts("[open]"), [])
