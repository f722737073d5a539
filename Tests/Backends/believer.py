"""A backend that believes what is signed, never calls the store, and keeps a balance of coins.

With no switch it is correct, and so it is with those in DESIGNS. Each name in BUGS plants one bug.
"""

import time
from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import UTC, datetime

from appstoreserverlibrary.models.Environment import Environment
from appstoreserverlibrary.models.Type import Type
from web import (
    BUNDLE,
    DAY,
    FOREVER,
    PASS_LENGTH,
    VERIFIER_BUGS,
    Backend,
    Decoder,
    Refusal,
    claims,
)

DESIGNS = {"follows-clock": "takes the latest time that it has been told for the present"}
IGNORED = {
    "ignores-refund": "REFUND",
    "ignores-reversal": "REFUND_REVERSED",
    "ignores-revoke": "REVOKE",
    "ignores-extension": "RENEWAL_EXTENDED",
    "ignores-offer": "OFFER_REDEEMED",
    "ignores-upgrade": "DID_CHANGE_RENEWAL_PREF",
}
ENDS_ACCESS = {
    "cancel-ends-access": "DID_CHANGE_RENEWAL_STATUS",
    "request-ends-access": "CONSUMPTION_REQUEST",
    "declined-refund-ends-access": "REFUND_DECLINED",
    "price-notice-ends-access": "PRICE_INCREASE",
    "old-refund-ends-access": "REFUND",
}
BUGS = {
    **VERIFIER_BUGS,
    **{bug: f"has no case for {kind}" for bug, kind in IGNORED.items()},
    **{bug: f"ends a subscription at any {kind}" for bug, kind in ENDS_ACCESS.items()},
    "inner-unverified": "verifies a notification, but not the transaction in it",
    "needs-data": "fails on a notification with no data, such as a summary",
    "needs-transaction": "fails on TEST",
    "closed-types": "refuses a type that it does not know",
    "closed-fields": "drops a notification with a field that it does not know",
    "counts-arrivals": "credits coins at each arrival",
    "check-then-credit": "looks for a duplicate outside its lock",
    "lost-update": "reads the balance and writes it back outside its lock",
    "takes-back-twice": "takes coins back at each REFUND",
    "one-of-each": "ignores the quantity",
    "last-arrival-wins": "does not compare signedDate",
    "late-news-ends-grace": "takes gracePeriodExpiresDate from the last arrival",
    "whole-seconds": "compares signedDate in seconds",
    "no-grace": "ends access at expiresDate during grace",
    "fixed-grace": "takes grace to last 16 days",
    "access-in-retry": "keeps access through billing retry",
    "early-downgrade": "grants autoRenewProductId",
    "keeps-old-plan": "keeps a row for each plan, so that an upgrade leaves the old one",
    "one-subscription": "keeps one subscription for each user",
    "thirty-days": "takes a month to be 30 days",
    "utc-months": "works out the end of a month in UTC",
    "own-clock": "never hears of an end, and compares dates with its own clock",
    "submit-unverified": "does not verify what the app submits",
    "submit-any-user": "gives a purchase to whoever submits it",
    "submit-is-newest": "lets a submitted transaction undo a refund",
    "submit-credits-again": "keeps its lists of submitted and notified coins apart",
    "tokenless-to-last": "gives a purchase with no token to whoever submits it last",
    "unsigned-id": "tells submitted coins apart by the unsigned transactionId",
    "date-column": "keeps the day on which a period ends, and not the time",
    "needs-token": "fails on a purchase with no appAccountToken",
}
KNOWN_FIELDS = {
    *("notificationType", "subtype", "notificationUUID", "version", "signedDate"),
    *("data", "summary", "appData", "externalPurchaseToken"),
}
UNVERIFIED = Decoder([], False, Environment.SANDBOX, BUNDLE)


@dataclass
class Row:
    signed: int
    original: str
    product: str
    until: int = 0
    coins: int = 0
    grace_from: int | None = None


