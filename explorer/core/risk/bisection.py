"""Bisection that ends on the safe side of a threshold."""

from collections.abc import Callable


def bisect_level(
    is_safe: Callable[[float], bool], unsafe: float, safe: float, tolerance: float = 1e-14
) -> float:
    """A safe level within the relative `tolerance` of an unsafe one. The ends are not tested."""
    while abs(safe - unsafe) > tolerance * max(safe, unsafe, 1e-30):
        middle = (safe + unsafe) / 2
        if is_safe(middle):
            safe = middle
        else:
            unsafe = middle
    return safe
