"""shopbell check against the example, and against the backends in Tests/Backends.

Benchmarks/backend-check runs the whole check against every planted bug.
"""

import sys
from xml.etree import ElementTree

from harness import BUNDLE, ROOT, StoreTest

sys.path[:0] = [str(ROOT / "Examples/backend"), str(ROOT / "Tests/Backends")]
from asker import Asker
from backend import Backend
from believer import Believer
from checking import report, run
from purchases import Purchases

FORGED = "nothing forged or foreign is believed"
TWICE = "no charge is granted twice"


def example(bundle=BUNDLE):
    return Backend(0, "", bundle, Purchases())


class Check(StoreTest):
    def replay(self, backend, *lines, **hooks):
        """The faults that the lines show in a backend that has no queue."""
        file = self.folder() / "steps.scenario"
        file.write_text("\n".join(lines))
        return report(backend, "--replay", str(file), "--patience", "0", **hooks)["faults"]

    def test_the_example_passes(self):
        found = report(example(), "--shard", "1/10", hooks=["submit"])
        self.assertEqual(found["faults"], [])
        self.assertEqual(found["coverage"]["notExercised"]["new user"], "it needs --new-user")
        self.assertIn("REFUND", found["coverage"]["notifications"])

    def test_a_queue_is_given_time(self):
        found = report(Asker("", ["queued", "needs-users"]), "--shard", "1/60")
        self.assertEqual(found["faults"], [])

    def test_a_backend_whose_clock_never_goes_back_passes(self):
        backend = Believer("", ["follows-clock"])
        found = report(backend, "--shard", "1/60", "--patience", "0", hooks=[])
        self.assertEqual(found["faults"], [])
        self.assertIn("never goes back", " ".join(found["notices"]))

    def test_an_outage_counts_only_if_the_backend_met_it(self):
        options = ["--case", "an outage after a purchase of coins"]
        self.assertIn("failing API", report(Asker(""), *options)["coverage"]["exercised"])
        self.assertIn("failing API", report(Believer(""), *options)["coverage"]["notExercised"])

    def test_a_production_backend_passes(self):
        found = report(Asker("", ["production"]), "--shard", "1/60", "--environment", "Production")
        self.assertEqual(found["faults"], [])

    def test_what_needs_a_hook_or_is_skipped_is_listed(self):
        backend = Believer("", ["needs-token", "ignores-reversal", "any-environment"])
        skips = ["--skip", "REFUND_REVERSED", "--skip", "other-environment"]
        found = report(backend, "--product", "unlock", "--sequences", "2", *skips, hooks=[])
        self.assertEqual(found["faults"], [])
        reasons = found["coverage"]["notExercised"]
        self.assertEqual(reasons["Family Sharing"], "it needs --submit")
        self.assertEqual(reasons["REFUND_REVERSED"], "--skip names it")
        self.assertEqual(reasons["renewal"], "no subscription is sold")

    def test_one_run_reports_each_fault_as_a_file_that_replays(self):
        bugs, out = ["any-bundle", "ignores-refund", "needs-transaction"], self.folder()
        options = ["--product", "unlock", "--sequences", "0", "--patience", "0", "--out", str(out)]
        faults = report(Believer("", bugs), *options, "--junit", str(out / "junit.xml"))["faults"]
        rules = {FORGED, "access ends when the store's does", "every notification is accepted"}
        self.assertEqual({fault["rule"] for fault in faults}, rules)
        failures = ElementTree.parse(out / "junit.xml").findall(".//failure")
        self.assertEqual([f.text for f in failures], [f["scenario"] for f in faults])
        files = [word for fault in faults for word in ("--replay", fault["scenarioFile"])]
        again = report(Believer("", bugs), *files, "--patience", "0")["faults"]
        self.assertEqual([f["detail"] for f in again], [f["detail"] for f in faults])
        self.assertEqual(report(Believer(""), *files)["faults"], [])

    def test_each_flaw_gets_past_the_verifier_that_overlooks_it(self):
        for bug, flaw in [
            ("carried-root", "other-root"),
            ("root-only-compared", "spliced-chain"),
            ("chain-only", "changed-payload"),
            ("alg-none", "no-signature"),
            ("inner-unverified", "bad-inner"),
            ("any-environment", "other-environment"),
            ("xcode-fallback", "xcode"),
        ]:
            with self.subTest(bug):
                line = f"backend forge {flaw} purchase alice pro.monthly"
                [fault] = self.replay(Believer("", [bug]), line, hooks=[])
                self.assertEqual(fault["rule"], FORGED)

    def test_troubled_deliveries_reach_the_backend(self):
        coins, lost = "buy alice coins", "every charge is granted"
        for backend, lines, rule in [
            (Believer("", ["check-then-credit"]), ["webhook at-once", coins] * 10, TWICE),
            (Believer("", ["counts-arrivals"]), ["webhook lose-reply", coins], TWICE),
            (Believer("", ["closed-fields"]), ["webhook unknown-fields", coins], lost),
            (Asker("", ["seen-too-soon"]), ["api rate-limit", coins], lost),
        ]:
            with self.subTest(lines[0]):
                [fault] = self.replay(backend, *lines, hooks=[])
                self.assertEqual(fault["rule"], rule)

    def test_a_second_users_replay_is_caught(self):
        lines = ["buy alice unlock", "backend submit alice unlock as=mallory"]
        [fault] = self.replay(Asker("", ["submitter-owns"]), *lines)
        self.assertIn("backend new-user mallory\n", fault["scenario"])
        self.assertEqual(fault["rule"], "a purchase serves only its own user")

    def test_a_replay_with_no_token_or_under_another_id_is_caught(self):
        for bug, case, rule in [
            ("tokenless-to-last", "replay of a code", "a purchase serves only its own user"),
            ("tokenless-to-last", "shared copy of unlock", "a purchase serves only its own user"),
            ("unsigned-id", "under another id of coins", TWICE),
        ]:
            [fault] = report(Believer("", [bug]), "--case", case, "--patience", "0")["faults"]
            self.assertEqual(fault["rule"], rule)
            self.assertEqual(report(Believer(""), "--case", case)["faults"], [])

    def test_a_fault_of_access_gives_its_dates(self):
        options = ["--case", "a period from noon", "--patience", "0"]
        [fault] = report(Believer("", ["date-column"]), *options)["faults"]
        self.assertIn("expiresDate was 2027-02-01T12:00:00Z", fault["hint"])

    def test_older_news_that_arrives_during_grace_is_tried(self):
        options = ["--case", "the start of grace", "--patience", "0"]
        [fault, *_] = report(Believer("", ["late-news-ends-grace"]), *options)["faults"]
        self.assertEqual(fault["rule"], "what is paid for is unlocked")
        self.assertIn("Grace was to end at 2027-02-17", fault["hint"])
        self.assertEqual(report(Believer(""), *options)["faults"], [])

    def test_a_backend_that_reads_its_own_clock_is_told_so(self):
        lines = ["buy alice pro.monthly", "cancel alice pro.monthly", "advance 32 days"]
        for start in "2001-01-01T00:00:00Z", "2200-01-01T00:00:00Z":
            [fault] = self.replay(Believer("", ["own-clock"]), f"start {start}", *lines)
            self.assertIn("its own clock", fault["hint"])

    def test_a_backend_that_accepts_nothing_is_a_setup_error(self):
        status, _, errors = run(example("com.example.other"), hooks=[])
        self.assertEqual(status, 2, errors)
        self.assertIn("HTTP 400", errors)
        self.assertIn(BUNDLE, errors)

    def test_mistakes_name_their_cause(self):
        impossible, submit = self.folder() / "a.scenario", self.folder() / "b.scenario"
        impossible.write_text("buy alice coins\nrefund alice unlock\n")
        token = self.folder() / "c.scenario"
        token.write_text("set-token alice coins 22222222-2222-4222-8222-222222222222\n")
        submit.write_text("backend submit alice coins\n")
        for options, cause in [
            (["--skip", "refnud"], "refnud"),
            (["--case", "no such"], "no fixed case has"),
            (["--patience", "-1"], "from 0 to 600"),
            (["--replay", str(impossible)], "line 2: "),
            (["--replay", str(token)], "one token of its own"),
            (["--replay", str(submit)], "it needs --submit"),
        ]:
            status, _, errors = run(Believer(""), *options, hooks=[])
            self.assertEqual(status, 2, errors)
            self.assertIn(cause, errors)
