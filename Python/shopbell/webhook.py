"""Delivery to one test's webhook, which is a URL or a function."""

import json
import logging
from collections import deque
from collections.abc import Callable, Mapping
from concurrent.futures import Future, wait
from threading import Condition
from typing import Any

from .errors import ShopbellError
from .transport import exchange

Handler = Callable[[dict[str, str]], int | None]
"""Takes the JSON body, `{"signedPayload": ...}`. Returns the HTTP status, or None for 200."""

_REPLY_SECONDS: float = 60
_DRAIN_SECONDS: float = 10
_log: logging.Logger = logging.getLogger("shopbell")


class Webhook:
    """Takes notifications on the relay's threads, and calls a function on the test's own.

    Database connections and framework test clients often belong to the thread that made them.
    """

    def __init__(self) -> None:
        self.target: str | Handler | None = None
        self._changed: Condition = Condition()
        self._waiting: deque[tuple[Handler, bytes, Future[int]]] = deque()
        self._failures: list[Exception] = []
        self._requests: set[Future[Any]] = set()

    def receive(self, body: bytes, headers: Mapping[str, str]) -> int:
        """Delivers a notification, and returns the status to give the store."""
        answer: Future[int] = Future()
        with self._changed:
            target = self.target
            if callable(target):
                self._waiting.append((target, body, answer))
                self._changed.notify_all()
        if target is None:
            return 200
        if isinstance(target, str):
            self._settle(answer, lambda: _post(target, body, headers))
        return answer.result()

    def serve_until(self, request: Future[Any]) -> None:
        """Calls the function for each notification until the request ends. Then raises the first
        failure of any delivery."""
        __tracebackhide__ = True
        self._requests.add(request)
        request.add_done_callback(lambda _: self._wake())
        while self._serve_next(request):
            pass
        self._requests.remove(request)
        failures, self._failures = self._failures, []
        if failures:
            raise failures[0]

    def close(self) -> None:
        """Lets go of the notifications that wait for the function, and of all later ones."""
        with self._changed:
            self.target = None
            while self._waiting:
                self._waiting.popleft()[2].set_result(200)
        # `pytest.fail` in the function, or a timeout, leaves a scenario playing and sending.
        wait(self._requests, _DRAIN_SECONDS)

    def _serve_next(self, request: Future[Any]) -> bool:
        __tracebackhide__ = True
        with self._changed:
            self._changed.wait_for(lambda: self._waiting or request.done())
            if not self._waiting:
                return False
            handler, body, answer = self._waiting.popleft()
        self._settle(answer, lambda: _call(handler, body))
        return True

    def _settle(self, answer: Future[int], deliver: Callable[[], int]) -> None:
        __tracebackhide__ = True
        status = 500
        try:
            status = deliver()
            if status > 206:
                _log.warning("the webhook answered %d, which the store takes as a failure", status)
        except Exception as error:  # noqa: BLE001 (serve_until raises it in the test)
            self._failures.append(error)
        finally:
            answer.set_result(status)

    def _wake(self) -> None:
        with self._changed:
            self._changed.notify_all()


def _post(url: str, body: bytes, headers: Mapping[str, str]) -> int:
    try:
        return exchange(url, body, headers, _REPLY_SECONDS)[0]
    except ShopbellError as error:
        raise ShopbellError(f"the webhook is out of reach: {error}") from None


def _call(handler: Handler, body: bytes) -> int:
    __tracebackhide__ = True
    status = handler(json.loads(body))
    if status is None:
        return 200
    if not isinstance(status, int) or not 200 <= status <= 599:
        raise ShopbellError(
            f"the webhook function returned {status!r}; return a status from 200 to 599, or None"
        )
    return status
