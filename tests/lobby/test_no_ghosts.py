"""Whatever people do, in whatever order, the lobby agrees with itself and keeps nothing of them."""

import gc
import random
import weakref
from collections import Counter
from contextlib import suppress

import pytest

from gamehub.lobby import DAY, Presence, Refused, State
from tests.support.lobby import BROWSER, OLD_CLIENT, TERMINAL, Member, guest, log_in
from tests.support.relay import PageClient

NAMES = ["ada", "bea", "cy", "dee"]
COMMANDS = (  # noqa: SIM905
    "/play chess,/play tictactoe,/play chess,/play tictactoe,/new martian 4,/new chess 1+0 private,"
    "/play tictactoe 1d,/play chess 1d,/go {n},/go,/games,/takeback,/leave {n},/msg {name} hi,"
    "/join {n},/watch {n},/invite {name},/lock,/bot,/start,/leave,/resign,/draw,/rematch,"
    "/name {name},/register {name} pw,/login {name} pw,/unregister pw,/password pw pw,"
    "/challenge {name} chess,/challenge {name} tictactoe 1d,/challenge {name} martian 4,/accept,"
    "/accept,/decline,/withdraw,/challenges,/play chess seat=1,/rematch,"
    "/ignore {name},/resume {secret},hello there"
).split(",")


def check_consistent(lobby):
    for player in lobby.players:
        assert player.sessions or player.held or player.tables
        assert all(session.player is player for session in player.sessions + player.held)
        assert all(table.seat_of(player) is not None for table in lobby.tables.of(player))
    listed = Counter()
    for session in lobby.sessions:
        assert session in session.player.sessions
        table = lobby.tables.current(session)
        assert session in table.viewers if table else session.table_number is None
        if session.player.admitted:
            assert lobby.players.find(session.player.name) is session.player
            rooms = {lobby.rooms.of(session), table.room if table and not table.private else None}
            rooms.discard(None)
            listed.update((room, session.player) for room in rooms)
    assert listed == {(r, p): n for r in lobby.rooms for p, n in r.members.items()}
    for table in lobby.tables:
        players = table.players()
        watching = Counter(s.player for s in table.viewers if s.player not in players)
        assert (watching, len(set(players))) == (table.spectators, len(players))
        assert all(lobby.tables.current(session) is table for session in table.viewers)
        for key, challenge in table.challenges.items():
            assert table.has_place_for(lobby.players.by_key(challenge.sender_key))
            assert challenge.holds_seat == (table.seat_held_by(challenge) is not None)
            assert lobby.players.by_key(key) or lobby.players.account_name(key)
        for seat in table.taken():
            assert (seat.name, table.number in seat.player.tables) == (seat.player.name, True)
            assert bool(table.sessions_of(seat.player)) == (seat.presence is Presence.AT_TABLE)
            assert lobby.players.by_key(seat.player.key) is seat.player


def come_in(hub, chooser, members):
    traits = {"capabilities": chooser.choice([BROWSER, BROWSER, TERMINAL, OLD_CLIENT])}
    if chooser.random() < 0.2:
        traits["games"] = ["tictactoe"]
    earlier = chooser.choice(members) if members else None
    match chooser.randrange(5):
        case 0 if earlier and earlier.session.key:
            member = earlier.reload(chooser.choice([None, 0]))
        case 1 if earlier:
            member = guest(hub, earlier.player.name, earlier.player.secret, **traits)
        case 2:
            member = log_in(hub, chooser.choice(NAMES), **traits)
        case _:
            member = guest(hub, chooser.choice([None, *NAMES]), **traits)
    if member.session is not None:
        members.append(member)


def act(hub, chooser, members, boards):
    roll = chooser.random()
    online = [m for m in members if not m.session.closed and m.lobby is hub.lobby]
    if roll < 0.14 or not online:
        come_in(hub, chooser, members)
    elif roll < 0.15:
        boards.append(PageClient(hub))
    elif roll < 0.21:
        chooser.choice([Member.drop, Member.drop, Member.quit, Member.log_out])(
            chooser.choice(online)
        )
    elif roll < 0.27:
        hub.advance(chooser.choice([0.01, 0.2, 0.2, 1, 70]))
    elif roll < 0.28:
        hub.store.broken = not hub.store.broken
    elif roll < 0.45:
        for member in online:
            if member.table and member.table.awaits(member.player):
                member.move(chooser.choice(member.table.match.position.legal_moves()))
    else:
        chooser.choice(online).say(
            chooser.choice(COMMANDS).format(
                n=chooser.choice([table.number for table in hub.lobby.tables] or [1]),
                name=chooser.choice([*NAMES, *sorted(hub.roster())]),
                secret=chooser.choice(members).player.secret,
            )
        )


@pytest.mark.parametrize("seed", range(20))
def test_nothing_is_left(make_hub, seed):
    hub = make_hub(limits={"exempt": ["127.0.0.1"]})
    chooser, members, boards, made = random.Random(seed), [], [], weakref.WeakSet()
    for _ in range(800):
        if chooser.random() < 0.003:
            hub.restart()
            made.clear()
        with suppress(Refused):
            act(hub, chooser, members, boards)
        check_consistent(hub.lobby)
        made.update([*hub.lobby.players, *hub.lobby.tables])
    hub.store.broken = False
    while members or boards:
        client = (members or boards).pop()
        if getattr(client, "lobby", hub.lobby) is hub.lobby:
            client.drop()
    hub.advance(3 * DAY)
    for number in [table.number for table in hub.lobby.tables]:
        table = hub.lobby.tables.find(number)
        assert (table.terms.correspondence, table.state) == (True, State.WAITING)
        hub.lobby.end_table(number)
    hub.advance(1)
    assert (list(hub.lobby.players), hub.clock.getDelayedCalls()) == ([], [])
    assert (hub.store.live_games(), hub.store.waiting_tables()) == ([], [])

    client = table = None
    boards.clear()
    hub.meanwhile.clear()
    gc.collect()
    assert list(made) == []
