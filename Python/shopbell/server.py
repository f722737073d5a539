"""One `shopbell serve` for many tests."""

import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager

from .app_store import AppStore
from .client import Client
from .process import serving
from .relay import Relay
from .webhook import Webhook


class Server:
    """Starts a store on a free loopback port. `options` are more arguments of `shopbell serve`.

    with closing(Server("Products.storekit")) as server, server.new_store() as store:
        store.run("buy alice pro.monthly")
    """

    def __init__(self, catalog: str | os.PathLike[str], options: Sequence[str] = ()) -> None:
        with ExitStack() as started:
            self._relay: Relay = started.enter_context(closing(Relay()))
            own = ["--catalog", os.fspath(catalog), "--port", "0", "--webhook", self._relay.url]
            # A handler may rest at a breakpoint.
            own += ["--webhook-timeout", "3600"]
            self._client: Client = Client(started.enter_context(serving([*own, *options])))
            self._started: ExitStack = started.pop_all()

    @property
    def url(self) -> str:
        """The base URL, which is the same for every store of this server."""
        return self._client.url

    @property
    def root_certificate(self) -> bytes:
        """The root that a verifier must trust, in DER. It is the same for every store too."""
        return self._client.root_certificate

    @contextmanager
    def new_store(self) -> Iterator[AppStore]:
        """Wipes the store for one test at a time. No id of an earlier test comes back."""
        self._client.run("wipe")
        webhook = self._relay.webhook = Webhook()
        try:
            yield AppStore(self.url, webhook)
        finally:
            webhook.close()
            self._client.run("stop-clock")
            # An empty run waits for the attempts under way, so the next test gets none of them.
            self._client.run("")

    def close(self) -> None:
        """Ends the server. It also ends with this process, however that ends."""
        self._started.close()
