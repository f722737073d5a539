"""The `shopbell` executable that the wheel carries."""

import os
import re
import signal
import subprocess
import sys
from pathlib import Path
from typing import NoReturn

from .errors import ShopbellError

_PATH: Path = Path(__file__).parent / "bin" / "shopbell"
_DEBIAN_PACKAGES: dict[str, str] = {
    "libcrypto.so.3": "libssl3",
    "libevent-2.1.so.7": "libevent-2.1-7",
    "libevent_core-2.1.so.7": "libevent-core-2.1-7",
    "libevent_openssl-2.1.so.7": "libevent-openssl-2.1-7",
    "libgcc_s.so.1": "libgcc-s1",
    "libsqlite3.so.0": "libsqlite3-0",
    "libssl.so.3": "libssl3",
    "libstdc++.so.6": "libstdc++6",
}


def executable() -> Path:
    """The tool's path. Raises `ShopbellError` if this system cannot run it."""
    if missing := _missing_libraries():
        message = f"the tool needs system libraries that are missing: {', '.join(missing)}"
        if packages := {_DEBIAN_PACKAGES[name] for name in missing if name in _DEBIAN_PACKAGES}:
            message += f". On Debian 12, run: apt-get install {' '.join(sorted(packages))}"
        raise ShopbellError(message)
    return _PATH


def main() -> NoReturn:
    """Replaces this process with the tool, which so gets its signals and sets its status."""
    try:
        path = executable()
    except ShopbellError as error:
        print(f"shopbell: {error}", file=sys.stderr)
        sys.exit(2)
    # Python ignores this signal, and the tool would inherit that.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    os.execv(path, ["shopbell", *sys.argv[1:]])


def _missing_libraries() -> list[str]:
    # With this variable the loader lists every library, as ldd does, and runs nothing.
    environment = os.environ | {"LD_TRACE_LOADED_OBJECTS": "1"}
    try:
        listing = subprocess.run(_PATH, env=environment, capture_output=True, check=False).stdout
    except OSError as error:
        raise ShopbellError(
            f"the tool, which is for Linux with glibc, cannot run: {error}"
        ) from None
    return sorted(set(re.findall(r"(\S+) => not found", os.fsdecode(listing))))
