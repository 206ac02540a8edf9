"""The generators of clouds. A new one is one file and one line here."""

from typing import Any

from explorer.core.checks import check_choice
from explorer.core.clouds import errors, gaussian, mixture, student, uniform
from explorer.core.clouds.base import Distribution, Generator

__all__ = ["GENERATORS", "Distribution", "Generator", "distribution"]

GENERATORS: dict[str, Generator] = {
    "square": uniform.SQUARE,
    "disc": uniform.DISC,
    "triangle": uniform.TRIANGLE,
    "gaussian": gaussian.GAUSSIAN,
    "mixture": mixture.MIXTURE,
    "student": student.STUDENT,
    "errors": errors.ERRORS,
}


def distribution(name: str, **parameters: Any) -> Distribution:
    """A generator's distribution; parameters that are left out take their defaults.

    Parameters
    ----------
    name : square, disc, triangle, gaussian, mixture, student or errors.
    parameters : `spread_x`, `spread_y`, `correlation` and `rotation` for gaussian and student,
        which also has `freedom`; `separation`, `direction` and `weight` for mixture; `shared` for
        errors.

    Returns
    -------
    A distribution in the plane, with `sample`, `cdf` and `probability`.

    >>> float(distribution("square").cdf((0.5, 0.5)))
    0.25
    """
    return GENERATORS[check_choice(name, "generator", GENERATORS)].build(**parameters)
