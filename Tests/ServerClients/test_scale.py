"""Large stores and long scenarios. Nothing here is timed."""

import json
import re
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import CATALOG, DAY, START, StoreTest


def subscribers(count, plan):
    return [f"buy c{number} {plan}" for number in range(count)]


class Scale(StoreTest):
    def test_an_advance_past_the_bound_is_refused_before_it_starts(self):
        store = self.serve()
        store.run(*subscribers(1000, "news.weekly"))
        status, body, _ = store.request("POST", "/shopbell/run", b"advance 1 day\nadvance 99 years")
        reply = json.loads(body)
        self.assertEqual((status, reply["code"], reply["line"]), (409, "limit-reached", 2))
        self.assertIn("advance less at a time", reply["error"])
        self.assertEqual((reply["now"], reply["timeline"]), (START + DAY, []))
        # With nobody left to renew, the same advance is little work.
        store.run("withdraw news.weekly", "advance 99 years")

    def test_requests_are_answered_while_one_instant_is_half_done(self):
        store = self.serve()
        store.run(*subscribers(2000, "pro.monthly"))

        def periods(name):
            return len(store.get(f"/shopbell/customer?name={name}")["transactions"])

        with ThreadPoolExecutor() as pool:
            advance, seen = pool.submit(store.run, "advance 1 month"), set()
            while not advance.done():
                seen.add((periods("c0"), periods("c1999")))
        self.assertIn((2, 1), seen)
        self.assertEqual(len(advance.result()["notifications"]), 2000)

    def test_an_advance_stops_at_a_whole_instant_when_its_client_goes(self):
        store = self.serve()
        store.run(*subscribers(200, "news.weekly"))
        with socket.create_connection(("127.0.0.1", store.port)) as client:
            client.sendall(b"POST /shopbell/run HTTP/1.1\r\nHost: localhost\r\n")
            client.sendall(b"Content-Length: 16\r\n\r\nadvance 40 years")
            while store.get("/shopbell/now")["now"] == START:
                pass
        # An advance that goes on moves the clock every few requests.
        times = []
        while len(times) < 50 or times[-1] != times[-50]:
            times.append(store.get("/shopbell/now")["now"])
        self.assertLess(times[-1], START + 39 * 365 * DAY)
        self.assertEqual(store.run("expect c199 has news.weekly")["notifications"], [])

    def test_a_handler_finds_all_the_changes_of_a_crowded_instant(self):
        seen = []

        def answer(*_):
            seen.append(len(store.get("/shopbell/customer?name=c99")["transactions"]))
            return 200

        store = self.serve("--webhook", self.webhook(answer).url)
        store.run(*subscribers(100, "pro.monthly"), "advance 2 months")
        self.assertEqual(seen[100:], [2] * 100 + [3] * 100)

    def test_a_notification_takes_under_4_kb_on_disk_and_keeps_its_bytes(self):
        folder, hook = self.folder(), self.webhook(lambda *_: 500)
        options = ("--data", str(folder), "--webhook", hook.url)
        store = self.serve(*options, stderr=subprocess.DEVNULL)
        store.run(*subscribers(200, "pro.monthly"))
        first = hook.take()
        store.process.terminate()
        store.process.wait()
        self.assertLess(sum(file.stat().st_size for file in folder.iterdir()), 200 * 4000)
        self.serve(*options, stderr=subprocess.DEVNULL).run("advance 1 hour")
        self.assertEqual(hook.take(), first)

    def test_text_that_looks_like_json_survives_in_a_notification(self):
        odd, catalog = ':a":"signedXInfo":"é\\', self.folder() / "Odd.storekit"
        catalog.write_text(Path(CATALOG).read_text().replace('"pro.monthly"', json.dumps(odd)))
        quoted = '"' + re.sub(r'["\\]', r"\\\g<0>", odd) + '"'
        for options in [(), ("--data", str(self.folder()))]:
            store = self.serve("--catalog", str(catalog), *options)
            store.run(f"buy alice {quoted}", f"extend-all {quoted} 1 day")
            payloads = [item.signedPayload for item in store.notification_pages()[0]]
            bought, _, summary = map(store.notification, payloads)
            self.assertEqual(store.transaction(bought.data.signedTransactionInfo).productId, odd)
            self.assertEqual(summary.summary.productId, odd)
            self.assertEqual([i.signedPayload for i in store.notification_pages()[0]], payloads)
