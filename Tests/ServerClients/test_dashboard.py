"""The dashboard in headless Chromium, by keyboard alone."""

import subprocess

from browser import Browser
from harness import StoreTest

NAME = '<img src=x onerror="document.title=1"> “Zoë” \\ 100%'
DESKTOP = {"width": 1280, "height": 800, "deviceScaleFactor": 1, "mobile": False}


class Dashboard(StoreTest):
    def test_a_subscription_from_purchase_to_refund(self):
        hook = self.webhook()
        store = self.serve("--webhook", hook.url, "--token", "sesame")
        page = Browser(self.folder())
        self.addCleanup(page.close)
        page.open(store.url + "/?token=sesame")
        page.wait_for_text("#notifications", "None yet")

        page.evaluate("document.getElementById('product').value = 'pro.monthly'")
        page.use("buyer", typing=NAME)
        page.wait_for_text("#customer h2", NAME)
        page.use("+1 month")
        page.wait_for_text("#notifications", "DID_RENEW")
        self.assertEqual(page.evaluate("document.querySelectorAll('.period').length"), 2)

        page.use("Fail billing")
        page.wait_for_text("#customer", "the card is failing")
        self.assertEqual(page.focused(), "Fix billing")
        page.use("Refund")
        page.wait_for_text("#notifications summary", "REFUND")
        page.wait_for_text("#notifications summary", "delivered")
        page.use("REFUND")
        page.use("Resend")
        page.wait_for_text("details[open] li:nth-child(2)", "SUCCESS (HTTP 200)")
        page.wait_for_text("details[open] pre", '"revocationType": "REFUND_FULL"')
        self.assertEqual(len(hook.take()), 4)

        page.use("line", typing="cancel nobody pro.monthly")
        page.wait_for_text("#status.bad", "nobody has no subscription")
        store.run("buy bob coins")
        page.wait_for_text("#customers", "bob")
        hook.answer = lambda *_: 503
        page.use("Resend")
        page.wait_for_text("#notifications summary", "HTTP 503; retry")

        self.assertEqual(page.evaluate("[document.title, document.images.length]"), ["Shopbell", 0])
        self.assertEqual(page.seen("Runtime.exceptionThrown"), [])
        self.assertEqual(
            [e for e in page.seen("Log.entryAdded") if e["entry"]["source"] != "network"], []
        )
        urls = [sent["request"]["url"] for sent in page.seen("Network.requestWillBeSent")]
        self.assertEqual([url for url in urls if not url.startswith((store.url, "data:"))], [])

    def test_a_customer_far_down_the_list_comes_into_view(self):
        store = self.serve()
        store.run("buy first coins", *(f"buy later-{number} coins" for number in range(40)))
        page = Browser(self.folder())
        self.addCleanup(page.close)
        page.call("Emulation.setDeviceMetricsOverride", **DESKTOP)
        page.open(store.url)
        page.wait_for_text("#customers", "first")
        page.use("first")
        page.wait_for_text("#customer h2", "first")
        top = page.evaluate("document.querySelector('#customer h2').getBoundingClientRect().top")
        self.assertTrue(0 <= top < DESKTOP["height"], top)

    def test_a_backend_is_debugged_from_the_page(self):
        hook = self.webhook(lambda *_: 500)
        hook.body = NAME.encode() + b"!" * 5000
        store = self.serve("--webhook", hook.url, stderr=subprocess.DEVNULL)
        store.run("grace 16 days", "ask-to-buy bob off")
        page = Browser(self.folder())
        self.addCleanup(page.close)
        page.open(store.url)
        page.call("Emulation.setFocusEmulationEnabled", enabled=True)
        page.call(
            "Browser.grantPermissions",
            permissions=["clipboardReadWrite", "clipboardSanitizedWrite"],
        )
        page.wait_for_text("#calls", "None yet")
        self.assertTrue(page.evaluate("document.getElementById('next').disabled"))

        page.evaluate("document.getElementById('product').value = 'pro.monthly'")
        page.use("new-token")
        token = page.evaluate("document.getElementById('account-token').value")
        page.use("buyer")
        page.wait_for_text("#customer", token)
        (payload,) = hook.take()
        bought = store.transaction(store.notification(payload).data.signedTransactionInfo)
        self.assertEqual(bought.appAccountToken, token)

        page.use("SUBSCRIBED")
        page.wait_for_text("details[open] .reply", NAME)
        shown = page.evaluate("document.querySelector('.reply').textContent")
        self.assertEqual(shown, hook.body[:2000].decode() + "…")
        page.use("Copy signed payload")
        page.wait_for_text("#status", "copied")
        self.assertEqual(page.evaluate("navigator.clipboard.readText()"), payload)

        hook.answer, hook.body = lambda *_: 200, b""
        store.run("fail-billing alice")
        for date in "2027-01-01 01:00", "2027-02-01 00:00":
            page.use("next")
            page.wait_for_text("#now", date)
        store.run("advance 10 days", "fix-billing alice")
        page.wait_for_text("#notifications", "BILLING_RECOVERY")
        self.assertEqual(
            page.evaluate("[...document.querySelectorAll('.period')].map((bar) => bar.title)"),
            [
                "pro.monthly (paid), 2027-01-01 to 2027-02-01",
                "grace, 2027-02-01 to 2027-02-11",
                "pro.monthly (paid), 2027-02-11 to 2027-03-01",
            ],
        )

        store.api.get_transaction_info(bought.transactionId)
        store.run("api rate-limit 3", "webhook delay 2 hours", "webhook at-once 2")
        self.assertFails(4290000, store.api.get_transaction_info, "<img src=x>")
        page.wait_for_text("#calls .line", f"/inApps/v1/transactions/{bought.transactionId}")
        page.wait_for_text("#calls details", "4290000")
        page.wait_for_text("#faults", "api rate-limit 2")
        page.wait_for_text("#faults", "webhook delay 2 hours, webhook at-once 2")
        page.use("Withdraw api")
        page.wait_for_text("#status", "works again")
        page.use("Withdraw webhook")
        page.wait_for_text("#faults[hidden]", "")

        for sought in bought.transactionId, token.upper():
            page.use("search", typing="nobody")
            page.wait_for_text("#customers", "0 listed")
            page.use("search", typing=sought)
            page.wait_for_text("#customers", "1 listed")
            page.wait_for_text("#customers", "alice")

        page.evaluate("document.getElementById('type').value = 'REFUND_REVERSED'")
        page.use("Play its history")
        page.wait_for_text("#customer h2", "customer-1")
        page.wait_for_text("#notifications summary", "REFUND_REVERSED")
        self.assertEqual(page.evaluate("[document.title, document.images.length]"), ["Shopbell", 0])
        self.assertEqual(page.seen("Runtime.exceptionThrown"), [])
