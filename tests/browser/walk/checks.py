"""What must hold whenever the app has come to rest."""

import numpy as np

from explorer.scene.settings import FIELDS
from tests.browser.walk.expectation import same
from tests.shown import NOISE

# At their defaults these follow the cloud, and their controls show the value in use.
_FOLLOWERS = ("inspector.probe_", "risk_laws.", "outlook.reference_")


def check_view(seen, scene):
    """`scene` is the visitor's own, as Python has put it in the address and the tab."""
    for control in seen["controls"]:
        _check_control(control, None if control["workspace"] else scene)
    if seen["painted"] is not None:
        painted = np.reshape(seen["painted"], (-1, 2))
        assert seen["counted"] in (None, len(painted)), (
            f"{seen['counted']} points, {len(painted)} painted"
        )
        assert seen["workspace"] or np.array_equal(painted, scene.points), (
            "Other points are painted."
        )
    assert not seen["faded"], "Part of the page is still faded."
    assert not [words for words in seen["words"] if NOISE.search(words)]


def _check_control(control, scene):
    name, shown, sent = control["name"], control["shown"], control["sent"]
    assert control["spoken"], f"The slider {name} lacks its label or its aria-valuetext."
    assert same(sent, shown) if sent is not None else not shown, (
        f"{name} shows {shown!r} for {sent!r}"
    )
    # `show` lists only this page's part of the setting.
    if scene is None or name == "show":
        return
    if name.startswith(_FOLLOWERS) and name not in scene.changed_settings:
        return
    recipe = scene.cloud.recipe
    values = {**scene.settings, "size": len(scene.points), "seed": recipe and recipe.seed}
    if name in values and not _is_out_of_reach(control, values[name]):
        assert same(values[name], shown), f"{name} shows {shown!r}; the scene has {values[name]!r}"


def _is_out_of_reach(control, value):
    """A range that depends on other settings shows the nearest value that the page can use."""
    options = control["options"]
    if control["name"] not in FIELDS or control["kind"] == "pills":
        return False
    if control["kind"] == "slider":
        return (
            control["shown"] in (options[0], options[-1]) and not options[0] <= value <= options[-1]
        )
    return value not in options if options else bool(control["note"])
