"""Times `shopbell check-app` by the wall clock. Usage: speed.py TOOL"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SAMPLE = [str(ROOT / "Tests/Fixtures/apps"), "--catalog", str(ROOT / "Scenarios/Products.storekit")]
EXAMPLE = ["Sketchbook/Store", "Driver.swift", "--catalog", "Sketchbook/Products.storekit"]
BUG = "if let end = transaction.expirationDate, end < Date() { continue }"


def timed(arguments: list[str], app: str = "") -> tuple[float, int]:
    """The seconds that a run takes, and how many random sequences it plays."""
    start = time.perf_counter()
    result = subprocess.run(
        [sys.argv[1], "check-app", "--json", *arguments],
        env=os.environ | {"SAMPLE_APP": app},
        capture_output=True,
        text=True,
        check=False,
    )
    seconds = time.perf_counter() - start
    if result.returncode != 0:
        sys.exit(f"a correct app did not pass:\n{result.stdout}{result.stderr}")
    return seconds, json.loads(result.stdout)["coverage"]["randomSequences"]


def measure(name: str, arguments: list[str], app: str = "") -> None:
    timed([*arguments, "--sequences", "0", "--shard", "1/9999"], app)
    fixed, _ = timed([*arguments, "--sequences", "0"], app)
    whole, sequences = timed(arguments, app)
    rate = sequences / (whole - fixed)
    print(f"{name}: a default run takes {whole:.1f} s; {rate:.0f} twenty-step sequences a second")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(shutil.copytree(ROOT / "Examples/Sketchbook", f"{folder}/app"))
        os.environ["XDG_CACHE_HOME"] = f"{folder}/cache"
        # A sequence ends at its first fault, so only a correct app plays all twenty steps.
        shop = Path("Sketchbook/Store/Shop.swift")
        shop.write_text(shop.read_text().replace(BUG, ""))
        rebuild, _ = timed([*EXAMPLE, "--sequences", "0", "--shard", "1/9999"])
        print(f"Compiling the example and playing one case takes {rebuild:.1f} s")
        measure("The example, mended (3 products)", EXAMPLE)
        measure("StoreKit 1 with a signed receipt and verifyReceipt", SAMPLE, app="radio")


if __name__ == "__main__":
    main()
