"""Firefox, driven by WebDriver BiDi. It speaks that itself, so no driver need be installed."""

import itertools
import json
import os
import signal
import socket
import subprocess
import time

from wsproto import ConnectionType, WSConnection, events

from tests.support.process import PATIENCE_SECONDS

# Remote control turns off updates, telemetry and the like by itself. These stop all the rest.
OFFLINE = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "browser.region.network.url": "",
    "browser.newtabpage.enabled": False,
    "dom.push.connection.enabled": False,
    "media.gmp-manager.updateEnabled": False,
}
FEWER_PROCESSES = {"fission.autostart": False, "dom.ipc.processPrelaunch.enabled": False}
ENTER = "\ue007"


class Firefox:
    def __init__(self, program, profile):
        """`faults` collects the pages' uncaught errors."""
        self.faults = []
        self._ids = itertools.count()
        self._socket = socket.socket()
        self._protocol = WSConnection(ConnectionType.CLIENT)
        preferences = (OFFLINE | FEWER_PROCESSES).items()
        lines = (f"user_pref({json.dumps(k)}, {json.dumps(v)});\n" for k, v in preferences)
        (profile / "user.js").write_text("".join(lines))
        self._log = profile / "firefox.log"
        with self._log.open("w") as log:
            self._process = subprocess.Popen(
                [program, "--headless", "--profile", profile, "--remote-debugging-port=0"],
                env=os.environ | {"HOME": str(profile)},
                stdout=log,
                stderr=log,
                process_group=0,
            )
        self._address = profile / "WebDriverBiDiServer.json"

    def connect(self):
        deadline = time.monotonic() + 3 * PATIENCE_SECONDS
        while not (self._address.exists() and self._address.read_text().rstrip().endswith("}")):
            assert self._process.poll() is None, self._log.read_text()
            assert time.monotonic() < deadline, self._log.read_text()
            time.sleep(0.05)
        port = json.loads(self._address.read_text())["ws_port"]
        self._socket.settimeout(3 * PATIENCE_SECONDS)
        self._socket.connect(("127.0.0.1", port))
        self._send(events.Request(host=f"127.0.0.1:{port}", target="/session"))
        assert isinstance(self._next_event(), events.AcceptConnection)
        self.call("session.new", capabilities={})
        self.call("session.subscribe", events=["log.entryAdded"])

    def new_page(self):
        """In a window, and with storage, of its own."""
        user = self.call("browser.createUserContext")
        return Page(self, self.call("browsingContext.create", type="window", **user)["context"])

    def call(self, method, **params):
        number = next(self._ids)
        command = {"id": number, "method": method, "params": params}
        self._send(events.TextMessage(json.dumps(command)))
        while (message := self._next_message()).get("id") != number:
            if (entry := message["params"])["type"] == "javascript":
                self.faults.append(entry["text"])
        assert message["type"] == "success", message
        return message["result"]

    def close(self):
        self._socket.close()
        if self._process.poll() is None:
            os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()

    def _send(self, event):
        self._socket.sendall(self._protocol.send(event))

    def _next_event(self):
        while (event := next(self._protocol.events(), None)) is None:
            data = self._socket.recv(1 << 16)
            assert data, self._log.read_text()
            self._protocol.receive_data(data)
        return event

    def _next_message(self):
        parts = [self._next_event()]
        while not parts[-1].message_finished:
            parts.append(self._next_event())
        return json.loads("".join(part.data for part in parts))


class Page:
    """The little of Playwright's `Page` that a test for both browsers needs."""

    def __init__(self, firefox, context):
        self._firefox, self._context = firefox, context
        self.mouse, self.keyboard = Mouse(self), Keyboard(self)

    def goto(self, url):
        self.call("browsingContext.navigate", url=url, wait="complete")

    def reload(self):
        self.call("browsingContext.reload", wait="complete")

    def bring_to_front(self):
        self.call("browsingContext.activate")

    def set_viewport_size(self, size):
        self.call("browsingContext.setViewport", viewport=size)

    def evaluate(self, function, argument=None):
        call = f"({function})({json.dumps(argument)})"
        outcome = self._firefox.call(
            "script.evaluate",
            expression=f"Promise.resolve({call}).then(JSON.stringify)",
            target={"context": self._context},
            awaitPromise=True,
        )
        assert outcome["type"] == "success", outcome
        return json.loads(outcome["result"].get("value", "null"))

    def perform(self, device, *actions):
        source = {"type": device, "id": device, "actions": actions}
        self.call("input.performActions", actions=[source])

    def call(self, method, **params):
        return self._firefox.call(method, context=self._context, **params)


class Mouse:
    def __init__(self, page):
        self._page = page

    def move(self, x, y):
        self._page.perform("pointer", {"type": "pointerMove", "x": x, "y": y})

    def down(self):
        self._page.perform("pointer", {"type": "pointerDown", "button": 0})

    def up(self):
        self._page.perform("pointer", {"type": "pointerUp", "button": 0})


class Keyboard:
    def __init__(self, page):
        self._page = page

    def type(self, text):
        keys = text.replace("\n", ENTER)
        strokes = ({"type": way, "value": key} for key in keys for way in ("keyDown", "keyUp"))
        self._page.perform("key", *strokes)
