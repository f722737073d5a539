"""Delivery, retries and faults."""

import contextlib
import socket
import ssl
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor

from harness import PATIENCE, StoreTest

YEAR = """
grace 16 days
buy alice basic.monthly
buy bob news.weekly
buy carol unlock
share carol dave
advance 2 months
buy alice pro.monthly
fail-billing bob
advance 1 month
fix-billing bob
extend-all pro.monthly 5 days
request-refund carol unlock
refund carol unlock
reverse-refund carol unlock
raise-price pro.monthly 12.99
advance 3 months
cancel bob news.weekly
rescind-consent dave
test-notification
advance 6 months
"""


class Delivery(StoreTest):
    def test_a_year_verifies_and_arrives_in_order(self):
        hook = self.webhook()
        store = self.serve("--webhook", hook.url)
        expected = store.run(YEAR)["notifications"]
        received = [store.notification(payload) for payload in hook.take()]
        self.assertEqual(
            [(n.notificationType.value, n.subtype and n.subtype.value) for n in received],
            [(n["notificationType"], n["subtype"]) for n in expected],
        )
        self.assertGreater(len({n.notificationType for n in received}), 12)
        self.assertEqual(len({n.notificationUUID for n in received}), len(received))
        for notification, told in zip(received, expected):
            if told["transaction"]:
                transaction = store.transaction(notification.data.signedTransactionInfo)
                self.assertEqual(transaction.transactionId, told["transaction"]["transactionId"])
            if told["renewalInfo"]:
                renewal = store.verifier.verify_and_decode_renewal_info(
                    notification.data.signedRenewalInfo
                )
                self.assertEqual(renewal.renewalDate, told["renewalInfo"]["renewalDate"])
            if notification.appData:
                store.verifier.verify_and_decode_app_transaction(
                    notification.appData.signedAppTransactionInfo
                )

    def test_one_long_advance_keeps_the_retry_schedule(self):
        hook = self.webhook(lambda *_: 500)
        store = self.serve("--webhook", hook.url)
        store.run("buy alice pro.monthly", "advance 40 days")
        self.assertEqual(
            store.attempts(),
            [
                [(day * 24 + h, "UNSUCCESSFUL_HTTP_RESPONSE_CODE") for h in (0, 1, 13, 37, 85, 157)]
                for day in (0, 31)
            ],
        )
        self.assertEqual(
            hook.take(),
            [item.signedPayload for item in store.notification_pages()[0] for _ in range(6)],
        )

    def test_a_handler_finds_the_store_at_the_time_of_its_attempt(self):
        seen = []

        def answer(payload, request):
            told = store.transaction(store.notification(payload).data.signedTransactionInfo)
            [latest] = (
                store.api.get_all_subscription_statuses(told.transactionId).data[0].lastTransactions
            )
            times = {
                int(request.headers["Shopbell-Now"]),
                store.get("/shopbell/now")["now"],
                store.run()["now"],
            }
            seen.append(
                (
                    store.transaction(latest.signedTransactionInfo) == told,
                    times == {told.purchaseDate},
                )
            )
            return 204

        store = self.serve("--webhook", self.webhook(answer).url)
        store.run("buy alice pro.monthly", "advance 3 months")
        self.assertEqual(seen, [(True, True)] * 4)

    def test_a_stuck_handler_holds_up_nobody_else(self):
        first, release = threading.Lock(), threading.Event()

        def answer(*_):
            if first.acquire(blocking=False):
                release.wait(PATIENCE)
            return 200

        hook = self.webhook(answer)
        store = self.serve("--webhook", hook.url, "--webhook-timeout", str(PATIENCE))
        with ThreadPoolExecutor() as pool:
            stuck = pool.submit(store.run, "buy alice coins")
            hook.arrivals.get(timeout=PATIENCE)
            store.api.get_transaction_info(store.ids("buy bob coins")[0])
            self.assertFalse(stuck.done())
            release.set()
        self.assertEqual(store.attempts(), [[(0, "SUCCESS")]] * 2)

    def test_each_kind_of_failure_has_apples_name(self):
        release = threading.Event()
        self.addCleanup(release.set)
        with socket.socket() as closed:
            closed.bind(("127.0.0.1", 0))
            for url, result in [
                (f"http://127.0.0.1:{closed.getsockname()[1]}", "SOCKET_ISSUE"),
                (self.webhook(lambda *_: release.wait(PATIENCE) and None).url, "TIMED_OUT"),
                (self.webhook(lambda *_: None).url, "PREMATURE_CLOSE"),
                (
                    self.webhook(lambda _, r: r.wfile.write(b"hello\r\n\r\n") and None).url,
                    "INVALID_RESPONSE",
                ),
                (self.webhook(lambda *_: 207).url, "UNSUCCESSFUL_HTTP_RESPONSE_CODE"),
                (self.webhook(lambda *_: 206).url.replace("127.0.0.1", "localhost"), "SUCCESS"),
            ]:
                timeout = 0.05 if result == "TIMED_OUT" else PATIENCE
                store = self.serve("--webhook", url, "--webhook-timeout", str(timeout))
                store.run("buy alice coins")
                self.assertEqual(store.attempts(), [[(0, result)]])

    def test_https_checks_the_certificate_and_the_name(self):
        key, certificate = (str(self.folder() / name) for name in ("key.pem", "certificate.pem"))
        make = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost"
        subprocess.run(
            [*make.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True
        )
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(certificate, key)
        port = self.webhook(tls=tls).server_port
        for host, options, result in [
            ("localhost", ["--webhook-ca", certificate], "SUCCESS"),
            ("127.0.0.1", ["--webhook-ca", certificate], "TLS_ISSUE"),
            ("localhost", [], "TLS_ISSUE"),
        ]:
            store = self.serve("--webhook", f"https://{host}:{port}/", *options)
            store.run("buy alice coins")
            self.assertEqual(store.attempts(), [[(0, result)]])

    def test_faults(self):
        hook = self.webhook()
        store = self.serve("--webhook", hook.url)

        def arrivals(*lines):
            """A number stands for buying so many coins."""
            store.run(
                *[
                    f"buy a coins quantity={line}" if isinstance(line, int) else line
                    for line in lines
                ]
            )
            signed = [
                store.notification(payload).data.signedTransactionInfo for payload in hook.take()
            ]
            return [store.transaction(jws).quantity for jws in signed]

        self.assertEqual(arrivals("webhook duplicate", 1, 2), [1, 1, 2])
        self.assertEqual(arrivals("webhook reorder 3", 1, 2, 3, 4), [3, 2, 1, 4])
        self.assertEqual(arrivals("webhook reorder", 5), [])
        self.assertEqual(arrivals("webhook normal"), [5])
        self.assertEqual(arrivals("webhook delay 2 hours", 1, 2, "advance 1 hour"), [2])
        self.assertEqual(arrivals("advance 1 hour"), [1])
        self.assertEqual(arrivals("webhook drop", 7, "advance 1 month"), [])
        self.assertEqual(
            [len(item.sendAttempts) for item in store.notification_pages(onlyFailures=True)[0]], [6]
        )
        self.assertEqual(arrivals("webhook resend a"), [7])
        self.assertEqual(store.notification_pages(onlyFailures=True), [[]])

    def test_kill_9_loses_neither_a_change_nor_its_notification(self):
        data, release = str(self.folder()), threading.Event()
        self.addCleanup(release.set)
        answers = iter([200, 500])
        hook = self.webhook(lambda *_: next(answers, None) or release.wait(PATIENCE) and 200)
        store = self.serve("--data", data, "--webhook", hook.url)
        acknowledged = store.ids("buy alice unlock", "buy alice coins")
        _, failed = hook.take()
        with ThreadPoolExecutor() as pool, contextlib.suppress(OSError):
            cut_off = pool.submit(store.run, "buy alice pro.monthly")
            under_way = hook.arrivals.get(timeout=PATIENCE)
            store.kill()
            cut_off.result()
        release.set()

        again = self.serve("--data", data, "--webhook", hook.url)
        self.assertEqual(hook.arrivals.get(timeout=PATIENCE), under_way)
        again.run("expect alice has pro.monthly", "advance 1 hour")
        self.assertEqual(hook.take(), [failed])
        for id in acknowledged:
            store.transaction(again.api.get_transaction_info(id).signedTransactionInfo)
