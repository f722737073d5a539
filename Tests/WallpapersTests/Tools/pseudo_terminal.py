"""Runs a program in a pseudo-terminal, follows a script, and reports what was on the screen.

The script comes as JSON on standard input:
{"command": [...], "folder": PATH, "terminal": KIND, "steps": [[VERB, ARGUMENT], ...]}.
"""

import codecs
import fcntl
import json
import os
import pty
import select
import struct
import subprocess
import sys
import termios
import time
from collections.abc import Callable
from typing import Any

import pyte
from graphics import Graphics

PATIENCE = 300
FRAME_START, FRAME_END = "\x1b[?2026h", "\x1b[?2026l"


class Session:
    """A running program, and an emulator that is fed all that it prints."""

    def __init__(self, command: list[str], kind: str, columns: int = 80, rows: int = 24) -> None:
        self.master, self.slave = pty.openpty()
        self.modes = termios.tcgetattr(self.slave)
        self.screen = pyte.Screen(columns, rows)
        self.graphics = Graphics(self.screen, kind, self.send)
        self.decoder = codecs.getincrementaldecoder("utf-8")()
        self.transcript = ""
        self.pointer = "1;1"
        self.resize(columns, rows)
        self.process = subprocess.Popen(
            command,
            stdin=self.slave,
            stdout=self.slave,
            stderr=self.slave,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),  # noqa: PLW1509 (no threads)
        )

    def resize(self, columns: int, rows: int) -> None:
        self.screen.resize(rows, columns)
        size = struct.pack("HHHH", rows, columns, 0, 0)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, size)

    def send(self, keys: str) -> None:
        os.write(self.master, keys.encode())

    def cells(self) -> list[list[tuple[str, str]]]:
        columns, rows = range(self.screen.columns), range(self.screen.lines)
        return [[self.graphics.cell(x, y) for x in columns] for y in rows]

    def lines(self) -> list[str]:
        return ["".join(character for character, _ in row) for row in self.cells()]

    def backgrounds(self) -> list[list[str]]:
        return [[color for _, color in row] for row in self.cells()]

    def shows(self, text: str) -> bool:
        return any(text in line for line in self.lines())

    def read(self, timeout: float) -> bool:
        if not select.select([self.master], [], [], timeout)[0]:
            return False
        text = self.decoder.decode(os.read(self.master, 1 << 16))
        self.transcript += text
        self.graphics.feed(text)
        return True

    def wait_until(self, condition: Callable[[], bool], wish: str) -> None:
        """Reads until the condition holds between two frames."""
        deadline = time.monotonic() + PATIENCE
        while self.transcript.rfind(FRAME_START) > self.transcript.rfind(FRAME_END) or (
            not condition()
        ):
            has_ended = self.process.poll() is not None
            if self.read(0.02):
                continue
            if has_ended and condition():
                return
            if has_ended or time.monotonic() > deadline:
                self.process.kill()
                sys.exit(f"Waited in vain for {wish}:\n" + "\n".join(self.lines()))

    def follow(self, verb: str, argument: Any) -> None:
        if verb == "send":
            self.send(argument)
        elif verb == "see":
            self.wait_until(lambda: self.shows(argument), repr(argument))
        elif verb == "miss":
            self.wait_until(lambda: not self.shows(argument), f"{argument!r} to go")
        elif verb == "background":
            self.wait_until(lambda: self.screen.buffer[0][0].bg == argument, argument)
        elif verb == "missColor":
            self.wait_until(lambda: all(argument not in r for r in self.backgrounds()), verb)
        elif verb == "click":
            self.wait_until(lambda: self.shows(argument), repr(argument))
            y = next(y for y, line in enumerate(self.lines()) if argument in line)
            # The second cell of a wide character is empty, so a line is shorter than its row.
            row = [character or " " for character, _ in self.cells()[y]]
            self.pointer = f"{''.join(row).index(argument) + 1};{y + 1}"
            self.follow("clickAgain", "")
        elif verb == "clickAgain":
            self.send(f"\x1b[<0;{self.pointer}M\x1b[<0;{self.pointer}m")
        elif verb == "resize":
            self.resize(*map(int, argument.split("x")))
        elif verb == "signal":
            self.process.send_signal(int(argument))
        elif verb == "run":
            subprocess.run(json.loads(argument), check=True, capture_output=True)


def main() -> None:
    script = json.load(sys.stdin)
    os.chdir(script["folder"])
    session = Session(script["command"], script["terminal"])
    screens = []
    for verb, argument in script["steps"]:
        if verb == "snapshot":
            characters = [[character for character, _ in row] for row in session.cells()]
            screens.append({"characters": characters, "backgrounds": session.backgrounds()})
        else:
            session.follow(verb, argument)
    while session.process.poll() is None or select.select([session.master], [], [], 0)[0]:
        session.read(0.02)
    report = {
        "status": session.process.returncode,
        "screens": screens,
        "imagesLeft": len(session.graphics.images),
        "transcript": session.transcript,
        "modesAreRestored": termios.tcgetattr(session.slave) == session.modes,
    }
    json.dump(report, sys.stdout)


if __name__ == "__main__":
    main()
