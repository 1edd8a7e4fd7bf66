"""What counts against the limits on logins and registrations, and whose share does the hashing."""

import pytest
from twisted.internet.defer import CancelledError, Deferred, fail

from gamehub.lobby import Applicant, Cause, Refused, StoreError
from tests.support.lobby import Member, log_in, refusal, register
from tests.support.memory import SlowPlainPasswords

pytestmark = pytest.mark.usefixtures("ada")


def begin(hub, name, password="pw", way="log_in"):
    return Deferred.fromCoroutine(getattr(hub.lobby.logins, way)(Member(hub), name, password))


def causes(hub, tries):
    """None for each that got in."""
    found = []
    for each in tries:
        each.addCallbacks(lambda _: None, lambda failure: failure.value.cause)
        each.addCallback(found.append)
    hub.advance(0.1)
    return found


def busy(*_):
    return fail(Refused(Cause.HUB_FULL, "Busy."))


def guesses_left(hub):
    return [refusal(log_in, hub, "ada", "guess") for _ in range(9)].count(Cause.WRONG_PASSWORD)


def test_a_busy_refusal_is_not_a_failed_login(hub, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(SlowPlainPasswords, "verify", busy)
        assert {refusal(log_in, hub, "ada") for _ in range(400)} == {Cause.HUB_FULL}
    assert guesses_left(hub) == 5


def test_a_busy_refusal_is_not_a_registration(hub, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(SlowPlainPasswords, "hash", busy)
        assert {refusal(register, hub, "bea") for _ in range(400)} == {Cause.HUB_FULL}
    assert register(hub, "bea").player.account


@pytest.mark.parametrize("password", ["pw", "guess"])
def test_a_cancelled_login_costs_nothing_and_reveals_nothing(hub, password):
    failures = []
    for _ in range(10):
        begin(hub, "ada", password).addErrback(failures.append).cancel()
    assert [failure.type for failure in failures] == [CancelledError] * 10
    assert guesses_left(hub) == 5


@pytest.mark.parametrize("password", ["pw", "guess"])
def test_a_storage_error_costs_nothing_and_reveals_nothing(hub, monkeypatch, password):
    def broken(name):
        raise StoreError("the disk has failed")

    tries = [begin(hub, "ada", password) for _ in range(10)]
    with monkeypatch.context() as patch:
        patch.setattr(hub.store, "find_account", broken)
        assert causes(hub, tries) == [Cause.STORAGE] * 10
    assert guesses_left(hub) == 5


def test_guesses_in_parallel_gain_nothing(hub):
    tries = [begin(hub, "ada", password) for password in ["guess"] * 6 + ["pw"]]
    assert causes(hub, tries) == [Cause.WRONG_PASSWORD] * 5 + [Cause.TOO_FAST] * 2


def test_right_passwords_in_parallel_are_not_failures(hub):
    assert causes(hub, [begin(hub, "ada") for _ in range(8)]) == [None] * 8


def test_a_lan_party_registers_and_logs_in_together(hub):
    for way in ("register", "log_in"):
        tries = [begin(hub, f"player{number}", way=way) for number in range(200)]
        assert causes(hub, tries) == [None] * 200


def test_registrations_in_parallel_keep_to_the_limit(hub):
    left = hub.lobby.limits.registrations.burst - 1
    tries = [begin(hub, f"player{number}", way="register") for number in range(left + 2)]
    assert causes(hub, tries) == [None] * left + [Cause.TOO_FAST] * 2


def test_hashing_is_put_down_to_the_address_or_the_operator(hub, ada, monkeypatch):
    sites = []

    def noting(method):
        return lambda self, site, *rest: sites.append(site) or method(self, site, *rest)

    for name in ("hash", "verify"):
        monkeypatch.setattr(SlowPlainPasswords, name, noting(getattr(SlowPlainPasswords, name)))
    register(hub, "bea", host="192.0.2.7").say("/password pw new")
    ada.run(lambda: hub.lobby.members.add([Applicant("cy", "pw")]))
    account = hub.lobby.accounts.get("cy")
    ada.run(lambda: hub.lobby.account_changes.set_password(account, "new", by=None))
    assert sites == ["192.0.2.7"] * 3 + ["operator"] * 2
