"""The relay's line form, in either direction: a kind, then text, in UTF-8."""

from dataclasses import dataclass

from gamehub.lobby import Cause, Refused, Said, Scope, first_word

CHAT_KINDS = {
    Scope.ROOM: "said",
    Scope.TABLE: "said",
    Scope.SHOUT: "shouted",
    Scope.PRIVATE: "told",
}
ACTED = "acted"


def encode(*words: str) -> bytes:
    return f"{' '.join(words)}\n".encode()


def encode_chat(said: Said) -> bytes:
    if (action := said.action) is not None:
        return encode(ACTED, said.scope, said.speaker, action)
    return encode(CHAT_KINDS[said.scope], said.speaker, said.text or "(beep)")


@dataclass(slots=True)
class Line:
    raw: bytes

    def split(self) -> tuple[str, str]:
        """Its kind in lower case, and the rest."""
        try:
            kind, rest = first_word(self.raw.decode().replace("\t", " ").strip())
        except UnicodeDecodeError:
            raise Refused(Cause.BAD_REQUEST, "The line is not UTF-8.") from None
        return kind.lower(), rest


def pop_line(pending: bytearray, max_bytes: int) -> Line | None:
    end = pending.find(b"\n", 0, max_bytes + 1)
    if end < 0:
        if len(pending) > max_bytes:
            raise Refused(Cause.TOO_LONG, f"A line is limited to {max_bytes} bytes.")
        return None
    line = Line(bytes(pending[:end]))
    del pending[: end + 1]
    return line
