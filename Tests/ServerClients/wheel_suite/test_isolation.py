"""Each test leaves a mess, checks that it met none, and reports its ids for test_wheel.py."""

import json
import os
from pathlib import Path

import pytest
from appstoreserverlibrary.models.Environment import Environment
from appstoreserverlibrary.signed_data_verifier import SignedDataVerifier


@pytest.mark.parametrize("number", range(6))
def test_a_verified_webhook_from_a_store_as_new(app_store, number, worker_id):
    assert app_store.now == 1_798_761_600_000  # 2027-01-01T00:00:00Z
    assert (app_store.notifications(), app_store.webhook) == ([], None)
    root = app_store.root_certificate
    verifier = SignedDataVerifier([root], False, Environment.SANDBOX, "org.example.wheel")
    bodies = []
    app_store.webhook = bodies.append

    app_store.run(["buy alice pro.monthly", "advance 1 month"])

    received = [verifier.verify_and_decode_notification(body["signedPayload"]) for body in bodies]
    assert [n.rawNotificationType for n in received] == ["SUBSCRIBED", "DID_RENEW"]
    signed = [n.data.signedTransactionInfo for n in received]
    transactions = [verifier.verify_and_decode_signed_transaction(jws) for jws in signed]
    ids = [n.notificationUUID for n in received] + [t.transactionId for t in transactions]
    report = {"worker": worker_id, "root": root.hex(), "url": app_store.url}
    report["ids"] = [*ids, transactions[0].appTransactionId]
    Path(os.environ["REPORTS"], f"{number}.json").write_text(json.dumps(report))

    app_store.webhook = lambda _: 500
    app_store.run("buy bob unlock\nfail-billing alice\nwebhook duplicate 9")
