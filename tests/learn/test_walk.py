"""Every Try and Predict: whatever a step's controls offer, its page works and its words hold."""

import re

import numpy as np
import pytest

import explorer
from explorer.io.lessons import all_lessons
from explorer.scene import labs
from explorer.scene.facts import fact
from explorer.scene.fitting import rule_of
from explorer.scene.interval import forecast_of
from explorer.ui.learn import glossary
from explorer.ui.learn.wording import filled
from tests.learn.test_claims import correlated_staircases, value
from tests.learn.walking import Step
from tests.shown import NOISE, plain
from tests.visiting import setting

LESSONS = all_lessons()
STEPS = [(name, n + 1) for name, lesson in LESSONS.items() for n in range(len(lesson.steps))]
# Bold words that are neither a control nor a defined term.
SIGNPOSTS = {"Play", "Risk laws", "Your data → A region to deploy", "proper"}
# Numbers that a step's own Try sets out to take away.
MAY_VANISH = {"dantzig.probability"}


def coverage(scene):
    return forecast_of(scene).samples(1).coverages[0]


def is_beta(scene):
    return value(scene, "law.limit") == pytest.approx(value(scene, "law.beta_limit"), rel=1e-9)


def game(scene):
    return labs.Match.of(scene).play().records["calibrated"]


def failing(scene, limit):
    """The share of samples whose staircase breaks `limit(n, k)`."""
    n = scene["risk_laws.n"]
    sizes, risks = correlated_staircases(scene["risk_laws.dependence"], 1500, n)
    return np.mean(risks > np.array([limit(n, k) for k in range(1, n + 1)])[sizes - 1])


def independent_limit(n, k):
    return explorer.pareto_law(n, k).ppf(0.95)


# What a step's sentences say beyond their computed numbers, where a control could make it false.
HOLDS = {
    ("prediction", 1): lambda s, _: forecast_of(s).errors(forecast_of(s).samples(1).past).min() > 0,
    ("interval", 1): lambda s, _: (
        value(s, "interval.k") / 20 == pytest.approx(s["interval.miss_rate"])
        and value(s, "interval.rank") + value(s, "interval.k") == 20
    ),
    ("interval", 3): lambda s, _: value(s, "interval.promise") == pytest.approx(0.9),
    ("promise", 1): lambda s, _: abs(coverage(s) - 0.9) < 0.05,
    ("promise", 2): lambda s, _: abs(coverage(s) - 0.9) < 0.03,
    ("promise", 3): lambda s, page: (
        ("void" in page.lead) == (s["interval.delay"] > 0)
        and (s["interval.delay"] < 10 or coverage(s) < 0.3)
    ),
    ("two-outputs", 1): lambda s, _: abs(value(s, "calibrated.risk") - 0.1) < 0.02,
    ("vote", 2): lambda s, _: value(s, "fullcp.size") == int(21 * s["epsilon"]) <= 20,
    ("star-shaped", 3): lambda s, _: 0 < value(s, "fullcp.gap") < 0.01,
    ("risk-is-random", 4): lambda s, _: (
        explorer.pareto_law(20, 3).cdf(value(s, "law.limit")) == pytest.approx(s["confidence"])
    ),
    ("one-score", 1): lambda s, _: value(s, "rule.size") == 1,
    ("one-score", 2): lambda s, _: is_beta(s) and value(s, "law.mean") == pytest.approx(1 / 21),
    ("one-score", 3): lambda s, _: is_beta(s),
    ("staircase", 3): lambda s, _: value(s, "pareto.size") <= len(s.points) / 4,
    ("plugging-in", 2): lambda s, _: (value(s, "law.delivered") < 0.95) == (value(s, "law.k") < 4),
    ("plugging-in", 3): lambda _, page: re.search("overconfident for k = 1.*conserv", page.lead),
    ("plugging-in", 4): lambda s, page: ("flat" in page.lead) == (s["risk_laws.rule"] == "order"),
    ("dependence", 1): lambda s, page: fact(s, "pareto.limit").figure(True, 4) in page.lead,
    ("dependence", 2): lambda s, _: (
        failing(s, explorer.risk_bound) < 0.05
        and (failing(s, independent_limit) > 0.07) == (s["risk_laws.dependence"] < 0)
    ),
    ("dependence", 3): lambda s, page: (
        fact(s, "law.limit" if s["certificates.independent"] else "law.bound").figure(True, 3)[:4]
        in page.lead
    ),
    ("how-many", 3): lambda s, _: (
        value(s, "plan.needed") > np.log(0.05) / np.log(1 - s["certificates.target"])
    ),
    ("proper-boundary", 1): lambda s, _: rule_of(s, s["rules.rule"]).proper,
    ("discards", 1): lambda s, _: value(s, "law.mean") == pytest.approx(value(s, "law.k") / 51),
    ("discards", 3): lambda s, _: (
        value(s, "discards.generic_limit") >= value(s, "discards.peeled_limit") - 1e-9
    ),
    ("k-alone", 2): lambda s, _: failing(s, explorer.risk_bound) < 0.01,
    ("calibration", 1): lambda s, _: game(s).expected_errors[-1] <= value(s, "calibration.bound"),
    ("calibration", 3): lambda s, _: (
        game(s).expected_errors[-1]
        <= value(s, "calibration.bound")
        < game(s).sampled_errors[-1] / 3
    ),
    ("sparsity", 3): lambda s, _: (
        "gaussian" not in s["dantzig.design"] or value(s, "dantzig.probability") is None
    ),
    ("entropy", 1): lambda s, _: value(s, "vc.index") < 2 ** len(s.points),
}


def bold(*texts):
    return [" ".join(words.split()) for words in re.findall(r"(?s)\*\*(.+?)\*\*", " ".join(texts))]


def check(page, holds):
    step, scene = page.step, page.scene
    assert not page.visit.problem and 'class="problem"' not in page.markup
    words = " ".join(piece.value for piece in page.app.markdown)
    assert filled((step.text,), scene)[0].strip() in words
    assert not NOISE.search(words + plain(page.markup))
    quoted = re.findall(
        r"\{\{([\w.]+)%?\}\}", step.text + step.attempt + step.predict + step.answer
    )
    assert {name for name in quoted if fact(scene, name) is None} <= MAY_VANISH
    assert holds(scene, page)


@pytest.mark.parametrize(("name", "number"), STEPS)
def test_whatever_a_step_offers_keeps_its_words_true(name, number):
    page, holds = Step(name, number), HOLDS.get((name, number), lambda *_: True)
    check(page, holds)
    for label in bold(page.step.attempt, page.step.predict, page.step.answer):
        assert label in page.labels or label in SIGNPOSTS
    moves = page.moves()
    assert moves or not page.scene["show"]
    for move in moves:
        print(move)
        check(page.make(move), holds)
    if any(kind == "board" for kind, _ in page.drawn):
        assert not NOISE.search(plain(page.make({"op": "clear"}).markup))


def test_a_control_takes_only_what_its_step_offers():
    page = Step("plugging-in", 4)
    assert "fullcp" not in dict(page.controls["risk_laws.rule"]["options"])
    assert page.make(setting("risk_laws.rule", "fullcp")).scene == page.opening


def test_the_glossary_has_every_term_that_a_lesson_defines():
    terms = " ".join(term for group in glossary.groups().values() for term in group).lower()
    defined = bold(*(step.text for lesson in LESSONS.values() for step in lesson.steps))
    assert {term for term in defined if term.lower() not in terms} <= SIGNPOSTS
