"""The controls that generate the shared cloud."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from explorer.core.clouds import GENERATORS
from explorer.scene.cloud import RECIPE_FIELDS, Recipe
from explorer.scene.fields import next_seed
from explorer.scene.generators import parameter_fields
from explorer.ui import controls, state


def cloud_controls(sized: bool = True) -> None:
    """Without `sized`, the page sets the number of points in its own way."""
    cloud = state.scene().cloud
    recipe, pristine = cloud.recipe, cloud.pristine_recipe
    edited = recipe and f"{GENERATORS[recipe.generator].label}, edited"
    if controls.is_shown("generator", "Generator"):
        controls.widget(
            "generator",
            RECIPE_FIELDS["generator"],
            pristine.generator if pristine else None,
            _choose_generator,
            placeholder=edited or "Your own points",
        )
    if recipe is None:
        return
    if sized:
        _recipe_widget("size", len(cloud.points))
    with st.container(horizontal=True, gap="xsmall"):
        for count in (1, 100) if sized else ():
            grow, tip = partial(_grow, count), f"Draw {count} more"
            controls.button(f"+{count}", grow, "size", repeats=True, help=tip)
        controls.button("New seed", _next_seed, "seed", repeats=True, help="Draw another sample")
    with controls.folded("Shape and seed"):
        for name, field in parameter_fields(recipe.generator).items():
            if controls.is_shown(f"cloud.{name}", field.label):
                value = recipe.parameters[name]
                controls.widget(f"cloud.{name}", field, value, partial(_set_parameter, name))
        if not controls.are_hidden():
            _recipe_widget("seed", recipe.seed)


def _recipe_widget(name: str, value: int) -> None:
    field = RECIPE_FIELDS[name]
    if controls.is_shown(name, field.label):
        controls.widget(name, field, value, lambda new: _generate(**{name: new}))


def _recipe() -> Recipe:
    return state.scene().cloud.recipe or Recipe()


def _generate(**changes: Any) -> None:
    state.commit(state.scene().with_cloud(replace(_recipe(), **changes).cloud()))


def _choose_generator(name: str) -> None:
    """The generator of an edited cloud brings that cloud back, with its shape."""
    same = name == _recipe().generator
    _generate(generator=name, parameters=_recipe().parameters if same else {})


def _set_parameter(name: str, value: float) -> None:
    # The slider of an earlier generator stays on the screen for a moment.
    if name in _recipe().parameters:
        _generate(parameters={**_recipe().parameters, name: value})


def _next_seed() -> None:
    _generate(seed=next_seed(_recipe().seed))


def _grow(count: int) -> None:
    state.commit(state.scene().with_cloud(state.scene().cloud.grown(count)))
