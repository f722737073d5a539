"""The endpoints that read and change transactions, through Apple's library."""

import json
from uuid import uuid4

from appstoreserverlibrary.api_client import GetTransactionHistoryVersion as Version
from appstoreserverlibrary.models.ConsumptionRequest import ConsumptionRequest
from appstoreserverlibrary.models.ConsumptionRequestV1 import ConsumptionRequestV1
from appstoreserverlibrary.models.DeliveryStatus import DeliveryStatus
from appstoreserverlibrary.models.InAppOwnershipType import InAppOwnershipType
from appstoreserverlibrary.models.TransactionHistoryRequest import (
    Order,
    ProductType,
    TransactionHistoryRequest,
)
from appstoreserverlibrary.models.UpdateAppAccountTokenRequest import (
    UpdateAppAccountTokenRequest,
)
from harness import DAY, START, StoreTest

UNKNOWN = "2000000000999999"


class Transactions(StoreTest):
    def setUp(self):
        self.store = self.serve()
        self.api = self.store.api

    def history(self, any_id, revision=None, version=Version.V2, **filters):
        """The ids on each page, and the last revision."""
        pages = []
        while True:
            page = self.api.get_transaction_history(
                any_id, revision, TransactionHistoryRequest(**filters), version
            )
            pages.append(
                [self.store.transaction(jws).transactionId for jws in page.signedTransactions]
            )
            revision = page.revision
            if not page.hasMore:
                return pages, revision

    def raw(self, method, path, body=None):
        status, reply, headers = self.store.request(method, path, body, **self.api._get_headers())
        self.assertEqual(headers["Content-Type"], "application/json")
        return status, json.loads(reply)

    def test_one_transaction(self):
        [bought] = self.store.ids("buy alice coins quantity=3 unfinished")
        found = self.store.transaction(self.api.get_transaction_info(bought).signedTransactionInfo)
        self.assertEqual((found.productId, found.quantity, found.purchaseDate), ("coins", 3, START))
        app = self.store.verifier.verify_and_decode_app_transaction(
            self.api.get_app_transaction_info(bought).signedAppTransactionInfo
        )
        self.assertEqual(app.appTransactionId, found.appTransactionId)

        self.assertEqual(self.history(app.appTransactionId, version=Version.V1)[0], [[bought]])
        self.api.finish_transaction(bought)
        self.store.run("expect alice unfinished 0")
        self.assertEqual(self.history(bought, version=Version.V1)[0], [[]])
        self.assertEqual(self.history(bought)[0], [[bought]])

        for call in self.api.get_transaction_info, self.api.finish_transaction:
            self.assertFails(4000006, call, "nonsense")
            self.assertFails(4000048, call, app.appTransactionId)
            self.assertFails(4040010, call, UNKNOWN)
            self.assertFails(4040010, call, "9" * 40)

    def test_history_pages_and_then_tells_what_changed(self):
        ids = self.store.ids("buy alice basic.monthly", "advance 44 months")
        pages, revision = self.history(ids[7])
        self.assertEqual(pages, [ids[:20], ids[20:40], ids[40:]])
        newest_first = self.history(ids[0], sort=Order.DESCENDING)[0]
        self.assertEqual([id for page in newest_first for id in page], ids[::-1])
        self.assertEqual(self.history(ids[0], revision), ([[]], revision))

        self.store.run("refund alice basic.monthly nth=2")
        later = self.store.ids("advance 1 month")
        self.assertEqual(self.history(ids[0], revision)[0], [[ids[1], *later]])
        self.assertFails(4000005, lambda: self.history(ids[0], revision, revoked=True))
        self.assertFails(4000005, self.history, ids[0], "made-up")

    def test_history_filters(self):
        coins, plan, unlock, shared = (
            self.store.ids(*lines)[-1]
            for lines in (
                ["buy alice coins"],
                ["advance 1 day", "buy alice news.monthly"],
                ["advance 1 day", "buy alice pass", "refund alice pass"],
                ["buy bob unlock", "share bob alice"],
            )
        )
        for filters, expected in [
            ({"productIds": ["coins", "pass"]}, [coins, unlock]),
            (
                {"productTypes": [ProductType.AUTO_RENEWABLE, ProductType.NON_CONSUMABLE]},
                [plan, shared],
            ),
            ({"productTypes": [ProductType.NON_RENEWABLE], "productIds": ["coins"]}, []),
            ({"subscriptionGroupIdentifiers": ["1002"]}, [plan]),
            ({"inAppOwnershipType": InAppOwnershipType.FAMILY_SHARED}, [shared]),
            ({"revoked": True}, [unlock]),
            ({"revoked": False}, [coins, plan, shared]),
            ({"startDate": START + DAY, "endDate": START + 2 * DAY}, [plan]),
        ]:
            self.assertEqual(self.history(coins, **filters)[0], [expected], filters)
        for query, code in {
            "startDate=soon": 4000015,
            "endDate=-1": 4000016,
            "startDate=9&endDate=8": 4000016,
            "sort=UP": 4000021,
            "productType=Consumable": 4000022,
            "productId=": 4000023,
            "subscriptionGroupIdentifier=": 4000024,
            "inAppOwnershipType=MINE": 4000026,
            "revoked=maybe": 4000030,
        }.items():
            self.assertEqual(
                self.raw("GET", f"/inApps/v2/history/{coins}?{query}")[1]["errorCode"], code, query
            )

    def test_refunds_go_by_when_they_were_made(self):
        ids = self.store.ids(*["buy alice coins"] * 23)[:0:-1]
        self.store.run(*[f"refund alice coins id={id}\nadvance 1 hour" for id in ids])
        first = self.api.get_refund_history(ids[0], None)
        second = self.api.get_refund_history(ids[0], first.revision)
        self.assertEqual(
            (len(first.signedTransactions), first.hasMore, second.hasMore), (20, True, False)
        )
        deprecated = self.raw("GET", f"/inApps/v1/refund/lookup/{ids[0]}")[1]["signedTransactions"]
        for signed in first.signedTransactions + second.signedTransactions, deprecated:
            self.assertEqual([self.store.transaction(jws).transactionId for jws in signed], ids)

    def test_order_lookup(self):
        [bought] = self.store.ids("buy alice unlock")
        order = self.api.look_up_order_id(
            self.store.get("/shopbell/customer?name=alice")["orderIds"][bought]
        )
        self.assertEqual(order.rawStatus, 0)
        self.assertEqual(self.store.transaction(order.signedTransactions[0]).transactionId, bought)
        self.assertEqual(self.raw("GET", "/inApps/v1/lookup/MK5TTTVWJH"), (200, {"status": 1}))

    def test_a_new_token_holds_from_the_current_period_on(self):
        first, second = self.store.ids("buy alice pro.monthly", "advance 1 month")
        request = UpdateAppAccountTokenRequest(str(uuid4()))
        self.api.set_app_account_token(first, request)
        third, *_, shared = self.store.ids("advance 1 month", "share alice bob")
        tokens = [
            self.store.transaction(
                self.api.get_transaction_info(id).signedTransactionInfo
            ).appAccountToken
            for id in (first, second, third)
        ]
        self.assertEqual(tokens, [None, request.appAccountToken, request.appAccountToken])
        for code, id in (4000187, second), (4000185, shared), (4040005, UNKNOWN):
            self.assertFails(code, self.api.set_app_account_token, id, request)
        self.assertFails(
            4000183, self.api.set_app_account_token, first, UpdateAppAccountTokenRequest("alice")
        )

    def test_consumption(self):
        coins, plan, unlock = self.store.ids(
            "buy alice coins", "buy alice pro.monthly", "buy alice unlock"
        )

        def send(id, consented=True, status=DeliveryStatus.DELIVERED, percentage=None):
            self.api.send_consumption_information(
                id,
                ConsumptionRequest(
                    customerConsented=consented,
                    sampleContentProvided=False,
                    deliveryStatus=status,
                    consumptionPercentage=percentage,
                ),
            )

        send(coins, percentage=50_000)
        self.assertFails(4000035, send, coins, False)
        self.assertFails(4000207, lambda: send(coins, percentage=100_001))
        self.assertFails(4000208, send, coins, True, DeliveryStatus.UNDELIVERED_OTHER, 1)
        self.assertFails(4000209, lambda: send(plan, percentage=1))

        scales = "ConsumptionStatus Platform DeliveryStatus AccountTenure PlayTime UserStatus"
        fields = {
            f"raw{name}": 1
            for name in (scales + " LifetimeDollarsPurchased LifetimeDollarsRefunded").split()
        }

        def old(**changes):
            return ConsumptionRequestV1(
                customerConsented=True,
                sampleContentProvided=True,
                appAccountToken="",
                **fields | changes,
            )

        self.api.send_consumption_data(plan, old())
        self.assertFails(4000047, self.api.send_consumption_data, unlock, old())
        self.assertFails(4000039, self.api.send_consumption_data, plan, old(rawPlatform=3))
        body = '{"customerConsented": true, "sampleContentProvided": true, "deliveryStatus": "DELIVERED"}'
        path = f"/inApps/v2/transactions/consumption/{coins}"
        self.assertEqual(
            self.store.request("PUT", path, body, **self.api._get_headers())[:2], (202, b"")
        )
        self.assertEqual(self.raw("PUT", path, "[")[1]["errorCode"], 4000000)

    def test_what_is_not_simulated_says_so(self):
        self.assertFails(5010000, self.api.get_image_list)
        for path in (
            "/groups/v1/group/1",
            "/advancedCommerce/v1/subscription/cancel/1",
        ):
            status, body = self.raw("POST", path, "{}")
            self.assertEqual(status, 501)
            self.assertIn("does not simulate", body["errorMessage"])
        self.assertEqual(self.raw("DELETE", "/inApps/v1/transactions/1")[0], 405)
        self.assertEqual(self.raw("GET", "/inApps/v9")[0], 404)
