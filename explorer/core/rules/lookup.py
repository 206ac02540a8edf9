"""A rule from either of the forms that public functions accept."""

from explorer.core.checks import check_choice
from explorer.core.rules import RULES, Rule


def as_rule(rule: Rule | str) -> Rule:
    return rule if isinstance(rule, Rule) else RULES[check_choice(rule, "rule", RULES)]
