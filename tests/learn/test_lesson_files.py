import pytest

from explorer import InputError
from explorer.io.lessons import all_lessons
from explorer.scene.cloud import Cloud
from explorer.scene.facts import FACTS, fact, spelled
from explorer.scene.model import Scene
from explorer.ui.learn.wording import filled
from tests.learn import test_claims

LESSONS = all_lessons()


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_has_live_steps_with_something_to_do_and_a_checked_claim(name):
    steps = LESSONS[name].steps
    assert 3 <= len(steps) <= 6
    assert hasattr(test_claims, f"test_{name.replace('-', '_')}")
    for step in steps:
        assert step.attempt or (step.predict and step.answer)
        words = " ".join(filled((step.text, step.attempt, step.predict, step.answer), step.scene()))
        assert "{{" not in words and "not known" not in words


@pytest.mark.parametrize("points", [[], [(1, 1)] * 3])
def test_facts_survive_whatever_a_student_draws(points):
    assert all(spelled(fact(Scene(Cloud(points)), name)) for name in FACTS)


def test_a_teacher_adds_a_lesson_as_one_file(tmp_path):
    (tmp_path / "mine.toml").write_text(
        'claim = "Mine"\n[[step]]\nlink = "http://localhost/?v=1&size=7"\ntext = "{{n}} points"'
    )
    (step,) = all_lessons(tmp_path)["mine"].steps
    assert filled((step.text,), step.scene()) == ["7 points"]
    (tmp_path / "typo.toml").write_text('claim = "Typo"\n[[step]]\ntxet = ""')
    with pytest.raises(InputError, match=r"typo\.toml .* 'txet'"):
        all_lessons(tmp_path)
