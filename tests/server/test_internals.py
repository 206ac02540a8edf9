"""Each private part of Streamlit and Plotly that the app leans on. Run these before raising a cap.

`run_server` is tried by test_launch.py, `sweep_sessions` and `forget_upload` by test_memory.py,
`uninterrupted` by tests/browser/test_uploads.py, and what assets/js/internals.js reads from a live
plot by tests/browser/test_internals.py.
"""

import re
import socket
import tomllib
from importlib import metadata
from pathlib import Path

import pytest
import streamlit
from streamlit import net_util
from streamlit.testing.v1.util import patch_config_options

from explorer.ui import internals
from tests.browser.driver import ROOT

STREAMLIT = Path(streamlit.__file__).parent


@pytest.fixture
def no_network(monkeypatch):
    """Should the patch ever lapse, the test fails before anything leaves this machine."""
    for name in "socket", "getaddrinfo":
        monkeypatch.setattr(socket, name, lambda *_, **__: pytest.fail("It used the network."))


@pytest.mark.parametrize("package", ["streamlit", "plotly"])
def test_the_cap_is_the_tested_minor_version(package):
    major, minor = map(int, metadata.version(package).split(".")[:2])
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    assert f"{package}>={major}.{minor},<{major}.{minor + 1}" in declared


@pytest.mark.parametrize(
    ("origin", "host", "accepted"),
    [
        ("http://a.test", "a.test", True),
        ("http://127.0.0.1:8501", "127.0.0.1:8501", True),
        ("http://b.test", "b.test", False),
        ("http://b.test", "a.test", False),
    ],
)
def test_the_socket_check_follows_the_allowed_hosts(no_network, origin, host, accepted):
    with patch_config_options({"server.allowedHosts": ["a.test", "127.0.0.1"]}):
        assert internals.accepts_socket(origin, host) == accepted


def test_no_other_address_lookup_has_appeared(no_network):
    internals.stay_offline()
    lookups = [name for name in vars(net_util) if name.startswith("get_") and name != "get_logger"]
    assert [getattr(net_util, name)() for name in lookups] == [None, None]
    # One that was imported by name would escape the patch.
    sources = (path.read_text(encoding="utf-8") for path in STREAMLIT.rglob("*.py"))
    assert not any("from streamlit.net_util import" in source for source in sources)


def test_a_renamed_lookup_stops_the_server_instead_of_lapsing(monkeypatch):
    monkeypatch.delattr(net_util, "get_external_ip")
    with pytest.raises(AttributeError):
        internals.stay_offline()


def test_plotlys_script_is_where_it_was():
    with internals.plotly_script().open(encoding="utf-8") as script:
        assert "plotly.js v" in script.read(200)


def test_every_marker_that_the_styles_and_scripts_look_for_is_in_streamlits_front_end():
    ours = "".join(
        path.read_text(encoding="utf-8")
        for path in (ROOT / "assets").rglob("*")
        if path.suffix in (".css", ".js")
    )
    markers = set(re.findall(r"\bst[A-Z]\w+|data-test-[a-z-]+|data-stale", ours))
    theirs = "".join(path.read_text(encoding="utf-8") for path in STREAMLIT.glob("static/**/*.js"))
    assert len(markers) > 10
    assert markers - set(re.findall(r"\bst[A-Z]\w+|data-[a-z-]+", theirs)) == set()


def test_private_parts_are_used_in_one_place():
    python = re.compile(r"streamlit\.(web|runtime|net_util|proto)|import .*\b(net_util|runtime)\b")
    users = [
        path.name
        for path in (ROOT / "explorer").rglob("*.py")
        if python.search(path.read_text(encoding="utf-8"))
    ]
    script = re.compile(r"\._full|data-test|\.js-(line|fill)")
    scripts = (ROOT / "assets" / "js").glob("*.js")
    users += [path.name for path in scripts if script.search(path.read_text(encoding="utf-8"))]
    assert users == ["internals.py", "internals.js"]
