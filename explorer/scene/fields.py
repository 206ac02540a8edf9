"""Typed, bounded settings. One declaration drives the widget, the link and the scene file."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from explorer.core.checks import (
    MAX_SEED,
    InputError,
    check_choice,
    check_integer,
    check_number,
    quoted,
)


@dataclass(frozen=True)
class Field(ABC):
    label: str
    help: str
    default: Any

    @abstractmethod
    def check(self, value: object, name: str) -> Any:
        """The clean, hashable value; raises InputError."""

    def nearest(self, value: Any) -> Any:
        """What stands in for a value that was checked against wider limits than these."""
        return value


@dataclass(frozen=True)
class Number(Field):
    """With `stops`, the slider offers only those values; without a step or stops, it is typed."""

    low: float
    high: float
    step: float | None = None
    stops: tuple[float, ...] = ()

    def check(self, value: object, name: str) -> float:
        return check_number(value, name, self.low, self.high)

    def nearest(self, value: float) -> float:
        return min(max(value, self.low), self.high)


@dataclass(frozen=True)
class Integer(Field):
    low: int
    high: int
    step: int | None = 1
    stops: tuple[int, ...] = ()

    def check(self, value: object, name: str) -> int:
        return check_integer(value, name, self.low, self.high)

    def nearest(self, value: int) -> int:
        return min(max(value, self.low), self.high)


@dataclass(frozen=True)
class Flag(Field):
    def check(self, value: object, name: str) -> bool:
        if not isinstance(value, bool):
            raise InputError(f"{name} must be true or false, not {quoted(value)}.")
        return value


@dataclass(frozen=True)
class Choice(Field):
    """`options` maps each stored name to its label."""

    options: Mapping[str, str]

    def check(self, value: object, name: str) -> str:
        return check_choice(value, name, self.options)

    def nearest(self, value: str) -> str:
        return next(name for name in (value, self.default, *self.options) if name in self.options)


@dataclass(frozen=True)
class Choices(Field):
    """Any subset of `options`, kept in their order."""

    options: Mapping[str, str]

    def check(self, value: object, name: str) -> tuple[str, ...]:
        if not isinstance(value, list | tuple):
            raise InputError(f"{name} must be a list of names, not {quoted(value)}.")
        chosen = {check_choice(item, name, self.options) for item in value}
        return tuple(option for option in self.options if option in chosen)


@dataclass(frozen=True)
class Text(Field):
    max_length: int = 200

    def check(self, value: object, name: str) -> str:
        if not isinstance(value, str) or len(value) > self.max_length:
            raise InputError(
                f"{name} must be text of at most {self.max_length:,} characters, "
                f"not {quoted(value)}."
            )
        # JSON can spell half of a surrogate pair, which nothing downstream can encode.
        return value.encode(errors="replace").decode()


def seed_field(help: str, default: int = 0, label: str = "Seed") -> Integer:
    return Integer(label, help, default, 0, MAX_SEED, None)


def next_seed(seed: int) -> int:
    return (seed + 1) % (MAX_SEED + 1)
