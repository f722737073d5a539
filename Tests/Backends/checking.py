"""Runs `shopbell check` against a backend in this process. All of it is on loopback."""

import json
import os
import subprocess
import tempfile
import threading
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SHOPBELL = os.environ.get("SHOPBELL", str(ROOT / ".build/debug/shopbell"))
CATALOG = str(ROOT / "Scenarios/Products.storekit")


def run(backend, *options, hooks=("submit", "new-user")):
    """Returns the exit status, the output and the errors, and closes the backend."""
    url = f"http://127.0.0.1:{backend.server_port}"
    command = [SHOPBELL, "check", "--catalog", CATALOG, "--port", "0"]
    for route in ("webhook", "grants", *hooks):
        command += [f"--{route}", f"{url}/{route}"]
    with (
        backend,
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen(
            [*command, *options],
            cwd=folder,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        ) as process,
    ):
        first = process.stderr.readline()
        if not first.startswith("The store is at "):
            return process.wait(), "", first + process.stderr.read()
        backend.store = first.split()[4].rstrip(",")
        threading.Thread(target=backend.serve_forever, args=[0.01], daemon=True).start()
        output, errors = process.communicate()
        backend.shutdown()
    return process.returncode, output, errors


def report(backend, *options, **hooks):
    """The report of --json."""
    status, output, errors = run(backend, "--json", *options, **hooks)
    assert status in (0, 1), errors
    found = json.loads(output)
    assert status == bool(found["faults"]), output
    return found
