"""What a version 2 link leaves out. Until 0.3.0 is released, running this file freezes it anew."""

import json
from dataclasses import asdict
from pathlib import Path

from explorer.core.clouds import GENERATORS
from explorer.io import links

FIXTURE = Path(__file__).parent / "fixtures" / "version-2-defaults.json"


def defaults():
    scene = links.decode("v=2")
    recipes = {name: links.decode(f"v=2&generator={name}").cloud.recipe for name in GENERATORS}
    found = {
        "settings": dict(scene.settings),
        "recipe": asdict(scene.cloud.recipe),
        "generators": {name: recipe.parameters for name, recipe in recipes.items()},
    }
    return json.dumps(found, indent=1, sort_keys=True) + "\n"


def test_what_a_version_2_link_leaves_out_still_means_the_same():
    assert json.loads(defaults()) == json.loads(FIXTURE.read_text())


if __name__ == "__main__":
    FIXTURE.write_text(defaults())
