"""Gives a pyte screen the pictures of kitty's protocol or of sixel.

Pillow reads kitty's PNGs and libsixel reads sixel. A cell that shows a picture holds MARK, on the
mean colour of its pixels.
"""

import base64
import io
import re
import subprocess
from collections.abc import Callable

import pyte
from PIL import Image

MARK = "▞"
CELL_WIDTH, CELL_HEIGHT = 4, 8
SEQUENCE = re.compile(r"(\x1b[_P][^\x1b]*\x1b\\|\x1b\[(?:\?1;1;0S|16t|c))")
UNFINISHED = re.compile(r"\x1b(?:[_P][^\x1b]*\x1b?|\[[0-9;?]*)?\Z")

Cells = dict[tuple[int, int], str]


class Graphics:
    """`kind` is what the terminal owns up to: "kitty", "sixel", "cells", or "mute" for no reply."""

    def __init__(self, screen: pyte.Screen, kind: str, reply: Callable[[str], None]) -> None:
        self.screen, self.kind, self.reply = screen, kind, reply
        self.stream = pyte.Stream(screen)
        self.unfinished = ""
        self.upload: tuple[dict[str, str], str] | None = None
        self.images: dict[str, Image.Image] = {}
        self.placed: dict[str, Cells] = {}

    def feed(self, text: str) -> None:
        text = self.unfinished + text
        end = found.start() if (found := UNFINISHED.search(text)) else len(text)
        self.unfinished = text[end:]
        for index, piece in enumerate(SEQUENCE.split(text[:end])):
            if index % 2 == 0:
                self.stream.feed(piece)
            elif piece.startswith("\x1b_G"):
                self.kitty(*piece[3:-2].partition(";")[::2])
            elif piece.startswith("\x1bP"):
                self.sixel(piece)
            elif self.kind != "mute":
                self.answer(piece[-1])

    def cell(self, x: int, y: int) -> tuple[str, str]:
        """The character and the background. kitty's pictures lie over the text."""
        for cells in self.placed.values():
            if (x, y) in cells:
                return MARK, cells[x, y]
        return self.screen.buffer[y][x].data, self.screen.buffer[y][x].bg

    def answer(self, question: str) -> None:
        if question == "t":
            self.reply(f"\x1b[6;{CELL_HEIGHT};{CELL_WIDTH}t")
        elif question == "c":
            self.reply("\x1b[?63;1;4;22c" if self.kind == "sixel" else "\x1b[?62;22c")
        elif self.kind == "sixel":
            self.reply("\x1b[?1;0;1024S")

    def at_cursor(self, image: Image.Image) -> Cells:
        columns, rows = image.width // CELL_WIDTH, image.height // CELL_HEIGHT
        assert image.size == (columns * CELL_WIDTH, rows * CELL_HEIGHT), image.size
        left, top = self.screen.cursor.x, self.screen.cursor.y
        assert left + columns <= self.screen.columns and top + rows < self.screen.lines
        means = image.convert("RGB").resize((columns, rows), Image.Resampling.BOX).tobytes()
        return {
            (left + i % columns, top + i // columns): means[i * 3 : i * 3 + 3].hex()
            for i in range(columns * rows)
        }

    def sixel(self, sequence: str) -> None:
        png = subprocess.check_output(["sixel2png"], input=sequence.encode())
        for (x, y), color in self.at_cursor(Image.open(io.BytesIO(png))).items():
            self.screen.buffer[y][x] = self.screen.default_char._replace(data=MARK, bg=color)

    def kitty(self, control: str, payload: str) -> None:
        assert len(payload) <= 4096
        keys = dict(pair.split("=") for pair in control.split(","))
        has_more = keys.get("m") == "1"
        if self.upload:
            keys, payload = self.upload[0], self.upload[1] + payload
        self.upload = (keys, payload) if has_more else None
        if has_more:
            return
        action, name = keys["a"], keys.get("i", f"unnamed {len(self.images)}")
        if action == "q" and self.kind == "kitty":
            self.reply(f"\x1b_Gi={name};OK\x1b\\")
        if action in "tT":
            self.images[name] = Image.open(io.BytesIO(base64.b64decode(payload, validate=True)))
        if action in "pT":
            x, y, width, height = (int(keys[key]) for key in "xywh")
            size = (int(keys["c"]) * CELL_WIDTH, int(keys["r"]) * CELL_HEIGHT)
            # kitty scales a picture to its cells. Only a program that drew without waiting for
            # the answers should need that.
            assert (width, height) == size or self.kind != "kitty"
            part = self.images[name].crop((x, y, x + width, y + height)).resize(size)
            self.placed.setdefault(name, {}).update(self.at_cursor(part))
        if action == "d":
            for gone in list(self.placed) if keys["d"] in "aA" else [name]:
                self.placed.pop(gone, None)
                if keys["d"].isupper():
                    del self.images[gone]
