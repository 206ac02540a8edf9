"""Starting the app's server."""

import os
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from explorer.paths import APP_ROOT

LOOPBACK = "127.0.0.1"


def launch(host: str = LOOPBACK, port: int | None = None, browser: bool = True) -> None:
    """Serve the app until interrupted. The safe settings are in .streamlit/config.toml."""
    from streamlit.web import cli

    from explorer.ui.offline import stay_offline

    stay_offline()
    arguments = [f"--server.address={host}", *(f"--server.allowedHosts={h}" for h in _names(host))]
    if port is not None:
        arguments.append(f"--server.port={port}")
    if not browser:
        arguments.append("--server.headless=true")
    cli.main(["run", os.fspath(APP_ROOT / "app.py"), *arguments], prog_name="streamlit")


@asynccontextmanager
async def opening_browser(_: object) -> AsyncIterator[None]:
    """Streamlit opens a browser for a plain script, but not for an app with routes of its own."""
    from streamlit import get_option
    from streamlit.web.server import server_util

    if not get_option("server.headless"):
        address = server_util.get_display_address(get_option("server.address") or LOOPBACK)
        url = server_util.get_url(address)
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
    yield


def _names(host: str) -> list[str]:
    """The Host headers to accept. Opening every interface means that any name may reach us."""
    return ["*"] if host in ("0.0.0.0", "::") else [host, LOOPBACK, "localhost"]
