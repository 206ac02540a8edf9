"""From a scene to the Certificates page's questions about several risks at once."""

from explorer.core.multirisk.joint import JointRisk, joint_risk
from explorer.core.multirisk.moments import Block
from explorer.core.rules import RULES
from explorer.scene.fitting import rule_of
from explorer.scene.model import Scene

MOMENT_ORDERS = ((1, 0), (0, 1), (1, 1), (2, 2), (5, 2), (5, 5), (10, 10))
MOMENT_TRIALS = 10_000


def moment_blocks(scene: Scene) -> tuple[Block, ...]:
    n = scene["certificates.block"]
    if scene["certificates.profile"] == "stable":
        return (Block(RULES["order"], n, 1),) * 2
    sizes = scene["certificates.first_k"], scene["certificates.second_k"]
    return tuple(Block(RULES["pareto"], n, k) for k in sizes)


def cloud_joint_risk(scene: Scene) -> JointRisk:
    rules = [rule_of(scene, name, discards=0) for name in scene["certificates.rules"]]
    return joint_risk(rules, scene.points, scene["confidence"], scene.assumptions)
