"""The example on the page about adding a game, installed and played as the page says."""

import os
import re
import subprocess
import sys
from pathlib import Path

from tests.support.ggz import Ggz6Client, Ggz10Client
from tests.support.web import WebClient

PAGE = Path(__file__).parents[2] / "docs" / "adding-a-game.md"
LISTING = re.compile(r"^`([\w./]+)`:\n\n```\w+\n(.*?)^```", re.MULTILINE | re.DOTALL)


def install_example(folder):
    source, target = folder / "source", folder / "installed"
    for name, text in LISTING.findall(PAGE.read_text()):
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        (source / name).write_text(text)
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--disable-pip-version-check"]
    subprocess.run(
        [sys.executable, "-m", "pip", "install", *offline, "--target", target, source], check=True
    )
    return target


def test_the_example_gets_a_room_and_a_bot_that_plays_it_well(tmp_path, make_real_hub):
    hub = make_real_hub(env=os.environ | {"PYTHONPATH": str(install_example(tmp_path))})
    for client in Ggz6Client.enter(hub, "old"), Ggz10Client.enter(hub, "new"):
        assert "Pebbles" in client.lists.rooms
        client.go("Pebbles")

    ada = WebClient.enter(hub, "ada")
    ada.command("/rules pebbles")
    ada.expect_info("Take up to three pebbles")
    ada.command("/new pebbles length=16")
    ada.command("/bot hard")
    for _ in range(4):
        ada.move("1")
    assert "taking the last pebble" in str(ada.await_result())
    # The winning way is to leave a multiple of four.
    assert [step["label"] for step in ada.steps] == ["1", "3"] * 4
