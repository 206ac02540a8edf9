"""Section 6 of Feng's paper, run again with the two-sided certificate."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

import numpy as np

from explorer.core.checks import MAX_SEED, check_integer
from explorer.core.fullcp.region import fullcp
from explorer.core.quantity import Basis, Quantity
from explorer.core.seeds import random_stream
from explorer.core.trials.estimates import simulated_share
from explorer.core.types import Bools, Floats, Progress, no_progress

SIZES = (10, 25)
POWERS = (1.1, 1.5, 1.9)
VOTE_LEVELS = (0.1, 0.2, 0.5)
FULL_CLOUDS = 20
RAYS = 256
RESOLUTION = 1e-5
REPLICATES = 20_000
_BOOTSTRAP_SEED = 20261001
_TOL = 4e-4
_TURN = math.radians(30)


@dataclass(frozen=True)
class CloudDesign:
    """The paper names each family. The parameters are this project's own."""

    parameters: str
    draw: Callable[[np.random.Generator, int], Floats]


DESIGNS = {
    "Isotropic Gaussian": CloudDesign(
        "standard deviation 1", lambda rng, m: rng.normal(size=(m, 2))
    ),
    "Rotated Gaussian": CloudDesign(
        "standard deviations 2 and 0.5, turned by 30°",
        lambda rng, m: (
            rng.normal(0, (2, 0.5), (m, 2))
            @ [[math.cos(_TURN), math.sin(_TURN)], [-math.sin(_TURN), math.cos(_TURN)]]
        ),
    ),
    "Gaussian mixture": CloudDesign(
        "equal parts at (±1.5, 0), standard deviation 0.6",
        lambda rng, m: rng.normal(0, 0.6, (m, 2)) + rng.choice([-1.5, 1.5], (m, 1)) * [1, 0],
    ),
    "Bivariate t₃": CloudDesign(
        "spherical, scaled to variance 1",
        lambda rng, m: rng.normal(size=(m, 2)) / np.sqrt(rng.chisquare(3, (m, 1))),
    ),
}


@dataclass(frozen=True)
class Published:
    """What the paper reports for its own 1,440 cases. Gaps and widths are over r_eq."""

    detection_range: tuple[float, float] = (0.4, 0.812)
    clouds_with_witness: float = 155 / 160
    gap_median: float = 0.00137
    gap_90th: float = 0.00626
    gap_largest: float = 0.0177
    width_target: float = 0.1
    share_under_target: float = 165 / 1440


PAPER = Published()


@dataclass(frozen=True)
class StudyCase:
    design: str
    m: int
    cloud: int
    power: float
    vote_level: float
    k: int
    nonconvex: bool
    gap_low: float
    gap_high: float
    width: float
    rays: int
    area: float


@dataclass(frozen=True, eq=False)
class Rates:
    """Shares of clouds with a witness: a cell for each power and vote level, then one for a
    witness anywhere. `low` and `high` are 95% limits from the stratified cloud bootstrap."""

    share: Floats
    low: Floats
    high: Floats
    error: Floats
    clouds: int

    def quantity(self, cell: int) -> Quantity:
        share, error = float(self.share[cell]), float(self.error[cell])
        # The bootstrap sees no error where all clouds agree.
        if error < 1e-9:
            return simulated_share(round(share * self.clouds), self.clouds)
        return Quantity(share, Basis.SIMULATED, error)


@dataclass(frozen=True, eq=False)
class Study:
    """`gaps` are the midpoints of the certified brackets, for the cases with a witness."""

    cases: tuple[StudyCase, ...]
    rates: Rates
    gaps: Floats
    widths: Floats


def study_rank(m: int, vote_level: float) -> int:
    """The paper's k = max(1, floor(q m + 1/2)), which is not epsilon = q.

    >>> study_rank(25, 0.1)
    3
    """
    return max(1, math.floor(vote_level * m + 0.5))


def study_cloud(design: str, m: int, cloud: int, seed: int) -> Floats:
    return DESIGNS[design].draw(random_stream([seed, list(DESIGNS).index(design), m, cloud]), m)


def run_study(clouds: int = FULL_CLOUDS, seed: int = 0, progress: Progress = no_progress) -> Study:
    """So many clouds for each design and size. A longer run keeps the clouds of a shorter one."""
    clouds, seed = (
        check_integer(clouds, "clouds", 1, 100),
        check_integer(seed, "seed", 0, MAX_SEED),
    )
    jobs = list(product(DESIGNS, SIZES, range(clouds)))
    cases: list[StudyCase] = []
    for done, job in enumerate(jobs):
        progress(done / len(jobs))
        cases += cloud_cases(*job, seed)
    found = np.reshape([case.nonconvex for case in cases], (len(DESIGNS) * len(SIZES), clouds, -1))
    gaps = np.array([(case.gap_low + case.gap_high) / 2 for case in cases if case.nonconvex])
    return Study(tuple(cases), detection_rates(found), gaps, np.array([c.width for c in cases]))


@lru_cache(maxsize=1024)
def cloud_cases(design: str, m: int, cloud: int, seed: int) -> tuple[StudyCase, ...]:
    """Remembered, so that an interrupted run resumes and a class shares the work."""
    cases = []
    for power in POWERS:
        shared = fullcp(study_cloud(design, m, cloud, seed), power=power, tol=_TOL, max_rays=RAYS)
        for level in VOTE_LEVELS:
            region = shared.with_rank(study_rank(m, level))
            verdict = region.convexity(RESOLUTION)
            setting = design, m, cloud, power, level, region.k
            found = verdict.witness is not None, *verdict.gap
            cases.append(StudyCase(*setting, *found, region.width, region.rays, region.area))
    return tuple(cases)


def detection_rates(found: Bools) -> Rates:
    """From (stratum, cloud, cell). Whole clouds are resampled, each within its own stratum."""
    strata, clouds, _ = found.shape
    hits = np.concatenate([found, found.any(axis=2, keepdims=True)], axis=2).astype(float)
    rng = random_stream(_BOOTSTRAP_SEED)
    drawn = sum(rng.multinomial(clouds, [1 / clouds] * clouds, REPLICATES) @ part for part in hits)
    shares = np.asarray(drawn) / (strata * clouds)
    low, high = np.quantile(shares, [0.025, 0.975], axis=0)
    return Rates(hits.mean(axis=(0, 1)), low, high, shares.std(axis=0), strata * clouds)
