"""A data folder's root never changes without a word."""

import shutil
import subprocess

from harness import CATALOG, PATIENCE, ROOT, SHOPBELL, StoreTest


class Keys(StoreTest):
    def refusal(self, *options):
        result = subprocess.run(
            [SHOPBELL, "serve", "--catalog", CATALOG, "--port", "0", *options],
            capture_output=True,
            text=True,
            timeout=PATIENCE,
            check=False,
        )
        self.assertEqual((result.returncode, result.stdout), (2, ""))
        return result.stderr

    def test_a_lost_key_is_refused_until_new_ones_are_asked_for(self):
        data = self.folder()
        first = self.serve("--data", str(data))
        first.run("buy alice unlock")
        first.kill()
        root = (data / "root.der").read_bytes()
        (data / "signing-chain.key").unlink()

        message = self.refusal("--data", str(data))
        self.assertIn("signing-chain.key is missing", message)
        self.assertIn("--new-keys", message)
        self.assertEqual((data / "root.der").read_bytes(), root)

        second = self.serve("--data", str(data), "--new-keys", stderr=subprocess.DEVNULL)
        second.run("expect alice has unlock")
        self.assertEqual(len(second.ids("buy alice coins")), 1)
        self.assertNotEqual((data / "root.der").read_bytes(), root)
        self.assertEqual((data / "root.der.old-1").read_bytes(), root)

    def test_a_ledger_with_no_trace_of_keys_opens_with_a_warning(self):
        data = self.folder()
        shutil.copy(ROOT / "Tests/Fixtures/format-1/ledger/ledger.sqlite", data)
        store = self.serve("--data", str(data), stderr=subprocess.PIPE)
        store.run("expect bob has unlock")
        store.process.terminate()
        with store.process.stderr as errors:
            self.assertIn("this store has a new root.der", errors.read())

    def test_new_keys_need_a_folder(self):
        self.assertIn("needs --data", self.refusal("--new-keys"))
