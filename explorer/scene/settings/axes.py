"""How each column becomes a score. These settings go with their cloud."""

from explorer.core.fields import Field, Flag
from explorer.scene.settings.common import AXIS_FIELDS

_LOG_HELP = "For values that span powers of ten. Hulls, regions and areas then use the logarithms."

FIELDS: dict[str, Field] = {
    **AXIS_FIELDS,
    "log_x": Flag("Logarithmic x", _LOG_HELP, False),
    "log_y": Flag("Logarithmic y", _LOG_HELP, False),
}
