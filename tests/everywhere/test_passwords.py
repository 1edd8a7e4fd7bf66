"""Passphrases, client passwords and a private hub's logins, on every door."""

from unicodedata import normalize

import pytest

from gamehub.client.identity import Identity
from gamehub.client.passwords import complete
from gamehub.lobby import Cause, Info, Penalty, Topic
from tests.support.ggz import Ggz6Client, Ggz10Client
from tests.support.lobby import OLD_CLIENT, TERMINAL, Member, guest, log_in, refusal, register
from tests.support.memory import SlowPlainPasswords
from tests.support.people import PEOPLE
from tests.support.relay import NamedClient
from tests.support.web import WebClient

PHRASE = "crème  brûlée for 2"


@pytest.fixture
def ada(hub):
    return register(hub, "ada")


def client_password(member):
    member.take(Info)
    member.say("/client-password new")
    (info,) = member.take(Info)
    assert info.topic is Topic.CLIENT_PASSWORD
    return info.text.split()[-1]


@pytest.mark.parametrize("door", PEOPLE)
@pytest.mark.parametrize(("chosen", "typed"), [("NFC", "NFD"), ("NFD", "NFC")])
def test_a_passphrase_works_however_its_accents_are_typed(hub, door, chosen, typed):
    guest(hub, "ada").say(f"/register ada {normalize(chosen, PHRASE)}")
    PEOPLE[door].enter(hub, "ada", normalize(typed, PHRASE))
    assert len(hub.lobby.players.get("ada").sessions) == 2


@pytest.mark.parametrize("old", [normalize("NFD", "crème"), "a\u200db", "\u212b", '"it\'s"'])
def test_a_hash_of_the_text_as_it_was_typed_still_verifies(hub, old):
    hub.lobby.accounts.add("ada", f"hashed {old}", None)
    log_in(hub, "ada", old).say(f"/password {old} new")
    assert log_in(hub, "ada", "new").player.account


@pytest.mark.parametrize("password", ["", "  ", "a\nb", "a\u200bb", "\ud800", "x" * 129])
def test_what_cannot_be_a_password(hub, password):
    assert refusal(Member(hub).enter, "register", "ada", password) is Cause.BAD_PASSWORD


@pytest.mark.parametrize("new", [PHRASE, 'it\'s "so" \\ odd', "'quoted'", '"quoted"'])
def test_a_terminal_changes_a_passphrase_and_comes_back_with_it(hub, new):
    ada, identity = Member(hub).enter("register", "ada", "old words"), Identity("ada")
    for old in ("old words", new):
        line = complete("/password", [old, new])
        identity.typed(line)
        ada.say(line)
    identity.informed(Topic.PASSWORD_CHANGED)
    assert identity.password == new
    guest(hub, None).say(identity.commands_to_return()[0])
    assert len(ada.player.sessions) == 2


@pytest.mark.parametrize(
    "line",
    [
        *("/password pw two words", "/password pw it's Ada's", "/password pw 'two words'"),
        *('/password pw "two words', '/password pw "a"b', '/password "pw new"'),
        *('/register bea "two words', '/register bea "one" "two"'),
    ],
)
def test_an_unclear_new_password_is_refused(ada, line):
    assert ada.refused(line) is Cause.BAD_REQUEST


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *(('"word"', "word"), ('"two words"', "two words"), ("it's", "it's"), ("'a'", "'a'")),
        *((r'"\"a\" \\ \b"', r'"a" \ \b'), (r"a\"b", r"a\"b")),
    ],
)
def test_quotes_mean_the_same_in_every_command(hub, ada, typed, meant):
    ada.say(f"/password pw {typed}")
    guest(hub, None).say(f"/register bea {typed}")
    for name in ("ada", "bea"):
        assert hub.lobby.accounts.get(name).password_hash == f"hashed {meant}"
        member = guest(hub, None)
        member.say(f"/login {name} {typed}")
        member.say(f"/unregister {typed}")
        assert hub.lobby.accounts.find(name) is None


@pytest.mark.parametrize("old", ['"word"', '"word', "'word'", r'"a\"b"'])
def test_a_password_that_holds_quotes_still_logs_in_as_it_stands(hub, old):
    hub.lobby.accounts.add("ada", f"hashed {old}", None)
    ada = guest(hub, None)
    ada.say(f"/login ada {old}")
    ada.say(complete("/password", [old, "new"]))
    assert log_in(hub, "ada", "new").player is ada.player


