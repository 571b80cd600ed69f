"""Headless Chromium on a static folder, driven over a pipe by the DevTools protocol."""

import base64
import contextlib
import functools
import http.server
import itertools
import json
import os
import shutil
import signal
import subprocess
import tempfile
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

CHROMIUM = shutil.which("chromium") if os.name == "posix" else None
_FLAGS = (
    "--headless",
    "--remote-debugging-pipe",
    "--window-size=900,900",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
)


class Page:
    def __init__(self, commands: IO[bytes], answers: IO[bytes]) -> None:
        self._commands, self._answers = commands, answers
        self._ids, self._unread = itertools.count(1), b""
        self._session: dict[str, str] = {}
        #: What the page's scripts have thrown.
        self.errors: list[Any] = []
        target = self.call("Target.createTarget", url="about:blank")
        self._session = self.call("Target.attachToTarget", flatten=True, **target)
        self.call("Runtime.enable")
        self.call("Page.enable")

    def call(self, method: str, **params: Any) -> Any:
        number = next(self._ids)
        message = {"id": number, "method": method, "params": params, **self._session}
        self._commands.write(json.dumps(message).encode() + b"\0")
        return self._await("id", number)["result"]

    def open(self, address: str) -> None:
        self.call("Page.navigate", url=address)
        self._await("method", "Page.loadEventFired")

    def run(self, script: str) -> Any:
        """The value of an expression, or of the promise that it gives."""
        found = self.call(
            "Runtime.evaluate", expression=script, awaitPromise=True, returnByValue=True
        )
        assert "exceptionDetails" not in found, found
        return found["result"].get("value")

    def wait_for(self, condition: str) -> None:
        self.run(f"new Promise(done => setInterval(() => ({condition}) && done(), 10))")

    def click(self, selector: str, across: float = 0.5) -> None:
        """With the mouse, this far across the element."""
        box = self.run(f"document.querySelector({selector!r}).getBoundingClientRect().toJSON()")
        x, y = box["x"] + across * box["width"], box["y"] + box["height"] / 2
        for kind in ("mousePressed", "mouseReleased"):
            self.call("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)

    def screenshot(self, path: Path) -> None:
        path.write_bytes(base64.b64decode(self.call("Page.captureScreenshot")["data"]))

    def _await(self, key: str, value: object) -> Any:
        while True:
            while b"\0" not in self._unread:
                chunk = self._answers.read(1 << 16)
                assert chunk, "Chromium has ended"
                self._unread += chunk
            text, _, self._unread = self._unread.partition(b"\0")
            message = json.loads(text)
            if message.get("method") == "Runtime.exceptionThrown":
                self.errors.append(message["params"])
            if message.get(key) == value:
                return message


class _Files(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *details: Any) -> None:
        """It stays quiet."""


@contextlib.contextmanager
def browsing(folder: Path) -> Iterator[Page]:
    """The folder's index.html."""
    files = functools.partial(_Files, directory=str(folder))
    flags = [*_FLAGS, *["--no-sandbox"] * (os.geteuid() == 0)]
    with (
        http.server.ThreadingHTTPServer(("127.0.0.1", 0), files) as server,
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile,
        subprocess.Popen(
            # Chromium takes its commands on descriptor 3, and answers on 4.
            [
                "sh",
                "-c",
                'exec "$@" 3<&0 4>&1 >&2',
                "sh",
                str(CHROMIUM),
                *flags,
                f"--user-data-dir={profile}",
            ],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            bufsize=0,
            start_new_session=True,
        ) as chromium,
    ):
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            assert chromium.stdin and chromium.stdout
            page = Page(chromium.stdin, chromium.stdout)
            page.open(f"http://127.0.0.1:{server.server_port}/")
            yield page
        finally:
            os.killpg(chromium.pid, signal.SIGKILL)
            server.shutdown()


def play_by_clicks(page: Page) -> str:
    """Play the web template out, in the leftmost column that has room. Returns the result."""
    status = "document.getElementById('status').textContent"
    columns = "[...document.querySelectorAll('#board button')]"
    free = f"{columns}.findIndex(column => column.firstChild.dataset.mark == '.')"
    while True:
        page.wait_for(f"/Your move|win|draw/.test({status})")
        if "Your move" not in page.run(status):
            return str(page.run(status))
        page.click(f"#board button:nth-child({page.run(free) + 1})")
