"""An organiser who plays can concede their own board. Any other result needs their opponent."""

import pytest

from gamehub.lobby import Cause, Info, Refused, Topic
from gamehub.tournaments.pairing import Outcome
from gamehub.tournaments.records import Status
from tests.support.lobby import OPENING, guest, play, register
from tests.support.tournaments import Club


def playing(hub, organiser_seat=0, enter=register):
    """`org` and `ada` are on board 1.1, which is its only game."""
    club = Club(hub, 0, "swiss chess 5+3")
    people = [enter(hub, "ada")]
    people.insert(organiser_seat, club.org)
    for person in people:
        club.add(person)
    assert club.order("start").board_of("org").entries[organiser_seat].name == "org"
    return club


def outcome(club):
    return club.event.get_board("1.1").outcome


@pytest.mark.parametrize(("seat", "losses"), [(0, ("0-1", "-+")), (1, ("1-0", "+-"))])
@pytest.mark.parametrize("result", Outcome)
def test_only_a_loss_counts_at_once(hub, seat, losses, result):
    club = playing(hub, seat).order(f"result 1.1 {result}")
    assert outcome(club) is (result if result in losses else None)


@pytest.mark.parametrize(
    ("loser", "result", "stands"),
    [
        (0, "1-0", "0-1"),
        (0, "1/2", "0-1"),
        (0, "--", "0-1"),
        (0, "-+", "0-1"),
        (1, "1/2", "1/2-1/2"),
        (1, "0-1", "0-1"),
        (1, "+-", "1-0"),
    ],
)
def test_a_correction_counts_at_once_only_if_it_gives_points_away(hub, loser, result, stands):
    club = playing(hub)
    club.finish(club.board_of("org"), loser)
    assert outcome(club.order(f"result 1.1 {result}")) == stands


@pytest.mark.parametrize("enter", [register, guest])
def test_the_opponent_can_agree_to_the_result_of_a_real_board(hub, enter):
    club = playing(hub, enter=enter).order("offline 1.1")
    ada = club["ada"]
    assert club.refused("agree 1.1 1-0", ada) is Cause.NOT_ALLOWED
    club.org.take(Info)
    club.order("result 1.1 1-0")
    assert "once ada agrees" in club.org.take(Info)[-1].text
    command = ada.take(Info)[-1].text.partition("Answer ")[2].partition(" or ")[0]
    assert club.refused("agree 1.1 0-1", ada) is Cause.NOT_ALLOWED
    for other in (club.org, register(hub, "zed")):
        assert club.refused("agree 1.1 1-0", other) is Cause.NOT_ALLOWED
    assert outcome(club.order("result 1.1 1-0")) is None
    assert not ada.take(Info)
    ada.session.restricted = True
    ada.say(command)
    ada.say(command)
    hub.crash()
    assert outcome(club) is Outcome.WHITE_WINS


@pytest.mark.parametrize(
    "end",
    [
        lambda club: club.finish(club.board_of("org")),
        lambda club: play(club.org, club["ada"], OPENING),
        lambda club: club.order("result 1.1 1-0"),
        lambda club: club.order("cancel"),
        lambda club: club.order("offline 1.1"),
        lambda club: club.hub.lobby.end_table(club.board_of("org").table.number),
    ],
    ids=["result", "move", "another", "cancel", "real board", "stopped"],
)
def test_a_proposal_lapses(hub, end):
    club = playing(hub).order("result 1.1 1/2")
    end(club)
    assert club.refused("agree 1.1 1/2", club["ada"]) is Cause.NOT_ALLOWED


@pytest.mark.parametrize(
    ("who", "told", "verb"), [("ada", "org", "declined"), ("org", "ada", "withdrawn")]
)
def test_either_player_can_end_a_proposal(hub, who, told, verb):
    club = playing(hub).order("result 1.1 1/2")
    assert club.refused("decline 1.1", register(hub, "zed")) is Cause.NOT_ALLOWED
    club[told].take(Info)
    for _ in range(2):
        club[who].say(club.line("decline 1.1"))
    [news] = club[told].take(Info)
    assert f"{who} has {verb}" in news.text
    assert club.refused("agree 1.1 1/2", club["ada"]) is Cause.NOT_ALLOWED


