"""Private messages: to the player who is meant, now or at their next login."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from twisted.internet.interfaces import IReactorTime

from gamehub.lobby.errors import Cause, Refused
from gamehub.lobby.events import EventBus, Said, Scope, Topic
from gamehub.lobby.identity.accounts import Accounts
from gamehub.lobby.identity.names import HUB
from gamehub.lobby.identity.players import Player
from gamehub.lobby.identity.records import Account, account_key, is_account_key
from gamehub.lobby.identity.registry import Registry
from gamehub.lobby.rooms.audience import MAX_RECENT_LINES
from gamehub.lobby.rooms.ignores import Ignores, ignores
from gamehub.lobby.rooms.records import IChatStore, Letter
from gamehub.lobby.storage import StoreError, needs_storage
from gamehub.lobby.text import utc

MAX_LETTERS = 100
MAX_LETTERS_FROM_ONE = 20
MAX_LETTERS_FROM_GUESTS = 40
"""All together, since a guest can be a new one at will."""
MAX_CONTACTS = 50


class PrivateMessages:
    def __init__(
        self,
        clock: IReactorTime,
        wall_time: Callable[[], float],
        events: EventBus,
        store: IChatStore,
        players: Registry,
        accounts: Accounts,
        ignoring: Ignores,
    ) -> None:
        self._clock = clock
        self._wall_time = wall_time
        self._events = events
        self._store = store
        self._players = players
        self._accounts = accounts
        self._ignoring = ignoring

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
        if (
            key is not None
            and key not in listener.keys
            and sender.unconfirmed_whisper != (listener.key, text)
        ):
            sender.unconfirmed_whisper = listener.key, text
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
        if listener.account is None or listener.hears:
            self._deliver(listener, sender.name, sender.known_as, text)
        elif not self._ignoring.shuts_out(listener, sender):
            self._keep(listener.account, Letter(sender.name, sender.key, text, self._wall_time()))

    def send_to_online(self, sender: Player, keys: Sequence[str], text: str) -> list[Player]:
        """To those of them who can be shown it now, but for the sender. Returns who they are."""
        found = filter(None, map(self._players.by_key, keys))
        listeners = [player for player in found if player.hears and player is not sender]
        for listener in listeners:
            self.send(sender, listener, text)
        return listeners

    def send_as_hub(self, listener: Player, text: str) -> None:
        """For news that would be lost on a player who has no session."""
        if listener.account is None:
            self._deliver(listener, HUB, (HUB,), text)
        else:
            with suppress(Refused):
                self._keep(listener.account, Letter(HUB, HUB, text, self._wall_time()))

    def keep_unheard(self, player: Player, since: float) -> None:
        """Their link may have stalled at this time, so they will be sent again what came later."""
        unheard = [(sent, said) for sent, said in player.whispers if sent > since]
        player.whispers = player.whispers[: len(player.whispers) - len(unheard)]
        for sent, said in unheard:
            if player.account is None:
                player.whispers += ((sent, replace(said, serial=self._events.serial())),)
                continue
            wall_time = self._wall_time() - (self._clock.seconds() - sent)
            letter = Letter(said.speaker, said.speaker_keys[0], said.text, wall_time)
            with suppress(Refused):
                self._keep(player.account, letter)

    def deliver_letters(self, player: Player) -> None:
        if player.account is None:
            return
        with suppress(StoreError):  # They stay, for the next login.
            letters = self._store.letters(player.account.id)
            for letter in letters:
                if not ignores(player, (letter.sender_key,)):
                    sent = utc(letter.sent)
                    player.inform(Topic.MAIL, f"{letter.sender} wrote to you at {sent}:")
                    self._deliver(player, letter.sender, (letter.sender_key,), letter.text)
            if letters:
                self._store.clear_letters(player.account.id)

    def _keep(self, account: Account, letter: Letter) -> None:
        if not letter.text:
            raise Refused(Cause.NO_PLAYER, f"{account.name} is not online to be beeped.")
        with needs_storage():
            senders = [each.sender_key for each in (*self._store.letters(account.id), letter)]
            if (
                len(senders) > MAX_LETTERS
                or senders.count(letter.sender_key) > MAX_LETTERS_FROM_ONE
                or sum(not is_account_key(key) for key in senders) > MAX_LETTERS_FROM_GUESTS
            ):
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
        earlier = listener.whispers[1 - MAX_RECENT_LINES :]
        listener.whispers = (*earlier, (self._clock.seconds(), said))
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
