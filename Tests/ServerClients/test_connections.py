"""What the server does with connections that hold too much, say the wrong thing, or go away."""

import contextlib
import http.client
import json
import resource
import select
import socket
import ssl
import subprocess
import sys
import threading
import unittest

from harness import DAY, PATIENCE, START, StoreTest

NOW = b"GET /shopbell/now HTTP/1.1\r\nHost: localhost\r\n\r\n"
RUN = b"POST /shopbell/run HTTP/1.1\r\nHost: localhost\r\n"


def run_request(lines):
    return RUN + f"Content-Length: {len(lines)}\r\n\r\n{lines}".encode()


def reply_on(peer):
    reply = http.client.HTTPResponse(peer)
    reply.begin()
    return reply.status, json.loads(reply.read())


class ConnectionTest(StoreTest):
    def connect(self, store, request=b""):
        peer = socket.create_connection(("127.0.0.1", store.port), PATIENCE)
        self.addCleanup(peer.close)
        peer.sendall(request)
        return peer

    def held_webhook(self):
        """A webhook that answers only once the event is set."""
        may_answer = threading.Event()
        self.addCleanup(may_answer.set)
        return self.webhook(lambda *_: may_answer.wait(PATIENCE) and 200), may_answer


class Memory(ConnectionTest):
    def test_unfinished_bodies_share_one_limit(self):
        for head in (
            b"Content-Length: 10000000\r\n\r\n",
            b"Transfer-Encoding: chunked\r\n\r\n" + b"%x\r\n" % 9_000_000,
        ):
            store = self.serve("--token", "sesame")
            small = self.connect(store, NOW[:-2])
            stalled = [
                self.connect(store, RUN + head + b"#" * 9_000_000 + b"\r\n") for _ in range(8)
            ]
            status, body = reply_on(stalled[0])
            self.assertEqual(status, 503)
            self.assertIn("50 MB", body["error"])
            self.assertEqual(stalled[0].recv(1), b"")

            small.sendall(b"Authorization: Bearer sesame\r\n\r\n")
            self.assertEqual(reply_on(small)[0], 200)
            comments = ["#" * 999] * 9_999
            self.assertEqual(len(store.ids(*comments, "buy alice coins")), 1)

    def test_unfinished_headers_count_too(self):
        store = self.serve()
        stalled = [self.connect(store, RUN + b"a:\r\n" * 15_000) for _ in range(40)]
        refused = select.select(stalled, [], [], PATIENCE)[0]
        self.assertEqual(refused[0].recv(12), b"HTTP/1.1 503")
        store.run("buy alice coins")

    def test_a_client_that_reads_no_replies_is_read_no_further(self):
        store = self.serve()
        peer, burst = self.connect(store), NOW.replace(b"/shopbell/now", b"/") * 1000
        peer.setblocking(False)
        sent = 0
        # Each pass lets the server read. The sockets' own buffers hold far less than 40 MB.
        for _ in range(1000):
            with contextlib.suppress(BlockingIOError):
                while sent < 40_000_000:
                    sent += peer.send(burst[sent % len(burst) :])
            self.assertEqual(store.get("/shopbell/now")["now"], START)
        self.assertLess(sent, 40_000_000)

    def test_pipelined_requests_are_all_answered_in_order(self):
        store = self.serve()
        requests = (run_request("advance 1 day") + NOW) * 200
        with self.connect(store, requests).makefile("rb") as replies:
            for number in range(400):
                self.assertEqual(replies.readline(), b"HTTP/1.1 200 OK\r\n")
                length = int(http.client.parse_headers(replies)["Content-Length"])
                now = json.loads(replies.read(length))["now"]
                self.assertEqual(now, START + (number // 2 + 1) * DAY)


class Descriptors(ConnectionTest):
    @unittest.skipUnless(sys.platform == "linux", "only Linux sets another process's limits")
    def test_connections_leave_some_for_the_ledger_and_the_webhook(self):
        options = "--data", str(self.folder()), "--webhook", self.webhook().url
        store = self.serve(*options, stderr=subprocess.PIPE)
        self.addCleanup(store.process.stderr.close)
        resource.prlimit(store.process.pid, resource.RLIMIT_NOFILE, (64, 64))
        first, *others, last = [self.connect(store) for _ in range(100)]
        last.sendall(NOW)
        self.assertTrue(select.select([store.process.stderr], [], [], PATIENCE)[0])
        self.assertIn("limit of 64 file descriptors", store.process.stderr.readline())

        first.sendall(run_request("buy alice coins"))
        status, body = reply_on(first)
        self.assertEqual((status, body["attempts"][0]["result"]), (200, "SUCCESS"))
        for peer in others:
            peer.close()
        self.assertEqual(reply_on(last)[0], 200)


class Names(ConnectionTest):
    def test_a_host_is_one_name_and_a_port(self):
        store = self.serve()
        for path, passed in ("/shopbell/now", 200), ("/inApps/v1/transactions/1", 401):
            for host in "localhost", "LOCALHOST:80", "[::1]", "[::1]:80", "127.0.0.1:1":
                self.assertEqual(store.request("GET", path, Host=host)[0], passed, host)
            for host in [
                "[::1].x.example",
                "[::1]x",
                "[::1",
                "[localhost]",
                "localhost:80@x.example",
                "x.example@localhost",
                "localhost:80.x.example",
                "localhost:99999",
                "localhost/x",
                "localhost?x",
                "localhost#x",
                "localhost:80 x.example",
            ]:
                self.assertEqual(store.request("GET", path, Host=host)[0], 403, host)
            twice = f"GET {path} HTTP/1.1\r\nHost: localhost\r\nHost: x.example\r\n\r\n"
            self.assertEqual(reply_on(self.connect(store, twice.encode()))[0], 403)

    def test_the_api_takes_backends_by_any_name_and_no_foreign_page(self):
        store = self.serve()
        [bought] = store.ids("buy alice coins")
        for headers, expected in [
            ({"Host": "my_store.internal:8765"}, 200),
            ({"Origin": store.url}, 200),
            ({"Origin": "http://x.example"}, 403),
            ({"Origin": "null"}, 403),
            ({"Origin": "http://x.example", "Host": "x.example"}, 403),
        ]:
            status, body, _ = store.request(
                "GET", f"/inApps/v1/transactions/{bought}", **store.api._get_headers(), **headers
            )
            self.assertEqual(status, expected, headers)
        self.assertEqual(json.loads(body)["errorCode"], 4030000)

    def test_requests_with_no_route(self):
        store = self.serve()
        for method, path, expected, words in [
            ("GET", "/nothing", 404, "no such route"),
            ("POST", "/", 405, "takes GET"),
            ("POST", "/shopbell/device/nothing", 404, "no such call"),
            ("GET", "/shopbell/device/restore", 405, "takes POST"),
            ("GET", "/inApps/v1/nothing", 404, "4040000"),
            ("GET", "/inApps/v1/subscriptions/extend/mass", 405, "takes POST"),
            ("GET", "/inApps/v1/messaging/image/list", 501, "Retention Messaging"),
            ("GET", "/advancedCommerce/v1", 501, "Advanced Commerce"),
        ]:
            status, body, _ = store.request(method, path)
            self.assertEqual(status, expected, path)
            self.assertIn(words, body.decode())


class InterimReplies(StoreTest):
    def results(self, hook, *options):
        store = self.serve("--webhook", hook.url, *options)
        return [(a["result"], a["detail"]) for a in store.run("buy alice coins")["attempts"]]

    def raw_webhook(self, *pieces, tls=None):
        def answer(_, handler):
            handler.connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            for piece in pieces:
                handler.wfile.write(piece)

        return self.webhook(answer, tls)

    hints = b"HTTP/1.1 103 Early Hints\r\nLink: </a>\r\nContent-Length: 7\r\n\r\n"
    ok = b"HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n"

    def test_only_the_final_status_counts(self):
        several = b"HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 102 Processing\n\n" + self.hints + self.ok
        for pieces in [self.hints, self.ok], [several], [bytes([byte]) for byte in several]:
            self.assertEqual(self.results(self.raw_webhook(*pieces)), [("SUCCESS", "HTTP 200")])
        failing = self.raw_webhook(self.hints, self.ok.replace(b"200", b"500"))
        self.assertEqual(self.results(failing)[0][1], "HTTP 500")
        self.assertEqual(self.results(self.raw_webhook(self.hints))[0][0], "PREMATURE_CLOSE")

    def test_over_tls(self):
        folder = self.folder()
        command = (
            "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=hook "
            "-addext subjectAltName=IP:127.0.0.1"
        )
        subprocess.run(command.split(), cwd=folder, capture_output=True, check=True)
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(folder / "cert.pem", folder / "key.pem")
        hook = self.raw_webhook(self.hints, self.ok, tls=tls)
        hook.url = hook.url.replace("http:", "https:")
        results = self.results(hook, "--webhook-ca", str(folder / "cert.pem"))
        self.assertEqual(results, [("SUCCESS", "HTTP 200")])


class Leaving(ConnectionTest):
    def await_notice_of_leavers(self, store):
        """The server looks at waiting clients in turn, and sends a byte to one that half-closed."""
        for _ in range(2):
            witness = self.connect(store, run_request("test-notification"))
            witness.shutdown(socket.SHUT_WR)
            self.assertEqual(witness.recv(1), b"H")

    def test_a_client_that_half_closes_gets_its_whole_reply(self):
        hook, may_answer = self.held_webhook()
        store = self.serve("--webhook", hook.url)
        peer = self.connect(store, run_request("buy alice pro.monthly\nadvance 10 years"))
        peer.shutdown(socket.SHUT_WR)
        self.assertEqual(peer.recv(1, socket.MSG_PEEK), b"H")
        may_answer.set()
        status, body = reply_on(peer)
        self.assertEqual((status, len(body["attempts"])), (200, 121))

    def test_a_long_reply_arrives_whole(self):
        lines = "".join(f"buy c{number} pro.monthly\n" for number in range(300))
        peer = self.connect(self.serve(), run_request(lines + "advance 1 year"))
        peer.shutdown(socket.SHUT_WR)
        self.assertEqual(len(reply_on(peer)[1]["notifications"]), 300 * 13)

    def test_a_short_scenario_outlives_its_client(self):
        hook, may_answer = self.held_webhook()
        store = self.serve("--webhook", hook.url)
        self.connect(store, run_request("buy alice pro.monthly\nadvance 2 months")).close()
        hook.arrivals.get(timeout=PATIENCE)
        self.await_notice_of_leavers(store)
        may_answer.set()
        arrivals = [store.notification(hook.arrivals.get(timeout=PATIENCE)) for _ in range(4)]
        self.assertEqual([a.rawNotificationType for a in arrivals].count("DID_RENEW"), 2)

    def test_a_long_scenario_stops_with_its_client(self):
        hook, may_answer = self.held_webhook()
        store = self.serve("--webhook", hook.url)
        lines = "".join(f"buy c{number} coins\n" for number in range(400))
        self.connect(store, run_request(lines)).close()
        hook.arrivals.get(timeout=PATIENCE)
        self.await_notice_of_leavers(store)
        may_answer.set()
        # Scenarios take turns, so the first would be past 200 by the end of this longer one.
        store.run(*["test-notification"] * 600)
        self.assertLess(store.get("/shopbell/customers")["total"], 200)
