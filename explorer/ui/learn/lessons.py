"""A lesson step: its words, over the real page that it talks about."""

import re
from functools import partial

import streamlit as st

from explorer.core.checks import InputError, check_choice
from explorer.figures import palette
from explorer.io.lessons import Lesson, LessonStep, all_lessons
from explorer.scene.facts import fact, spelled
from explorer.scene.model import Scene
from explorer.ui import controls, lesson_state, navigation, page, state, text, work

_TINTS = {
    **palette.OVERLAY_STYLES,
    "result": palette.RESULT,
    "beta": palette.COMPARATOR,
    "bound": palette.BOUND,
    "truth": palette.TRUTH,
    "miss": palette.VIOLATION,
    "simulated": palette.SIMULATED,
}
_SLOT = re.compile(r"\{\{([\w.]+)(%?)(?:\|([^{}]+))?\}\}")


def filled(words: tuple[str, ...], scene: Scene) -> list[str]:
    """Markdown with {{fact}} and {{fact%}} computed, and {{colour|some words}} tinted."""

    def fill(slot: re.Match[str]) -> str:
        name, as_percent, tinted = slot.groups()
        if tinted:
            return text.tint(tinted, _TINTS[check_choice(name, "colour", _TINTS)])
        return spelled(fact(scene, name), bool(as_percent))

    return [_SLOT.sub(fill, part) for part in words]


def view() -> None:
    if not state.in_lesson():
        controls.button("Open the first lesson", partial(lesson_state.go, ""))
        return
    lesson, number = lesson_state.position()
    step = lesson.steps[number - 1]
    if step.page == "lessons":
        raise InputError("A lesson's step cannot show the lessons page.")
    title = navigation.title(step.page)
    with st.container(horizontal=True, vertical_alignment="center", key="claim"):
        st.subheader(lesson.claim, anchor=False)
        _stepper(lesson, number)
    _words(step, f"{lesson.name}-{number}")
    with st.container(key="lesson-page"):
        page.embed(step.page)
    if not state.presenting():
        with st.sidebar:
            _contents(lesson)
    with st.container(horizontal=True, gap="medium"):
        if st.button(
            f"Open this scene in {title}", type="tertiary", icon=":material/open_in_full:"
        ):
            lesson_state.adopt()
            st.switch_page(navigation.page(step.page))
        again = partial(lesson_state.go, lesson.name, number)
        controls.button("Reset this step", again, type="tertiary", icon=":material/refresh:")


def _contents(current: Lesson) -> None:
    with st.container(key="contents", gap=None):
        st.caption("Lessons. Your own cloud is kept meanwhile.")
        for place, (name, lesson) in enumerate(all_lessons().items(), 1):
            label = f"{place}\\. {lesson.claim}"
            label = f"**{label}**" if lesson is current else label
            controls.button(
                label, partial(lesson_state.go, name), type="tertiary", key=f"to-{name}"
            )


def _stepper(lesson: Lesson, number: int) -> None:
    """Back and Next run on into the neighbouring lessons."""
    here, ahead = (lesson.name, number), lesson_state.neighbour(1)
    st.caption(f"Step {number} of {len(lesson.steps)}", width="content")
    controls.button(
        "Back",
        partial(lesson_state.turn, -1),
        repeats=True,
        shortcut="Left",
        disabled=lesson_state.neighbour(-1) == here,
    )
    controls.button(
        "Next" if ahead[0] == lesson.name else "Next lesson",
        partial(lesson_state.turn, 1),
        repeats=True,
        key="next",
        shortcut="Right",
        type="primary",
        disabled=ahead == here,
    )


def _words(step: LessonStep, key: str) -> None:
    parts = step.text, step.attempt, step.predict, step.answer
    explanation, attempt, question, answer = work.cached(filled, parts, state.scene())
    left, right = st.container(key="step").columns([11, 9], gap="medium")
    left.markdown(explanation)
    with right:
        if attempt:
            st.markdown(f"**Try.** {attempt}")
        if question:
            st.markdown(f"**Predict.** {question}")
        if answer:
            st.popover("Show the answer", key=f"answer-{key}", size="small").markdown(answer)
