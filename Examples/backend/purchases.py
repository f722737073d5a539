"""What each user has bought, from notifications that may come late, twice or out of order.

The rule that makes this safe: keep only the latest signed word about each purchase, and derive
everything else from it.
"""

from collections import Counter
from dataclasses import dataclass

from appstoreserverlibrary.models.JWSRenewalInfoDecodedPayload import (
    JWSRenewalInfoDecodedPayload,
)
from appstoreserverlibrary.models.JWSTransactionDecodedPayload import (
    JWSTransactionDecodedPayload,
)
from appstoreserverlibrary.models.Status import Status
from appstoreserverlibrary.models.Type import Type

FOREVER = 2**63
# The store does not know how long a non-renewing subscription lasts. That is the app's choice.
PASS_LENGTH = 30 * 24 * 3600 * 1000


@dataclass
class Purchase:
    """Times are Unix milliseconds."""

    signed_date: int
    product: str
    unlocked_until: int = 0
    credits: int = 0


class Purchases:
    def __init__(self) -> None:
        # Both are by original transaction id. A real backend uses its database.
        self.latest: dict[str, Purchase] = {}
        self.owners: dict[str, str] = {}

    def keep(self, user: str | None, original_id: str, purchase: Purchase) -> None:
        """A shared purchase or an offer code names no user. It is kept until its app claims it."""
        if user is not None:
            self.owners.setdefault(original_id, user)
        known = self.latest.get(original_id)
        if known is None or purchase.signed_date >= known.signed_date:
            self.latest[original_id] = purchase

    def claim(self, user: str, transaction: JWSTransactionDecodedPayload) -> bool:
        """Records what an app has submitted, unless it is another user's."""
        original_id, named = transaction.originalTransactionId, transaction.appAccountToken
        if self.owners.setdefault(original_id, named or user) != user:
            return False
        known = self.latest.get(original_id)
        # A notification of the same date says more, because it has the renewal info.
        if known is None or transaction.signedDate > known.signed_date:
            self.record_transaction(transaction)
        return True

    def record_transaction(self, transaction: JWSTransactionDecodedPayload) -> None:
        purchase = Purchase(transaction.signedDate, transaction.productId)
        if transaction.revocationDate is None:
            if transaction.type == Type.CONSUMABLE:
                purchase.credits = transaction.quantity
            elif transaction.type == Type.NON_RENEWING_SUBSCRIPTION:
                purchase.unlocked_until = transaction.purchaseDate + PASS_LENGTH
            else:
                purchase.unlocked_until = transaction.expiresDate or FOREVER
        self.keep(transaction.appAccountToken, transaction.originalTransactionId, purchase)

    def record_subscription(self, status: Status, renewal: JWSRenewalInfoDecodedPayload) -> None:
        """Goes by the renewal info, because a REFUND's transaction may be a period long past."""
        purchase = Purchase(renewal.signedDate, renewal.productId)
        if status == Status.ACTIVE:
            purchase.unlocked_until = renewal.renewalDate
        elif status == Status.BILLING_GRACE_PERIOD:
            purchase.unlocked_until = renewal.gracePeriodExpiresDate
        self.keep(renewal.appAccountToken, renewal.originalTransactionId, purchase)

    def of(self, user: str) -> list[Purchase]:
        return [self.latest[key] for key, owner in self.owners.items() if owner == user]

    def products(self, user: str, now: int) -> list[str]:
        return sorted({p.product for p in self.of(user) if now < p.unlocked_until})

    def credits(self, user: str) -> dict[str, int]:
        totals: Counter[str] = Counter()
        for purchase in self.of(user):
            totals[purchase.product] += purchase.credits
        return dict(+totals)
