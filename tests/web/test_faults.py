import pytest

from gamehub.doors.web.protocol.requests import decode
from gamehub.lobby import Cause, Refused


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("{", ["JSON"]),
        ("[]", ["an object"]),
        ("{}", ['"type"']),
        ('{"type": "hunter2"}', ['"type"']),
        ('{"type": "replay"}', ['"id"']),
        ('{"type": "replay", "id": 1.5}', ['"id"', "whole number"]),
        ('{"type": "replay", "id": -1}', ['"id"', "at least 0"]),
        ('{"type": "replay", "id": 9007199254740999}', ['"id"', "at most"]),
        ('{"type": "go", "table": "hunter2"}', ['"table"', "whole number or null"]),
        ('{"type": "say", "text": "", "scope": "hunter2"}', ['"scope"']),
        ('{"type": "open", "game": "", "seats": [], "clock": {}}', ['"clock"', '"seconds"']),
        ('{"type": "open", "options": {"hunter2": null}}', ['"options"', "whole number"]),
        ('{"type": "quit", "x": ' + "[" * 20_000, ["nested"]),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_request_that_cannot_be_decoded_is_refused_with_the_fault_in_plain_words(text, named):
    with pytest.raises(Refused) as caught:
        decode(text)
    sentence = str(caught.value)
    assert caught.value.cause is Cause.BAD_REQUEST
    assert [words for words in named if words not in sentence] == []
    assert "`" not in sentence
    assert "hunter2" not in sentence
