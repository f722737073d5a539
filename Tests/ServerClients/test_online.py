"""A backend as it runs in production: online checks on, and either environment."""

import base64
import json
import re
import subprocess
from urllib.parse import quote

import jwt
from appstoreserverlibrary.models.Environment import Environment
from appstoreserverlibrary.signed_data_verifier import (
    SignedDataVerifier,
    VerificationException,
    VerificationStatus,
)
from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.serialization import Encoding
from cryptography.x509 import ocsp
from harness import BUNDLE, CATALOG, PATIENCE, SHOPBELL, StoreTest

APP_ID = 6_450_000_001


def online(store, environment=Environment.SANDBOX, app_id=APP_ID):
    """A new verifier, since one remembers a good chain for 15 minutes."""
    return SignedDataVerifier([store.root], True, environment, BUNDLE, app_id)


def purchase(store):
    (transaction_id,) = store.ids("buy alice coins")
    return store.api.get_transaction_info(transaction_id).signedTransactionInfo


def chain(signed):
    x5c = jwt.get_unverified_header(signed)["x5c"]
    return [x509.load_der_x509_certificate(base64.b64decode(item)) for item in x5c]


def question(certificate, issuer):
    builder = ocsp.OCSPRequestBuilder().add_certificate(certificate, issuer, hashes.SHA1())
    return builder.add_extension(x509.OCSPNonce(b"once"), False).build().public_bytes(Encoding.DER)


