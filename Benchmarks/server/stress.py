"""Large scenarios against `shopbell serve` on loopback. Usage: stress.py SHOPBELL"""

import http.client
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path


class Server:
    def __init__(self, process: subprocess.Popen[str]) -> None:
        assert process.stdout
        self.port = int(process.stdout.readline().rsplit(":", 1)[1])
        self.status = Path(f"/proc/{process.pid}/status")

    def seconds(self, method: str, path: str, body: str = "", expecting: int = 200) -> float:
        started = time.perf_counter()
        connection = http.client.HTTPConnection("127.0.0.1", self.port)
        connection.request(method, path, body.encode())
        reply = connection.getresponse()
        text = reply.read()
        assert reply.status == expecting, text[:200]
        connection.close()
        return time.perf_counter() - started

    def run(self, lines: str, expecting: int = 200) -> float:
        return self.seconds("POST", "/shopbell/run", lines, expecting)

    def memory(self, field: str = "VmRSS") -> int:
        return int(re.findall(field + r":\s+(\d+)", self.status.read_text())[0]) * 1024


@contextmanager
def serve(*options: str) -> Iterator[Server]:
    command = [sys.argv[1], "serve", "--catalog", "Scenarios/Products.storekit", "--port", "0"]
    with subprocess.Popen([*command, *options], stdout=subprocess.PIPE, text=True) as process:
        try:
            yield Server(process)
        finally:
            process.terminate()


def report(work: str, figure: str, target: str = "", is_met: bool = True) -> None:
    verdict = f"  (target {target}: {'met' if is_met else 'MISSED'})" if target else ""
    print(f"{work:<62}{figure}{verdict}", flush=True)


def subscribers(count: int, plan: str) -> str:
    return "".join(f"buy c{number} {plan}\n" for number in range(count))


def growth(work: str, count: int, lines: Callable[[int], str]) -> None:
    def best(rounds: int) -> float:
        times = []
        for _ in range(3):
            with serve() as server:
                times.append(server.run("".join(map(lines, range(rounds)))))
        return min(times)

    small, large = best(count // 10), best(count)
    figure = f"{large:.2f} s, {large / small:.1f} times a tenth as many"
    report(f"{count:,} {work}", figure, "<= 12", large / small <= 12)


def waits(label: str, *options: str) -> None:
    with serve(*options) as server, ThreadPoolExecutor() as pool:
        server.run(subscribers(5000, "pro.monthly"))
        advance, longest = pool.submit(server.run, "advance 1 year"), 0.0
        while not advance.done():
            longest = max(longest, server.seconds("GET", "/shopbell/customer?name=c0"))
            time.sleep(0.01)
        figure = f"{longest:.3f} s, of {advance.result():.1f} s"
        report(f"Longest wait during a year of 5,000 subscribers, {label}", figure, "< 0.2", longest < 0.2)


def restart(count: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        with serve("--data", folder) as server:
            server.run(subscribers(1, "pro.monthly") + "clear")
        with serve("--data", folder) as server:
            empty = server.memory()
            server.run(subscribers(count // 13, "pro.monthly") + "advance 1 year")
        disk = (Path(folder) / "ledger.sqlite").stat().st_size / count
        started = time.perf_counter()
        with serve("--data", folder) as server:
            seconds = time.perf_counter() - started
            held, peak = ((server.memory(field) - empty) / count for field in ("VmRSS", "VmHWM"))
    report(f"Restart with {count:,} notifications", f"{seconds:.2f} s")
    report("Memory for each, with its transaction", f"{held:.0f} B", "< 2000", held < 2000)
    report("The same at the peak of loading", f"{peak:.0f} B")
    report("Disk for each, with its transaction", f"{disk:.0f} B", "< 4000", disk < 4000)


def main() -> None:
    print("Server: large scenarios (elapsed time)")
    growth("rounds of buy, clear and reset", 4000, lambda n: f"buy c{n} pro.monthly\nclear\nreset\n")
    growth("non-renewing purchases of one customer", 10_000, lambda _: "buy alice pass\n")
    with serve() as server:
        before = server.memory("VmHWM")
        seconds = server.run("\n" * 10_000_000)
        report("10 MB of blank lines", f"{seconds:.2f} s, {(server.memory('VmHWM') - before) / 1e6:.0f} MB")
        server.run(subscribers(1000, "news.weekly"))
        report("Refusing 100 years of 1,000 weekly subscribers", f"{server.run('advance 100 years', 409):.3f} s")
    waits("in memory")
    with tempfile.TemporaryDirectory() as folder:
        waits("--data", "--data", folder)
    restart(6500)


main()
