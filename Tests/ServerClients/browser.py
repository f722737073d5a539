"""Headless Chromium, driven by its DevTools protocol over a pair of pipes."""

import json
import subprocess

FLAGS = [
    "--headless",
    "--no-sandbox",
    "--disable-gpu",
    "--disable-dev-shm-usage",
    "--no-first-run",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-extensions",
    "--host-resolver-rules=MAP * ~NOTFOUND , EXCLUDE 127.0.0.1",
    "--remote-debugging-pipe",
    "--window-size=1280,1100",
]

# Each key's code, and the text that it types.
KEYS = {
    "Tab": (9, ""),
    "Enter": (13, "\r"),
    "Escape": (27, ""),
    "End": (35, ""),
    "Home": (36, ""),
    "ArrowLeft": (37, ""),
    "ArrowRight": (39, ""),
    "d": (68, "d"),
    "e": (69, "e"),
    "p": (80, "p"),
}

# Resolves once the expression is true, and otherwise fails with the page's text.
UNTIL = """new Promise((resolve, reject) => {
  const test = () => { if (%s) resolve(true); };
  new MutationObserver(test).observe(document, { subtree: true, childList: true, attributes: true });
  setTimeout(() => reject(document.body.innerText), 300000);
  test();
})"""


class Browser:
    def __init__(self, profile):
        # Chromium reads commands from descriptor 3, and writes replies to descriptor 4.
        self.process = subprocess.Popen(
            [
                "sh",
                "-c",
                'exec chromium "$@" 3<&0 4>&1 </dev/null >/dev/null',
                "sh",
                *FLAGS,
                f"--user-data-dir={profile}",
            ],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        self.unread, self.events, self.last_id, self.session = b"", [], 0, {}
        target = self.call("Target.createTarget", url="about:blank")["targetId"]
        self.session = self.call("Target.attachToTarget", targetId=target, flatten=True)
        for domain in "Page", "Network", "Log", "Runtime":
            self.call(f"{domain}.enable")

    def close(self):
        self.process.communicate(b'{"id": 0, "method": "Browser.close"}\0', timeout=300)

    def receive(self):
        while b"\0" not in self.unread:
            more = self.process.stdout.read1()
            assert more, "Chromium has ended"
            self.unread += more
        message, self.unread = self.unread.split(b"\0", 1)
        self.events.append(json.loads(message))
        return self.events[-1]

    def call(self, method, **params):
        self.last_id += 1
        message = {"id": self.last_id, "method": method, "params": params, **self.session}
        self.process.stdin.write(json.dumps(message).encode() + b"\0")
        self.process.stdin.flush()
        while (reply := self.receive()).get("id") != self.last_id:
            pass
        assert "error" not in reply, reply
        return reply["result"]

    def seen(self, method):
        return [event["params"] for event in self.events if event.get("method") == method]

    def open(self, url):
        loads = len(self.seen("Page.loadEventFired"))
        self.call("Page.navigate", url=url)
        while len(self.seen("Page.loadEventFired")) == loads:
            self.receive()

    def evaluate(self, expression):
        reply = self.call(
            "Runtime.evaluate", expression=expression, awaitPromise=True, returnByValue=True
        )
        assert "exceptionDetails" not in reply, reply
        return reply["result"].get("value")

    def wait_for_text(self, selector, text):
        self.evaluate(
            UNTIL
            % f"document.querySelector({json.dumps(selector)})?.textContent.includes({json.dumps(text)})"
        )

    def press(self, key):
        code, text = KEYS[key]
        for kind in "keyDown", "keyUp":
            self.call(
                "Input.dispatchKeyEvent", type=kind, key=key, windowsVirtualKeyCode=code, text=text
            )

    def focused(self):
        return self.evaluate("document.activeElement.id || document.activeElement.textContent")

    def use(self, label, typing=None):
        """Tabs to the control with this id or text, types into it, and presses Enter."""
        for _ in range(100):
            self.press("Tab")
            if label in self.focused() and self.evaluate("document.activeElement != document.body"):
                if typing:
                    self.call("Input.insertText", text=typing)
                return self.press("Enter")
        raise AssertionError(f"the keyboard cannot reach {label}")
