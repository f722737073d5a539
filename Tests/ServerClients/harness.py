"""A real `shopbell serve`, a webhook for it, and Apple's library pointed at both. All on loopback.

SHOPBELL names the executable. Run one file with: python -m unittest -v test_api
"""

import http.client
import json
import os
import queue
import subprocess
import tempfile
import threading
import unittest
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import pairwise
from pathlib import Path
from urllib.parse import urlsplit

from appstoreserverlibrary.api_client import APIException, AppStoreServerAPIClient
from appstoreserverlibrary.models.Environment import Environment
from appstoreserverlibrary.models.NotificationHistoryRequest import (
    NotificationHistoryRequest,
)
from appstoreserverlibrary.signed_data_verifier import SignedDataVerifier
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec

os.environ["NO_PROXY"] = os.environ["no_proxy"] = "*"

ROOT = Path(__file__).resolve().parents[2]
SHOPBELL = os.environ.get("SHOPBELL", str(ROOT / ".build/debug/shopbell"))
CATALOG = str(ROOT / "Scenarios/Products.storekit")
BUNDLE = "com.example.app"
START = 1_798_761_600_000  # 2027-01-01T00:00:00Z
HOUR = 3_600_000
DAY = 24 * HOUR
PATIENCE = 300


def new_key():
    return ec.generate_private_key(ec.SECP256R1()).private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )


class Webhook(ThreadingHTTPServer):
    """Queues each payload. `answer` gives the status, or None to hang up. `body` goes with it."""

    def __init__(self, answer):
        super().__init__(("127.0.0.1", 0), WebhookHandler)
        self.answer, self.arrivals, self.body = answer, queue.Queue(), b""
        self.url = f"http://127.0.0.1:{self.server_port}/hook"

    def take(self):
        return [self.arrivals.get() for _ in range(self.arrivals.qsize())]

    def handle_error(self, request, address):
        """Some tests make the store hang up on purpose."""


class WebhookHandler(BaseHTTPRequestHandler):
    def do_POST(self):
        payload = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["signedPayload"]
        self.server.arrivals.put(payload)
        if status := self.server.answer(payload, self):
            self.send_response(status)
            self.end_headers()
            self.wfile.write(self.server.body)

    def log_message(self, *_):
        pass


class Store:
    def __init__(self, *options, stderr=None):
        catalog = [] if "--catalog" in options else ["--catalog", CATALOG]
        command = [SHOPBELL, "serve", *catalog, "--port", "0", *options]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=stderr, text=True)
        with self.process.stdout:
            self.url = self.process.stdout.readline().strip()
        assert self.url.startswith("http://127.0.0.1:"), self.url
        self.port = urlsplit(self.url).port
        self.api = self.client(new_key())
        token = dict(pairwise(options)).get("--token")
        self.headers = {"Authorization": f"Bearer {token}"} if token else {}
        self.root = self.request("GET", "/shopbell/root.der", **self.headers)[1]
        self.verifier = SignedDataVerifier([self.root], False, Environment.SANDBOX, BUNDLE)
        self.transaction = self.verifier.verify_and_decode_signed_transaction
        self.notification = self.verifier.verify_and_decode_notification

    def client(self, key, key_id="KEY1", bundle=BUNDLE):
        client = AppStoreServerAPIClient(key, key_id, "issuer", bundle, Environment.SANDBOX)
        client._base_url = self.url  # Without this it would call Apple.
        return client

    def request(self, method, path, body=None, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        try:
            connection.request(method, path, body, headers)
            reply = connection.getresponse()
            return reply.status, reply.read(), reply.headers
        finally:
            connection.close()

    def get(self, path):
        return json.loads(self.request("GET", path, **self.headers)[1])

    def run(self, *lines):
        status, body, _ = self.request(
            "POST", "/shopbell/run", "\n".join(lines).encode(), **self.headers
        )
        assert status == 200, body
        return json.loads(body)

    def ids(self, *lines):
        """The transaction id in each notification that the lines cause."""
        return [n["transaction"]["transactionId"] for n in self.run(*lines)["notifications"]]

    def notification_pages(self, start=START, end=START + 999 * DAY, **filters):
        request, token, pages = NotificationHistoryRequest(start, end, **filters), None, []
        while not pages or token:
            page = self.api.get_notification_history(token, request)
            pages.append(page.notificationHistory)
            token = page.paginationToken if page.hasMore else None
        return pages

    def attempts(self):
        """For each notification, the hour and the result of each attempt."""
        return [
            [((a.attemptDate - START) / HOUR, a.rawSendAttemptResult) for a in item.sendAttempts]
            for page in self.notification_pages()
            for item in page
        ]

    def kill(self):
        self.process.kill()
        self.process.wait()


class StoreTest(unittest.TestCase):
    def serve(self, *options, stderr=None):
        store = Store(*options, stderr=stderr)
        self.addCleanup(store.kill)
        return store

    def webhook(self, answer=lambda *_: 200, tls=None):
        hook = Webhook(answer)
        if tls:
            hook.socket = tls.wrap_socket(hook.socket, server_side=True)
        threading.Thread(target=hook.serve_forever, args=[0.01], daemon=True).start()
        self.addCleanup(hook.server_close)
        self.addCleanup(hook.shutdown)
        return hook

    def folder(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        return Path(folder.name)

    def assertFails(self, code, call, *arguments):
        with self.assertRaises(APIException) as caught:
            call(*arguments)
        error = caught.exception
        self.assertEqual(
            (error.http_status_code, error.raw_api_error),
            (code // 10_000, code),
            error.error_message,
        )
