"""The table of every setting. Each module here declares the FIELDS of one group of pages.

Links leave out defaults, so a new setting, name or default needs a line in `io/migration.py`.
"""

import importlib
import pkgutil
from dataclasses import replace
from typing import Any

from explorer.scene.fields import Field

FIELDS: dict[str, Field] = {
    name: field
    for module in pkgutil.iter_modules(__path__)
    for name, field in importlib.import_module(f"{__name__}.{module.name}").FIELDS.items()
}


def narrowed(name: str, **limits: Any) -> Field:
    """A setting's field with other limits, for where they depend on other settings."""
    return replace(FIELDS[name], **limits)
