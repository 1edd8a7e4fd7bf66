"""Rules, the guided game, and what a game says at the table, in a real browser."""

import re

from playwright.sync_api import expect

from gamehub.games.martian import MartianChess
from tests.support.browser import PHONE
from tests.support.web import WebClient


def facing(visit, site, name, game, moves="", **options):
    """A tab in the first seat and a client in the second, after these moves."""
    other = WebClient.enter(site, f"{name}2")
    number = other.open(game, ["open", "me"], casual=True)
    tab = visit(name, **options)
    tab.expect_player(name)
    tab.say(f"/join {number}")
    for ply, move in enumerate(moves.split()):
        (other if ply % 2 else tab).move(move)
    return tab, other


def squares(locator):
    return {label.split(",")[0] for label in locator.evaluate_all("c => c.map(e => e.ariaLabel)")}


def test_a_newcomer_finds_the_guided_game_and_wins_it(visit):
    tab = visit(**PHONE)
    tab.follow("New to Martian Chess")
    warning = tab.page.locator(".tutorial .warning")
    for step, exercise in enumerate(MartianChess.tutorial):
        if step:
            tab.click("Next")
        expect(tab.page.locator(".task")).to_have_text(exercise.task)
        expect(tab.page.locator(".task")).to_be_in_viewport(ratio=1)
        origin, target = exercise.answer[:2], exercise.answer[2:]
        assert squares(tab.page.locator(".hinted")) == {origin, target}
        if exercise.answer == "b3b7":
            for wrong, why in (("d5", "undo"), ("b4", "legal")):
                tab.square(origin).click()
                tab.square(wrong).click()
                expect(warning).to_contain_text(why)
            tab.expect_accessible()
        tab.square(origin).click()
        tab.square(target).click()
        expect(tab.page.locator(".comment")).to_have_text(exercise.comment)
    expect(tab.page.locator(".score")).to_have_text(["10", "11"])
    tab.click("Play a real game")
    expect(tab.entrance).to_be_visible()


def test_the_rules_page_draws_each_diagram_with_its_moves(visit):
    tab = visit("reader")
    tab.follow("How to play each game")
    knight = tab.page.locator("figure", has_text="The knight.")
    expect(knight.locator(".piece")).to_have_count(32)
    assert squares(knight.locator(".target")) == {"b3", "b5", "c6", "e6", "f5", "f3"}
    tab.follow("TicTacToe")
    expect(tab.page.locator("figure .highlighted")).to_have_count(3)
    tab.expect_accessible()


def test_the_rules_stay_open_at_the_table_while_one_moves(visit, site):
    tab, _ = facing(visit, site, "studious", "martian")
    tab.click("Rules")
    rules = tab.page.get_by_role("region", name="Rules of Martian Chess")
    expect(rules.locator("figure")).to_have_count(sum(len(s.diagrams) for s in MartianChess.rules))
    tab.expect_accessible()
    for cell in (9, 12):
        tab.page.locator(f'.stage [data-cell="{cell}"]').click()
    expect(tab.moves).to_have_count(1)
    rules.press("Escape")
    expect(rules).to_be_hidden()
    expect(tab.button("Rules")).to_be_focused()


def test_a_click_or_a_drag_that_is_no_move_is_explained(visit, site):
    tab, _ = facing(visit, site, "pinned", "chess", "d2d4 e7e6 b1c3 f8b4")
    objection = tab.page.locator(".objection")
    tab.await_turn()
    tab.square("c3").click()
    expect(objection).to_contain_text("pinned")
    tab.square("d1").drag_to(tab.square("d5"))
    expect(objection).to_contain_text("blocked by the pawn on d4")
    tab.square("c3").drag_to(tab.square("e4"))
    expect(objection).to_contain_text("pinned")
    tab.square("g1").click()
    expect(objection).to_be_hidden()
    tab.square("g3").click()
    expect(objection).to_contain_text("A knight moves")
    tab.move("g1f3")
    expect(objection).to_be_hidden()


def test_a_pass_stays_on_show_until_one_has_moved(visit, site):
    tab, other = facing(visit, site, "passer", "reversi", "c4 c3 e6 b4 a4 a5 c2 a3")
    remark = tab.page.locator(".remark")
    other.until(lambda: len(other.steps) == 8)
    other.move(other.await_turn()[0])
    tab.await_turn()
    expect(remark).to_have_attribute("data-code", "pass")
    expect(remark).to_contain_text("You")
    tab.page.locator(".cell.target").first.click()
    expect(remark).to_be_hidden()


def test_the_deadlock_count_is_on_screen_on_a_phone(visit, site):
    players = [WebClient.enter(site, name) for name in ("drifter", "drifter2")]
    number = players[0].open("martian", ["me", "open"])
    players[1].join(number)
    for ply, move in enumerate(["b3a4", "c6d5", "a4b3", "d5c6"] * 5):
        players[ply % 2].move(move)
    tab = visit("latecomer", **PHONE)
    tab.expect_player("latecomer")
    tab.say(f"/watch {number}")
    remark = tab.page.locator('.remark[data-code="deadlock"]')
    expect(remark).to_contain_text(re.compile(r"\b7\b"))
    expect(remark).to_be_in_viewport(ratio=1)
    expect(tab.button("Rules")).to_be_in_viewport(ratio=1)


def test_the_winning_line_is_marked(visit, site):
    tab, _ = facing(visit, site, "liner", "tictactoe", "b2 b3 a1 a3 c3")
    expect(tab.page.locator(".highlighted")).to_have_count(3)
    assert squares(tab.page.locator(".highlighted")) == {"a1", "b2", "c3"}
