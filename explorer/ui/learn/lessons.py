"""A lesson step: its words, with the real page that it talks about."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from explorer.core.checks import InputError
from explorer.io.lessons import Lesson, LessonStep, all_lessons, tracks
from explorer.paths import ASSETS
from explorer.ui import controls, lesson_state, navigation, page, state, work
from explorer.ui.learn.wording import filled


def view() -> None:
    if not state.in_lesson():
        controls.button("Open the first lesson", partial(lesson_state.go, ""))
        return
    lesson, number = lesson_state.position()
    step = lesson.steps[number - 1]
    if step.page == "lessons":
        raise InputError("A lesson's step cannot show the lessons page.")
    title = navigation.title(step.page)
    st.html(ASSETS / "lessons.css")
    with st.container(horizontal=True, vertical_alignment="center", key="claim"):
        st.subheader(lesson.claim, anchor=False)
        _stepper(lesson, number)
    with st.container(key="lesson-beside" if _is_lone_board(step) else "lesson-above"):
        _words(step, st.container(key="step"), f"{lesson.name}-{number}")
        with st.container(key="lesson-page"):
            page.embed(step.page)
    if not state.presenting():
        with st.sidebar, st.container(key="contents", gap=None):
            _contents(lesson)
    with st.container(horizontal=True, gap="medium"):
        if st.button(
            f"Open this scene in {title}", type="tertiary", icon=":material/open_in_full:"
        ):
            lesson_state.adopt()
            st.switch_page(navigation.page(step.page))
        again = partial(lesson_state.go, lesson.name, number)
        controls.button("Reset this step", again, type="tertiary", icon=":material/refresh:")


def _is_lone_board(step: LessonStep) -> bool:
    """At full width it would be mostly empty, so the words go beside it."""
    scene = state.scene()
    return step.page == "explore" and scene["explore.view"] == "board" and not scene["tails"]


def _contents(current: Lesson) -> None:
    """Every track, with the lessons of the current one."""
    for place, (title, lessons) in enumerate(tracks().items()):
        path = [lesson for lesson in lessons if not lesson.further]
        minutes = sum(lesson.minutes for lesson in path)
        label = f"**{title}** *{minutes} min*" if minutes else f"**{title}**"
        controls.button(
            label, partial(lesson_state.go, lessons[0].name), type="tertiary", key=f"track-{place}"
        )
        if current not in lessons:
            continue
        for number, lesson in enumerate(path, 1):
            _entry(lesson, f"{number}\\. {lesson.claim}", current)
        if further := [lesson for lesson in lessons if lesson.further]:
            st.caption("Going further")
            for lesson in further:
                _entry(lesson, lesson.claim, current)
    st.caption("Your own cloud is kept meanwhile.")


def _entry(lesson: Lesson, label: str, current: Lesson) -> None:
    label = f"**{label}**" if lesson is current else label
    go = partial(lesson_state.go, lesson.name)
    controls.button(label, go, type="tertiary", key=f"to-{lesson.name}")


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
        _onward(lesson, all_lessons()[ahead[0]]),
        partial(lesson_state.turn, 1),
        repeats=True,
        key="next",
        shortcut="Right",
        type="primary",
        disabled=ahead == here,
    )


def _onward(lesson: Lesson, ahead: Lesson) -> str:
    if ahead is lesson:
        return "Next"
    if any(ahead is lessons[0] for lessons in tracks().values()):
        return "Next track"
    return "Go further" if ahead.further and not lesson.further else "Next lesson"


def _words(step: LessonStep, place: DeltaGenerator, key: str) -> None:
    parts = step.text, step.attempt, step.predict, step.answer
    explanation, attempt, question, answer = work.cached(filled, parts, state.scene())
    left, right = place.columns([11, 9], gap="medium")
    left.markdown(explanation)
    with right:
        if question:
            st.markdown(f"**Predict.** {question}")
        if attempt:
            st.markdown(f"**Try.** {attempt}")
        if answer:
            st.popover("Show the answer", key=f"answer-{key}", size="small").markdown(answer)
