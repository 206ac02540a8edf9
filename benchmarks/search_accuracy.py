"""`python -m benchmarks.search_accuracy`: the outlook against held-out trials of real searches.

It takes about two minutes, and prints the tables of docs/search.md.
"""

from collections.abc import Iterator, Mapping

import numpy as np

from explorer import pareto, random_stream, search_outlook
from explorer.core.types import Floats

SENSE = ("min", "min")
POOL, REPEATS = 3_000, 200
# The test of the order was designed on seeds below 10.
SEEDS = range(10, 20)


def forecasts(pool: Floats, trials: int, more: int) -> Iterator[list[float]]:
    """Searches dealt from a pool of random trials. The rest of the pool gives the true chance."""
    rng = random_stream([trials, more])
    for _ in range(REPEATS):
        dealt = rng.permutation(pool)
        outlook = search_outlook(dealt[:trials], SENSE, more, assume_random=True)
        assert outlook.chance is not None and outlook.chance_range
        chance = 1 - outlook.front.contains(dealt[trials:]).mean()
        low, high = outlook.chance_range
        row = [outlook.chance, chance, low <= chance <= high, np.nan, np.nan, np.nan]
        if outlook.gain is not None and outlook.gain_range:
            later = pareto(dealt[: trials + more], SENSE).area(outlook.reference)
            gain = later / outlook.hypervolume - 1
            low, high = np.divide(outlook.gain_range, outlook.hypervolume)
            row[3:] = outlook.gain / outlook.hypervolume, gain, low - 1e-12 <= gain <= high
        yield row


def summary(pool: Floats, trials: int, more: int) -> Floats:
    return np.nanmean(list(forecasts(pool, trials, more)), axis=0)


def withheld(studies: list[Floats], trials: int) -> str:
    count = sum(not search_outlook(study[:trials], SENSE).random for study in studies)
    return f"{count} of {len(studies)}"


def report(pools: Mapping[str, Floats], adaptive: list[Floats]) -> None:
    print("| Search | Chance | Held out | In interval | Gain | Realised | In range |")
    for name, pool in pools.items():
        shares = zip(summary(pool, 100, 100), (1, 1, 0, 2, 2, 0), strict=True)
        print(f"| {name} | {' | '.join(f'{share:.{places}%}' for share, places in shares)} |")
    print("\n| Trials | More | Mean estimate ÷ mean gain | In range | Chance in interval |")
    for trials, more in (10, 10), (10, 20), (30, 30), (100, 25), (100, 200), (300, 300):
        _, _, held, gain, realised, inside = np.transpose(
            [summary(pool, trials, more) for pool in pools.values()]
        )
        ratios = f"{min(gain / realised):.1f} to {max(gain / realised):.1f}"
        spans = [f"{min(shares):.0%} to {max(shares):.0%}" for shares in (inside, held)]
        print(f"| {trials} | {more} | {ratios} | {' | '.join(spans)} |")
    print("\n| Trials | TPE withheld | Random withheld |")
    for trials in 30, 50, 100:
        random = [part for pool in pools.values() for part in np.split(pool, POOL // trials)]
        print(f"| {trials} | {withheld(adaptive, trials)} | {withheld(random, trials)} |")
    passed = [(search_outlook(study[:50], SENSE), study) for study in adaptive]
    gains = [
        (outlook.gain_range, pareto(study, SENSE).area(outlook.reference) - outlook.hypervolume)
        for outlook, study in passed
        if outlook.gain_range
    ]
    inside = sum(low - 1e-12 <= gain <= high for (low, high), gain in gains)
    print(f"\nTPE passed as random at 50 trials: the next 50 in range, {inside} of {len(gains)}.")


def main() -> None:
    from benchmarks.searches import PROBLEMS, search

    report(
        {name: search(goal, "Random", POOL, 0) for name, goal in PROBLEMS.items()},
        [search(goal, "TPE", 100, seed) for goal in PROBLEMS.values() for seed in SEEDS],
    )


if __name__ == "__main__":
    main()
