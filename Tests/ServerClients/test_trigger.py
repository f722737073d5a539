"""`shopbell trigger`, judged by what a webhook receives."""

import json
import subprocess

from harness import PATIENCE, SHOPBELL, START, StoreTest

TOKEN = "6f1c2a7e-3b1d-4c59-9a40-0d2f5e8b7c11"


class Trigger(StoreTest):
    def setUp(self):
        self.hook = self.webhook()
        self.store = self.serve(
            "--webhook", self.hook.url, "--token", "sesame", stderr=subprocess.DEVNULL
        )

    def trigger(self, *arguments):
        command = [SHOPBELL, "trigger", "--url", self.store.url, "--token", "sesame", *arguments]
        return subprocess.run(
            command, capture_output=True, text=True, timeout=PATIENCE, check=False
        )

    def request(self, query, method="POST"):
        status, body, _ = self.store.request(
            method, f"/shopbell/trigger?{query}", **self.store.headers
        )
        return status, json.loads(body)

    def received(self):
        payloads = map(self.store.notification, self.hook.take())
        return [f"{payload.rawNotificationType}/{payload.rawSubtype}" for payload in payloads]

    def test_each_history_ends_in_its_notification(self):
        names = self.store.get("/shopbell/store")["triggers"]
        self.assertEqual(len({name.split("/")[0] for name in names}), 19)
        for name in names:
            with self.subTest(name):
                self.store.run("wipe")
                status, reply = self.request(f"type={name}")
                self.assertEqual(status, 200, reply)
                # A mass extension always sends its summary last.
                last = self.received()[-2 if name.endswith("/FAILURE") else -1]
                self.assertIn(name, [last, last.split("/")[0]])

    def test_all_work_one_after_the_other_in_a_store_that_is_in_use(self):
        self.store.run("time-zone America/Los_Angeles", "buy bob news.yearly", "advance 3 days")
        for name in self.store.get("/shopbell/store")["triggers"]:
            status, reply = self.request(f"type={name}")
            self.assertEqual(status, 200, reply)
            played = [n["notificationType"] for n in reply["notifications"]]
            self.assertIn(name.split("/")[0], played[-2:], name)

    def test_a_subscriber_renews_with_no_stray_purchase(self):
        self.store.run("buy bob pro.monthly")
        self.hook.take()
        self.assertEqual(self.request("type=DID_RENEW&customer=bob")[0], 200)
        self.assertEqual(self.received(), ["DID_RENEW/None"])

    def test_the_output_is_a_scenario(self):
        result = self.trigger("expired", "--customer", "mary ann+", "--account-token", TOKEN)
        self.assertEqual(
            (result.returncode, result.stdout.splitlines()[:3]),
            (
                0,
                [
                    f'buy "mary ann+" pro.monthly token={TOKEN}',
                    'cancel "mary ann+" pro.monthly',
                    "advance-to 2027-02-01T00:00:00Z",
                ],
            ),
        )
        self.assertIn("EXPIRED VOLUNTARY delivered: HTTP 200", result.stdout)
        first = self.received()
        self.store.run("wipe", result.stdout)
        self.assertEqual(self.received(), first)

    def test_a_dry_run_changes_nothing(self):
        result = self.trigger("DID_RENEW", "--product", "pro.yearly", "--dry-run")
        self.assertEqual(
            result.stdout, "buy customer-1 pro.yearly\nadvance-to 2028-01-01T00:00:00Z\n"
        )
        self.assertEqual(self.store.get("/shopbell/now")["now"], START)
        self.assertEqual(
            (self.store.get("/shopbell/customers")["total"], self.hook.take()), (0, [])
        )

    def test_a_handler_that_fails_gives_status_1_and_its_words(self):
        self.hook.answer, self.hook.body = lambda *_: 500, b"KeyError:\n\x1b[2J'user'"
        result = self.trigger("TEST")
        self.assertEqual(result.returncode, 1)
        self.assertIn("FAILED: HTTP 500 KeyError:", result.stdout)
        self.assertNotIn("\x1b", result.stdout)

    def test_bad_input_is_named_and_changes_nothing(self):
        for query, status, words in [
            ("", 400, "type is missing"),
            ("type=DID_RENWE", 400, "did you mean DID_RENEW?"),
            ("type=MIGRATION", 400, "cannot cause"),
            ("type=" + "A" * 20_000, 400, "200 bytes"),
            ("type=TEST&prodcut=coins", 400, "no parameter"),
            ("type=REFUND&product=gems", 400, "no product"),
            ("type=REFUND&customer=a%0Awipe", 400, "control characters"),
            ("type=REFUND&appAccountToken=7", 400, "UUID"),
            ("type=DID_RENEW&product=coins", 409, "no history"),
        ]:
            reply = self.request(query)
            self.assertEqual(reply[0], status, query)
            self.assertIn(words, reply[1]["error"])
        self.assertEqual(self.request("type=TEST", "PUT")[0], 405)
        for route in "trigger?type=TEST", "api-calls":
            self.assertEqual(self.store.request("GET", f"/shopbell/{route}")[0], 401)
        self.assertEqual(self.store.get("/shopbell/customers")["total"], 0)

        self.assertIn("did you mean", self.trigger("REFUN").stderr)
        self.store.kill()
        result = self.trigger("TEST")
        self.assertEqual(result.returncode, 2)
        self.assertIn("start shopbell serve", result.stderr)
