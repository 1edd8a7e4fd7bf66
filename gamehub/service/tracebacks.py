"""A failure as lines for the log, in Python's order: the root cause first."""

import re
import traceback
from collections.abc import Iterator, Sequence

from twisted.python.failure import Failure
from twisted.python.reflect import qual, safe_str

MAX_FRAMES = 50
MAX_MESSAGE_LENGTH = 1000

# A string's repr, perhaps cut short. An apostrophe within a word starts none.
_QUOTED = re.compile(r"""(?<!\w)b?(['"])(?:\\.|(?!\1).)*\1?""", re.DOTALL)
# What these quote is a path, or a name from the code.
_QUOTE_NO_INPUT = (OSError, AttributeError, ImportError, NameError, TypeError)

Frame = tuple[str, int, str]
"""The file, the line and the function."""


def format_failure(failure: Failure, redact: bool) -> list[str]:
    """`redact` hides the strings that a message quotes, which may be chat or a password."""
    # A Deferred strips the exception of its traceback, but the failure keeps the frames.
    frames = [(file, line, name) for name, file, line, *_ in failure.frames]
    error = failure.value
    assert error is not None
    lines = _format(error, frames, redact)
    for cause in _causes(error):
        stack = traceback.walk_tb(cause.__traceback__)
        frames = [(frame.f_code.co_filename, line, frame.f_code.co_name) for frame, line in stack]
        lines[:0] = [*_format(cause, frames, redact), "That led to:"]
    return lines


def _causes(error: BaseException) -> Iterator[BaseException]:
    seen = {id(error)}
    while True:
        cause = error.__cause__ if error.__suppress_context__ else error.__context__
        if cause is None or id(cause) in seen:
            return
        seen.add(id(cause))
        yield (error := cause)


def _format(error: BaseException, frames: Sequence[Frame], redact: bool) -> list[str]:
    lines = ["Traceback (most recent call last):"]
    if len(frames) > MAX_FRAMES:
        lines.append(f"  [{len(frames) - MAX_FRAMES} outer frames left out]")
    lines += [
        f'  File "{file}", line {line}, in {name}' for file, line, name in frames[-MAX_FRAMES:]
    ]
    message = safe_str(error)[:MAX_MESSAGE_LENGTH]
    if redact and not isinstance(error, _QUOTE_NO_INPUT):
        message = _QUOTED.sub("'...'", message)
    return [*lines, qual(type(error)) + (f": {message}" if message else "")]
