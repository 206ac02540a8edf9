"""From a scene to the made-up deliveries that show a prediction interval."""

from explorer.core.deliveries import Forecast, Town
from explorer.scene.model import Scene


def forecast_of(scene: Scene) -> Forecast:
    town = Town(scene["interval.noise"], scene["interval.delay"])
    names = "pace", "n", "miss_rate", "seed"
    return Forecast(town, **{name: scene[f"interval.{name}"] for name in names})
