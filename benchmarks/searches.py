"""Real searches: Optuna tunes scikit-learn models on its bundled data, for error against size.

Both objectives are minimised, and the same seed gives the same trials.
"""

import warnings
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
import optuna
from sklearn import datasets, ensemble, linear_model, preprocessing, svm, tree
from sklearn.model_selection import train_test_split

from explorer.core.types import Floats

Objective = Callable[[optuna.Trial], tuple[float, float]]


@cache
def split(name: str) -> list[Any]:
    features, target = getattr(datasets, f"load_{name}")(return_X_y=True)
    if name == "diabetes":
        features = preprocessing.PolynomialFeatures(2, include_bias=False).fit_transform(features)
    return train_test_split(preprocessing.scale(features), target, test_size=0.5, random_state=0)


def error(model: Any, name: str) -> float:
    """One minus the accuracy, or minus R², on the half that the model did not see."""
    train, test, train_target, test_target = split(name)
    with warnings.catch_warnings(action="ignore"):
        return 1 - model.fit(train, train_target).score(test, test_target)


def digit_tree(trial: optuna.Trial) -> tuple[float, float]:
    model = tree.DecisionTreeClassifier(
        max_depth=trial.suggest_int("depth", 2, 14),
        min_samples_leaf=trial.suggest_int("leaf", 1, 40, log=True),
        max_features=trial.suggest_float("features", 0.05, 1),
        random_state=trial.number,
    )
    return error(model, "digits"), model.tree_.node_count


def cancer_svm(trial: optuna.Trial) -> tuple[float, float]:
    model = svm.SVC(
        C=trial.suggest_float("C", 1e-2, 1e3, log=True),
        gamma=trial.suggest_float("gamma", 1e-4, 1, log=True),
        class_weight={0: trial.suggest_float("weight", 0.2, 5, log=True), 1: 1},
    )
    return error(model, "breast_cancer"), len(model.support_)


def diabetes_net(trial: optuna.Trial) -> tuple[float, float]:
    model = linear_model.ElasticNet(
        trial.suggest_float("alpha", 0.1, 50, log=True),
        l1_ratio=trial.suggest_float("l1", 0.05, 1),
    )
    return error(model, "diabetes"), np.count_nonzero(model.coef_)


def diabetes_forest(trial: optuna.Trial) -> tuple[float, float]:
    model = ensemble.ExtraTreesRegressor(
        trial.suggest_int("trees", 1, 16, log=True),
        max_depth=trial.suggest_int("depth", 1, 10),
        min_samples_leaf=trial.suggest_int("leaf", 1, 30, log=True),
        max_features=trial.suggest_float("features", 0.05, 1),
        random_state=trial.number,
    )
    return error(model, "diabetes"), sum(each.tree_.node_count for each in model.estimators_)


PROBLEMS: dict[str, Objective] = {
    "tree on digits": digit_tree,
    "SVM on breast cancer": cancer_svm,
    "elastic net on diabetes": diabetes_net,
    "extra trees on diabetes": diabetes_forest,
}


def search(objective: Objective, sampler: str, trials: int, seed: int) -> Floats:
    """The values of a study's trials, in order. `sampler` is "Random" or "TPE"."""
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    chooser = getattr(optuna.samplers, f"{sampler}Sampler")(seed=seed)
    study = optuna.create_study(directions=["minimize", "minimize"], sampler=chooser)
    study.optimize(objective, n_trials=trials)
    return np.array([trial.values for trial in study.trials])