class Online(StoreTest):
    def assertRefused(self, status, verify, signed):
        with self.assertRaises(VerificationException) as caught:
            verify(signed)
        self.assertEqual(caught.exception.status, status)

    def test_a_handler_verifies_everything_in_both_environments(self):
        for environment in Environment.SANDBOX, Environment.PRODUCTION:
            hook = self.webhook()
            store = self.serve(
                "--webhook", hook.url, "--environment", environment.value, "--app-id", str(APP_ID)
            )
            verifier = online(store, environment)
            verify = verifier.verify_and_decode_notification
            hook.answer = lambda payload, _, verify=verify: verify(payload) and 200
            reply = store.run(
                "buy alice pro.monthly",
                "extend-all pro.monthly 2 days",
                "rescind-consent alice",
                "test-notification",
            )
            self.assertEqual([attempt["result"] for attempt in reply["attempts"]], ["SUCCESS"] * 5)

            data = verify(hook.take()[0]).data
            bought = verifier.verify_and_decode_signed_transaction(data.signedTransactionInfo)
            renewal = verifier.verify_and_decode_renewal_info(data.signedRenewalInfo)
            status = store.api.get_all_subscription_statuses(bought.transactionId)
            app = verifier.verify_and_decode_app_transaction(
                store.api.get_app_transaction_info(bought.transactionId).signedAppTransactionInfo
            )
            self.assertEqual(
                {bought.environment, renewal.environment, status.environment}, {environment}
            )
            self.assertEqual({data.appAppleId, status.appAppleId, app.appAppleId}, {APP_ID})

    def test_production_is_for_one_app_and_has_receipts_of_its_own(self):
        store = self.serve("--environment", "Production", "--app-id", str(APP_ID))
        store.run("buy alice unlock")
        payload = store.notification_pages()[0][0].signedPayload
        verify = online(store, Environment.PRODUCTION, APP_ID + 1).verify_and_decode_notification
        self.assertRefused(VerificationStatus.INVALID_APP_IDENTIFIER, verify, payload)
        self.assertRefused(VerificationStatus.INVALID_ENVIRONMENT, store.notification, payload)

        receipt = store.get("/shopbell/device-data?customer=alice")["receipt"]
        body = json.dumps({"receipt-data": receipt})
        own, production, sandbox = (
            json.loads(store.request("POST", prefix + "/verifyReceipt", body)[1])
            for prefix in ["", "/production", "/sandbox"]
        )
        self.assertEqual([own["status"], production["status"], sandbox["status"]], [0, 0, 21008])
        self.assertEqual(
            [own["environment"], own["receipt"]["receipt_type"], own["receipt"]["adam_id"]],
            ["Production", "Production", APP_ID],
        )

    def test_only_an_online_check_notices_a_revoked_certificate(self):
        store = self.serve()
        signed = purchase(store)
        for undo in "certificate normal", "reset", "wipe":
            store.run("certificate revoke")
            verify = online(store).verify_and_decode_signed_transaction
            self.assertRefused(VerificationStatus.VERIFICATION_FAILURE, verify, signed)
            self.assertEqual(store.transaction(signed).productId, "coins")
            store.run(undo)
            self.assertEqual(verify(signed).productId, "coins")

    def test_the_responder_answers_a_get_and_knows_its_own_issuers(self):
        store = self.serve()
        leaf, intermediate, root = chain(purchase(store))
        store.run("certificate revoke")

        def ask(certificate, issuer):
            text = quote(base64.b64encode(question(certificate, issuer)), safe="")
            return ocsp.load_der_ocsp_response(store.request("GET", f"/ocsp/{text}")[1])

        answer = ask(leaf, intermediate)
        self.assertEqual(answer.certificate_status, ocsp.OCSPCertStatus.REVOKED)
        self.assertLess(answer.revocation_time_utc, answer.this_update_utc)
        self.assertEqual(answer.extensions[0].value.nonce, b"once")
        self.assertEqual(ask(intermediate, root).certificate_status, ocsp.OCSPCertStatus.GOOD)
        foreign = ask(*chain(purchase(self.serve()))[:2])
        self.assertEqual(foreign.response_status, ocsp.OCSPResponseStatus.UNAUTHORIZED)

    def test_the_responder_refuses_what_is_no_request(self):
        store = self.serve()
        good = question(*chain(purchase(store))[:2])
        for status, method, path, body in [
            (400, "POST", "/ocsp", b""),
            (400, "POST", "/ocsp", good[:-1]),
            (400, "POST", "/ocsp", good + b"x"),
            (400, "POST", "/ocsp", bytes.fromhex("300430023000")),
            (400, "GET", "/ocsp/not-base64", None),
            (413, "POST", "/ocsp", bytes(5000)),
            (405, "GET", "/ocsp", None),
            (404, "GET", "/ocsp/a/b", None),
        ]:
            reply = store.request(method, path, body)
            self.assertEqual(reply[0], status, (path, body))
            self.assertIn("OCSP request", json.loads(reply[1])["error"])

    def test_each_server_that_shares_keys_answers_for_itself(self):
        keys = str(self.folder())
        first, second = self.serve("--keys", keys), self.serve("--keys", keys)
        first.run("certificate revoke")
        verify = online(first).verify_and_decode_signed_transaction
        self.assertEqual(verify(purchase(second)).productId, "coins")
        self.assertRefused(VerificationStatus.VERIFICATION_FAILURE, verify, purchase(first))

    def test_certificates_name_the_public_url(self):
        store = self.serve("--public-url", "http://localhost:8765/a,b/")
        for certificate in chain(purchase(store))[:2]:
            access = certificate.extensions.get_extension_for_class(x509.AuthorityInformationAccess)
            self.assertEqual(
                [item.access_location.value for item in access.value],
                ["http://localhost:8765/a%2Cb/ocsp"],
            )

    def test_a_folder_without_the_roots_key_works_as_it_did(self):
        keys = self.folder()
        root, file = self.serve("--keys", str(keys)).root, keys / "signing-chain.key"
        older = re.sub(
            r"-+BEGIN PRIVATE KEY-+[^-]+-+END PRIVATE KEY-+\n", "", file.read_text(), count=1
        )
        file.write_text(older)

        store = self.serve("--keys", str(keys))
        self.assertEqual((store.root, file.read_text()), (root, older))
        self.assertEqual(store.transaction(purchase(store)).productId, "coins")
        status, body, _ = store.request("POST", "/shopbell/run", "certificate revoke")
        self.assertEqual(status, 409)
        self.assertIn(b"--new-keys", body)

    def test_bad_options_are_named(self):
        for option, value, words in [
            ("--environment", "Xcode", "Sandbox or Production"),
            ("--app-id", "0", "--app-id takes"),
            ("--public-url", "localhost:8765", "not a base URL"),
        ]:
            command = [SHOPBELL, "serve", "--catalog", CATALOG, "--port", "0", option, value]
            result = subprocess.run(
                command, capture_output=True, text=True, timeout=PATIENCE, check=False
            )
            self.assertEqual(result.returncode, 2)
            self.assertIn(words, result.stderr)

    def test_the_retryable_404s_can_be_injected(self):
        store = self.serve()
        (bought,) = store.ids("buy alice unlock")
        for word, code in ("account", 4040002), ("app", 4040004), ("original", 4040006):
            store.run(f"api {word}-not-found 1")
            self.assertEqual(store.request("POST", "/verifyReceipt", "{}")[0], 200)
            self.assertFails(code, store.api.get_transaction_info, bought)
            store.api.get_transaction_info(bought)

    def test_exclude_revoked(self):
        store = self.serve()
        kept, refunded, _ = store.ids("buy alice unlock", "buy alice pass", "refund alice pass")
        bearer = {"Authorization": "Bearer " + store.api._generate_token()}

        def history(value):
            path = f"/inApps/v1/history/{kept}?excludeRevoked={value}"
            return json.loads(store.request("GET", path, **bearer)[1])

        for value, expected in ("true", [kept]), ("false", [kept, refunded]):
            listed = map(store.transaction, history(value)["signedTransactions"])
            self.assertEqual([transaction.transactionId for transaction in listed], expected)
        self.assertEqual(history("maybe")["errorCode"], 4000025)
