"""Writes assets/examples/search.csv: `python -m docs.make_search`, with the benchmark extra.

Optuna's random sampler tries 100 random forests on half of scikit-learn's handwritten digits.
Accuracy is on the other half, and latency is the least CPU time of five predictions of that half,
so it differs between machines.
"""

import time
import timeit

import optuna
from sklearn.ensemble import RandomForestClassifier

from benchmarks.searches import error, split
from docs.make_forecasts import FOLDER


def objective(trial: optuna.Trial) -> tuple[float, float]:
    model = RandomForestClassifier(
        trial.suggest_int("trees", 1, 100, log=True),
        max_depth=trial.suggest_int("depth", 2, 16),
        min_samples_leaf=trial.suggest_int("leaf", 1, 20, log=True),
        random_state=trial.number,
    )
    accuracy, images = 1 - error(model, "digits"), split("digits")[1]
    times = timeit.repeat(lambda: model.predict(images), timer=time.process_time, number=1)
    return round(1000 * min(times), 3), round(accuracy, 4)


if __name__ == "__main__":
    sampler = optuna.samplers.RandomSampler(seed=0)
    study = optuna.create_study(directions=["minimize", "maximize"], sampler=sampler)
    study.optimize(objective, n_trials=100)
    table = study.trials_dataframe(attrs=("number", "values", "params"))
    names = {"number": "trial", "values_0": "latency (ms)", "values_1": "accuracy"}
    table = table.rename(columns=lambda name: names.get(name, name.removeprefix("params_")))
    table.to_csv(FOLDER / "search.csv", index=False)
