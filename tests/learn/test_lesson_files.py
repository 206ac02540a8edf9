import pytest

from explorer import InputError
from explorer.io.lessons import all_lessons, tracks
from explorer.scene.cloud import Cloud
from explorer.scene.facts import FACTS
from explorer.scene.model import Scene
from explorer.ui.learn.wording import filled
from tests.learn import test_claims
from tests.shown import NOISE

LESSONS = all_lessons()
# The page of each step in release 0.2.0, whose links name a lesson and a step's number.
RELEASED = {
    "risk-is-random": "explore explore risk_laws risk_laws",
    "one-score": "rules risk_laws risk_laws",
    "staircase": "explore explore explore",
    "plugging-in": "explore risk_laws risk_laws risk_laws",
    "dependence": "explore risk_laws certificates",
    "proper-boundary": "rules rules rules rules",
    "discards": "risk_laws rules rules",
    "k-alone": "certificates risk_laws rules certificates",
    "vote": "inspector inspector explore",
    "star-shaped": "inspector inspector inspector inspector",
    "rays": "inspector inspector inspector",
    "how-many": "certificates certificates certificates",
    "calibration": "calibration calibration calibration",
    "sparsity": "dantzig dantzig dantzig",
    "tuning": "algorithm_design algorithm_design algorithm_design",
    "entropy": "vc_entropy vc_entropy vc_entropy",
}


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_has_live_steps_with_something_to_do_and_a_checked_claim(name):
    steps = LESSONS[name].steps
    assert 3 <= len(steps) <= 6
    assert hasattr(test_claims, f"test_{name.replace('-', '_')}")
    for step in steps:
        assert step.attempt or (step.predict and step.answer)
        words = " ".join(filled((step.text, step.attempt, step.predict, step.answer), step.scene()))
        assert "{{" not in words


@pytest.mark.parametrize("points", [[], [(1, 1)] * 3])
def test_facts_survive_whatever_a_student_draws(points):
    sentences = " ".join(f"It is {{{{{name}}}}}." for name in FACTS)
    (words,) = filled((sentences,), Scene(Cloud(points)))
    assert words.startswith(f"It is {len(points)}.") and not NOISE.search(words)


def test_a_sentence_is_left_out_while_one_of_its_numbers_is_unknown():
    words = ("Of {{n}} points, 0.5 is **half.** The risk is\n{{pareto.risk%}}. Why?",)
    assert filled(words, Scene(Cloud([(1, 2), (2, 1)]))) == ["Of 2 points, 0.5 is **half.** Why?"]
    assert "% (exact). Why?" in filled(words, Scene())[0]


def test_three_short_tracks_begin_with_conformal_prediction():
    found = tracks()
    assert list(found) == ["Conformal prediction", "Risk laws", "Labs"]
    assert [lesson for track in found.values() for lesson in track] == list(LESSONS.values())
    minutes = [sum(each.minutes for each in track if not each.further) for track in found.values()]
    assert minutes == [20, 25, 20]


@pytest.mark.parametrize("name", RELEASED)
def test_every_released_step_keeps_its_address(name):
    pages = [step.page for step in LESSONS[name].steps]
    assert pages[: len(RELEASED[name].split())] == RELEASED[name].split()


def test_a_lesson_without_a_track_keeps_its_place(tmp_path):
    heads = {
        "a": 'order = 1\ntrack = "A"',
        "b": "order = 2",
        "c": 'order = 3\ntrack = "C"',
        "d": "",
    }
    for name, head in heads.items():
        (tmp_path / f"{name}.toml").write_text(f'claim = "x"\n{head}\n[[step]]')
    found = {title: [each.name for each in track] for title, track in tracks(tmp_path).items()}
    assert found == {"A": ["a", "b"], "C": ["c"], "More lessons": ["d"]}


def test_a_teacher_adds_a_lesson_as_one_file(tmp_path):
    (tmp_path / "mine.toml").write_text(
        'claim = "Mine"\n[[step]]\nlink = "http://localhost/?v=1&size=7"\ntext = "{{n}} points"'
    )
    (step,) = all_lessons(tmp_path)["mine"].steps
    assert filled((step.text,), step.scene()) == ["7 points"]
    (tmp_path / "typo.toml").write_text('claim = "Typo"\n[[step]]\ntxet = ""')
    with pytest.raises(InputError, match=r"typo\.toml .* 'txet'"):
        all_lessons(tmp_path)
    (tmp_path / "typo.toml").write_text('claim = "Typo"\n[[step]]\noffer = { cloud.weight = [1] }')
    with pytest.raises(InputError, match=r"typo\.toml .* An offer looks like"):
        all_lessons(tmp_path)
