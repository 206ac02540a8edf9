"""Run inside a copy of the project that has one more rule, named ceiling."""

import json

import explorer
from explorer.io import exports
from explorer.io.report import report_json, report_text
from explorer.io.report_html import report_html
from explorer.io.snippet import snippet
from explorer.scene.model import Scene
from explorer.scene.summary import Summary
from explorer.scene.tails import scene_tails
from tests.model.pages import show


def main():
    scene = Scene(settings={"overlays": ["ceiling"], "tail_of": "ceiling"})
    summary = Summary(scene)
    # The largest of 20 values: 1 - 0.05 ** (1 / 20), rounded up.
    limit = "13.92%"

    for name, settings in [
        ("explore", {}),
        ("data", {}),
        ("what_if", {}),
        ("rules", {"rules.rule": "ceiling"}),
    ]:
        shown = show(name, scene, **settings)
        assert limit in shown.words, name
        assert "Ceiling" in shown.words + shown.pictures, name
    for view in "test", "matter":
        shown = show("what_if", scene, **{"what_if.view": view, "what_if.region": "ceiling"})
        assert "Ceiling" in shown.words and "Ceiling" in shown.pictures, view
    playing = {"explore.view": "play", "play.region": "ceiling", "play.length": 10}
    shown = show("explore", scene, **playing)
    assert "ceiling" in shown.words and "Ceiling" in shown.pictures

    assert b"ceiling_corner" in exports.points_csv(summary)
    assert b'"ceiling"' in exports.boundaries_csv(summary)
    assert b"exact" in exports.curves_csv(scene_tails(summary))
    assert "Ceiling: K = 1" in report_text(summary)
    assert limit in json.loads(report_json(summary))["ceiling"]["guarantee"]["statement"]
    assert '">Ceiling</th>' in report_html(summary, scene_tails(summary))
    assert "explorer.make_rule('ceiling')" in snippet(summary)
    assert limit in str(explorer.make_rule("ceiling").fit(scene.points).guarantee())
    print("found everywhere")


if __name__ == "__main__":
    main()
