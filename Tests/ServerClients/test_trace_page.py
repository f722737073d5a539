"""The pages of `trace.html()` in headless Chromium. TracePageTests.swift writes them."""

import json
import os
import tempfile
import unittest
from pathlib import Path

from browser import Browser

# Whether all of an element is in the window, with nothing on top of its middle.
IS_IN_VIEW = """(() => {
  const element = document.querySelector(%s), box = element.getBoundingClientRect();
  const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
  return element.contains(top) && box.right <= innerWidth && box.bottom <= innerHeight;
})()"""


class TracePage(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        cls.addClassCleanup(profile.cleanup)
        cls.page = Browser(profile.name)
        cls.addClassCleanup(cls.page.close)

    def open(self, name, size=(1280, 720)):
        self.page.open("about:blank")
        self.page.events.clear()
        self.page.call(
            "Emulation.setDeviceMetricsOverride",
            width=size[0],
            height=size[1],
            deviceScaleFactor=1,
            mobile=size[0] < 700,
        )
        self.page.open(f"{Path(os.environ['PAGES']).as_uri()}/{name}")

    def tearDown(self):
        self.assertEqual(self.page.seen("Runtime.exceptionThrown"), [])
        self.assertEqual(self.page.seen("Log.entryAdded"), [])
        urls = [sent["request"]["url"] for sent in self.page.seen("Network.requestWillBeSent")]
        self.assertEqual(len([url for url in urls if not url.startswith("data:")]), 1, urls)

    def texts(self, selector):
        found = f"document.querySelectorAll({json.dumps(selector)})"
        return self.page.evaluate(f"[...{found}].map(element => element.textContent)")

    def press(self, *keys):
        for key in keys:
            self.page.press(key)

    def assert_in_view(self, selector):
        self.assertTrue(self.page.evaluate(IS_IN_VIEW % json.dumps(selector)), selector)

    def click(self, selector):
        self.assert_in_view(selector)
        box = self.page.evaluate(
            f"document.querySelector({json.dumps(selector)}).getBoundingClientRect().toJSON()"
        )
        place = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        for kind in "mousePressed", "mouseReleased":
            self.page.call(
                "Input.dispatchMouseEvent", type=kind, button="left", clickCount=1, **place
            )

    def test_the_arrow_keys_step_through_payloads_and_call_sites(self):
        self.open("checkout.html")
        self.assertEqual(self.texts("#names div"), ["Shop", "Screen", "Cashier"])
        self.press("ArrowLeft")
        self.assertEqual(self.texts("#position"), ["1 of 8"])
        self.assertEqual(
            self.texts("#details pre"), ["value: 7", "App/Shop.swift:9", "App/Screen.swift:20"]
        )
        self.press("ArrowRight", "ArrowRight")
        self.assertEqual(self.texts("#details p"), ["Cashier → Screen", "answer: 5"])
        self.press("ArrowLeft")
        self.assertEqual(self.texts("#details h2"), ["2. price?"])
        self.press("End", "ArrowRight")
        self.assertEqual(self.texts(".current"), ["6. Opened (kept for later)"])

    def test_an_error_leads_back_to_its_first_cause(self):
        self.open("checkout.html")
        self.assertEqual(self.texts("header button"), ["1 error", "1 not delivered"])
        self.press("e")
        self.assertEqual(self.texts("#details .error"), ["threw Refusal"])
        self.assertEqual(self.texts("#details button"), ["3. Pong", "1. Ping"])
        self.assertEqual(self.texts(".cause"), ["1. Ping", "3. Pong caused by 1"])
        self.click("#details button:last-of-type")
        self.assertEqual(self.texts("#details button"), ["2. price?", "3. Pong"])
        self.press("d")
        self.assertEqual(self.texts(".current.loss"), ["5. Closed (nobody heard)"])

    def test_a_pipeline_names_the_step_that_discarded_a_value(self):
        self.open("search.html")
        self.press("d")
        self.assertEqual(self.texts(".outcome, .payload"), ["discarded by filter", '""'])
        self.press("e")
        self.assertEqual(self.texts(".outcome, .payload"), ["threw Offline", '"dusk"'])
        self.assertEqual(self.texts("#details button"), ["2. query"])

    def test_a_phone_needs_no_keys(self):
        self.open("checkout.html#3", size=(375, 667))
        self.assertEqual(self.page.evaluate("document.documentElement.scrollWidth"), 375)
        for button, position in ("#next", 4), ("#previous", 3), ("#nextLoss", 7), (".later", 8):
            self.click(button)
            self.assertEqual(self.texts("#position"), [f"{position} of 8"])
            self.assert_in_view(".current .words")
            self.assert_in_view("#details h2")

    def test_markup_stays_text(self):
        markup = os.environ["MARKUP"]
        self.open("markup.html")
        self.assertEqual(self.texts("title, h1, #names div")[:4], [markup, markup, "<i>", markup])
        self.assertEqual(self.texts("#details pre")[:2], [f'text: "{markup}"', "<b>/<i>.swift:1"])
        self.press("End")
        self.assertEqual(self.texts(".outcome"), [f"answer: {markup}"])
        self.assertEqual(self.texts("#details button"), [f"1. {markup}"])
        self.assertEqual(self.texts("img, b, i"), [])

    def test_a_long_and_wide_trace_draws_only_what_is_in_view(self):
        self.open("crowd.html")
        self.assertEqual(self.texts("#omitted"), ["2000 earlier entries omitted"])
        self.press("End")
        self.assertEqual(self.texts("#position, .payload"), ["value: 300", "9750 of 9750"])
        self.assert_in_view("#names div:last-child")
        self.assert_in_view(".current .words")
        self.assertLess(len(self.texts(".row")), 50)
        self.page.evaluate("document.getElementById('diagram').scrollTop = 0")
        self.page.wait_for_text(".row", "51. Ping")

    def test_an_empty_trace_says_so(self):
        self.open("empty.html")
        self.press("ArrowRight", "e")
        self.assertEqual(self.texts("#details"), ["Nothing was traced."])
