"""What the fixture and its client offer."""

import json
import socket
import sqlite3
import threading
from contextlib import closing
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from appstoreserverlibrary.api_client import AppStoreServerAPIClient
from appstoreserverlibrary.models.Environment import Environment
from appstoreserverlibrary.receipt_utility import ReceiptUtility
from appstoreserverlibrary.signed_data_verifier import SignedDataVerifier
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec
from shopbell import Client, ScenarioError, ShopbellError


@pytest.fixture
def verifier(app_store):
    roots = [app_store.root_certificate]
    return SignedDataVerifier(roots, False, Environment.SANDBOX, app_store.bundle_id)


@pytest.fixture
def api(app_store):
    key = ec.generate_private_key(ec.SECP256R1()).private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    client = AppStoreServerAPIClient(key, "K", "issuer", app_store.bundle_id, Environment.SANDBOX)
    client._base_url = app_store.url  # Without this it would call Apple.
    return client


def test_a_url_gets_the_same_bytes_again_after_a_failure(app_store, verifier):
    requests, statuses = [], [503, 204]

    class Backend(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"]))
            requests.append((self.path, self.headers["Authorization"], body))
            self.send_response(statuses.pop(0))
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Backend) as backend:
        threading.Thread(target=backend.serve_forever, args=[0.01], daemon=True).start()
        app_store.webhook = f"http://Aladdin:open%20sesame@127.0.0.1:{backend.server_port}/a?b=c"
        attempts = app_store.run("buy alice unlock\nadvance 1 day")["attempts"]
        backend.shutdown()

    assert [a["result"] for a in attempts] == ["UNSUCCESSFUL_HTTP_RESPONSE_CODE", "SUCCESS"]
    assert requests[0] == requests[1]
    path, authorization, body = requests[0]
    assert (path, authorization) == ("/a?b=c", "Basic QWxhZGRpbjpvcGVuIHNlc2FtZQ==")  # RFC 7617
    notification = verifier.verify_and_decode_notification(json.loads(body)["signedPayload"])
    assert notification.rawNotificationType == "ONE_TIME_CHARGE"


def test_a_url_that_nobody_listens_at_is_named(app_store):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        app_store.webhook = f"http://127.0.0.1:{silent.getsockname()[1]}/hook"
        with pytest.raises(ShopbellError, match=f"webhook.*{app_store.webhook}.*refused"):
            app_store.run("buy alice unlock")


def test_a_function_may_use_the_tests_database_and_the_api(app_store, verifier, api):
    def handle(body):
        data = verifier.verify_and_decode_notification(body["signedPayload"]).data
        told = verifier.verify_and_decode_signed_transaction(data.signedTransactionInfo)
        signed = api.get_transaction_info(told.transactionId).signedTransactionInfo
        product = verifier.verify_and_decode_signed_transaction(signed).productId
        database.execute("insert into grants values (?)", [product])

    with closing(sqlite3.connect(":memory:")) as database:  # It refuses any other thread.
        database.execute("create table grants (product)")
        app_store.webhook = handle
        app_store.run("buy alice unlock")
        assert database.execute("select * from grants").fetchall() == [("unlock",)]


def test_what_the_api_causes_reaches_a_function_in_the_next_run(app_store, verifier, api):
    bodies = []
    app_store.webhook = bodies.append
    api.request_test_notification()
    app_store.run("")
    [body] = bodies
    notification = verifier.verify_and_decode_notification(body["signedPayload"])
    assert notification.rawNotificationType == "TEST"


def test_a_functions_mistake_is_raised_once(app_store):
    app_store.webhook = lambda body: body["payload"]
    with pytest.raises(KeyError, match="payload"):
        app_store.run("buy alice unlock")
    app_store.webhook = lambda _: "OK"
    with pytest.raises(ShopbellError, match="returned 'OK'"):
        app_store.run("buy bob unlock")
    app_store.webhook = None
    assert [a["result"] for a in app_store.run("advance 1 hour")["attempts"]] == ["SUCCESS"] * 2


def test_a_scenario_that_was_cut_short_sends_nothing_to_the_next_store(app_store_server):
    for _ in range(5):
        with app_store_server.new_store() as store:
            bodies = []
            store.webhook = bodies.append
            store.run("buy alice unlock")
            assert len(bodies) == 1
            store.webhook = lambda _: pytest.fail("cut short")
            with pytest.raises(pytest.fail.Exception):
                store.run("buy alice pro.monthly\nadvance 1 year")


def test_a_bad_line_is_named(app_store):
    with pytest.raises(ScenarioError, match="line 3: .*no product.*'buy bob nope'") as mistake:
        app_store.run("\n  buy alice unlock\n  buy bob nope\n")
    assert (mistake.value.line, mistake.value.code, app_store.notifications()) == (3, None, [])
    with pytest.raises(ScenarioError, match="line 2: .*'expect alice lacks unlock'") as failure:
        app_store.run(["buy alice unlock", "expect alice lacks unlock"])
    assert failure.value.code == "expectation-failed"


def test_notifications_come_whole_and_oldest_first(app_store):
    app_store.run(["buy alice coins"] * 51 + ["buy b&b unlock"])
    client = Client(app_store.url)
    assert [n["customer"] for n in client.notifications()] == ["alice"] * 51 + ["b&b"]
    assert [n["transaction"]["productId"] for n in client.notifications("b&b")] == ["unlock"]


def test_device_data_holds_the_purchase(app_store, verifier):
    app_store.run("buy alice unlock")
    held = app_store.device_data("alice")
    [transaction] = map(verifier.verify_and_decode_signed_transaction, held["signedTransactions"])
    assert transaction.productId == "unlock"
    in_receipt = ReceiptUtility().extract_transaction_id_from_app_receipt(held["receipt"])
    assert in_receipt == transaction.transactionId
