"""The docs' examples run, and what they name exists."""

import doctest
import pkgutil
import re
from pathlib import Path

import numpy as np
import pytest

from explorer import beta_law
from explorer.core.clouds import base, distribution, uniform
from explorer.core.rules import shapes
from explorer.core.trials.run import run_trials
from explorer.io.lessons import all_lessons
from explorer.ui.learn.wording import filled

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def read(name):
    return (ROOT / name).read_text(encoding="utf-8")


def blocks(name, language):
    return re.findall(rf"```{language}\n(.*?)```", read(name), re.DOTALL)


@pytest.mark.parametrize("name", ["README.md", "docs/api.md", "docs/regions.md", "docs/search.md"])
def test_examples_run(name, monkeypatch):
    monkeypatch.chdir(ROOT)
    failed, tried = doctest.testfile(str(ROOT / name), module_relative=False, encoding="utf-8")
    assert tried and not failed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([\w/.-]+\.\w+)[#)]", read(page))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_map_of_the_papers_names_real_functions():
    names = re.findall(r"`([\w.]+)` \|$", read("docs/papers.md"), re.MULTILINE)
    assert len(names) > 25
    for name in names:
        package = {"explorer": "", "labs": "explorer."}.get(name.split(".")[0], "explorer.core.")
        assert callable(pkgutil.resolve_name(package + name))


def test_the_guides_rule_generator_and_lesson_work(tmp_path):
    names = {**vars(base), **vars(shapes), **vars(uniform), "__name__": "builtins"}
    exec("\n".join(blocks("docs/architecture.md", "python")), names)
    assert names["STRIP"].build().cdf((1.5, 1)) == pytest.approx(0.5)
    risks = run_trials(names["Ceiling"](), distribution("disc"), 9, 4000, 0).risks
    assert np.mean(risks) == pytest.approx(beta_law(9, 1).mean(), abs=0.005)
    (tmp_path / "new.toml").write_text(blocks("docs/teaching.md", "toml")[0])
    (step,) = all_lessons(tmp_path)["new"].steps
    assert re.match(r"With 50 points.* \(exact\)", filled((step.text,), step.scene())[0])