def test_giving_the_result_that_stands_withdraws_a_correction(hub):
    club = playing(hub)
    club.finish(club.board_of("org"), loser=0)
    club.order("result 1.1 1/2").order("result 1.1 0-1")
    assert club.refused("agree 1.1 1/2", club["ada"]) is Cause.NOT_ALLOWED


def test_an_opponent_who_was_offline_is_told_even_after_the_end(hub):
    club = playing(hub)
    club.finish(club.board_of("org"), loser=0)
    club["ada"].quit()
    assert club.order("result 1.1 1/2").event.over
    ada = club["ada"].again()
    assert sum("org proposes" in info.text for info in ada.take(Info)) == 1
    ada.say(club.line("agree 1.1 1/2"))
    assert outcome(club) is Outcome.DRAW


def test_a_moderator_who_agrees_too_late_makes_no_ruling(hub):
    club = playing(hub).order("result 1.1 1/2").order("decline 1.1")
    hub.lobby.accounts.set_moderator("ada", True)
    assert club.refused("agree 1.1 1/2", club["ada"]) is Cause.NOT_ALLOWED


def test_proposals_are_limited(make_hub):
    club = playing(make_hub(limits={"exempt": []}))
    for _ in range(club.hub.lobby.limits.challenges.burst // 2):
        club.order("result 1.1 1/2").order("result 1.1 1-0")
    assert club.refused("result 1.1 1/2") is Cause.TOO_FAST


def test_a_bot_agrees_to_nothing(hub):
    club = Club(hub, 0, "swiss chess 5+3")
    club.add(club.org)
    assert club.order("bot").order("start").refused("result 1.1 1/2") is Cause.NOT_ALLOWED


def test_an_organiser_cannot_win_by_removing_their_opponent(hub):
    club = playing(hub)
    assert club.refused("remove ada") is Cause.NOT_ALLOWED
    assert club.entry("ada").status is Status.ACTIVE
    assert outcome(club.order("remove org")) is Outcome.BLACK_WINS_BY_FORFEIT


@pytest.mark.parametrize("ruling", ["result {label} 1/2", "remove {opponent}"])
def test_everyone_is_told_when_a_moderator_rules_on_their_own_board(hub, ruling):
    club, mod = Club(hub, 3), register(hub, "mod")
    hub.lobby.accounts.set_moderator("mod", True)
    club.add(mod)
    board = club.order("start").board_of("mod")
    [opponent] = [entry.name for entry in board.entries if entry.name != "mod"]
    club.org.take(Info)
    mod.say(club.line(ruling.format(label=board.label, opponent=opponent)))
    assert board.outcome is not None
    [news] = club.org.take(Info)
    assert (news.topic, "their own board" in news.text) == (Topic.EVENT, True)


@pytest.mark.parametrize("verb", ["entered", "corrected"])
def test_an_agreed_result_is_told_as_the_organisers(hub, verb):
    club = playing(hub)
    if verb == "corrected":
        club.finish(club.board_of("org"), loser=0)
    club.order("result 1.1 1/2")
    club["ada"].say(club.line("agree 1.1 1/2"))
    for person in (club.org, club["ada"]):
        news = [info.text for info in person.take(Info) if info.topic is Topic.SCORED]
        assert f"org, with ada's agreement, has {verb} a result: 1.1 org v ada 1/2" in news[-1]


@pytest.mark.parametrize("line", ["/accept", "/decline"])
def test_a_plain_answer_points_to_the_commands_for_a_proposal(hub, line):
    club = playing(hub).order("result 1.1 1/2")
    with pytest.raises(Refused, match=r"org proposes .* /tournament agree 1 1\.1 1/2"):
        club["ada"].say(line)
    with pytest.raises(Refused, match="Nothing has been asked"):
        club.org.say(line)
    assert outcome(club) is None
    assert club.event.open_proposals()
