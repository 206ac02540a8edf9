"""Slow routes to the same numbers, in high precision, that share no code with the package."""

import mpmath as mp
import numpy as np


def log_record_profile(last_n, last_k):
    """log(c(n, k) / n!) at [k - 1, n - 1], by the Stirling recurrence in logs."""
    log_counts = np.log(np.arange(1, last_n + 1))
    rows = [-log_counts]
    for _ in range(last_k - 1):
        rows.append(np.append(-np.inf, np.logaddexp.accumulate(rows[-1][:-1])) - log_counts)
    return np.array(rows)


def _measure_moment(n, k):
    """c(n, k) / (n! C(n, k)) up to a factor, continued to complex n."""
    power_sums = [mp.digamma(n) + mp.euler] + [mp.zeta(j) - mp.zeta(j, n) for j in range(2, k)]
    symmetric = [mp.mpf(1)]
    for j in range(1, k):
        symmetric.append(sum((-1) ** i * power_sums[i] * symmetric[-1 - i] for i in range(j)) / j)
    return symmetric[-1] / n / mp.ff(n, k)


def pareto_tail_from_moments(n, k, risk):
    """The moments of equation 18 are the Laplace transform of -log(1 - V). Invert it."""
    with mp.workdps(25):
        time, total, pole = -mp.log1p(-mp.mpf(risk)), _measure_moment(mp.mpf(n), k), n - k + 1

        def shifted_transform(s):
            return (1 - _measure_moment(n + s - pole, k) / total) / (s - pole)

        inverse = mp.invertlaplace(shifted_transform, time, method="talbot", degree=30)
        return float(inverse * mp.exp(-pole * time))


def pareto_log_density(n, k, risk):
    """Up to a constant: the contour integral, along two straight lines from the true saddle."""
    with mp.workdps(20):
        v = mp.mpf(risk)
        end = mp.log((1 - v) / v)

        def base(y):
            return v * y + y / mp.expm1(y)

        saddle = mp.findroot(lambda y: mp.diff(base, y), (end, 1.5 * end + 0.01))
        peak = base(saddle)
        rise = [saddle + 1j * mp.pi * share for share in (0, 0.05, 0.15, 0.4, 1)]
        integral = mp.quad(
            lambda y: (base(y) / peak) ** (k - 1) * y / mp.expm1(y),
            [*rise, end + 1j * mp.pi],
            method="gauss-legendre",
            maxdegree=4,
        )
        return float(mp.log(integral.imag) + (k - 1) * mp.log(peak) + (n - k) * mp.log1p(-v))
