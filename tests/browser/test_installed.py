"""The package as people install it, run from some other folder."""

import shutil
import subprocess
import sys
import time
import tomllib

import psutil
import pytest

from tests.browser.driver import ROOT, Server


def run(*command, **options):
    subprocess.run([str(word) for word in command], check=True, capture_output=True, **options)


def wheel(source, folder):
    run(sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", folder / "dist", source)
    return next((folder / "dist").glob("*.whl"))


def git_url(source, folder):
    copy = shutil.copytree(
        source, folder / "repository", ignore=shutil.ignore_patterns(".*cache", ".git", ".venv")
    )
    run("git", "init", cwd=copy)
    run("git", "add", ".", cwd=copy)
    run("git", "-c", "user.name=test", "-c", "user.email=test@localhost", "commit", "-m.", cwd=copy)
    return f"git+{copy.as_uri()}"


@pytest.mark.parametrize("route", [wheel, git_url])
def test_the_installed_command_serves_the_app_on_loopback(route, tmp_path, new_tab, monkeypatch):
    site = tmp_path / "site"
    options = ["--no-deps", "--no-build-isolation", "--target", site]
    run(sys.executable, "-m", "pip", "install", *options, route(ROOT, tmp_path))
    monkeypatch.setenv("PYTHONPATH", str(site))
    run(
        sys.executable,
        "-c",
        f"import explorer; assert {str(site)!r} in explorer.__file__",
        cwd=tmp_path,
    )
    command = [site / "bin" / "boundary-explorer", "--no-browser", "--port"]
    with Server(command, folder=tmp_path) as server:
        tab = new_tab(server.url).open().expect_points(20)
        assert "Exact law" in tab.traces("tails")
        assert "Deploy" not in tab.page.get_by_test_id("stHeader").inner_text()
        sockets = psutil.Process(server.process.pid).net_connections()
        assert {s.laddr.ip for s in sockets if s.status == "LISTEN"} == {"127.0.0.1"}
        assert tab.open("lessons").page.locator(".st-key-step").is_visible()
        tab.page.close()


def test_the_safe_settings_are_in_place():
    config = tomllib.loads((ROOT / ".streamlit" / "config.toml").read_text())
    assert config["server"]["address"] == "127.0.0.1"
    assert set(config["server"]["allowedHosts"]) == {"127.0.0.1", "localhost"}
    assert config["browser"]["gatherUsageStats"] is config["server"]["showEmailPrompt"] is False
    assert config["client"]["showErrorDetails"] == "none"


def test_importing_the_library_loads_no_interface():
    check = "import sys, explorer; sys.exit(bool({'streamlit', 'plotly'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", check], cwd=ROOT).returncode == 0


def test_the_command_opens_a_browser_on_the_app(tmp_path, monkeypatch):
    opener, opened = tmp_path / "opener", tmp_path / "opened"
    opener.write_text(f'#!/bin/sh\necho "$1" > {opened}.part && mv {opened}.part {opened}\n')
    opener.chmod(0o755)
    # Without a display, Streamlit takes a Linux machine for a server.
    for name, value in {"BROWSER": str(opener), "DISPLAY": ":99"}.items():
        monkeypatch.setenv(name, value)
    with Server([sys.executable, "-m", "explorer", "--port"]) as server:
        deadline = time.monotonic() + 20
        while not opened.exists() and time.monotonic() < deadline:
            time.sleep(0.05)
        assert opened.read_text().strip() == server.url
