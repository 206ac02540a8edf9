"""The beta distribution's functions, for whole parameters or arrays of them."""

import numpy as np
import scipy

from explorer.core.types import Floats, Ints


def beta_tail(a: int | Ints, b: int | Ints, x: Floats, upper: bool) -> Floats:
    """The probability above x, or else below it."""
    return (scipy.special.betaincc if upper else scipy.special.betainc)(a, b, x)


def beta_density(a: int | Ints, b: int | Ints, x: Floats) -> Floats:
    log_kernel = scipy.special.xlogy(a - 1, x) + scipy.special.xlog1py(b - 1, -x)
    return np.exp(log_kernel - scipy.special.betaln(a, b))


def beta_quantile(a: int | Ints, b: int | Ints, tail: float | Floats, upper: bool) -> Floats:
    """The inverse of `beta_tail`."""
    x = (scipy.special.betainccinv if upper else scipy.special.betaincinv)(a, b, tail)
    # SciPy gives up on some tails below 1e-100, where the series' first term is the answer.
    power = b if upper else a
    from_end = np.exp((np.log(power) + scipy.special.betaln(a, b)) / power) * tail ** (1 / power)
    x = np.where(np.isnan(x), 1 - from_end if upper else from_end, x)
    # It also stops early for some large parameters, such as a = 1000: Newton's method finishes.
    with np.errstate(all="ignore"):
        for _ in range(2):
            reached = beta_tail(a, b, x, upper)
            step = np.log(reached / tail) * reached / beta_density(a, b, x)
            usable = np.abs(step) < np.minimum(x, 1 - x) / 2
            x = x + np.where(usable, step if upper else -step, 0)
    return x
