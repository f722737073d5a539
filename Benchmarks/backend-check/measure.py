"""Times `shopbell check` on the correct backends in Tests/Backends, and tries each planted bug.

Usage: SHOPBELL=PATH python measure.py [correct | bugs | BUG...]

The fixed cases are the same in every seed range. So a bug meets those named in likely_cases.py, then
all, and only then the five ranges. The exit status is 1 after a miss or a false alarm.
"""

import os
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "Tests/Backends"))
import asker
import believer
from checking import report
from likely_cases import LIKELY_CASES

FIRST_SEEDS = [1, 1001, 2001, 3001, 4001]
HOOKS = ["submit", "new-user"]
BUGS: dict[str, Any] = {
    **dict.fromkeys(believer.BUGS, believer.Believer),
    **dict.fromkeys(asker.BUGS, asker.Asker),
}


def passes(kind: Any, switches: list[str], hooks: list[str], first_seed: int) -> bool:
    start, used = time.monotonic(), sum(os.times()[:4])
    options = ["--environment", "Production"] if "production" in switches else []
    found = report(kind("", switches), "--first-seed", str(first_seed), *options, hooks=hooks)
    print(
        f"{kind.__name__} {switches}, hooks {hooks}, from seed {first_seed}:",
        f"{len(found['faults'])} faults in {found['coverage']['fixedCases']} fixed cases and",
        f"{found['coverage']['randomSequences']} sequences, {time.monotonic() - start:.0f} s elapsed,",
        f"{sum(os.times()[:4]) - used:.0f} s of processor time for both sides",
        flush=True,
    )
    for fault in found["faults"]:
        print(fault["detail"], fault["scenario"], sep="\n", flush=True)
    return not found["faults"]


def correct_backends_pass() -> bool:
    """Each backend meets each seed range once, and each time in another setting."""
    verdicts = []
    for kind, designs in (believer.Believer, believer.DESIGNS), (asker.Asker, asker.DESIGNS):
        settings = [([], HOOKS), ([], []), (["production"], HOOKS), (["production"], [])]
        for setting, seed in zip([*settings, (list(designs), HOOKS)], FIRST_SEEDS):
            verdicts.append(passes(kind, *setting, seed))
    return all(verdicts)


def first_fault(bug: str, *options: str) -> str | None:
    # None of these backends has a queue, so waiting for one would change no verdict.
    faults = report(BUGS[bug]("", [bug, "remembers-chains"]), "--patience", "0", *options)["faults"]
    return f"{faults[0]['origin']} ({faults[0]['rule']})" if faults else None


def is_found(bug: str) -> bool:
    likely = [["--case", LIKELY_CASES[bug]]] if bug in LIKELY_CASES else []
    for options in [*likely, ["--sequences", "0"]]:
        if fault := first_fault(bug, *options):
            print(f"{bug}: fixed case: {fault}", flush=True)
            return True
    ranges = sum(bool(first_fault(bug, "--first-seed", str(seed))) for seed in FIRST_SEEDS)
    print(f"{bug}: no fixed case; {ranges} of {len(FIRST_SEEDS)} seed ranges", flush=True)
    return ranges == len(FIRST_SEEDS)


def main(words: list[str]) -> int:
    if unknown := set(words) - {"correct", "bugs", *BUGS}:
        print(f"no such bug: {', '.join(sorted(unknown))}", file=sys.stderr)
        return 2
    is_fair = "correct" not in words or correct_backends_pass()
    bugs = [bug for bug in BUGS if bug in words or "bugs" in words]
    with ProcessPoolExecutor() as pool:
        found = sum(pool.map(is_found, bugs))
    print(f"Found {found} of {len(bugs)} planted bugs in every seed range.")
    return 0 if is_fair and found == len(bugs) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or ["correct", "bugs"]))
