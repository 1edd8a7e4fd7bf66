"""Framing lines, and keeping players' text from passing for the server's.

Every frame starts on a new line, so that frames can follow a prompt, and each other in any order.
"""

import re
import textwrap

from gamehub.doors.ics.wire.handles import handle_of
from gamehub.lobby import Refused, Said, Scope, one_line

PROMPT = b"\r\nfics% "
ROOM_CHANNEL = "1"
MAX_LINE_BYTES = 400
"""Less than the clients' buffers for a line."""
CONTINUATION = "\\   "

_CHAT_FORMS = {
    Scope.ROOM: f"({ROOM_CHANNEL}): ",
    Scope.TABLE: " says: ",
    Scope.SHOUT: " shouts: ",
    Scope.PRIVATE: " tells you: ",
}
# What one of the clients acts on wherever in a line it is.
_TRIGGERS = re.compile(
    r"""
    <[a-z0-9]{1,3}> | <<< | \#@\# | ics% | \{Game | vs\.\ (?=.*---) | Move\ \  | \)\ seeking
    | (?:login|password|Creating|Challenge|[Nn]otification|initial\ time|Strength\ ):
    | (?:tells\ you|says|shouts|kibitzes|whispers|spoofs\ you):
    | Illegal\ move | Not\ a\ legal | Your\ king\ is | It\ is(?:n't|\ not)\ your\ (?:turn|move)
    | offers\ you\ a | like\ to\ (?:abort|adjourn|take\ back) | requests\ (?:that\ the|adjournment)
    | requested\ with | alternate\ proposal | clock\ (?:paused|resumed)
    | observation\ list | from\ observation | longer\ (?:observing|examining)
    | examine\ mode | (?:an|no)\ examiner | FICS\ session | (?:ads?|games?|Players)\ [Dd]isplayed
    | bughouse\ partner | your\ partner | partner\ has | is\ a\ computer | the\ computer\ list
    | (?:left|sent\ you)\ a\ message | is\ censoring | \(\d+\): | (?i::\ Command\ not\ found)
    | added\ (?=.*seconds\ to) | seconds\ were\ added | still\ have\ time | currently\ turned\ off
    """,
    re.VERBOSE,
)


def lines(*texts: str) -> bytes:
    """The last of them is not whole until another frame follows, or the prompt."""
    return "\r\n".join(("", *texts)).encode()


def frame(*texts: str) -> bytes:
    return lines(*texts) + PROMPT


def defuse(text: str) -> str:
    """Put an underscore into whatever a client would take for the server's own words."""
    changes = 1
    while changes:  # Two may overlap.
        text, changes = _TRIGGERS.subn(_break, text)
    if not text.isascii() and _TRIGGERS.search(plain := _as_eboard_sees(text)):
        return defuse(plain)
    return text


def remark(text: str) -> str:
    """The hub's own words, which may quote a player's. FICS's bots start their lines so too."""
    return _line(":", one_line(text))


def refusal(refused: Refused) -> str:
    return _line("Sorry: ", f"{one_line(refused.message)} [{refused.cause}]")


def encode_chat(said: Said) -> bytes:
    handle = handle_of(said.speaker)
    # FICS's own form of an action is only for shouts.
    text = said.text if said.action is None else f"* {handle} {said.action}"
    return frame(_line(handle + _CHAT_FORMS[said.scope], text or "(beep)"))


def _break(trigger: re.Match[str]) -> str:
    text = trigger[0]
    return text.replace(" ", "_") if " " in text else f"{text[0]}_{text[1:]}"


def _as_eboard_sees(text: str) -> str:
    return text.encode("ascii", "ignore").decode()


def _line(start: str, text: str) -> str:
    line = start + defuse(text)
    if len(line.encode()) <= MAX_LINE_BYTES:
        return line
    width = MAX_LINE_BYTES if line.isascii() else MAX_LINE_BYTES // 4
    parts = textwrap.wrap(line, width, subsequent_indent=CONTINUATION, drop_whitespace=False)
    # xboard joins the parts with a space where they have none, which could complete a trigger.
    joined = " ".join(part.removeprefix(CONTINUATION).removesuffix(" ") for part in parts)
    forged = _TRIGGERS.search(_as_eboard_sees(joined.removeprefix(start)))
    return ("_\r\n" if forged else "\r\n").join(parts)
