"""A backend that keeps purchases from App Store Server Notifications, and passes shopbell check.

Usage: python backend.py [--port 3000] [--store http://127.0.0.1:8765] [--bundle-id ID]
"""

import argparse
import json
import logging
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs, urlsplit
from urllib.request import ProxyHandler, build_opener

from appstoreserverlibrary.models.Environment import Environment
from appstoreserverlibrary.signed_data_verifier import (
    SignedDataVerifier,
    VerificationException,
)
from purchases import Purchases

log: logging.Logger = logging.getLogger(__name__)


class Backend(HTTPServer):
    def __init__(self, port: int, store: str, bundle_id: str, purchases: Purchases) -> None:
        super().__init__(("127.0.0.1", port), Handler)
        self.store, self.bundle_id, self.purchases = store, bundle_id, purchases

    def verifier(self) -> SignedDataVerifier:
        # A local store may have a new root at each start. In production, load Apple's roots once,
        # and turn the online checks on.
        with build_opener(ProxyHandler({})).open(f"{self.store}/shopbell/root.der") as reply:
            return SignedDataVerifier([reply.read()], False, Environment.SANDBOX, self.bundle_id)

    def receive(self, signed_payload: str) -> None:
        verifier = self.verifier()
        notification = verifier.verify_and_decode_notification(signed_payload)
        log.info("verified %s %s", notification.rawNotificationType, notification.rawSubtype or "")
        data = notification.data
        if data is None or data.signedTransactionInfo is None:
            return
        # Verifying a notification does not verify what is signed inside it.
        transaction = verifier.verify_and_decode_signed_transaction(data.signedTransactionInfo)
        if data.signedRenewalInfo is None:
            self.purchases.record_transaction(transaction)
        else:
            renewal = verifier.verify_and_decode_renewal_info(data.signedRenewalInfo)
            self.purchases.record_subscription(data.status, renewal)

    def submit(self, user: str, signed_transaction: str) -> bool:
        transaction = self.verifier().verify_and_decode_signed_transaction(signed_transaction)
        return self.purchases.claim(user, transaction)


class Handler(BaseHTTPRequestHandler):
    server: Backend

    def do_POST(self) -> None:
        """The app's /submit, and the webhook, where a status past 206 brings a retry."""
        try:
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            if self.path != "/submit":
                self.server.receive(body["signedPayload"])
            # A real backend takes the user from the session.
            elif not self.server.submit(body["appAccountToken"], body["signedTransaction"]):
                self.reply(403, {"error": "that purchase is another user's"})
                return
        except (VerificationException, KeyError, TypeError, ValueError) as error:
            self.reply(400, {"error": str(error)})
        else:
            self.reply(200, {})

    def do_GET(self) -> None:
        """What a user has been granted at a time, which is what shopbell check asks."""
        query = parse_qs(urlsplit(self.path).query)
        try:
            user, now = query["appAccountToken"][0], int(query["now"][0])
        except (KeyError, ValueError):
            self.reply(400, {"error": "give appAccountToken and now"})
            return
        bought = self.server.purchases
        self.reply(200, {"products": bought.products(user, now), "credits": bought.credits(user)})

    def reply(self, status: int, body: object) -> None:
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, format: str, *args: object) -> None:
        """Leaves out the usual line for each request."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=3000)
    parser.add_argument("--store", default="http://127.0.0.1:8765")
    parser.add_argument("--bundle-id", default="com.example.app")
    options = parser.parse_args()
    backend = Backend(options.port, options.store, options.bundle_id, Purchases())
    logging.basicConfig(level=logging.INFO, format="backend: %(message)s")
    log.info("listening on port %d", backend.server_port)
    backend.serve_forever()


if __name__ == "__main__":
    main()
