import pytest

from gamehub.lobby import Cause, parse_duration, split_duration
from gamehub.lobby.moderation.durations import describe_duration
from tests.support.lobby import refusal

HOUR, DAY = 3600, 86_400


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        *(("90s", 90), ("30m", 1800), ("12h", 12 * HOUR), ("7d", 7 * DAY), ("9999w", 69_993 * DAY)),
        *(("10 minutes", 600), ("10min", 600), ("10 Mins", 600), ("1H", HOUR), ("2 hrs", 2 * HOUR)),
        *(("1h30m", 5400), ("1.5h", 5400), ("1 hour and 30 minutes", 5400), ("1d, 12h", 36 * HOUR)),
        *(("for an hour", HOUR), ("half an hour", 1800), ("Two days", 2 * DAY), ("3-day", 3 * DAY)),
        *(("1 month", 30 * DAY), ("1y", 365 * DAY), ("forever", None), ("Permanently", None)),
    ],
)
def test_a_time_is_taken_as_people_write_it(text, seconds):
    assert parse_duration(text) == seconds
    assert split_duration(text) == (seconds, "")
    assert split_duration(f"{text} spam, 3 days running") == (seconds, "spam, 3 days running")
    assert split_duration(f"{text}: spam") == (seconds, "spam")
    assert seconds is None or parse_duration(describe_duration(seconds)) == seconds


@pytest.mark.parametrize(
    "text",
    [
        *("10", "10 spam", "10x", "10 mintues", "1h30", "1,5h", "-5m", ".5h", "for 10", "(1h)"),
        *(
            "0m",
            "0.1s",
            "999999y",
            "9" * 400 + "d",
            "\u0661m",
            "10\u017f",
            "spam 10m",
            "spam for a day",
        ),
        "1h 3 days of spam",
        *("ten", "ten mintues", "five m", "spam 10", "spam 10 mintues", "spam, fifteen"),
        *("overnight", "for now", "spam until monday", "spam till later", "rule 3 10m"),
        *("1h 30", "1 hour 30 spam", "1 hour thirty", "an hour and a half", "a day or two"),
        *("until Monday", "tomorrow", "twenty minutes", "a few days", "for a while", "temporary"),
    ],
)
def test_what_is_unclear_is_refused(text):
    assert refusal(split_duration, text) is refusal(parse_duration, text) is Cause.BAD_REQUEST


@pytest.mark.parametrize(
    "reason", ["", "spam", "a second offence", "broke rule 3", "permit abuse", "warned 3 times"]
)
def test_a_plain_reason_sets_no_time(reason):
    assert split_duration(reason) == (None, reason)


def test_a_colon_ends_the_time():
    assert split_duration("1h: 30 insults") == (HOUR, "30 insults")