class Believer(Backend):
    def __init__(self, store, switches=()):
        super().__init__(store, switches)
        self.rows, self.owners, self.balances = {}, {}, defaultdict(Counter)
        self.keys, self.arrivals = defaultdict(set), Counter()
        self.latest = 0

    def notify(self, payload):
        notification = self.notification(payload)
        kind, data = notification.rawNotificationType, notification.data
        if (
            (self.has("closed-types") and notification.notificationType is None)
            or (self.has("needs-data") and data is None)
            or (self.has("needs-transaction") and data and not data.signedTransactionInfo)
        ):
            raise Refusal(500)
        if self.has("closed-fields") and set(claims(payload)) - KNOWN_FIELDS:
            return
        if data is None or data.signedTransactionInfo is None:
            return
        if any(self.has(bug) and kind == ignored for bug, ignored in IGNORED.items()):
            return
        if self.has("own-clock") and kind == "EXPIRED":
            return
        transaction, renewal = self.read(data)
        if self.has("needs-token") and not transaction.appAccountToken:
            raise Refusal(500)
        row = self.subscription(kind, data, transaction, renewal) if renewal else None
        self.keep(transaction, row or self.row(transaction), kind)

    def read(self, data):
        transaction, renewal = self.transaction, self.renewal
        if self.has("inner-unverified"):
            transaction = UNVERIFIED.verify_and_decode_signed_transaction
            renewal = UNVERIFIED.verify_and_decode_renewal_info
        signed = data.signedRenewalInfo
        return transaction(data.signedTransactionInfo), signed and renewal(signed)

    def submit(self, body):
        read = self.transaction
        if self.has("submit-unverified"):
            read = UNVERIFIED.verify_and_decode_signed_transaction
        transaction, user = read(body["signedTransaction"]), body["appAccountToken"]
        original, row = transaction.originalTransactionId, self.row(transaction)
        if self.has("unsigned-id") and row.coins:
            row.original = body["transactionId"]
        with self.lock:
            is_unclaimed = self.has("tokenless-to-last") and not transaction.appAccountToken
            if self.has("submit-any-user") or is_unclaimed:
                self.owners[original] = transaction.appAccountToken = user
            if self.owners.setdefault(original, transaction.appAccountToken or user) != user:
                raise Refusal(403)
            if self.has("submit-is-newest") and original in self.rows:
                row.signed = max(row.signed, self.rows[original].signed + 1)
        self.keep(transaction, row, "submit")

    def row(self, transaction):
        row = Row(transaction.signedDate, transaction.originalTransactionId, transaction.productId)
        if transaction.revocationDate:
            return row
        if transaction.type == Type.CONSUMABLE:
            row.coins = 1 if self.has("one-of-each") else transaction.quantity
        elif transaction.type == Type.NON_RENEWING_SUBSCRIPTION:
            row.until = transaction.purchaseDate + PASS_LENGTH
        else:
            row.until = transaction.expiresDate or FOREVER
        return row

    def subscription(self, kind, data, transaction, renewal):
        row = Row(renewal.signedDate, renewal.originalTransactionId, renewal.productId)
        if self.has("early-downgrade"):
            row.product = renewal.autoRenewProductId
        if data.rawStatus == 1:
            row.until = renewal.renewalDate
        elif data.rawStatus == 4 and not self.has("no-grace"):
            row.grace_from = renewal.renewalDate
            fixed = renewal.renewalDate + 16 * DAY
            row.until = fixed if self.has("fixed-grace") else renewal.gracePeriodExpiresDate
        elif data.rawStatus == 3 and self.has("access-in-retry"):
            row.until = renewal.renewalDate + 60 * DAY
        if data.rawStatus == 1 and 27 * DAY < row.until - transaction.purchaseDate < 32 * DAY:
            if self.has("thirty-days"):
                row.until = transaction.purchaseDate + 30 * DAY
            if self.has("utc-months"):
                row.until = month_after(transaction.purchaseDate) or row.until
        if self.has("date-column"):
            row.until -= row.until % DAY
        if any(self.has(bug) and kind == ending for bug, ending in ENDS_ACCESS.items()):
            row.until = 0
        return row

    def keep(self, transaction, row, cause):
        key, user = row.original, transaction.appAccountToken
        if transaction.type == Type.AUTO_RENEWABLE_SUBSCRIPTION:
            key = (key, row.product) if self.has("keeps-old-plan") else key
            key = user or key if self.has("one-subscription") else key
        if row.coins and self.has("submit-credits-again"):
            key = (key, cause == "submit")
        earlier = self.rows.get(key)
        balance = self.balances[user][row.product]
        if self.has("check-then-credit") or self.has("lost-update"):
            time.sleep(0.003)  # A round trip to a database.
        with self.lock:
            owner = self.owners.setdefault(row.original, user) if user else None
            self.keys[owner or self.owners.get(row.original)].add(key)
            is_racing = row.coins and self.has("check-then-credit")
            known = earlier if is_racing else self.rows.get(key)
            if self.has("counts-arrivals") and row.coins and cause == "ONE_TIME_CHARGE":
                self.arrivals[key] += 1
                known = known if self.arrivals[key] == 1 else None
            if self.has("takes-back-twice") and cause == "REFUND" and known and not known.coins:
                self.balances[user][row.product] -= transaction.type == Type.CONSUMABLE
            if known and not self.is_newer(row, known):
                if self.has("late-news-ends-grace") and cause != "submit" and not row.grace_from:
                    known.until = known.grace_from or known.until
                return
            self.rows[key] = row
            change = row.coins - (known.coins if known else 0)
            if change and self.has("lost-update"):
                self.balances[user][row.product] = balance + change
            elif change:
                self.balances[user][row.product] += change

    def is_newer(self, row, known):
        if self.has("whole-seconds"):
            return row.signed // 1000 >= known.signed // 1000
        return self.has("last-arrival-wins") or row.signed >= known.signed

    def grants(self, user, now):
        if self.has("own-clock"):
            now = int(time.time() * 1000)
        if self.has("follows-clock"):
            now = self.latest = max(now, self.latest)
        rows = [self.rows[key] for key in self.keys[user] if key in self.rows]
        return {row.product for row in rows if now < row.until}, dict(+self.balances[user])


def month_after(milliseconds):
    """None for a day that the next month may lack."""
    start = datetime.fromtimestamp(milliseconds / 1000, UTC)
    if start.day > 28:
        return None
    end = start.replace(year=start.year + start.month // 12, month=start.month % 12 + 1)
    return int(end.timestamp() * 1000)
