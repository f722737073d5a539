"""One server, or one set of keys, for a whole test suite."""

import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor

from appstoreserverlibrary.models.ExtendReasonCode import ExtendReasonCode
from appstoreserverlibrary.models.ExtendRenewalDateRequest import (
    ExtendRenewalDateRequest,
)
from harness import DAY, PATIENCE, START, StoreTest


class Wipe(StoreTest):
    def test_nothing_of_the_last_test_is_left(self):
        for options in [], ["--data", str(self.folder())]:
            hook = self.webhook(lambda *_: 503)
            store = self.serve("--webhook", hook.url, *options, stderr=subprocess.DEVNULL)
            old = store.run("time-zone Asia/Tokyo", "buy alice pro.monthly", "advance 2 hours")
            old_id = old["notifications"][0]["transaction"]["transactionId"]
            store.api.get_transaction_info(old_id)
            store.run("webhook drop 5", "api error", "run-clock 1 second")

            self.assertEqual(store.run("wipe")["now"], START)
            self.assertEqual(store.get("/shopbell/customers")["customers"], [])
            self.assertEqual(store.get("/shopbell/api-calls"), {"total": 0, "calls": []})
            self.assertEqual(store.get("/shopbell/store")["faults"], [])
            self.assertEqual(store.attempts(), [])
            hook.take()
            hook.answer = lambda *_: 200
            new = store.run("buy alice pro.monthly", "advance 20 days")
            (payload,) = map(store.notification, hook.take())
            self.assertEqual(new["attempts"][0]["date"], START)
            self.assertNotEqual(payload.notificationUUID, old["attempts"][0]["notificationUUID"])
            self.assertFails(4040010, store.api.get_transaction_info, old_id)

    def test_an_attempt_under_way_is_not_counted_against_the_next_test(self):
        arrived, wiped = threading.Event(), threading.Event()

        def answer(*_):
            if arrived.is_set():
                return 200
            arrived.set()
            wiped.wait(PATIENCE)
            return 503

        hook = self.webhook(answer)
        store = self.serve("--webhook", hook.url, "--webhook-timeout", str(PATIENCE))
        with ThreadPoolExecutor() as pool:
            earlier = pool.submit(store.run, "buy alice coins")
            arrived.wait(PATIENCE)
            store.run("wipe", "buy bob coins")
            wiped.set()
            earlier.result()
        store.run("advance 1 day")
        self.assertEqual(store.attempts(), [[(0, "SUCCESS")]])

    def test_an_extensions_request_id_can_be_used_again(self):
        store = self.serve()
        for days in 1, 2:
            (bought,) = store.ids("wipe seed=0", "buy alice pro.monthly")
            request = ExtendRenewalDateRequest(
                extendByDays=days, extendReasonCode=ExtendReasonCode.OTHER, requestIdentifier="same"
            )
            reply = store.api.extend_subscription_renewal_date(bought, request)
            self.assertEqual(reply.effectiveDate, START + (31 + days) * DAY)

    def test_servers_that_start_at_once_share_one_root(self):
        keys = self.folder() / "not" / "yet"
        with ThreadPoolExecutor(6) as pool:
            stores = list(
                pool.map(lambda n: self.serve("--keys", str(keys), "--seed", str(n)), range(6))
            )
        roots = {store.request("GET", "/shopbell/root.der")[1] for store in stores}
        self.assertEqual(roots, {(keys / "root.der").read_bytes()})
        ids = {store.ids("wipe", "buy alice coins")[0] for store in stores}
        self.assertEqual(len(ids), 6)
