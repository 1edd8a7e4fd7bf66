"""Players, rooms, tables and games. This module is all that the rest of the hub may import."""

from gamehub.lobby.core import EXPIRY_SECONDS, IStore, Lobby
from gamehub.lobby.errors import Cause, NothingAsked, Refused
from gamehub.lobby.events import Event, Info, Notice, Said, Scope, Topic
from gamehub.lobby.identity.access import Access
from gamehub.lobby.identity.accounts import IPasswords
from gamehub.lobby.identity.clients import Capabilities, IAnnouncer, IClient
from gamehub.lobby.identity.devices import MAX_DEVICE_TOKENS, with_device_tokens
from gamehub.lobby.identity.names import (
    ERASED_NAME,
    HUB,
    bot_name,
    check_name,
    check_spelling,
    clean_full_name,
    is_guest_name,
    look_alike,
    skeleton,
)
from gamehub.lobby.identity.passwords import new_password, quote_password, split_passwords
from gamehub.lobby.identity.players import Player, PlayerChanged, Session, Welcomed
from gamehub.lobby.identity.records import (
    Account,
    GuestBlock,
    NewAccount,
    Penalty,
    Sanction,
    account_key,
    is_account_key,
)
from gamehub.lobby.identity.sessions import SessionListener
from gamehub.lobby.identity.tokens import new_secret
from gamehub.lobby.limits import Allowance, Limits, Origin, Rate, Throttle, TokenBucket
from gamehub.lobby.members import Applicant, ApplicantsRefused
from gamehub.lobby.moderation.authority import require_moderator
from gamehub.lobby.moderation.durations import parse_duration, split_duration
from gamehub.lobby.moderation.records import Report
from gamehub.lobby.moderation.wording import describe_block, describe_report, describe_sanction
from gamehub.lobby.narration import describe_challenge, describe_table, narrate
from gamehub.lobby.play import requests as match_requests
from gamehub.lobby.play.archive import Export
from gamehub.lobby.play.bots import DEFAULT_LEVEL, BotTurn, IBots
from gamehub.lobby.play.bulk_export import Selection
from gamehub.lobby.play.clocks import DAY, TimeControl
from gamehub.lobby.play.countdowns import Countdown, CountdownStopped
from gamehub.lobby.play.match import Ended, Match, Moved, Started, TakenBack
from gamehub.lobby.play.ratings import (
    LEADERBOARD_SIGMAS,
    MAX_ESTABLISHED_SIGMA,
    RIVALRY_LIFETIME,
    Rivalry,
    Skill,
    opponents,
    rate,
)
from gamehub.lobby.play.records import (
    Damaged,
    FinishedGame,
    GameRecord,
    LiveGame,
    PastRating,
    SeatRecord,
    Standing,
    Turn,
)
from gamehub.lobby.play.replays import MOVES_PER_TICK, Replays
from gamehub.lobby.play.requests import Declined, DrawOffered, TakebackAsked
from gamehub.lobby.play.results import Reason, Result, Verdict
from gamehub.lobby.play.state import View
from gamehub.lobby.play.uptime import Timer
from gamehub.lobby.rooms.audience import Audience
from gamehub.lobby.rooms.recent import RecentChat
from gamehub.lobby.rooms.records import Letter
from gamehub.lobby.rooms.rooms import PlayerListed, PlayerUnlisted, Room
from gamehub.lobby.storage import GroupCommit, StoreBusy, StoreError, needs_storage
from gamehub.lobby.tables.events import (
    ChallengeEnded,
    ChallengesChanged,
    Configured,
    EndedElsewhere,
    Exit,
    GamesChanged,
    Invited,
    Opened,
    RosterChanged,
    Seated,
    SpectatorCame,
    SpectatorWent,
    Summoned,
    TableChanged,
    TableClosed,
    TableNotice,
    TableOpened,
    TokenIssued,
    Unseated,
)
from gamehub.lobby.tables.ratings import rating_of
from gamehub.lobby.tables.records import WaitingTable
from gamehub.lobby.tables.seats import (
    OPEN,
    Bot,
    Open,
    Presence,
    Reserved,
    Seat,
    Taken,
    is_engine,
)
from gamehub.lobby.tables.table import (
    Challenge,
    ChallengeKind,
    Snapshot,
    State,
    Table,
    TablePlan,
    Terms,
)
from gamehub.lobby.text import (
    ACTION,
    MAX_TEXT_BYTES,
    action_in,
    clean,
    first_word,
    marked,
    one_line,
    utc,
)

