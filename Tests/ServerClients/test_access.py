"""Who may call what, and how bad requests end."""

import json
import signal
import socket
import subprocess
import time

import jwt
from harness import BUNDLE, CATALOG, PATIENCE, SHOPBELL, StoreTest, new_key


class Bearer(StoreTest):
    def test_claims(self):
        store, key, now = self.serve(), new_key(), time.time()
        [bought] = store.ids("buy alice coins", "advance 5 years")
        good = {
            "iss": "issuer",
            "aud": "appstoreconnect-v1",
            "bid": BUNDLE,
            "iat": now,
            "exp": now + 3599,
        }

        def status(token):
            return store.request(
                "GET", f"/inApps/v1/transactions/{bought}", Authorization=f"Bearer {token}"
            )[0]

        def token(**changes):
            return jwt.encode(good | changes, key, "ES256", {"kid": "KEY1"})

        self.assertEqual(status(token()), 200)
        for bad in [
            token(aud="other"),
            token(bid="com.example.other"),
            token(exp=now - 1),
            token(exp=now + 3601),
            token(exp=now * 1000, iat=now * 1000),
            token(bid=None),
            jwt.encode(good, key, "ES256"),
            jwt.encode(good, "s" * 32, "HS256", {"kid": "KEY1"}),
            token().rsplit(".", 1)[0] + ".",
            "junk",
            "",
        ]:
            self.assertEqual(status(bad), 401, bad)
        expired = token(exp=now - 1)
        self.assertEqual([status(expired), status(expired), status(token())], [401, 401, 200])
        self.assertEqual(store.request("GET", f"/inApps/v1/transactions/{bought}")[0], 401)

    def test_a_given_key_must_have_signed(self):
        key, file = new_key(), self.folder() / "SubscriptionKey_KEY1.p8"
        file.write_bytes(key)
        store = self.serve("--key", str(file))
        [bought] = store.ids("buy alice coins")
        store.client(key).get_transaction_info(bought)
        self.assertFails(4010000, store.client(new_key()).get_transaction_info, bought)
        self.assertFails(4010000, store.client(key, "KEY2").get_transaction_info, bought)

    def test_faults_on_request(self):
        store = self.serve()
        [bought] = store.ids("buy alice coins")
        for line, code in ("rate-limit", 4290000), ("error", 5000000), ("retryable-error", 5000001):
            store.run(f"api {line} 2")
            for _ in range(2):
                self.assertFails(code, store.api.get_transaction_info, bought)
            store.api.get_transaction_info(bought)
        store.run("api rate-limit")
        before = time.time()
        headers = store.request(
            "GET", f"/inApps/v1/transactions/{bought}", **store.api._get_headers()
        )[2]
        self.assertTrue(before < int(headers["Retry-After"]) / 1000 < time.time() + 60, headers)
        store.run("api normal")
        store.api.get_transaction_info(bought)


