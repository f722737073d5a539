"""A backend that takes a notification only as a cue, and asks the Server API how things stand.

With no switch it is correct, and so it is with those in DESIGNS. Each name in BUGS plants one bug.
"""

import os
import queue
import threading
import time
from collections import Counter, defaultdict
from dataclasses import dataclass

from appstoreserverlibrary.api_client import (
    APIException,
    AppStoreServerAPIClient,
    GetTransactionHistoryVersion,
)
from appstoreserverlibrary.models.TransactionHistoryRequest import (
    ProductType,
    TransactionHistoryRequest,
)
from appstoreserverlibrary.models.Type import Type
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec
from web import BUNDLE, FOREVER, PASS_LENGTH, Backend, Refusal, claims

os.environ["NO_PROXY"] = os.environ["no_proxy"] = "*"

DESIGNS = {
    "queued": "answers a notification at once, and handles it a little later",
    "needs-users": "knows only the users whom --new-user has made",
}
BUGS = {
    "swallows-errors": "answers 200 when the API fails",
    "swallows-rate-limit": "takes HTTP 429 for a final answer",
    "swallows-retryable": "takes a retryable 404 for a final answer",
    "seen-too-soon": "marks a notification as seen before it has handled it",
    "erases-first": "erases a user's purchases before it asks for them",
    "fails-open": "believes the app when the API fails",
    "first-page": "reads one page of the history",
    "history-v1": "uses the library's default history, which leaves out finished consumables",
    "first-group": "reads the status of one subscription group",
    "first-subscription": "reads one subscription of a group, where there may be a shared one too",
    "active-only": "takes only status 1 for access",
    "keeps-revoked": "does not look at revocationDate",
    "token-from-sender": "asks the API about the purchase, but believes the sender about the user",
    "submitter-owns": "gives a transaction id's purchases to whoever submits it",
    "seen-by-transaction": "drops a notification whose transaction it has seen",
}
ONE_TIME = [ProductType.CONSUMABLE, ProductType.NON_CONSUMABLE, ProductType.NON_RENEWABLE]


@dataclass
class Holding:
    product: str
    until: int = 0
    coins: int = 0


class Asker(Backend):
    def __init__(self, store, switches=()):
        super().__init__(store, switches)
        self.key = ec.generate_private_key(ec.SECP256R1()).private_bytes(
            serialization.Encoding.PEM,
            serialization.PrivateFormat.PKCS8,
            serialization.NoEncryption(),
        )
        self.holdings, self.owners, self.seen = defaultdict(dict), {}, set()
        self.jobs = queue.Queue()
        if self.has("queued"):
            threading.Thread(target=self.work, daemon=True).start()

    def notify(self, payload):
        if self.has("token-from-sender"):
            inner = claims(payload).get("data", {}).get("signedTransactionInfo")
            if said := inner and claims(inner):
                is_plan = "expiresDate" in said
                self.ask(said["transactionId"], is_plan, said.get("appAccountToken"), force=True)
            return
        notification = self.notification(payload)
        if notification.data is None or notification.data.signedTransactionInfo is None:
            return
        transaction = self.transaction(notification.data.signedTransactionInfo)
        mark = notification.notificationUUID
        if self.has("seen-by-transaction"):
            mark = transaction.transactionId
        if mark in self.seen:
            return
        if self.has("seen-too-soon"):
            self.seen.add(mark)
        job = (transaction.transactionId, transaction.expiresDate is not None)
        if self.has("erases-first"):
            self.holdings.pop(transaction.appAccountToken, None)
            self.ask(transaction.transactionId, not job[1])
        if self.has("queued"):
            self.jobs.put(job)
        else:
            self.ask(*job)
        self.seen.add(mark)

    def work(self):
        while job := self.jobs.get():
            time.sleep(0.01)
            try:
                self.ask(*job)
            except Refusal as refusal:
                if refusal.status == 503:
                    self.jobs.put(job)

    def submit(self, body):
        """It believes nothing in the body but the user, who has signed in."""
        user, said = body["appAccountToken"], claims(body["signedTransaction"])
        if self.has("needs-users") and user not in self.users:
            raise Refusal(401)
        with self.lock:
            if not said.get("appAccountToken"):
                self.owners.setdefault(said["originalTransactionId"], user)
        try:
            self.ask(body["transactionId"], "expiresDate" in said, user, self.has("submitter-owns"))
        except Refusal as refusal:
            if not (self.has("fails-open") and refusal.status == 503):
                raise
            until = said.get("expiresDate", 0)
            self.holdings[user][said["originalTransactionId"]] = Holding(said["productId"], until)

    def ask(self, transaction_id, is_plan, sender=None, force=False):
        api = AppStoreServerAPIClient(self.key, "KEY1", "issuer", BUNDLE, self.environment)
        api._base_url = self.store  # Without this it would call Apple.
        try:
            with self.lock:
                found = (self.plans if is_plan else self.one_time)(api, transaction_id)
                for transaction, holding in list(found):
                    original = transaction.originalTransactionId
                    if transaction.appAccountToken:
                        self.owners[original] = transaction.appAccountToken
                    owner = sender if force and sender else self.owners.get(original)
                    if owner in self.users or not self.has("needs-users"):
                        self.holdings[owner][original] = holding
        except APIException as error:
            if error.raw_api_error == 4040010:
                raise Refusal(400) from error
            swallowed = {429: "swallows-rate-limit", 404: "swallows-retryable"}
            if not self.has(swallowed.get(error.http_status_code, "swallows-errors")):
                raise Refusal(503) from error

    def plans(self, api, transaction_id):
        groups = api.get_all_subscription_statuses(transaction_id).data
        for group in groups[: 1 if self.has("first-group") else None]:
            for item in group.lastTransactions[: 1 if self.has("first-subscription") else None]:
                transaction = self.transaction(item.signedTransactionInfo)
                holding = Holding(transaction.productId)
                if item.rawStatus == 1:
                    holding.until = transaction.expiresDate
                elif item.rawStatus == 4 and not self.has("active-only"):
                    holding.until = self.renewal(item.signedRenewalInfo).gracePeriodExpiresDate
                yield transaction, holding

    def one_time(self, api, transaction_id):
        versions, revision = GetTransactionHistoryVersion, None
        version = versions.V1 if self.has("history-v1") else versions.V2
        request = TransactionHistoryRequest(productTypes=ONE_TIME)
        while True:
            page = api.get_transaction_history(transaction_id, revision, request, version)
            for transaction in map(self.transaction, page.signedTransactions):
                yield transaction, self.holding(transaction)
            if not page.hasMore or self.has("first-page"):
                return
            revision = page.revision

    def holding(self, transaction):
        holding = Holding(transaction.productId)
        if transaction.revocationDate and not self.has("keeps-revoked"):
            return holding
        if transaction.type == Type.CONSUMABLE:
            holding.coins = transaction.quantity
        elif transaction.type == Type.NON_CONSUMABLE:
            holding.until = FOREVER
        else:
            holding.until = transaction.purchaseDate + PASS_LENGTH
        return holding

    def grants(self, user, now):
        held, credits = self.holdings[user].values(), Counter()
        for holding in held:
            credits[holding.product] += holding.coins
        return {holding.product for holding in held if now < holding.until}, dict(+credits)
