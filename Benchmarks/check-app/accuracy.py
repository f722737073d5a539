#!/usr/bin/env python3
"""Counts the planted bugs that `shopbell check-app` finds, and its alarms on the correct apps.

The apps and their bugs are in Tests/Fixtures/apps. The status is 1 after a miss or an alarm.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
APPS = ROOT / "Tests/Fixtures/apps"
CATALOG = ROOT / "Scenarios/Products.storekit"
# The default run has fewer sequences than lie between two of these, so no ranges overlap.
FIRST_SEEDS = [1, 100_001, 200_001, 300_001, 400_001]


@dataclass
class Report:
    """What one run found, as sentences, and how many random sequences it played."""

    faults: list[str]
    sequences: int


def bugs_by_app() -> dict[str, list[str]]:
    """Reads Bug.swift, where each app's bugs follow a mark with its name."""
    sections = (APPS / "Bug.swift").read_text().split("// MARK: ")[1:]
    return {text.split()[0]: re.findall(r"^  case (\w+)$", text, re.MULTILINE) for text in sections}


def check(tool: str, app: str, bug: str | None, *options: str) -> Report:
    environment = {name: value for name, value in os.environ.items() if name != "SAMPLE_BUG"}
    environment |= {"SAMPLE_APP": app} | ({"SAMPLE_BUG": bug} if bug else {})
    with tempfile.TemporaryDirectory() as folder:
        command = [tool, "check-app", str(APPS), "--catalog", str(CATALOG), "--out", folder]
        result = subprocess.run(
            [*command, "--json", *options],
            env=environment,
            capture_output=True,
            text=True,
            check=False,
        )
    if result.returncode not in (0, 1):
        sys.exit(f"check-app ended with {result.returncode} on {bug or app}:\n{result.stderr}")
    report = json.loads(result.stdout)
    faults = [f"{fault['detail']} ({fault['origin']})" for fault in report["faults"]]
    return Report(faults, report["coverage"]["randomSequences"])


def ranges_that_find(tool: str, app: str, bug: str) -> int:
    """Every range has the same fixed cases, so a bug that they find is found in all."""
    faults = check(tool, app, bug, "--sequences", "0").faults
    if faults:
        print(f"{app} {bug}: found by the fixed cases: {faults[0]}", flush=True)
        return len(FIRST_SEEDS)
    reports = [check(tool, app, bug, "--first-seed", str(seed)) for seed in FIRST_SEEDS]
    count = sum(bool(report.faults) for report in reports)
    print(f"{app} {bug}: found in {count} of {len(FIRST_SEEDS)} seed ranges", flush=True)
    return count


def finds_every_bug(tool: str, bugs: list[tuple[str, str]]) -> bool:
    missed = [bug for app, bug in bugs if ranges_that_find(tool, app, bug) < len(FIRST_SEEDS)]
    print(f"Found in every seed range: {len(bugs) - len(missed)} of {len(bugs)} bugs.")
    if missed:
        print(f"Missed in at least one: {', '.join(missed)}.")
    return not missed


def passes_correct_apps(tool: str, apps: list[str], sequences: int) -> bool:
    alarms = played = 0
    for index, app in enumerate(apps):
        share = len(range(index, sequences, len(apps)))
        report = check(tool, app, None, "--sequences", str(share))
        print(f"{app}: {len(report.faults)} alarms in {report.sequences} sequences", flush=True)
        for fault in report.faults:
            print(f"  {fault}")
        alarms += len(report.faults)
        played += report.sequences
    print(f"False alarms: {alarms}, in the fixed cases and {played} random sequences.")
    return alarms == 0


def main() -> None:
    bugs = bugs_by_app()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tool", help="the path of a release build of shopbell")
    parser.add_argument(
        "--sequences", type=int, default=10_000, help="of the correct apps, in all (%(default)s)"
    )
    parser.add_argument("--app", action="append", choices=list(bugs), help="only these apps")
    parser.add_argument("--only", choices=["bugs", "correct"], help="only this half")
    options = parser.parse_args()

    apps = options.app or list(bugs)
    planted = [(app, bug) for app in apps for bug in bugs[app]]
    found = options.only == "correct" or finds_every_bug(options.tool, planted)
    passed = options.only == "bugs" or passes_correct_apps(options.tool, apps, options.sequences)
    sys.exit(0 if found and passed else 1)


if __name__ == "__main__":
    main()
