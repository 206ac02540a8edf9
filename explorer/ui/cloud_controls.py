"""The controls that generate the shared cloud."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from explorer.core.clouds import GENERATORS
from explorer.core.fields import next_seed
from explorer.scene.cloud import RECIPE_FIELDS, Recipe
from explorer.ui import controls, state


def cloud_controls(sized: bool = True) -> None:
    """Without `sized`, the page sets the number of points in its own way."""
    recipe = state.scene().cloud.recipe
    if controls.is_shown("generator", "Generator"):
        controls.widget(
            "generator",
            RECIPE_FIELDS["generator"],
            recipe.generator if recipe else None,
            _choose_generator,
            placeholder="Your own points",
        )
    if recipe is None:
        return
    if sized:
        _recipe_widget("size", recipe)
    with st.container(horizontal=True, gap="xsmall"):
        for count in (1, 100) if sized else ():
            controls.button(f"+{count}", partial(_grow, count), "size", help=f"Draw {count} more")
        controls.button("New seed", _next_seed, "seed", help="Draw another sample")
    with controls.folded("Shape and seed"):
        for name, field in GENERATORS[recipe.generator].fields.items():
            if controls.is_shown(f"cloud.{name}", field.label):
                value = recipe.parameters[name]
                controls.widget(f"cloud.{name}", field, value, partial(_set_parameter, name))
        if not controls.are_hidden():
            _recipe_widget("seed", recipe)


def _recipe_widget(name: str, recipe: Recipe) -> None:
    field, value = RECIPE_FIELDS[name], getattr(recipe, name)
    if controls.is_shown(name, field.label):
        controls.widget(name, field, value, lambda new: _generate(**{name: new}))


def _recipe() -> Recipe:
    return state.scene().cloud.recipe or Recipe()


def _generate(**changes: Any) -> None:
    state.commit(state.scene().with_cloud(replace(_recipe(), **changes).cloud()))


def _choose_generator(name: str | None) -> None:
    if name is not None:
        _generate(generator=name, parameters={})


def _set_parameter(name: str, value: float) -> None:
    _generate(parameters={**_recipe().parameters, name: value})


def _next_seed() -> None:
    _generate(seed=next_seed(_recipe().seed))


def _grow(count: int) -> None:
    state.commit(state.scene().with_cloud(state.scene().cloud.grown(count)))
