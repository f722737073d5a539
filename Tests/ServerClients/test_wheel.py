"""The wheel, built from the tool under test and installed in a new virtual environment.

It runs the pytest suite in wheel_suite as a user would.
"""

import json
import os
import platform
import select
import shutil
import signal
import socket
import subprocess
import sys
import sysconfig
import tempfile
import unittest
import venv
from pathlib import Path

from harness import CATALOG, PATIENCE, ROOT, SHOPBELL

SETTINGS = """[pytest]
shopbell_catalog = Products.storekit
shopbell_options = --bundle-id org.example.wheel
"""


def run(*command, **options):
    return subprocess.run(
        command, capture_output=True, text=True, check=False, timeout=300, **options
    )


def output(*command, **options):
    result = run(*command, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


class WheelTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.wheel = Path(output(ROOT / "Scripts/wheel", SHOPBELL, cls.folder).splitlines()[-1])
        venv.create(cls.folder / "venv", symlinks=True)
        cls.bin = cls.folder / "venv/bin"
        pip = [sys.executable, "-m", "pip", "--python", cls.bin / "python"]
        output(*pip, "install", "--no-index", cls.wheel)
        [cls.package] = cls.folder.glob("venv/lib/*/site-packages/shopbell")
        # It borrows pytest and Apple's library, so that this test downloads neither.
        cls.package.with_name("borrowed.pth").write_text(sysconfig.get_path("purelib"))

        cls.suite = cls.folder / "suite"
        shutil.copytree(Path(__file__).with_name("wheel_suite"), cls.suite)
        shutil.copy(CATALOG, cls.suite)
        (cls.suite / "pytest.ini").write_text(SETTINGS)

    def pytest(self, name, *arguments, **variables):
        """How to run a file of the suite, from another folder and with no Swift on the path."""
        command = [self.bin / "python", "-m", "pytest", "-q", f"suite/{name}.py", *arguments]
        return command, {"cwd": self.folder, "env": {"PATH": str(self.bin), **variables}}

    def reports(self, *arguments):
        folder = tempfile.mkdtemp(dir=self.folder)
        command, options = self.pytest("test_isolation", *arguments, REPORTS=folder)
        self.assertIn("6 passed", output(*command, **options))
        return [json.loads(file.read_text()) for file in Path(folder).iterdir()]

    def test_it_is_tagged_for_this_platform_and_carries_the_sources(self):
        version = output(SHOPBELL, "--version").split()[-1]
        name = f"shopbell-{version}-py3-none-linux_{platform.machine()}.whl"
        self.assertEqual(self.wheel.name, name)
        self.assertTrue((self.package / "py.typed").exists())
        for part in "Package.swift", "Sources":
            output("diff", "-r", ROOT / part, self.package / "bin/package" / part)

    def test_the_command_has_the_tools_input_and_status(self):
        command = [self.bin / "shopbell", "run", "-", "--catalog", CATALOG]
        result = run(*command, input="expect alice has unlock")
        self.assertEqual(result.returncode, 1)
        self.assertIn("expected alice to have unlock", result.stderr)

    def test_tests_share_no_ids_or_state_with_or_without_xdist(self):
        alone, parallel = self.reports(), self.reports("-n", "2")
        self.assertEqual({report["worker"] for report in parallel}, {"gw0", "gw1"})
        self.assertEqual(len({report["url"] for report in parallel}), 2)
        self.assertEqual(len({report["root"] for report in parallel}), 1)
        ids = {each for report in alone + parallel for each in report["ids"]}
        self.assertEqual(len(ids), 12 * 5)

    def test_the_fixture(self):
        command, options = self.pytest("test_fixture", SHOPBELL_TOKEN="of-another-server")
        self.assertIn("9 passed", output(*command, **options))

    def test_a_catalog_that_is_not_there_or_not_given_is_named(self):
        for argument, message in [
            ("--shopbell-catalog=absent.storekit", f"did not start.*{self.folder}/absent.storekit"),
            ("--override-ini=shopbell_catalog=", "name a .storekit file with --shopbell-catalog"),
        ]:
            command, options = self.pytest("test_killed", argument)
            self.assertRegex(run(*command, **options).stdout, message)

    def test_the_server_ends_when_pytest_is_killed(self):
        ours, theirs = map(self.enterContext, socket.socketpair())
        ours.settimeout(PATIENCE)
        command, options = self.pytest("test_killed", WATCHER=str(theirs.fileno()))
        with subprocess.Popen(command, pass_fds=[theirs.fileno()], **options) as pytest, ours:
            server = os.pidfd_open(int(ours.recv(20)))
            self.addCleanup(os.close, server)
        self.assertEqual(pytest.returncode, -signal.SIGKILL)
        self.assertTrue(select.select([server], [], [], PATIENCE)[0], "the server is still running")

    def test_missing_libraries_are_named_with_their_debian_packages(self):
        # The loader looks in none of the system's folders for a program that is linked like this.
        broken = self.folder / "broken/shopbell"
        shutil.copytree(self.package, broken, ignore=shutil.ignore_patterns("package", "shopbell"))
        link = ["-Wl,-z,nodefaultlib,--no-as-needed", "-levent", "-lsqlite3"]
        source = "int main(void) { return 0; }"
        output("clang", "-xc", "-", "-o", broken / "bin/shopbell", *link, input=source)
        result = run(self.bin / "python", "-m", "shopbell", cwd=broken.parent)
        self.assertEqual(result.returncode, 2)
        self.assertIn("apt-get install libevent-2.1-7 libsqlite3-0\n", result.stderr)