__all__ = [
    "ACTION",
    "DAY",
    "DEFAULT_LEVEL",
    "ERASED_NAME",
    "EXPIRY_SECONDS",
    "HUB",
    "LEADERBOARD_SIGMAS",
    "MAX_DEVICE_TOKENS",
    "MAX_ESTABLISHED_SIGMA",
    "MAX_TEXT_BYTES",
    "MOVES_PER_TICK",
    "OPEN",
    "RIVALRY_LIFETIME",
    "Access",
    "Account",
    "Allowance",
    "Applicant",
    "ApplicantsRefused",
    "Audience",
    "Bot",
    "BotTurn",
    "Capabilities",
    "Cause",
    "Challenge",
    "ChallengeEnded",
    "ChallengeKind",
    "ChallengesChanged",
    "Configured",
    "Countdown",
    "CountdownStopped",
    "Damaged",
    "Declined",
    "DrawOffered",
    "Ended",
    "EndedElsewhere",
    "Event",
    "Exit",
    "Export",
    "FinishedGame",
    "GameRecord",
    "GamesChanged",
    "GroupCommit",
    "GuestBlock",
    "IAnnouncer",
    "IBots",
    "IClient",
    "IPasswords",
    "IStore",
    "Info",
    "Invited",
    "Letter",
    "Limits",
    "LiveGame",
    "Lobby",
    "Match",
    "Moved",
    "NewAccount",
    "NothingAsked",
    "Notice",
    "Open",
    "Opened",
    "Origin",
    "PastRating",
    "Penalty",
    "Player",
    "PlayerChanged",
    "PlayerListed",
    "PlayerUnlisted",
    "Presence",
    "Rate",
    "Reason",
    "RecentChat",
    "Refused",
    "Replays",
    "Report",
    "Reserved",
    "Result",
    "Rivalry",
    "Room",
    "RosterChanged",
    "Said",
    "Sanction",
    "Scope",
    "Seat",
    "SeatRecord",
    "Seated",
    "Selection",
    "Session",
    "SessionListener",
    "Skill",
    "Snapshot",
    "SpectatorCame",
    "SpectatorWent",
    "Standing",
    "Started",
    "State",
    "StoreBusy",
    "StoreError",
    "Summoned",
    "Table",
    "TableChanged",
    "TableClosed",
    "TableNotice",
    "TableOpened",
    "TablePlan",
    "TakebackAsked",
    "Taken",
    "TakenBack",
    "Terms",
    "Throttle",
    "TimeControl",
    "Timer",
    "TokenBucket",
    "TokenIssued",
    "Topic",
    "Turn",
    "Unseated",
    "Verdict",
    "View",
    "WaitingTable",
    "Welcomed",
    "account_key",
    "action_in",
    "bot_name",
    "check_name",
    "check_spelling",
    "clean",
    "clean_full_name",
    "describe_block",
    "describe_challenge",
    "describe_report",
    "describe_sanction",
    "describe_table",
    "first_word",
    "is_account_key",
    "is_engine",
    "is_guest_name",
    "look_alike",
    "marked",
    "match_requests",
    "narrate",
    "needs_storage",
    "new_password",
    "new_secret",
    "one_line",
    "opponents",
    "parse_duration",
    "quote_password",
    "rate",
    "rating_of",
    "require_moderator",
    "skeleton",
    "split_duration",
    "split_passwords",
    "utc",
    "with_device_tokens",
]
