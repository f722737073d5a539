"""shopbell check against the example backend, and against naive variants of it."""

import subprocess
import sys
import threading
from uuid import uuid4

from harness import BUNDLE, CATALOG, ROOT, SHOPBELL, StoreTest

sys.path.insert(0, str(ROOT / "Examples/backend"))
from backend import Backend
from purchases import Purchases


class CountsEveryArrival(Purchases):
    def keep(self, user, original_id, purchase):
        super().keep(user, original_id, purchase)
        if purchase.credits:
            self.by_user[user].pop(original_id)
            self.by_user[user][uuid4()] = purchase


class LastArrivalWins(Purchases):
    def keep(self, user, original_id, purchase):
        self.by_user[user][original_id] = purchase


class Check(StoreTest):
    def check(self, purchases, *options, bundle=BUNDLE):
        backend = Backend(0, "", bundle, purchases)
        self.addCleanup(backend.server_close)
        url = f"http://127.0.0.1:{backend.server_port}"
        command = [
            SHOPBELL,
            "check",
            "--catalog",
            CATALOG,
            "--port",
            "0",
            "--webhook",
            url,
            "--grants",
            url,
            *options,
        ]
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
        ) as process:
            backend.store = process.stderr.readline().split()[4].rstrip(",")
            threading.Thread(target=backend.serve_forever, args=[0.01], daemon=True).start()
            self.addCleanup(backend.shutdown)
            output, errors = process.communicate(timeout=300)
        self.backend = backend
        return process.returncode, output + errors

    def assertCaught(self, purchases, rules):
        status, report = self.check(purchases)
        self.assertEqual(status, 1, report)
        self.assertRegex(report, f"Broken rule: ({rules})")
        scenario = [line for line in report.splitlines() if line.startswith("  ")]
        self.assertLessEqual(len(scenario), 6, report)
        return scenario

    def test_the_example_passes(self):
        status, report = self.check(Purchases(), "--sequences", "25")
        self.assertEqual((status, report), (0, "No fault found in 25 sequences of 15 steps.\n"))

    def test_no_deduplication_is_caught_and_the_scenario_replays(self):
        scenario = self.assertCaught(CountsEveryArrival(), "no charge is granted twice")
        store = self.serve("--webhook", f"http://127.0.0.1:{self.backend.server_port}")
        self.backend.store = store.url
        [bought] = store.run(*scenario)["notifications"]
        self.assertEqual(
            self.backend.purchases.credits(bought["transaction"]["appAccountToken"]), {"coins": 2}
        )

    def test_last_arrival_wins_is_caught(self):
        self.assertCaught(
            LastArrivalWins(), "access ends when the store's does|what is paid for is unlocked"
        )

    def test_a_backend_that_accepts_nothing_is_a_setup_error(self):
        status, report = self.check(Purchases(), bundle="com.example.other")
        self.assertEqual(status, 2, report)
        self.assertIn("HTTP 400", report)
        self.assertIn(BUNDLE, report)
