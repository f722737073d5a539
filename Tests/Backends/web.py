"""What both backends share: the four routes, and Apple's verifier with its planted bugs."""

import json
import threading
from base64 import b64decode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import ClassVar
from urllib.parse import parse_qs, urlsplit
from urllib.request import ProxyHandler, build_opener

import jwt
from appstoreserverlibrary.models.Environment import Environment
from appstoreserverlibrary.signed_data_verifier import (
    SignedDataVerifier,
    VerificationException,
    _ChainVerifier,
)
from cryptography.x509 import load_der_x509_certificate

BUNDLE = "com.example.app"
APP_ID = 1234567890
DAY = 24 * 3600 * 1000
FOREVER = 2**62
PASS_LENGTH = 30 * DAY

VERIFIER_BUGS = {
    "no-signature-check": "decodes each JWS, and verifies none",
    "carried-root": "trusts whichever root a JWS carries",
    "root-only-compared": "compares the last certificate with its root, and checks no chain",
    "chain-only": "checks the certificates, but not the signature",
    "alg-none": "takes an unsigned JWS at its word",
    "any-bundle": "takes the bundle id from the payload",
    "any-environment": "takes Production for Sandbox",
    "xcode-fallback": "falls back to the Xcode environment, which checks no signature",
}


class Refusal(Exception):
    def __init__(self, status):
        self.status = status


def claims(jws):
    return jwt.decode(jws, options={"verify_signature": False})


class Decoder(SignedDataVerifier):
    def _decode_signed_object(self, signed_obj):
        return claims(signed_obj)


class KnownChains(_ChainVerifier):
    """Checks each chain once, which is most of a backend's work. These chains never expire."""

    keys: ClassVar = {}

    def verify_chain(self, certificates, *more):
        chain = (*self.root_certificates, *certificates)
        if chain not in self.keys:
            self.keys[chain] = super().verify_chain(certificates, *more)
        return self.keys[chain]


class Backend(ThreadingHTTPServer):
    """A subclass has notify(payload), submit(body) and grants(user, now)."""

    def __init__(self, store, switches=()):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.store, self.has = store, set(switches).__contains__
        self.root, self.lock, self.users = None, threading.RLock(), set()
        self.environment = Environment.PRODUCTION if self.has("production") else Environment.SANDBOX

    def verifier(self, jws):
        if self.root is None:
            with build_opener(ProxyHandler({})).open(f"{self.store}/shopbell/root.der") as reply:
                self.root = reply.read()
        root, bundle, environment, kind = self.root, BUNDLE, self.environment, SignedDataVerifier
        if not any(map(self.has, VERIFIER_BUGS)):
            verifier = kind([root], False, environment, bundle, APP_ID)
            if self.has("remembers-chains"):
                verifier._chain_verifier = KnownChains([root])
            return verifier

        header, payload = jwt.get_unverified_header(jws), claims(jws)
        said, chain = payload.get("data", payload), header.get("x5c", [])
        if self.has("no-signature-check") or self.has("alg-none") and header["alg"] == "none":
            kind = Decoder
        if chain and self.has("carried-root"):
            root = b64decode(chain[-1])
        if chain and self.has("root-only-compared") and b64decode(chain[-1]) == root:
            jwt.api_jws.decode(jws, leaf_key(chain[0]), algorithms=["ES256"])
            kind = Decoder
        if self.has("chain-only"):
            honest = SignedDataVerifier([root], False, environment, bundle)
            honest._chain_verifier.verify_chain(chain, False, payload["signedDate"] // 1000)
            kind = Decoder
        if self.has("any-bundle"):
            bundle = said.get("bundleId", bundle)
        for bug, other in [("any-environment", "Production"), ("xcode-fallback", "Xcode")]:
            if self.has(bug) and said.get("environment") == other:
                environment = Environment(other)
        return kind([root], False, environment, bundle, said.get("appAppleId", 0))

    def notification(self, jws):
        return self.verifier(jws).verify_and_decode_notification(jws)

    def transaction(self, jws):
        return self.verifier(jws).verify_and_decode_signed_transaction(jws)

    def renewal(self, jws):
        return self.verifier(jws).verify_and_decode_renewal_info(jws)

    def handle_error(self, request, address):
        """A planted bug may raise anything. The connection then closes with no reply."""


def leaf_key(certificate):
    return load_der_x509_certificate(b64decode(certificate)).public_key()


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        routes = {
            "/webhook": lambda: self.server.notify(body["signedPayload"]),
            "/submit": lambda: self.server.submit(body),
            "/new-user": lambda: self.server.users.add(body["appAccountToken"]),
        }
        try:
            if self.path not in routes:
                raise Refusal(404)
            routes[self.path]()
        except (VerificationException, jwt.InvalidTokenError):
            self.reply(400)
        except Refusal as refusal:
            self.reply(refusal.status)
        else:
            self.reply(200)

    def do_GET(self):
        query = parse_qs(urlsplit(self.path).query)
        with self.server.lock:
            products, credits = self.server.grants(
                query["appAccountToken"][0], int(query["now"][0])
            )
        self.reply(200, {"products": sorted(products), "credits": credits})

    def reply(self, status, body=None):
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(body or {}).encode())

    def log_message(self, *_):
        pass
