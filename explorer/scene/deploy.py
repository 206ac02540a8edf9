"""A scene's calibrated region in the units of its table, as it is taken away."""

from dataclasses import replace
from typing import cast

from explorer.core.calibrated.compare import contenders
from explorer.core.calibrated.coverage import held_out
from explorer.core.calibrated.level import COARSE_CELLS, FINE_CELLS
from explorer.core.calibrated.outputs import Output
from explorer.core.calibrated.region import CalibratedRegion
from explorer.core.calibrated.target import Target
from explorer.core.fit import Fit
from explorer.core.risk.statement import Certificate
from explorer.core.rules.calibrated import Calibrated
from explorer.core.types import Bools, Progress, no_progress
from explorer.scene.fitting import rule_of
from explorer.scene.model import Scene


def deployed(scene: Scene, quick: bool = False) -> CalibratedRegion:
    """The axis options are left out, since new rows will come without them."""
    cloud = scene.cloud
    region = _rule(scene).region(cloud.points, COARSE_CELLS if quick else FINE_CELLS)
    outputs = cloud.outputs or tuple(map(Output, cloud.columns))
    return replace(region, outputs=outputs, scaled=any(output.scale for output in outputs))


def target_of(scene: Scene) -> Target:
    return cast(Target, _rule(scene).target)


def promise_of(region: CalibratedRegion, scene: Scene) -> Certificate:
    case = region.case(scene["confidence"], scene.assumptions)
    return case.guarantee if target_of(scene).confidence else case.certificate("mean")


def compared(scene: Scene, progress: Progress = no_progress) -> dict[str, Fit]:
    return contenders(scene.cloud.points, _rule(scene), target_of(scene), scene["power"], progress)


def covered(scene: Scene, progress: Progress = no_progress) -> Bools | None:
    return held_out(scene.cloud.points, _rule(scene), target_of(scene), progress)


def _rule(scene: Scene) -> Calibrated:
    return cast(Calibrated, rule_of(scene, "calibrated"))
