"""What the hub and a pairing worker say to each other, as a line of JSON each."""

from collections.abc import Mapping

from msgspec import Struct

from gamehub.tournaments.pairing import Bye, Crosstable, Round, SwissRules


class Question(Struct, frozen=True):
    table: Crosstable
    byes: Mapping[int, Bye]
    rules: SwissRules
    cpu_seconds: float


class Answer(Struct, frozen=True):
    round: Round | None
    """None if the rules give no pairing."""
