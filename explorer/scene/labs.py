"""From a scene to each lab's run, through values that can key a cache."""

from dataclasses import dataclass

from explorer.core.clouds import Distribution, distribution
from explorer.core.seeds import random_stream
from explorer.core.types import Progress, no_progress
from explorer.labs.algorithm_design.tuning import Source, Tuning
from explorer.labs.calibration.nature import opponent, parse_outcomes, replay
from explorer.labs.calibration.tournament import Tournament, tournament
from explorer.labs.vc.entropy import Entropy, entropy
from explorer.labs.vc.ring import Ring
from explorer.scene.fields import Field
from explorer.scene.model import Scene
from explorer.scene.settings import narrowed


def clicked_outcomes(scene: Scene) -> str:
    """The rounds played by hand, without any separators that were typed between them."""
    return "".join(mark for mark in scene["calibration.clicks"] if mark in "01")


def click_horizon_field(scene: Scene) -> Field:
    """A game's horizon cannot fall below the rounds that have been played."""
    return narrowed("calibration.click_horizon", low=len(clicked_outcomes(scene)))


@dataclass(frozen=True)
class Match:
    """The calibration game that a scene describes. `outcomes` is used when a person is nature."""

    nature: str
    m: int
    horizon: int
    outcomes: str
    chance: float
    spell: int
    seed: int

    @classmethod
    def of(cls, scene: Scene) -> "Match":
        nature = scene["calibration.nature"]
        played_horizon = click_horizon_field(scene).nearest(scene["calibration.click_horizon"])
        return cls(
            nature,
            scene["calibration.grid"],
            played_horizon if nature == "click" else scene["calibration.horizon"],
            scene["calibration.clicks" if nature == "click" else "calibration.pasted"],
            scene["calibration.chance"],
            scene["calibration.spell"],
            scene["calibration.seed"],
        )

    def play(self, progress: Progress = no_progress) -> Tournament:
        rng, horizon = random_stream(self.seed), self.horizon
        if self.nature not in ("click", "paste"):
            nature = opponent(self.nature, horizon, rng, self.chance, self.spell)
            return tournament(nature, self.m, horizon, horizon, rng, progress)
        outcomes = parse_outcomes(self.outcomes)
        if self.nature == "paste":
            horizon = max(len(outcomes), 1)
        rounds = min(len(outcomes), horizon)
        return tournament(replay(outcomes), self.m, horizon, rounds, rng, progress)


def recovery_request(
    scene: Scene, runs: int | None = None
) -> tuple[str, int, float, float, int, int]:
    """The arguments of `recover`. The first draw of noise is the same for any number of runs."""
    return (
        scene["dantzig.design"],
        scene["dantzig.sparsity"],
        scene["dantzig.noise"],
        scene["dantzig.level"],
        runs or scene["dantzig.runs"],
        scene["dantzig.seed"],
    )


def instance_source(scene: Scene) -> Source:
    """What `tune`, `generalisation_gaps` and `search` take."""
    return Source(
        scene["design.family"], scene["design.size"], scene["design.seed"], scene["design.shifted"]
    )


def parameter(scene: Scene, tuning: Tuning) -> float:
    """The rho to show: the tuned one, or the user's."""
    return tuning.rho if scene["design.tuned"] else min(scene["design.rho"], tuning.fresh.rho_max)


@dataclass(frozen=True)
class Population:
    """The family and the distribution that the VC lab samples."""

    family: str
    source: str
    hole: float
    size: int
    runs: int
    seed: int

    @classmethod
    def of(cls, scene: Scene) -> "Population":
        names = ("family", "source", "hole", "size", "runs", "seed")
        return cls(*(scene[f"vc.{name}"] for name in names))

    @property
    def distribution(self) -> Distribution:
        return Ring(self.hole) if self.source == "ring" else distribution(self.source)

    @property
    def converges(self) -> bool:
        """Whether H(l)/l tends to 0. A finite VC dimension is enough, and so is a density."""
        return (self.family, self.source, self.hole) != ("convex", "ring", 1)

    def study(self, progress: Progress = no_progress) -> Entropy:
        return entropy(self.family, self.distribution, self.size, self.runs, self.seed, progress)
