"""The Boundary rules page: one question at a time."""

from explorer.ui import page
from explorer.ui.rules import axioms, discards, interval, no_go, rule

_VIEWS = {
    "rule": rule.rule_view,
    "interval": interval.interval_view,
    "axioms": axioms.axioms_view,
    "cascade": discards.cascade_view,
    "generic": discards.generic_view,
    "gap": no_go.gap_view,
    "trap": no_go.trap_view,
}


def view() -> None:
    chosen = page.tabbed(
        "Boundary rules: why do they work?", "rules.view", ("generic", "gap", "trap")
    )
    _VIEWS[chosen]()
