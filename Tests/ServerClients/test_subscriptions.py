"""Statuses and extensions, through Apple's library."""

from uuid import uuid4

from appstoreserverlibrary.models.ExtendReasonCode import ExtendReasonCode
from appstoreserverlibrary.models.ExtendRenewalDateRequest import (
    ExtendRenewalDateRequest,
)
from appstoreserverlibrary.models.MassExtendRenewalDateRequest import (
    MassExtendRenewalDateRequest,
)
from appstoreserverlibrary.models.Status import Status
from harness import DAY, START, StoreTest


class Subscriptions(StoreTest):
    def setUp(self):
        self.store = self.serve()
        self.api = self.store.api

    def extend(self, id, days=10, request=None):
        body = ExtendRenewalDateRequest(days, ExtendReasonCode.OTHER, request or str(uuid4()))
        return self.api.extend_subscription_renewal_date(id, body)

    def test_statuses(self):
        pro, news = self.store.ids(
            "grace 16 days", "buy alice pro.monthly", "buy alice news.yearly"
        )
        self.store.run("fail-billing alice", "advance 32 days")

        def statuses(*wanted):
            groups = self.api.get_all_subscription_statuses(news, list(wanted) or None).data
            return {g.subscriptionGroupIdentifier: g.lastTransactions[0] for g in groups}

        self.assertEqual({g: s.status for g, s in statuses().items()}, {"1001": 4, "1002": 1})
        [graced] = statuses(Status.BILLING_GRACE_PERIOD, Status.EXPIRED).values()
        self.assertEqual(self.store.transaction(graced.signedTransactionInfo).transactionId, pro)
        renewal = self.store.verifier.verify_and_decode_renewal_info(graced.signedRenewalInfo)
        self.assertEqual(renewal.gracePeriodExpiresDate, START + (31 + 16) * DAY)

    def test_two_extensions_a_year(self):
        [plan] = self.store.ids("buy alice pro.monthly")
        first = self.extend(plan, request="once")
        self.assertEqual((first.success, first.effectiveDate), (True, START + 41 * DAY))
        self.assertEqual(self.extend(plan, request="once"), first)
        self.assertEqual(self.extend(plan, 90).effectiveDate, START + 131 * DAY)
        self.assertFails(4030005, self.extend, plan)

    def test_refused_extensions(self):
        plan, trial, coins, *_, shared = self.store.ids(
            "buy alice pro.monthly", "buy alice news.weekly", "buy alice coins", "share alice bob"
        )
        for code, id in (
            (4030004, trial),
            (4030004, coins),
            (4030007, shared),
            (4040005, "1"),
            (4000008, "x"),
        ):
            self.assertFails(code, self.extend, id)
        self.assertFails(4000009, self.extend, plan, 91)
        self.assertFails(4000011, self.extend, plan, 1, "x" * 129)

    def test_mass_extension(self):
        self.store.run(
            "storefront carol DEU",
            *[f"buy {name} pro.monthly" for name in ("alice", "bob", "carol")],
        )
        self.store.run(*["extend bob pro.monthly 1 day"] * 2)
        id = str(uuid4())

        def extend_all(storefronts, product="pro.monthly"):
            body = MassExtendRenewalDateRequest(5, ExtendReasonCode.OTHER, id, storefronts, product)
            return self.api.extend_renewal_date_for_all_active_subscribers(body)

        status = self.api.get_status_of_subscription_renewal_date_extensions
        self.assertFails(4040009, status, id, "pro.monthly")
        self.assertFails(4000027, extend_all, [])
        self.assertFails(4000028, extend_all, ["Germany"])
        self.assertFails(4000023, extend_all, None, "coins")
        for _ in range(2):
            self.assertEqual(extend_all(["USA"]).requestIdentifier, id)
        done = status(id, "pro.monthly")
        self.assertEqual((done.complete, done.succeededCount, done.failedCount), (True, 1, 0))
        [renewal] = self.store.get("/shopbell/customer?name=alice")["renewalInfos"]
        self.assertEqual(renewal["renewalDate"], START + 36 * DAY)