@pytest.mark.parametrize("door", sorted(PEOPLE.keys() - {"web"}))
def test_a_client_password_chats_though_strangers_have_used_up_the_tries(hub, ada, door):
    password = client_password(ada)
    assert len(password.encode()) <= 16
    assert [refusal(log_in, hub, "ada", "guess") for _ in range(6)][-1] is Cause.TOO_FAST
    bea = guest(hub, "bea")
    PEOPLE[door].enter(hub, "ada", password).shout("hello")
    hub.advance(1)
    assert bea.heard == [("ada", "hello")]
    assert [session.restricted for session in ada.player.sessions] == [False, True]


def test_a_client_password_gets_no_login_token(hub, ada):
    assert WebClient.turned_away(hub, name="ada", password=client_password(ada)) == "wrong_password"


def test_a_client_password_neither_changes_the_account_nor_moderates(hub, ada):
    hub.lobby.accounts.set_moderator("ada", True)
    password, bea = client_password(ada), guest(hub, "bea")
    old = log_in(hub, "ada", password, capabilities=OLD_CLIENT)
    for line in ("/password pw x", "/unregister pw", "/client-password new", "/kick bea"):
        assert old.refused(line) is Cause.NOT_ALLOWED
    assert ada.refused(f"/password {password} x") is Cause.WRONG_PASSWORD
    old.say(f"/login ada {password}")
    assert old.refused("/kick bea") is Cause.NOT_ALLOWED
    old.say("/login ada pw")
    old.say("/kick bea")
    assert bea.dismissed is Cause.KICKED


@pytest.mark.parametrize("line", ["/client-password new", "/client-password off", "/password pw x"])
def test_a_client_password_ends_with_its_sessions(hub, ada, line):
    password = client_password(ada)
    old = log_in(hub, "ada", password, capabilities=OLD_CLIENT)
    ada.say(line)
    assert old.dismissed is Cause.LOGGED_OUT
    assert refusal(log_in, hub, "ada", password, capabilities=TERMINAL) is Cause.WRONG_PASSWORD


def test_a_client_password_outlasts_a_restart_but_not_a_ban(hub, ada):
    password = client_password(ada)
    hub.restart()
    assert log_in(hub, "ada", password, capabilities=OLD_CLIENT).session.restricted
    hub.lobby.moderation.impose(None, Penalty.BAN, "ada")
    assert refusal(log_in, hub, "ada", password, capabilities=OLD_CLIENT) is Cause.BANNED


def ask_web(hub, name):
    client = WebClient(hub.connect("web"))
    proofs = [{}, {"session": "1-a.b"}, {"password": "x", "register": True}]
    causes = [client.refused("hello", name=name, **each) for each in proofs]
    causes += [client.refused("hello", name=name, password="crème") for _ in range(6)]
    return causes, client.errors


def ask_relay(hub, name):
    client = NamedClient(hub.connect("relay"))
    for line in ("codes", f"hello {name}", f"hello {name} x", "hello", f"/name {name}"):
        client.send(line)
    hub.advance(1)
    client.pump()
    return client.inbox


def ask_mchess(hub, name):
    link = hub.connect("mchess")
    client = PEOPLE["mchess"](link)
    for line in (f"/name {name}", f"/login {name} x", f"/register {name} x", f"/msg {name} hi"):
        client.command(line)
    hub.advance(1)
    return link.writes


def ask_ics(hub, name):
    link = hub.connect("ics")
    link.send(f"guest\n{name}\nx\n{name}\n\n".encode())
    hub.advance(1)
    return link.writes


def ask_ggz(kind):
    def ask(hub, name):
        client = kind(hub)
        for way in (("x", "normal"), (None, "guest"), ("x", "first")):
            client.log_in(name, *way)
        return client.link.writes

    return ask


@pytest.mark.parametrize(
    "ask", [ask_web, ask_relay, ask_mchess, ask_ics, ask_ggz(Ggz6Client), ask_ggz(Ggz10Client)]
)
@pytest.mark.parametrize("name", ["alice", "a1ice", "banned"])
def test_a_private_hub_answers_alike_and_works_as_hard_for_any_name(
    make_hub, ask, name, monkeypatch
):
    work = []
    for method in ("hash", "verify"):
        real = getattr(SlowPlainPasswords, method)
        monkeypatch.setattr(
            SlowPlainPasswords, method, lambda *args, real=real: work.append(1) or real(*args)
        )
    with_members, without = (
        make_hub(access={"guests": False, "registration": False}) for _ in "ab"
    )
    for member in ("alice", "banned"):
        with_members.lobby.accounts.add(member, "hashed pw", None)
    with_members.lobby.moderation.impose(None, Penalty.BAN, "banned")
    answers = ask(with_members, name)
    hashes = len(work)
    assert ask(without, name) == answers
    assert len(work) == 2 * hashes > 0
