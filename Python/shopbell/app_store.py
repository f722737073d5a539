"""The store as one test sees it."""

from collections.abc import Iterable
from concurrent.futures import Future
from threading import Thread

from .client import Client
from .replies import RunReply
from .webhook import Handler, Webhook


class AppStore(Client):
    """A store as new, with a webhook of the test's choosing. `Server.new_store` makes one.

    def test_renewal(app_store, client):
        app_store.webhook = lambda body: client.post("/app-store", json=body).status_code
        app_store.run(["buy alice pro.monthly", "advance 1 month"])
    """

    def __init__(self, url: str, webhook: Webhook) -> None:
        super().__init__(url)
        self._webhook: Webhook = webhook

    @property
    def webhook(self) -> str | Handler | None:
        """Where notifications go: a URL, a function, or at first None, which accepts them all.

        A function is called during `run`, on its thread. So what an API call causes waits for the
        next `run`, which may be empty.
        """
        return self._webhook.target

    @webhook.setter
    def webhook(self, target: str | Handler | None) -> None:
        if not (target is None or isinstance(target, str) or callable(target)):
            raise TypeError(f"a webhook is a URL as a str, a function or None, not {target!r}")
        self._webhook.target = target

    def run(self, lines: str | Iterable[str]) -> RunReply:
        """Plays scenario lines, and returns once the webhook has answered what fell due.

        Raises `ScenarioError` for a bad line, `ShopbellError` if the webhook's URL gives no reply,
        and whatever its function raises. A failing status is no error: the store tries again later.
        """
        __tracebackhide__ = True
        reply: Future[RunReply] = Future()
        Thread(target=self._request, args=[lines, reply], daemon=True).start()
        self._webhook.serve_until(reply)
        if error := reply.exception():
            raise error
        return reply.result()

    def _request(self, lines: str | Iterable[str], reply: Future[RunReply]) -> None:
        __tracebackhide__ = True
        try:
            reply.set_result(super().run(lines))
        except Exception as error:  # noqa: BLE001 (run raises it in the test)
            reply.set_exception(error)
