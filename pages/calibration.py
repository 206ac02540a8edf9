"""Play nature against a forecaster that stays calibrated."""

from explorer.ui import page
from explorer.ui.labs.calibration import view

page.run(view)
