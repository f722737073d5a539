"""The dashboard in headless Chromium, by keyboard alone."""

from browser import Browser
from harness import StoreTest

NAME = '<img src=x onerror="document.title=1"> “Zoë” \\ 100%'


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
