"""Run any page on a scene without a browser, and keep its words and its pictures."""

import json
import re
from dataclasses import dataclass
from unittest import mock

from streamlit.testing.v1 import AppTest

from explorer.ui.state import Visit, Workspace
from tests.shown import plain

_TIP = 'data-tip="([^"]*)"'


@dataclass
class Shown:
    words: str
    pictures: str


def _script(name):
    from explorer.ui import page

    page.embed(name)


def show(name, scene, **settings):
    app = AppTest.from_function(_script, args=(name,), default_timeout=120)
    visit = Visit(Workspace(scene.with_settings(settings)))
    visit.shown = visit.outline
    app.session_state["visit"] = visit
    with mock.patch("explorer.ui.components.mount") as mount:
        app.run()
    assert not app.exception, app.exception[0].message
    bodies = [element.proto.body for element in app.get("html")]
    # What a term says on a tap counts as shown.
    pieces = [body.replace("<", " <") for body in bodies] + re.findall(_TIP, " ".join(bodies))
    pieces += [element.value for element in [*app.markdown, *app.caption]]
    assert not any('class="problem"' in piece for piece in pieces), pieces
    sent = json.dumps([call.args[2] for call in mount.call_args_list], default=lambda _: None)
    return Shown(" ".join(plain(" ".join(pieces)).split()), sent)
