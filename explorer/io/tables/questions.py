"""What the reader asks when a row is in doubt, and the options that answer it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import groupby
from typing import Any, NamedTuple

from explorer.core.checks import InputError, check_integer, quoted
from explorer.io.tables.limits import MAX_ROWS
from explorer.io.tables.spelling import MARK_NAMES

Lines = Iterable[int] | str


class Answer(NamedTuple):
    label: str
    option: str
    value: Any


class Question(InputError):
    """The `lines` are in doubt. The message is `text`, and the option that gives each answer."""

    def __init__(self, text: str, lines: Sequence[int] = (), *answers: Answer) -> None:
        self.text, self.lines, self.answers = text, list(lines), answers
        ways = " or ".join(
            f"--{option} {_typed(value)} ({label.lower()})" for label, option, value in answers
        )
        super().__init__(f"{text} Answer with {ways}; Python takes the same options.")


def _typed(value: Any) -> str:
    return spans(value, 30, ",") if isinstance(value, list) else str(value)


def skip_or_keep(text: str, lines: list[int], keep: str = "") -> Question:
    """`keep` labels the answer that keeps the lines, if they can be kept."""
    more = f" The same goes for {spans(lines[1:])}." if len(lines) > 1 else ""
    skip = Answer("Leave them out" if more else "Leave it out", "skip", lines)
    answers = [skip, Answer(keep, "keep", lines)] if keep else [skip]
    return Question(text + more, lines, *answers)


@dataclass(frozen=True)
class Options:
    """The user's word on a file. `header` is a line, "none", or None to look for one."""

    sheet: str | int | None = None
    decimal: str | None = None
    header: int | str | None = None
    skip: frozenset[int] = frozenset()
    keep: frozenset[int] = frozenset()

    def __post_init__(self) -> None:
        if both := self.skip & self.keep:
            raise InputError(f"Line {min(both):,} cannot be both skipped and kept.")

    @classmethod
    def of(cls, **given: Any) -> "Options":
        return reduce(lambda options, pair: options.given(*pair), given.items(), cls())

    def given(self, option: str, value: Any) -> "Options":
        """With one more option, as a user spells it. Lines add to the earlier ones."""
        if value is None:
            return self
        if option in ("skip", "keep"):
            value = getattr(self, option) | _line_set(value, option)
        elif option == "decimal":
            marks = [mark for mark, name in MARK_NAMES.items() if str(value) in (mark, name)]
            if not marks:
                raise InputError(f"decimal must be point, comma, '.' or ',', not {quoted(value)}.")
            value = marks[0]
        elif option == "header" and str(value) != "none":
            line = int(value) if re.fullmatch("[0-9]{1,9}", str(value)) else value
            value = check_integer(line, "header, unless it is 'none',", 1, MAX_ROWS)
        return replace(self, **{option: value})

    def unanswered(self, lines: Iterable[int]) -> list[int]:
        return [line for line in lines if line not in self.skip and line not in self.keep]


def _line_set(lines: Lines, name: str) -> set[int]:
    if not isinstance(lines, str):
        listed = lines if isinstance(lines, Iterable) else [lines]
        return {check_integer(line, f"A line to {name}", 1, MAX_ROWS) for line in listed}
    found: set[int] = set()
    for part in lines.replace(",", " ").split():
        span = re.fullmatch("([0-9]{1,7})(?:-([0-9]{1,7}))?", part)
        if not (span and 1 <= int(span[1]) <= int(span[2] or span[1]) <= MAX_ROWS):
            raise InputError(f"{name} takes lines such as 2,31-33, not {quoted(lines)}.")
        found.update(range(int(span[1]), int(span[2] or span[1]) + 1))
    return found


def spans(lines: Sequence[int], most: int = 6, comma: str = ", ") -> str:
    """
    >>> spans([2, 31, 32, 33]), spans([1, 3, 5], most=2)
    ('2, 31-33', '1, 3 and 1 more')
    """
    shown: list[str] = []
    count = 0
    for _, pairs in groupby(enumerate(lines), lambda pair: pair[1] - pair[0]):
        if len(shown) == most:
            return f"{comma.join(shown)} and {len(lines) - count:,} more"
        run = [line for _, line in pairs]
        shown.append(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]))
        count += len(run)
    return comma.join(shown)
