"""The interactive store in an 80x24 pseudo-terminal."""

import os
import pty
import select
import subprocess
import time
from typing import Self

FRAME_END = b"\x1b[?2026l"


class Sitting:
    """Starts the program, and notes how long its first whole frame took to arrive."""

    def __init__(self, command: list[str]) -> None:
        self.master, slave = pty.openpty()
        environment = os.environ | {"TERM": "xterm", "COLORTERM": "truecolor", "NO_COLOR": ""}
        start = time.perf_counter()
        self.process = subprocess.Popen(command, stdin=slave, stdout=slave, env=environment)
        os.close(slave)
        if b"Picture 0000" not in self.read_frame():
            raise RuntimeError("the first frame does not show the catalog")
        self.first_screen = time.perf_counter() - start

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.wait()
        os.close(self.master)

    def send(self, key: bytes) -> None:
        os.write(self.master, key)

    def has_output(self, within: float) -> bool:
        return bool(select.select([self.master], [], [], within)[0])

    def read_frame(self) -> bytes:
        frame = b""
        while FRAME_END not in frame:
            if not self.has_output(within=30):
                raise TimeoutError("the store drew nothing")
            frame += os.read(self.master, 1 << 16)
        return frame

    def settle(self, quiet: float = 0.1) -> bytes:
        """Reads until nothing has come for `quiet` seconds."""
        output = b""
        while self.has_output(within=quiet):
            output += os.read(self.master, 1 << 16)
        return output

    def press(self, key: bytes) -> float:
        """Seconds from a key to the end of the frame that answers it."""
        self.settle()
        start = time.perf_counter()
        self.send(key)
        self.read_frame()
        return time.perf_counter() - start

    def resident_megabytes(self) -> float:
        return int(subprocess.check_output(["ps", "-o", "rss=", str(self.process.pid)])) / 1000
