"""What each user has bought, from notifications that may come late, twice or out of order.

The rule that makes this safe: keep only the latest signed word about each purchase, and derive
everything else from it.
"""

from collections import Counter, defaultdict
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
        # By appAccountToken, and then by original transaction id. A real backend uses its database.
        self.by_user: dict[str, dict[str, Purchase]] = defaultdict(dict)

    def keep(self, user: str, original_id: str, purchase: Purchase) -> None:
        known = self.by_user[user].get(original_id)
        if known is None or purchase.signed_date > known.signed_date:
            self.by_user[user][original_id] = purchase

    def record_one_time(self, transaction: JWSTransactionDecodedPayload) -> None:
        purchase = Purchase(transaction.signedDate, transaction.productId)
        if transaction.revocationDate is None:
            if transaction.type == Type.CONSUMABLE:
                purchase.credits = transaction.quantity
            elif transaction.type == Type.NON_CONSUMABLE:
                purchase.unlocked_until = FOREVER
            else:
                purchase.unlocked_until = transaction.purchaseDate + PASS_LENGTH
        self.keep(transaction.appAccountToken, transaction.originalTransactionId, purchase)

    def record_subscription(self, status: Status, renewal: JWSRenewalInfoDecodedPayload) -> None:
        """Goes by the renewal info, because a REFUND's transaction may be a period long past."""
        purchase = Purchase(renewal.signedDate, renewal.productId)
        if status == Status.ACTIVE:
            purchase.unlocked_until = renewal.renewalDate
        elif status == Status.BILLING_GRACE_PERIOD:
            purchase.unlocked_until = renewal.gracePeriodExpiresDate
        self.keep(renewal.appAccountToken, renewal.originalTransactionId, purchase)

    def products(self, user: str, now: int) -> list[str]:
        return sorted({p.product for p in self.by_user[user].values() if now < p.unlocked_until})

    def credits(self, user: str) -> dict[str, int]:
        totals: Counter[str] = Counter()
        for purchase in self.by_user[user].values():
            totals[purchase.product] += purchase.credits
        return dict(+totals)
