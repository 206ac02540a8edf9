"""The forecaster's opponents, and outcomes given as text."""

import re
from collections.abc import Callable

import numpy as np

from explorer.core.checks import InputError, check_choice, quoted
from explorer.core.types import Floats

# From the round, the mean of the forecast distribution and the announced value, to the outcome.
Nature = Callable[[int, float, float], float]

OPPONENTS = {
    "adaptive": "Adaptive opponent",
    "peeking": "Peeking opponent",
    "coin": "Biased coin",
    "drift": "Drifting coin",
    "periodic": "Periodic weather",
}


def replay(outcomes: Floats) -> Nature:
    listed = outcomes.tolist()
    return lambda turn, mean, announced: listed[turn]


def opponent(
    name: str, horizon: int, rng: np.random.Generator, chance: float = 0.3, spell: int = 50
) -> Nature:
    """`chance` is the coin's chance of rain; `spell` the length of each wet and dry period."""
    check_choice(name, "opponent", OPPONENTS)
    if name == "adaptive":
        return lambda turn, mean, announced: 1.0 if mean < 0.5 else 0.0
    if name == "peeking":
        return lambda turn, mean, announced: 1.0 if announced < 0.5 else 0.0
    if name == "periodic":
        return replay((np.arange(horizon) // spell % 2 == 0).astype(float))
    chances = chance if name == "coin" else np.linspace(0.05, 0.95, horizon)
    return replay((rng.random(horizon) < chances).astype(float))


def parse_outcomes(text: str) -> Floats:
    """Zeros and ones, run together or set apart by spaces, commas or semicolons.

    >>> parse_outcomes("1, 0 11").tolist()
    [1.0, 0.0, 1.0, 1.0]
    """
    if stray := re.search(r"[^01\s,;]", text):
        raise InputError(
            f"Character {stray.start() + 1:,} of the outcomes is {quoted(stray.group())}; "
            "write 1 for rain and 0 for dry, with or without spaces or commas."
        )
    return np.array(re.findall("[01]", text), dtype=float)
