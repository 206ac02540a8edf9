"""The recipe in docs/hosting.md, with a real nginx. The public name leads to loopback."""

import re
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.browser.driver import CHROMIUM, ROOT, Server, Tab, free_port
from tests.browser.programs import program

NAME = "maths.example.edu"
GUIDE = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")


@contextmanager
def nginx(folder, app_port):
    port, recipe = free_port(), re.search(r"```nginx\n(.*?)```", GUIDE, re.DOTALL)[1]
    recipe = recipe.replace("listen 80;", f"listen 127.0.0.1:{port};")
    kinds = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; events {} http { access_log off;"
        + "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        + recipe.replace(":8501", f":{app_port}")
        + "}"
    )
    command = [program("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
    with subprocess.Popen(command) as process:
        try:
            while not (folder / "nginx.pid").exists():
                assert process.poll() is None, "nginx stopped."
                time.sleep(0.02)
            yield port
        finally:
            process.kill()


@pytest.fixture(scope="module")
def proxy_port(tmp_path_factory):
    options = re.search(r"boundary-explorer (.*)--port 8501 (--allow-host.*)", GUIDE).groups()
    command = [sys.executable, "-m", "explorer", *" ".join(options).split(), "--port"]
    with (
        Server(command, base="/explorer") as app,
        nginx(tmp_path_factory.mktemp("nginx"), app.port) as port,
    ):
        yield port


def test_drags_uploads_and_links_under_a_public_name_and_a_path(browser, proxy_port, tmp_path):
    site = f"http://{NAME}:{proxy_port}/explorer"
    rules = f"--host-resolver-rules=MAP {NAME} 127.0.0.1, MAP * ~NOTFOUND"
    arguments = ["--disable-gpu", "--no-proxy-server", rules]
    with browser.browser_type.launch(executable_path=CHROMIUM, args=arguments) as visitor:
        tab = Tab(visitor, site).open(site).expect_points(20)
        lead = tab.page.locator(".lead").first
        before = lead.inner_text()
        tab.drag(tab.scene().points[0], (1.02, 1.02), release=False)
        expect(lead).not_to_have_text(before, use_inner_text=True)
        tab.page.mouse.up()
        tab.page.wait_for_url("**data=**")
        moved = tab.settle().scene().points

        link = tab.share().get_by_role("textbox", name="Link").input_value()
        assert link.startswith(f"{site}/?")
        other = Tab(visitor, site).open(link).expect_points(20)
        assert (other.scene().points == moved).all()

        # Above nginx's own limit of 1 MB.
        rows = "".join(f"{i % 97},{i % 89},{'word ' * 400}\n" for i in range(1000))
        (tmp_path / "wide.csv").write_text(f"a,b,remark\n{rows}")
        tab.go("Your data").page.locator("input[type=file]").first.set_input_files(
            tmp_path / "wide.csv"
        )
        expect(tab.main).to_contain_text("1,000 points")
        tab.go("Explore").expect_points(1000).page.reload()
        tab.expect_points(1000)
        elsewhere = [f for f in tab.faults + other.faults if not f.startswith(f"request to {site}")]
        assert not elsewhere


def test_a_name_that_was_not_allowed_gets_no_socket(proxy_port):
    def opened(name):
        # The name is only a header: the connection is already made, to loopback.
        made = socket.create_connection(("127.0.0.1", proxy_port))
        return connect(f"ws://{name}/explorer/_stcore/stream", sock=made, origin=f"http://{name}")

    with opened(NAME) as page:
        assert page.response.status_code == 101
    with pytest.raises(InvalidStatus, match="403"), opened("other.example.edu"):
        pass
