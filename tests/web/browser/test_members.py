"""Full names, and saving one's games."""

import json
from io import StringIO

import chess.pgn
from playwright.sync_api import expect

from gamehub.service.admin import client
from gamehub.service.admin.messages import RenameAccount, SetEngine, SetFullName
from tests.support.browser import PHONE, register
from tests.web.test_records import fools_mate

FULL_NAME = '<img src=x> "José" مولر ' + "long " * 10 + "name"


def test_an_engine_is_shown_as_one_and_ranked_apart(site, visit):
    ines, fairy, tab = register(site, "ines"), register(site, "fairy"), visit(**PHONE)
    game = fools_mate(ines, fairy)
    client.ask(site.folder / "data", SetEngine("fairy", True))
    fairy.open("chess")
    tab.enter("ines", "Log in", "secret")
    page, home = tab.page, tab.page.url.partition("#")[0]
    for screen, places in (("", 2), (f"game/{game}", 1), ("player/fairy", 1)):
        page.goto(f"{home}#/{screen}")
        expect(page.locator(".tag.engine")).to_have_count(places)
    page.goto(f"{home}#/top/chess")
    expect(page.locator("table.standings")).to_contain_text(["ines", "fairy"])


def test_a_full_name_is_text_everywhere_and_own_games_can_be_saved(site, visit):
    jose, rival, tab = register(site, "jose"), register(site, "rival"), visit(**PHONE)
    client.ask(site.folder / "data", SetFullName("jose", FULL_NAME))
    games = [fools_mate(jose, rival), fools_mate(rival, jose, private=True)]
    tab.enter("jose", "Log in", "secret")
    page, home = tab.page, tab.page.url.partition("#")[0]
    for screen in ("", "top/chess", f"game/{games[0]}", "player/jose"):
        page.goto(f"{home}#/{screen}")
        expect(page.locator(".full-name")).to_have_text([FULL_NAME])
        assert page.evaluate("document.documentElement.scrollWidth") <= 360

    def save(label):
        with page.expect_download() as download:
            tab.click(label)
        return download.value.path().read_text("utf-8")

    assert chess.pgn.read_headers(StringIO(save("Download PGN")))["White"] == FULL_NAME
    assert [json.loads(line)["id"] for line in save("Download JSONL").splitlines()] == games

    client.ask(site.folder / "data", RenameAccount("jose", "pepe", False))
    tab.expect_player("pepe")
    page.goto(f"{home}#/player/rival")
    expect(page.locator("a.past")).to_contain_text(["pepe v rival"])
    expect(tab.button("Download PGN")).to_have_count(0)
    page.reload()
    tab.expect_player("pepe")
