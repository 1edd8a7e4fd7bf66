import json

import pytest

from tests.support.web import WebClient
from tests.web.test_records import fools_mate, members


def test_an_export_has_ones_own_games_and_no_others(hub):
    ada, bob, eve = members(hub)
    own, _ = fools_mate(ada, bob, private=True), fools_mate(bob, eve, private=True)
    chunk = ada.ask("export", format="jsonl")
    assert ([json.loads(line)["id"] for line in chunk["text"].splitlines()]) == [own]
    assert chunk["after"] is None
    assert ada.refused("export", format="doc") == "bad_request"
    assert WebClient.enter(hub, "cy").refused("export", format="pgn") == "not_logged_in"


@pytest.mark.parametrize("kind", ["pgn", "jsonl"])
def test_an_export_is_charged_for_its_moves(make_hub, kind):
    hub = make_hub(limits={"replayed_moves": {"burst": 2, "per_minute": 1}})
    ada, bob, _ = members(hub)
    fools_mate(ada, bob)
    assert ada.ask("export", format=kind)["written"] == 1
    assert ada.refused("export", format=kind) == "too_fast"
