"""Writes the simulated forecasts in assets/examples: `python -m docs.make_forecasts`.

A site that draws more or less power than forecast pays more for it either way, so the two errors
lie along a curve. Both grow with the temperature, as the model's own noise scales say.
"""

from pathlib import Path

import numpy as np
import pandas as pd

from explorer import random_stream

FOLDER = Path(__file__).parents[1] / "assets" / "examples"


def forecasts(count: int, seed: int) -> pd.DataFrame:
    rng = random_stream(seed)
    temperature = rng.uniform(5, 35, count)
    noise = 0.3 + 0.045 * temperature
    surprise, rest = rng.normal(size=(2, count))
    load = 500 + 12 * temperature + rng.normal(0, 60, count)
    price = 30 + 0.05 * load + rng.normal(0, 4, count)
    return pd.DataFrame(
        {
            "site": rng.choice(["North", "Harbour", "Valley"], count),
            "temperature": temperature.round(1),
            "load_true": load + 40 * noise * surprise,
            "load_pred": load,
            "load_sd": 40 * noise,
            "price_true": price + 2 * noise * (surprise**2 - 1 + 0.25 * rest),
            "price_pred": price,
            "price_sd": 2 * noise * np.sqrt(2 + 0.25**2),
        }
    ).round(2)


if __name__ == "__main__":
    forecasts(500, 1).to_csv(FOLDER / "forecasts.csv", index=False)
    forecasts(200, 2).to_csv(FOLDER / "forecasts-new.csv", index=False)
