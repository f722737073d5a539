"""Times libpng by itself, through the same calls that the store makes."""

import ctypes
import ctypes.util
import time
from pathlib import Path

RGB = 2


class Image(ctypes.Structure):
    """libpng's png_image."""

    _fields_ = (
        ("opaque", ctypes.c_void_p),
        ("version", ctypes.c_uint32),
        ("width", ctypes.c_uint32),
        ("height", ctypes.c_uint32),
        ("format", ctypes.c_uint32),
        ("flags", ctypes.c_uint32),
        ("colormap_entries", ctypes.c_uint32),
        ("warning_or_error", ctypes.c_uint32),
        ("message", ctypes.c_char * 64),
    )


def seconds_to_encode(path: Path) -> float:
    """How long libpng takes to encode the pixels of a PNG file again."""
    png = ctypes.CDLL(ctypes.util.find_library("png16"))
    source = Image(version=1)
    png.png_image_begin_read_from_file(ctypes.byref(source), bytes(path))
    source.format = RGB
    pixels = ctypes.create_string_buffer(source.width * source.height * 3)
    if not png.png_image_finish_read(ctypes.byref(source), None, pixels, 0, None):
        raise RuntimeError(source.message)

    target = Image(version=1, width=source.width, height=source.height, format=RGB)
    length = ctypes.c_size_t(len(pixels) * 2)
    output = ctypes.create_string_buffer(length.value)
    start = time.perf_counter()
    if not png.png_image_write_to_memory(
        ctypes.byref(target), output, ctypes.byref(length), 0, pixels, 0, None
    ):
        raise RuntimeError(target.message)
    return time.perf_counter() - start
