"""Compares a catalog of 5,000 with one of 50, and a 4K export with libpng's encoding alone.

Times are by the wall clock. The sides of a comparison take turns, and each gives its best round.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import libpng
from sitting import Sitting

SMALL, LARGE = 50, 5000
ROUNDS = 9
UP, END, PAGE_DOWN = b"\x1b[A", b"\x1b[F", b"\x1b[6~"
# A quick, a middling and a slow picture to paint.
EXPORTS = ["weimar", "last-light", "borealis"]


class Store:
    """The program, with a data folder in which everything is unlocked."""

    def __init__(self, program: str, folder: Path) -> None:
        self.folder = folder
        self.command = [program, "--data", str(folder / "data")]
        self.run("buy", "lifetime", "--yes")

    def run(self, *arguments: str) -> bytes:
        return subprocess.run([*self.command, *arguments], check=True, capture_output=True).stdout

    def publish_catalogs(self) -> None:
        ids = [wallpaper["id"] for wallpaper in json.loads(self.run("list", "--json"))][:SMALL]
        for name in ids:
            self.run("save", name, "--size", "160x90", "--out", str(self.folder / name))
        for count in SMALL, LARGE:
            catalog = self.folder / str(count)
            catalog.mkdir()
            for number in range(count):
                os.link(self.folder / ids[number % SMALL], catalog / f"picture {number:04}.png")
            self.run("publish", str(catalog))

    def open(self, count: int) -> Sitting:
        return Sitting([*self.command, "--catalog", str(self.folder / str(count))])


def browse(store: Store, count: int) -> tuple[float, float]:
    """Seconds to the first screen, and the median for a key that scrolls up from the far end."""
    with store.open(count) as sitting:
        # A long catalog goes on loading behind its first screen.
        while f"{count - 1:04}".encode() not in sitting.settle():
            sitting.send(END)
        return sitting.first_screen, statistics.median(sitting.press(UP) for _ in range(10))


def memory_while_scrolling(store: Store) -> list[float]:
    """Resident megabytes after each page, with every picture loaded on the way."""
    with store.open(LARGE) as sitting:
        sitting.settle(quiet=1)
        samples: list[float] = []
        while True:
            sitting.send(PAGE_DOWN)
            if not sitting.has_output(within=2):
                return samples
            sitting.settle(quiet=0.015)
            samples.append(sitting.resident_megabytes())


def export(store: Store, name: str) -> tuple[float, float]:
    """Seconds for the whole command, and for libpng to encode the same pixels in memory."""
    path = store.folder / "4k.png"
    start = time.perf_counter()
    store.run("save", name, "--size", "4k", "--out", str(path), "--force")
    return time.perf_counter() - start, libpng.seconds_to_encode(path)


def report(what: str, first: float, second: float, unit: str) -> None:
    print(f"{what:<48}{first:>9.2f} {unit:<3}{second:>9.2f} {unit:<3}{first / second:>7.2f}x")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        store = Store(sys.argv[1], Path(folder))
        store.publish_catalogs()
        rounds = [(browse(store, LARGE), browse(store, SMALL)) for _ in range(ROUNDS)]
        for index, what in enumerate(["First screen", "Key press"]):
            large, small = (min(pair[side][index] for pair in rounds) for side in (0, 1))
            report(f"{what}: 5,000 releases, and 50", large * 1000, small * 1000, "ms")

        memory = memory_while_scrolling(store)
        what = f"Memory: page {len(memory)}, and page {len(memory) // 10}"
        report(what, memory[-1], memory[len(memory) // 10], "MB")

        for name in EXPORTS:
            ours, theirs = map(min, zip(*(export(store, name) for _ in range(3)), strict=True))
            report(f"4K export of {name}, and libpng alone", ours, theirs, "s")


if __name__ == "__main__":
    main()
