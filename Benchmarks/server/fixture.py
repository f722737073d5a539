"""What the `app_store` fixture costs, by pytest's own timings. Usage: fixture.py SHOPBELL"""

import statistics
import subprocess
import sys
import tempfile
import venv
from pathlib import Path
from xml.etree import ElementTree

SUITE: str = """
import pytest

def test_start(app_store):
    pass

@pytest.mark.parametrize("number", range(200))
def test_empty(app_store, number):
    pass

@pytest.mark.parametrize("number", range(200))
def test_renewal(app_store, number):
    bodies = []
    app_store.webhook = bodies.append
    app_store.run("buy alice pro.monthly\\nadvance 1 month")
    assert len(bodies) == 2
"""


def measure(folder: Path, workers: int) -> None:
    catalog = Path("Scenarios/Products.storekit").resolve()
    options = [f"--shopbell-catalog={catalog}", "--junit-xml=times.xml", f"-n{workers}"]
    # Every worker runs every test, so that each starts its server in test_start.
    options += ["--dist=each"] if workers else []
    command = [str(folder / "bin/pytest"), *options, "suite.py"]
    subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    cases = list(ElementTree.parse(folder / "times.xml").iter("testcase"))
    for name in "test_start", "test_empty", "test_renewal":
        times = [1000 * float(c.attrib["time"]) for c in cases if c.attrib["name"].startswith(name)]
        figure = f"mean {statistics.mean(times):.0f} ms, slowest {max(times):.0f} ms"
        print(f"{f'app_store with -n {workers}: {name}':<62}{figure}", flush=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        wheel = subprocess.check_output(["Scripts/wheel", sys.argv[1], folder], text=True).strip()
        venv.create(folder, with_pip=True, symlinks=True)
        install = ["install", "--quiet", "--disable-pip-version-check", wheel, "pytest-xdist"]
        subprocess.run([str(folder / "bin/pip"), *install], check=True)
        (folder / "suite.py").write_text(SUITE)
        for workers in 0, 2:
            measure(folder, workers)


if __name__ == "__main__":
    main()
