"""How a developer learns that the webhook is failing, or will."""

import fcntl
import os
import subprocess
import unittest

from harness import HOUR, PATIENCE, START, StoreTest


class Reports(StoreTest):
    def test_run_lists_its_attempts(self):
        answers = iter([500, 200])
        hook = self.webhook(lambda *_: next(answers))
        store = self.serve("--webhook", hook.url)
        attempts = store.run("buy alice coins", "advance 1 day")["attempts"]
        sent = {
            "notificationType": "ONE_TIME_CHARGE",
            "notificationUUID": store.notification(hook.take()[0]).notificationUUID,
        }
        failure = {"result": "UNSUCCESSFUL_HTTP_RESPONSE_CODE", "detail": "HTTP 500"}
        success = {"result": "SUCCESS", "detail": "HTTP 200"}
        self.assertEqual(
            attempts, [sent | failure | {"date": START}, sent | success | {"date": START + HOUR}]
        )
        self.assertEqual(store.run("advance 1 day")["attempts"], [])

    def test_failures_reach_a_log_that_is_no_terminal(self):
        answers = iter([200, 503])
        hook = self.webhook(lambda *_: next(answers))
        store = self.serve("--webhook", hook.url, stderr=subprocess.PIPE)
        store.run("buy alice coins", "buy bob coins")
        with store.process.stderr as log:
            line = log.readline()
        self.assertEqual(line, "2027-01-01T00:00:00Z bob ONE_TIME_CHARGE FAILED: HTTP 503\n")

    def test_a_change_of_bundle_id_gets_a_warning(self):
        data = str(self.folder())
        first = self.serve("--data", data, "--bundle-id", "com.example.first")
        first.run("buy alice coins")
        first.kill()
        with self.serve("--data", data, stderr=subprocess.PIPE).process.stderr as log:
            self.assertIn('last sold for "com.example.first"', log.readline())

    @unittest.skipUnless(hasattr(fcntl, "F_SETPIPE_SZ"), "needs a pipe that can be made small")
    def test_a_log_that_nobody_reads_stops_nothing(self):
        reader, writer = os.pipe()
        self.addCleanup(os.close, reader)
        self.addCleanup(os.close, writer)
        fcntl.fcntl(writer, fcntl.F_SETPIPE_SZ, 4096)
        store = self.serve("--webhook", self.webhook().url, stderr=writer)
        reply = store.run("webhook drop 30", *["buy alice coins"] * 30, "advance 1 week")
        self.assertEqual(len(reply["attempts"]), 180)
        store.process.terminate()
        self.assertEqual(store.process.wait(PATIENCE), 0)
