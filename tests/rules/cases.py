"""Every registered rule, set up for a distribution, so that a new rule is tested at once."""

import pytest

from explorer.core.rules import RULES, make_rule


def configured(name, distribution=None, **changes):
    center = (0.0, 0.0) if distribution is None else tuple(distribution.view.mean(axis=0))
    options = {"discards": 2, "center": center, "rank": 2} | changes
    return make_rule(name, **{key: options[key] for key in options if key in RULES[name].options})


def each_rule(keep=lambda rule: True):
    return pytest.mark.parametrize("name", [name for name, rule in RULES.items() if keep(rule)])
