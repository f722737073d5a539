"""verifyReceipt over HTTP, and through itunes-iap, a client written for Apple's."""

import json
from datetime import UTC, datetime

import itunesiap
from harness import BUNDLE, StoreTest

SECRET = "5ec2e7"


class VerifyReceiptTests(StoreTest):
    def setUp(self):
        self.store = self.serve("--shared-secret", SECRET)
        self.store.run("buy alice news.monthly", "buy alice coins", "buy alice unlock")
        self.device = self.store.get("/shopbell/device-data?customer=alice")

    def verify(self, env=itunesiap.env.review, password=SECRET, **options):
        request = itunesiap.Request(self.device["receipt"], password, **options)
        # Without these it would call Apple.
        request.PRODUCTION_VALIDATION_URL = f"{self.store.url}/production/verifyReceipt"
        request.SANDBOX_VALIDATION_URL = f"{self.store.url}/sandbox/verifyReceipt"
        return request.verify(env=env)

    def status(self, **options):
        with self.assertRaises(itunesiap.exc.InvalidReceipt) as caught:
            self.verify(**options)
        return caught.exception.status

    def test_a_client_tries_production_and_then_the_sandbox(self):
        self.assertEqual(self.status(env=itunesiap.env.production), 21007)
        self.store.run("advance 2 months")
        reply = self.verify(exclude_old_transactions=True)
        self.assertEqual(reply.receipt.bundle_id, BUNDLE)
        self.assertCountEqual(
            [p.product_id for p in reply.receipt.in_app], ["news.monthly", "unlock"]
        )
        unlock, plan = reply.latest_receipt_info
        self.assertEqual((unlock.product_id, unlock.quantity), ("unlock", 1))
        self.assertEqual(plan.expires_date, datetime(2027, 4, 1, tzinfo=UTC))
        self.assertIs(plan.is_trial_period, False)
        self.assertEqual(reply.pending_renewal_info[0].auto_renew_status, 1)

    def test_the_shared_secret_is_demanded(self):
        self.assertEqual(self.status(password="other"), 21004)
        self.assertEqual(self.status(password=None), 21004)

    def test_injected_failures_reach_the_client(self):
        self.store.run("verify-receipt 21005 1")
        self.assertEqual(self.status(), 21005)
        self.store.run("api error 1")
        self.assertRaises(itunesiap.exc.ItunesServerNotAvailable, self.verify)
        self.assertEqual(self.verify().status, 0)

    def test_device_data_holds_what_apples_library_verifies(self):
        held = [self.store.transaction(jws).productId for jws in self.device["signedTransactions"]]
        self.assertEqual(held, ["news.monthly", "unlock"])
        self.assertEqual(self.store.request("GET", "/shopbell/device-data")[0], 400)

    def test_the_plain_path_is_the_stores_own_environment(self):
        body = json.dumps({"receipt-data": self.device["receipt"], "password": SECRET})
        reply = json.loads(self.store.request("POST", "/verifyReceipt", body)[1])
        self.assertEqual((reply["status"], reply["environment"]), (0, "Sandbox"))

    def test_bad_requests_get_a_status_and_a_reason(self):
        for method, body, code, reason in (
            ("GET", None, 21000, "POST"),
            ("POST", "{", 21002, "JSON"),
        ):
            status, reply, headers = self.store.request(method, "/verifyReceipt", body)
            self.assertEqual((status, json.loads(reply)), (200, {"status": code}))
            self.assertIn(reason, headers["Shopbell-Reason"])
        self.assertEqual(self.store.request("POST", "/sandbox/other")[0], 404)
        too_long = {"Content-Length": "10000001"}
        self.assertEqual(self.store.request("POST", "/verifyReceipt", **too_long)[0], 413)
        foreign = self.store.request("POST", "/verifyReceipt", "{}", Origin="http://example.com")
        self.assertEqual(foreign[0], 403)
