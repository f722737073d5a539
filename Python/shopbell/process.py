"""A `shopbell serve` that cannot outlive this process."""

import os
import select
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from .errors import ShopbellError
from .tool import executable

_START_SECONDS: float = 60


@contextmanager
def serving(options: Sequence[str]) -> Iterator[str]:
    """Runs the server with these options, and gives its base URL."""
    tether = [sys.executable, "-I", "-S", str(Path(__file__).with_name("tether.py"))]
    command = [*tether, str(os.getpid()), str(executable()), "serve", *options]
    # A token that was exported for another server would lock the tests out of this one.
    environment = {name: value for name, value in os.environ.items() if name != "SHOPBELL_TOKEN"}

    # To Linux the parent is the thread that started the child, so that thread has to last.
    with ThreadPoolExecutor(1) as parent, tempfile.TemporaryFile() as log:

        def start() -> subprocess.Popen[bytes]:
            # In a session of its own, Ctrl-C in a debugger does not reach it.
            return subprocess.Popen(
                command,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=log,
                start_new_session=True,
            )

        with parent.submit(start).result() as process:
            try:
                assert process.stdout
                if not select.select([process.stdout], [], [], _START_SECONDS)[0]:
                    raise ShopbellError(f"the store did not start in {_START_SECONDS} seconds")
                url = process.stdout.readline().decode().strip()
                if not url:
                    status = process.wait()
                    log.seek(0)
                    reason = log.read().decode(errors="replace").strip()
                    raise ShopbellError(f"the store did not start (status {status}): {reason}")
                yield url
            finally:
                process.kill()
