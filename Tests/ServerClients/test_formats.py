"""A server on each stored format. Never make these fixtures anew."""

import contextlib
import json
import shutil
import sqlite3

from cryptography import x509
from harness import ROOT, StoreTest
from jwt import PyJWS, get_unverified_header
from jwt.utils import base64url_decode


def checked_payload(jws):
    """No key is committed, so a JWS is checked against the certificate that it carries."""
    leaf = base64url_decode(get_unverified_header(jws)["x5c"][0])
    key = x509.load_der_x509_certificate(leaf).public_key()
    return json.loads(PyJWS().decode(jws, key, algorithms=["ES256"]))


class Formats(StoreTest):
    def copy(self, fixture):
        return shutil.copytree(ROOT / "Tests/Fixtures" / fixture, self.folder() / "data")

    def payloads(self, store):
        return [item.signedPayload for page in store.notification_pages() for item in page]

    def test_format_1_notifications_keep_their_bytes_through_the_upgrade(self):
        folder = self.copy("format-1/ledger")
        with contextlib.closing(sqlite3.connect(folder / "ledger.sqlite")) as ledger:
            rows = ledger.execute("SELECT value FROM records WHERE kind='notification' ORDER BY key")
            stored = [json.loads(value)["signed"] for (value,) in rows]
        for _ in range(2):
            store = self.serve("--data", str(folder))
            self.assertEqual(self.payloads(store), stored)
            store.kill()

    def test_what_format_1_deleted_held_and_armed_goes_on(self):
        folder, hook = self.copy("format-1-faults"), self.webhook()
        store = self.serve("--data", str(folder), "--webhook", hook.url)
        store.run("expect alice status pro.monthly none", "expect alice charged 0")
        self.assertFails(4290000, store.api.request_test_notification)
        store.run("buy bob unlock")
        sent = [checked_payload(checked_payload(jws)["data"]["signedTransactionInfo"]) for jws in hook.take()]
        self.assertEqual([each["productId"] for each in sent], ["unlock", "coins"])
        store.run("buy carol coins", "expect carol charged 0", "buy alice pro.monthly")
        self.assertEqual(checked_payload(hook.take()[0])["subtype"], "INITIAL_BUY")

    def test_format_2_opens_whole(self):
        store = self.serve("--data", str(self.copy("format-2")))
        self.assertFails(5000000, store.api.request_test_notification)
        notifications = [checked_payload(jws) for jws in self.payloads(store)]
        self.assertEqual(
            [each["notificationType"] for each in notifications],
            ["SUBSCRIBED", "SUBSCRIBED", "RENEWAL_EXTENDED", "RENEWAL_EXTENDED", "SUBSCRIBED"]
            + ["SUBSCRIBED", "ONE_TIME_CHARGE", "DID_FAIL_TO_RENEW", "TEST"],
        )
        for each in notifications[:-1]:
            checked_payload(each["data"]["signedTransactionInfo"])
        self.assertEqual(store.attempts()[0][0][1], "UNSUCCESSFUL_HTTP_RESPONSE_CODE")
        store.run(
            "expect alice charged 11.97",
            "expect alice unfinished 1",
            "expect bob has pro.monthly",
            "expect erin status basic.monthly grace",
            "expect erin charged 4.99 EUR",
            "expect-refusal redeem grace WELCOME",
            "expect-refusal buy heidi team.monthly",
            "approve bob coins",
            "expect bob charged 2",
            # The extended period ends on 3 March, and the next in summer time.
            "advance-to 2027-04-03T08:59:59Z",
            "expect alice charged 21.96",
            "advance 1 second",
            "expect alice charged 31.95",
        )