class Control(StoreTest):
    def refusal(self, *options):
        result = subprocess.run(
            [SHOPBELL, "serve", "--catalog", CATALOG, *options],
            capture_output=True,
            text=True,
            timeout=PATIENCE,
            check=False,
        )
        self.assertEqual((result.returncode, result.stdout), (2, ""))
        return result.stderr

    def test_run_tells_what_shopbell_run_does(self):
        lines = "buy alice pro.monthly\nfail-billing alice\nadvance 3 months\nbuy bob coins\ntest-notification"
        command = [SHOPBELL, "run", "-", "--catalog", CATALOG, "--json"]
        printed = subprocess.run(
            command, input=lines, capture_output=True, text=True, check=True
        ).stdout
        for options in [], ["--webhook", self.webhook().url]:
            reply = self.serve(*options).run(lines)
            self.assertEqual(
                reply["notifications"],
                [
                    json.loads(line)
                    for line in printed.replace("LocalTesting", "Sandbox").splitlines()
                ],
            )
            self.assertEqual(reply["now"], 1_806_537_600_000)  # 2027-04-01

    def test_a_mistake_runs_nothing_and_a_refusal_keeps_what_came_before(self):
        store = self.serve()
        for last, expected in ("by alice coins", (400, 0)), ("cancel alice pro.monthly", (409, 1)):
            status, body, _ = store.request("POST", "/shopbell/run", f"buy alice coins\n{last}")
            reply = json.loads(body)
            self.assertEqual((status, len(reply["notifications"]), reply["line"]), (*expected, 2))

    def test_foreign_pages_are_refused(self):
        store = self.serve("--allow-host", "store")
        for method, path in ("POST", "/shopbell/run"), ("GET", "/"), ("GET", "/shopbell/customers"):
            for headers, expected in [
                ({"Origin": store.url}, 200),
                ({"Host": "localhost:1"}, 200),
                ({"Host": "store"}, 200),
                ({"Origin": "http://other.example"}, 403),
                ({"Origin": "null"}, 403),
                ({"Origin": "http://127.0.0.1:1"}, 403),
                ({"Host": "127.0.0.1.other.example"}, 403),
            ]:
                self.assertEqual(store.request(method, path, **headers)[0], expected, headers)
        self.assertEqual(store.request("GET", "/shopbell/run")[0], 405)

    def test_a_token(self):
        store = self.serve("--token", "sesame")
        for path in "/", "/shopbell/root.der", "/shopbell/now":
            self.assertEqual(store.request("GET", path)[0], 401)
            self.assertEqual(store.request("GET", path, Authorization="Bearer sesamf")[0], 401)
            self.assertEqual(store.request("GET", path, Authorization="Bearer sesame")[0], 200)
            self.assertEqual(store.request("GET", path + "?token=sesame")[0], 200)
        self.assertFails(4040010, store.api.get_transaction_info, "1")

    def test_bad_starts_name_the_cause(self):
        self.assertIn("the port is in use", self.refusal("--port", str(self.serve().port)))
        self.assertIn("needs a token", self.refusal("--port", "0", "--host", "0.0.0.0"))
        self.assertIn("not a URL", self.refusal("--port", "0", "--webhook", "localhost:3000"))

    def test_one_server_to_a_folder(self):
        data = str(self.folder())
        first = self.serve("--data", data)
        first.run("buy alice unlock")
        self.assertIn("in use by another server", self.refusal("--port", "0", "--data", data))
        first.kill()
        self.serve("--data", data).run("expect alice has unlock")

    def test_a_base_url_may_end_in_a_slash(self):
        store = self.serve()
        [bought] = store.ids("buy alice coins")
        self.assertEqual(store.get("//shopbell/store")["bundleId"], BUNDLE)
        reply = store.request(
            "GET", f"//inApps/v1/transactions/{bought}", **store.api._get_headers()
        )
        self.assertEqual(reply[0], 200)

    def test_views_make_nothing_up(self):
        store = self.serve()
        self.assertNotIn("appTransactionId", store.get("/shopbell/customer?name=alice"))
        [bought] = store.run("buy alice coins")["notifications"]
        self.assertEqual(
            store.get("/shopbell/customer?name=alice")["appTransactionId"],
            bought["transaction"]["appTransactionId"],
        )
        self.assertEqual(store.request("GET", "/shopbell/notifications?before=x")[0], 400)

    def test_bad_requests_end_quickly(self):
        store = self.serve()
        post = b"POST /shopbell/run HTTP/1.1\r\nHost: localhost\r\n"
        for request, status in [
            (b"nonsense\r\n\r\n", b"400"),
            (post + b"Content-Length: 10000001\r\n\r\n", b"413"),
            (post + b"Content-Length: -5\r\n\r\n", b"400"),
            (post + b"Content-Length: 2\r\n\r\n\xc3\x28", b"400"),
            (b"GET /%ff%00/?=&%=% HTTP/1.1\r\nHost: localhost\r\n\r\n", b"404"),
            ((post + b"Content-Length: 0\r\n\r\n") * 3, b"200"),
        ]:
            with socket.create_connection(("127.0.0.1", store.port), PATIENCE) as peer:
                peer.sendall(request)
                self.assertEqual(peer.recv(12)[-3:], status, request)
        store.run("buy alice coins")

    def test_silent_connections_are_closed(self):
        address = ("127.0.0.1", self.serve().port)
        with (
            socket.create_connection(address, PATIENCE) as mute,
            socket.create_connection(address, PATIENCE) as stalled,
        ):
            stalled.sendall(b"POST /shopbell/run HTTP/1.1\r\nContent-Length: 9\r\n\r\nbuy")
            self.assertEqual((mute.recv(1), stalled.recv(1)), (b"", b""))

    def test_sigterm_stops_it_cleanly(self):
        store = self.serve()
        with socket.create_connection(("127.0.0.1", store.port)):
            store.process.send_signal(signal.SIGTERM)
            self.assertEqual(store.process.wait(PATIENCE), 0)
