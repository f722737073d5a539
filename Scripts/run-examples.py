"""Runs the examples of Markdown pages. Usage: run-examples.py PAGE... -- SWIFTC_FLAG...

The word after a block's opening fence says what happens to it:

  swift           joined with the page's others into one program, which is compiled and run
  swift test      joined likewise into a file of tests, which is compiled and run
  swift fragment  parsed only: a manifest, or code for Apple's platforms
  sh              joined into one script, which is run in a copy of the repository's top folder
  scenario        played against Scenarios/Products.storekit

Any other block, such as `sh manual` or `text`, is left alone. Links to files must lead somewhere.
"""

import contextlib
import os
import re
import signal
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

FENCE: re.Pattern[str] = re.compile(r"^```([^\n]*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
LINK: re.Pattern[str] = re.compile(r"\]\((?!https?:|#)([^)#\s]+)")
TEST_MAIN: str = """
@main struct Runner {
  static func main() async { await Testing.__swiftPMEntryPoint() as Never }
}
"""


class ExampleFailed(Exception):
    pass


def run(command: list[str], folder: Path, text: str = "") -> None:
    """Runs a command to its end, and then stops whatever it left running."""
    homes = {name: str(folder / "home") for name in ("XDG_DATA_HOME", "XDG_CACHE_HOME")}
    with tempfile.TemporaryFile() as log:
        process = subprocess.Popen(
            command, cwd=folder, env=os.environ | homes, stdin=subprocess.PIPE,
            stdout=log, stderr=log, start_new_session=True,
        )
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.communicate(text.encode(), timeout=300)
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        if process.wait() != 0:
            log.seek(0)
            output = log.read().decode(errors="replace")[-4000:]
            raise ExampleFailed(f"{command[0]} ended with status {process.returncode}\n{output}")


def run_swift(source: str, name: str, flags: list[str], folder: Path) -> None:
    (folder / name).write_text(source)
    strict = ["-swift-version", "6", "-warnings-as-errors", "-module-name", "Example"]
    run(["swiftc", name, "-o", "example", *strict, *flags], folder)
    run(["./example"], folder)


def run_page(page: Path, flags: list[str], folder: Path) -> None:
    text = page.read_text()
    for target in LINK.findall(FENCE.sub("", text)):
        if not (page.parent / target).exists():
            raise ExampleFailed(f"the link to {target} leads nowhere")

    blocks: dict[str, list[str]] = {}
    for kind, code in FENCE.findall(text):
        blocks.setdefault(kind, []).append(code)
    if "swift" in blocks:
        run_swift("\n".join(blocks["swift"]), "main.swift", flags, folder)
    if "swift test" in blocks:
        source = "\n".join(blocks["swift test"]) + TEST_MAIN
        run_swift(source, "Tests.swift", ["-parse-as-library", "-DShopbell", *flags], folder)
    for fragment in blocks.get("swift fragment", []):
        run(["swiftc", "-parse", "-"], folder, fragment)
    for scenario in blocks.get("scenario", []):
        run(["shopbell", "run", "-", "--catalog", "Scenarios/Products.storekit"], folder, scenario)
    if "sh" in blocks:
        run(["bash", "-euxo", "pipefail", "-c", "\n".join(blocks["sh"])], folder)


def check(page: Path, flags: list[str]) -> bool:
    with tempfile.TemporaryDirectory() as scratch:
        for entry in Path.cwd().iterdir():
            (Path(scratch) / entry.name).symlink_to(entry)
        try:
            run_page(page, flags, Path(scratch))
        except ExampleFailed as failure:
            print(f"{page}: FAILED: {failure}", flush=True)
            return False
    print(f"{page}: ok", flush=True)
    return True


def main() -> int:
    divider = sys.argv.index("--")
    pages, flags = sys.argv[1:divider], sys.argv[divider + 1 :]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(lambda page: check(Path(page), flags), pages))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
