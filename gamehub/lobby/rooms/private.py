"""Private messages: to the player who is meant, now or at their next login."""

from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial

from gamehub.lobby.errors import Cause, Refused
from gamehub.lobby.events import EventBus, Said, Scope, Topic
from gamehub.lobby.identity.accounts import Accounts
from gamehub.lobby.identity.players import Player
from gamehub.lobby.identity.records import Account, account_key
from gamehub.lobby.identity.registry import Registry
from gamehub.lobby.rooms.audience import remember
from gamehub.lobby.rooms.ignores import ignores
from gamehub.lobby.rooms.records import IChatStore, Letter
from gamehub.lobby.storage import StoreError, needs_storage

MAX_LETTERS = 100
MAX_LETTERS_FROM_ONE = 20
MAX_CONTACTS = 50


class PrivateMessages:
    def __init__(
        self,
        wall_time: Callable[[], float],
        events: EventBus,
        store: IChatStore,
        players: Registry,
        accounts: Accounts,
    ) -> None:
        self._wall_time = wall_time
        self._events = events
        self._store = store
        self._players = players
        self._accounts = accounts

    def recipient(self, name: str) -> Player:
        """Whoever has this name and can be told something, now or when they come back."""
        player = self._players.find(name)
        if player is not None and player.account is not None:
            return player
        account = self._accounts.find(name) if player is None else None
        if account is not None and account.name.lower() == name.lower():
            return Player(account_key(account.id), account.name, account)
        player = self._players.get(name)
        if not (player.hears or player.held):
            raise Refused(Cause.CANNOT_FOLLOW, f"{player.name} cannot be shown text just now.")
        return player

    def send_to_name(self, sender: Player, name: str, text: str) -> Player:
        """A conversation stays with the player, and does not pass to whoever takes their name."""
        key = sender.contacts.get(name.lower())
        partner = None if key is None else self._players.by_key(key)
        if partner is not None and self._players.find(name) is None:
            name = partner.name
        listener = self.recipient(name)
        if key is not None and key not in listener.keys and sender.doubted != (listener.key, text):
            sender.doubted = listener.key, text
            where = "has gone" if partner is None else f"is now {partner.name}"
            raise Refused(
                Cause.SOMEONE_ELSE,
                f"Not sent: the {listener.name} that you talked to {where}, and someone else has "
                "the name. To write to them, send the same message again.",
            )
        self.send(sender, listener, text)
        _note_contact(sender, listener.name, listener.key)
        return listener

    def send(self, sender: Player, listener: Player, text: str) -> None:
        if listener.account is not None and not listener.hears:
            self._keep(listener.account, Letter(sender.name, sender.key, text, self._wall_time()))
        else:
            self._deliver(listener, sender.name, sender.known_as, text)

    def deliver_letters(self, player: Player) -> None:
        if player.account is None:
            return
        with suppress(StoreError):  # They stay, for the next login.
            letters = self._store.letters(player.account.id)
            for letter in letters:
                if not ignores(player, (letter.sender_key,)):
                    sent = f"{datetime.fromtimestamp(letter.sent, UTC):%Y-%m-%d %H:%M} UTC"
                    player.inform(Topic.MAIL, f"{letter.sender} wrote to you at {sent}:")
                    self._deliver(player, letter.sender, (letter.sender_key,), letter.text)
            if letters:
                self._store.clear_letters(player.account.id)

    def _keep(self, account: Account, letter: Letter) -> None:
        if not letter.text:
            raise Refused(Cause.NO_PLAYER, f"{account.name} is not online to be beeped.")
        with needs_storage():
            kept = self._store.letters(account.id)
            own = sum(each.sender_key == letter.sender_key for each in kept)
            if len(kept) >= MAX_LETTERS or own >= MAX_LETTERS_FROM_ONE:
                raise Refused(
                    Cause.MAILBOX_FULL, f"{account.name} is offline, and no more can be kept."
                )
            self._store.add_letter(account.id, letter)

    def _deliver(self, listener: Player, name: str, keys: tuple[str, ...], text: str) -> None:
        if ignores(listener, keys):
            return
        if listener.contacts.get(name.lower(), keys[0]) not in keys:
            listener.inform(
                Topic.SOMEONE_ELSE, f"This is not the {name} that you talked to before."
            )
        _note_contact(listener, name, keys[0])
        said = Said(Scope.PRIVATE, name, text, self._events.serial(), keys)
        remember(listener.whispers, said)
        for session in listener.sessions:
            if session.hears:
                client = session.client
                self._events.post(partial(client.announcer.announce, said), (client,))


def _note_contact(player: Player, name: str, key: str) -> None:
    contacts = player.contacts
    contacts.pop(name.lower(), None)
    contacts[name.lower()] = key
    if len(contacts) > MAX_CONTACTS:
        del contacts[next(iter(contacts))]
