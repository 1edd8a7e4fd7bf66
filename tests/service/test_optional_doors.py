"""An upgrade opens no new port, and a default port that is taken stops no hub."""

import socket
import sys

import pytest

from gamehub.service.assembly import plan_doors
from gamehub.service.config import load_config
from tests.support.process import ProcessHub

# The hub, with the first argument as the ICS door's default port, and any for the other doors.
WITH_DEFAULT = """
import sys
from twisted.plugin import getPlugins
from gamehub.cli import main
from gamehub.doors.interface import IDoor
ics = sys.argv.pop(1)
for door in getPlugins(IDoor):
    door.default_endpoints = [f"tcp:{ics if door.name == 'ics' else 0}:interface=127.0.0.1"]
main()
"""


@pytest.mark.parametrize(
    ("text", "endpoints"),
    [
        ("", ["tcp:5000"]),
        ("[listen]", []),
        ('[listen]\nweb = "tcp:80"', []),
        ('[listen]\nics = "tcp:5001"', ["tcp:5001"]),
    ],
)
def test_the_ics_door_is_open_unasked_only_without_a_listen_table(tmp_path, text, endpoints):
    (path := tmp_path / "gamehub.toml").write_text(text)
    plan = {door.name: where for door, where in plan_doors(load_config(path))}
    assert (plan["ics"], plan["relay"]) == (endpoints, ["tcp:2308"])


@pytest.mark.parametrize("asked_for", [False, True])
def test_a_taken_port_stops_the_hub_only_if_it_was_asked_for(tmp_path, asked_for):
    class Hub(ProcessHub):
        def write_config(self):
            self.ports.pop("ics")
            listen = f'[listen]\nics = "tcp:{port}:interface=127.0.0.1"' if asked_for else ""
            self.config.write_text(f'data_dir = "data"\n{listen}')

    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        command = (sys.executable, "-c", WITH_DEFAULT, str(port), "serve")
        if asked_for:
            with pytest.raises(AssertionError, match=f"tcp:{port}"):
                Hub(tmp_path, command=command)
        else:
            Hub(tmp_path, command=command).finish()
            assert "listen.ics" in (tmp_path / "hub.log").read_text()
